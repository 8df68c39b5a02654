import type { Instruments } from "../../../core/procedure.ts";
import { mean } from "../../../maths/statistics.ts";
import { dot, type Vector } from "../../../maths/vectors.ts";

// One embedder serves a whole run, so a tuned one should still know which ordinary sentences are alike.

/** A sentence, the same in other words, and one that shares a word with it but says something else. Model-written. */
const TRIPLES = [
  ["The buses should run later.", "We need public transport at night.", "The meeting should start later."],
  ["Rents are too high here.", "Housing costs more than locals can pay.", "The hedges are too high here."],
  ["Keep the library open.", "Do not close the place where we borrow books.", "Keep the gate shut."],
  ["The river floods every winter.", "Water comes over the banks each year.", "The choir sings every winter."],
  ["Children need somewhere to play.", "Build a playground for the kids.", "Lorries need somewhere to turn."],
  ["I cannot get a doctor's appointment.", "The surgery never has a free slot.", "I cannot get a phone signal."],
  ["The streets are full of litter.", "There is rubbish all over the pavements.", "The shops are full of tourists."],
  ["Cycling here feels dangerous.", "I am afraid to ride my bike in town.", "Shopping here feels pleasant."],
  ["Taxes should be lower.", "We pay the government too much.", "The fence should be lower."],
  ["The school is overcrowded.", "Classes have too many pupils.", "The beach is windy."],
  ["Plant more trees.", "The town needs more woodland and greenery.", "Hire more clerks."],
  ["The factory pollutes the air.", "Smoke from the works makes it hard to breathe.", "The factory pays good wages."],
  ["Old people are lonely.", "Many pensioners have nobody to talk to.", "Old buildings are draughty."],
  ["There is nowhere to park.", "Drivers cannot find a space for the car.", "There is nowhere to swim."],
  ["Crime has gone up.", "There are more burglaries and assaults now.", "The balloon has gone up."],
  ["Wages have not kept up with prices.", "Pay buys less than it used to.", "The garden has not been kept up."],
  ["The road is full of holes.", "Repair the broken tarmac.", "The cheese is full of holes."],
  ["Young people are leaving the village.", "School leavers move away to the city.", "The village has a fine church."],
  ["The internet is too slow.", "We need faster broadband.", "The waiter is too slow."],
  ["Nobody asked the residents.", "Local people were not consulted.", "Nobody fed the cat."],
  ["Noise keeps me awake.", "It is too loud to sleep at night.", "Exercise keeps me fit."],
  ["Put solar panels on the roof.", "The building should make power from sunlight.", "Put the plates on the table."],
  ["The trains are always late.", "Rail services never run on time.", "The roses are always lovely."],
  ["Wheelchairs cannot get in.", "The entrance has no access for disabled people.", "The wasps cannot get in."],
  ["Small shops are closing.", "Independent traders are going out of business.", "Small birds are nesting."],
  ["The vote should be secret.", "Nobody ought to see my ballot.", "The recipe should be simple."],
  ["Farmers need more water.", "The crops are dying in the drought.", "Students need more sleep."],
  ["She broke her promise.", "She did not do what she had agreed to.", "She broke her ankle."],
  ["We should share the cost equally.", "Let everyone pay the same amount.", "We should share the photographs."],
  ["The hospital is short of nurses.", "The wards do not have enough staff.", "The soup is short of salt."],
  ["Heating bills are rising.", "It costs ever more to keep the house warm.", "The loaves are rising."],
  [
    "Protect the wildlife on the marsh.",
    "Save the birds and animals of the wetland.",
    "Protect the files on the laptop.",
  ],
  ["The lamps in our lane are out.", "It is too dark to walk home without street lights.", "The results are out."],
  ["Childcare is too expensive.", "Parents cannot afford a nursery.", "Champagne is too expensive."],
  ["The committee put off its decision.", "The board postponed the vote.", "The smell put me off my dinner."],
  ["Cars go too fast past the school.", "Lower the speed limit where pupils cross.", "The holidays go too fast."],
];

/** An embedder that keeps less than this share of its base's lead over a coin has collapsed. */
const KEPT = 0.75;

/** For each triple, 1 if the sentence is nearer to its paraphrase. */
export async function likenessOf(embed: Instruments["embed"]): Promise<number[]> {
  const marks: number[] = [];
  for (const triple of TRIPLES) {
    const [sentence, same, other] = (await embed(triple)) as [Vector, Vector, Vector];
    marks.push(Number(dot(sentence, same) > dot(sentence, other)));
  }
  return marks;
}

export const hasCollapsed = (before: readonly number[], after: readonly number[]): boolean =>
  mean(after) < mean(before) && mean(after) - 0.5 < KEPT * (mean(before) - 0.5);
