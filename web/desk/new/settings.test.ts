import { expect, it } from "vitest";
import { z } from "zod";
import { templates } from "../../../src/rooms/archive/templates.ts";
import { linesOf, type Schema, settingsOf, valuesOf } from "./settings.ts";

const shape = z.object({
  motion: z.string().max(2000),
  quorum: z.string().max(20).default("majority"),
  options: z.array(z.string()).default(["Yes", "No"]),
  secret: z.boolean().default(true),
  order: z.enum(["earliest", "furthest"]).default("earliest"),
  rounds: z.int().min(1).max(5).default(2),
  seats: z.int().nullable().optional(),
  threshold: z
    .number()
    .min(0.5)
    .max(1)
    .default(2 / 3),
  reviewDays: z.number().default(14).meta({ title: "Review period in days" }),
});
const settings = settingsOf(z.toJSONSchema(shape, { io: "input" }) as Schema);

it("gives each setting a field of its kind that starts at its default, and asks the essential ones at once", () => {
  expect(settings.map(({ title, kind, initial, essential }) => [title, kind, initial, essential])).toEqual([
    ["Motion", "text", "", true],
    ["Quorum", "line", "majority", false],
    ["Options", "lines", "Yes\nNo", true],
    ["Secret", "switch", "true", false],
    ["Order", "choice", "earliest", false],
    ["Rounds", "number", "2", false],
    ["Seats", "number", "", false],
    ["Threshold", "share", "66.67", false],
    ["Review period", "duration", "20160", true],
  ]);
});

it("sends what was typed as the values that the procedure takes", () => {
  const typed = { motion: "Close it.", options: " A \n\nB", secret: "false", order: "furthest", seats: "0" };
  expect(shape.parse(valuesOf(settings, { ...typed, threshold: "75", reviewDays: "720" }))).toMatchObject({
    options: ["A", "B"],
    secret: false,
    order: "furthest",
    seats: 0,
    threshold: 0.75,
    reviewDays: 0.5,
  });
});

it("leaves out what is blank or unchanged, so a default is never rounded", () => {
  expect(valuesOf(settings, { threshold: "66.67", rounds: "" })).toEqual({});
});

it("has a field for every setting that a template offers", () => {
  for (const { settings } of templates()) {
    const offered = Object.keys(settings.properties).filter((name) => name !== "minutes");
    expect(settingsOf(settings).map(({ name }) => name)).toEqual(offered);
  }
});

it("takes a pasted list without its bullets or numbering, but keeps a number that says something", () => {
  expect(linesOf("•\tKeep it.\n\n- Sell it.\n•")).toEqual(["Keep it.", "Sell it."]);
  expect(linesOf("1. Keep it.\n2)\tSell it.")).toEqual(["Keep it.", "Sell it."]);
  for (const kept of ["1. Mai\n2. Mai", "1. FC Köln\nMainz", "1.5 hours\n2.5 days", "-5%\n- 10%"])
    expect(linesOf(kept)).toEqual(kept.split("\n"));
});
