import { expect, it } from "vitest";
import { ruleIn, rulesMetBy } from "./admission.ts";
import { providerSettings } from "./provider.ts";

const RULES = ["Kim@Example.org", "@Town.example", "group:Clerks"].map(ruleIn);

it.each([
  ["KIM@example.ORG", [], ["kim@example.org"]],
  ["\u212Aim@example.org", [], []],
  ["a@town.example", ["Clerks"], ["@town.example", "group:Clerks"]],
  ["a@old.town.example", ["clerks"], []],
  ["a@downtown.example", [], []],
  ['"a@town.example"@else.example', [], []],
  ["group:Clerks", ["@town.example"], []],
  [null, [], []],
])("%s in the groups %j meets %j", (email, groups, met) => {
  expect(rulesMetBy({ subject: "s", name: null, email, groups }, RULES)).toEqual(met);
});

const SOUND = { oidcIssuer: "https://id.example.org/realm", oidcClient: "moot", oidcSecret: "s" };

it.each([
  ...["example.org", "*", "@", "*@example.org", "group:", "a@x.org,b@x.org"].map(
    (rule) => [{ allow: [rule] }, "not an address, a domain or a group"] as const,
  ),
  [{ oidcIssuer: undefined }, "Add --oidc-issuer"],
  [{ oidcIssuer: "id.example.org" }, "https URL"],
  [{ oidcIssuer: "http://id.example.org" }, "https URL"],
  [{ oidcIssuer: "http://127.0.0.1.example.org" }, "https URL"],
  [{ oidcIssuer: "https://id.example.org/.well-known/openid-configuration" }, "not the issuer"],
  [{ oidcClient: undefined }, "Add --oidc-client"],
  [{ oidcSecret: undefined }, "Set FOLKMOOT_OIDC_SECRET"],
])("refuses the settings %j", (changes, message) => {
  expect(() => providerSettings({ ...SOUND, ...changes })).toThrow(message);
});
