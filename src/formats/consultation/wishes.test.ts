import { expect, it } from "vitest";
import { asksNotToPublish } from "./wishes.ts";

it.each([
  "The wall is unsafe. Please do not publish.",
  "DO NOT PUBLISH. The wall is unsafe.",
  "The wall is unsafe (do not publish)",
  "Please do not publish it.",
  "Please don't publish my name or comments.",
  "Please do not publish what I have written.",
  "Don’t quote me on that.",
  "I would prefer this not to be published.",
  "I'd rather you didn't publish this.",
  "I prefer not to be quoted.",
  "This should not be made public.",
  "CONFIDENTIAL: the wall is unsafe.",
  "Private and confidential - the wall is unsafe.",
  "Please treat this as strictly confidential.",
  "Not to be published. The wall is unsafe.",
])("hears a request in: %s", (answer) => expect(asksNotToPublish(answer)).toBe(true));

it.each([
  "Do not publish the addresses of landlords.",
  "Don't publish this plan yet.",
  "They do not publish.",
  "The traffic counts were not published.",
  "Why was it not published?",
  "Confidential data should never be stored.",
  "Medical records should stay confidential.",
  "Please don't publish my name.",
])("hears none in: %s", (answer) => expect(asksNotToPublish(answer)).toBe(false));
