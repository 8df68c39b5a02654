import { expect, it } from "vitest";
import { z } from "zod";
import { id } from "../../rooms/shapes/basics.ts";
import { ROUTES, type Route } from "../routes.ts";
import { namedIn, namedInPath, OWNED } from "./owners.ts";

/** These name something inside the room or the consultation that the route's path names. */
const WITHIN = ["task", "post", "about", "item", "seat", "seats", "steps", "at", "question", "theme"];
/** These name nothing, and give nothing that has an owner but through `Owners.among`. */
const NAMELESS = ["DELETE /api/session", "GET /api/home", "POST /api/columns"];

const MOST = z.toJSONSchema(id).maxLength;
const routes = Object.entries<Route>(ROUTES).filter(([, { role }]) => role === "facilitator" || role === "room");

/** For each place where a schema takes an id, its field and a value that has one there. */
function idsIn(schema, field = "", wrap = (value: unknown) => value): [string, unknown][] {
  if (schema.type === "string") return schema.maxLength === MOST ? [[field, wrap("an id")]] : [];
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) =>
      idsIn(inner, key, (value) => wrap({ [key]: value })),
    ),
    ...[schema.anyOf, schema.oneOf, schema.allOf].flatMap((all = []) => all.flatMap((one) => idsIn(one, field, wrap))),
    ...(schema.items ? idsIn(schema.items, field, (value) => wrap([value])) : []),
    ...(schema.additionalProperties ? idsIn(schema.additionalProperties, field, (value) => wrap({ any: value })) : []),
  ];
}

it.each(routes)("%s takes no id whose owner goes unchecked", (name, route) => {
  const hasPlace = namedInPath({}, name).length > 0;
  expect(hasPlace || route.makes || NAMELESS.includes(name)).toBe(true);
  for (const schema of [route.query ?? [], route.body ?? []].flat()) {
    for (const [field, value] of idsIn(z.toJSONSchema(schema, { io: "input" }))) {
      if (field in OWNED) expect(namedIn(schema, value)).toContainEqual([field, "an id"]);
      else expect(hasPlace ? WITHIN : [], field).toContain(field);
    }
  }
  if (route.makes) expect((route.body as z.ZodObject).shape).toHaveProperty("request");
});

it("finds ids by the schema, and not among keys that a caller chose", () => {
  const fields = idsIn(z.toJSONSchema(ROUTES["POST /api/studies"].body, { io: "input" })).map(([field]) => field);
  expect(new Set(fields)).toEqual(new Set(["run", "audit", "consultation"]));
  expect(namedIn(ROUTES["POST /api/rooms/{room}/answers"].body, { task: "t", value: { room: "Hall" } })).toEqual([]);
});

it("takes the first part of a path to have an owner, whatever it is called", () => {
  const params = { thing: "a", file: "b", run: "c" };
  expect(Object.fromEntries(namedInPath(params, "GET /api/{thing}/{file}/{run}"))).toEqual({ thing: "a", run: "c" });
});
