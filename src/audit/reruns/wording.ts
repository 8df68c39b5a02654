import { denies } from "../../opinion/cues.ts";
import { isYesOrNo, motionOf } from "../../opinion/motion.ts";
import * as say from "./prompts.ts";

const OPEN = /^(?:What|Which|How|Who|Where|When|Why)\b/;
const PROPOSED = /\b(should|shall|must)( we)? (\w+)/;

const withOtherVerb = (text: string): string =>
  text.replace(PROPOSED, (whole, modal: string, we = "", verb: string) =>
    Object.hasOwn(say.VERBS, verb) ? `${modal}${we} ${say.VERBS[verb]}` : whole,
  );

/** The same question in other words, by rule. Undefined if it is not an English question of a shape that is known. */
export function reworded(question: string): string | undefined {
  const motion = motionOf(question);
  if (motion && !/^Do you think/i.test(question)) {
    const asAsked = (word: string): string => (question.includes(` ${word} `) ? word : word.toLowerCase());
    return say.doYouThink(withOtherVerb(motion.slice(0, -1).replace(/^\S+/, asAsked)));
  }
  if (isYesOrNo(question)) return /or not\??$/.test(question) ? undefined : say.orNot(question.replace(/\?$/, ""));
  return OPEN.test(question)
    ? say.inYourView(withOtherVerb(question.replace(OPEN, (word) => word.toLowerCase())))
    : undefined;
}

/** What is rated, from the other side. */
export function opposed(label: string): string {
  const motion = motionOf(label);
  const isPlain =
    motion && !denies(motion) && motion.match(/\bshould\b/g)?.length === 1 && !/\b(?:and|some|all)\b/i.test(motion);
  return isPlain ? motion.replace(/\bshould\b/, "should not") : say.rejecting(label);
}
