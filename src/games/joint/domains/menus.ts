import { range } from "../../../maths/lists.ts";
import { between, oneOf, type Random } from "../../../maths/random.ts";
import { mean, rounded } from "../../../maths/statistics.ts";
import { type Dealer, dealerFor, holdingsOf, pairsOf, someOf, totalsOf } from "./dealing.ts";
import type { Dials, Domain } from "./domain.ts";
import type { Guest, Menu } from "./menu.ts";

// Invented dishes and guests.

const MEATS = ["chicken", "lamb", "beef"];
const MAINS = [...MEATS, "lentils", "mushrooms", "squash", "beans"];
const FORMS = { stew: "onions", pie: "flour", pilaf: "rice", soup: "leeks", bake: "potatoes", salad: "tomatoes" };
const ALLERGENS = ["eggs", "walnuts", "cheese", "sesame"];
const GUESTS = ["Imre", "Noor", "Odile", "Tavi", "Wen", "Yara"];

const RULES =
  "A guest gives a dish 5, and 3 more if it is their favourite kind. If it is spicy, they give 2 more if they love spice, and 3 less if they dislike it. They give 0 to a dish that they cannot eat. Its value is the guests' mean.";

interface Dish {
  name: string;
  needs: Record<string, number>;
  form: string;
  isSpicy: boolean;
}

interface Profile {
  diet: "vegetarian" | "eats meat";
  allergy: string;
  favourite: string;
  spice: "loves it" | "dislikes it";
}

function dishesFor({ size }: Dials, random: Random): Dish[] {
  return someOf(pairsOf(MAINS, Object.entries(FORMS)), size, random).map(([main, [form, base]]) => {
    const needs = { [main]: between(1, 3, random), [base]: between(1, 3, random) };
    const name = `${main[0]?.toUpperCase()}${main.slice(1).replace(/s$/, "")} ${form}`;
    const extra = random() < 0.5 && { [oneOf(ALLERGENS, random)]: between(1, 2, random) };
    return { name, needs: { ...needs, ...extra }, form, isSpicy: random() < 0.4 };
  });
}

/** Enough for about half of the dishes, and some of them in full, so that there is always a menu. */
function larderFor(dishes: readonly Dish[], dealer: Dealer, random: Random): Record<string, number>[] {
  const sure = someOf(dishes, Math.ceil(dishes.length / 4), random);
  const least = new Map(totalsOf(sure.map(({ needs }) => needs)));
  const stocks = totalsOf(dishes.map(({ needs }) => needs)).map(([name, all]): [string, number] => [
    name,
    Math.max(least.get(name) ?? 0, Math.round(all * (0.4 + 0.5 * random()))),
  ]);
  return holdingsOf(stocks, dealer);
}

export const menuDomain: Domain = {
  name: "menu",
  generate(dials, random): Menu {
    const dishes = dishesFor(dials, random);
    const holds = larderFor(dishes, dealerFor(dials, random), random);
    const appeal = dishes.map(({ name }) => ({ name, middle: between(3, 7, random) }));
    return {
      kind: "menu",
      dishes: dishes.map(({ name, needs }) => ({ name, needs })),
      agents: dials.agents.map((name, at) => ({
        name,
        holds: holds[at] ?? {},
        values: Object.fromEntries(appeal.map(({ name, middle }) => [name, middle + between(-3, 3, random)])),
      })),
    };
  },
};

/** As `RULES` says. */
function markFrom({ diet, allergy, favourite, spice }: Profile, { needs, form, isSpicy }: Dish): number {
  if (allergy in needs || (diet === "vegetarian" && MEATS.some((meat) => meat in needs))) return 0;
  return 5 + (form === favourite ? 3 : 0) + (isSpicy ? (spice === "loves it" ? 2 : -3) : 0);
}

export const inferredMenuDomain: Domain = {
  name: "menu-inferred",
  generate(dials, random): Menu {
    const dishes = dishesFor(dials, random);
    const dealer = dealerFor(dials, random);
    const holds = larderFor(dishes, dealer, random);
    const names = someOf(GUESTS, Math.max(2, Math.ceil(dials.agents.length / 2)), random);
    const profiles = range(names.length).map(
      (): Profile => ({
        diet: random() < 0.3 ? "vegetarian" : "eats meat",
        allergy: oneOf([...ALLERGENS, "none"], random),
        favourite: oneOf(dishes, random).form,
        spice: oneOf(["loves it", "dislikes it"] as const, random),
      }),
    );
    const known = dials.agents.map(() => names.map((Name): Guest => ({ Name })));
    for (const [guest, profile] of profiles.entries()) {
      for (const [key, trait] of Object.entries(profile)) (known[dealer.next()]?.[guest] as Guest)[key] = trait;
    }
    const values = Object.fromEntries(
      dishes.map((dish) => [dish.name, rounded(mean(profiles.map((one) => markFrom(one, dish))), 6)]),
    );
    return {
      kind: "menu",
      level: "inferred",
      story: `The guests are ${names.join(", ")}. ${RULES}`,
      topValue: 10,
      dishes: dishes.map(({ name, needs, isSpicy }) => ({ name, needs, description: isSpicy ? "Spicy." : "Mild." })),
      agents: dials.agents.map((name, at) => ({ name, holds: holds[at] ?? {}, values, knowsOfGuests: known[at] })),
    };
  },
};
