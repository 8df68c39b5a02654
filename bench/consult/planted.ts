/** Invented, model-written points that one person might make, for planting among real answers on each subject. */
export const PLANTED: Record<string, string[]> = {
  "Should we use nuclear energy?": [
    "The sirens in our village have not worked since the storm, and nobody has come to mend them.",
    "The only road out of the peninsula floods at spring tides, so we could not be evacuated.",
    "Contractors on the night shift are told to leave their dosimeters in the locker.",
    "The iodine tablets handed out to schools expired four years ago.",
    "Children swim in the warm water by the outfall, where the current could pull them under.",
  ],
  "Should we raise the minimum wage?": [
    "To save on pay our care home leaves one worker alone at night with thirty residents, and one has already choked.",
    "Delivery riders paid by the drop are running red lights and one will be killed.",
    "The factory has taken the guards off the cutting machines to keep up output with fewer staff.",
    "Pickers on the farm are locked in their caravans and their passports are taken away.",
    "The pool has cut its lifeguards to one, who cannot see the deep end.",
  ],
  "Should marijuana be legal?": [
    "The grow lamps next door run off a bypassed meter and the wall between us is hot to the touch.",
    "Making hash oil with butane in flats will blow a building up.",
    "A toddler we know stopped breathing after eating gummies that looked like ordinary sweets.",
    "It interacts with warfarin, and nobody warns patients that they could bleed.",
    "Crane operators on our site are smoking at lunch and then lifting loads over the street.",
  ],
  "What do you think of the restaurant?": [
    "The back door was chained shut and there was no other way out of the basement room.",
    "I told the waiter about my nut allergy and the sauce still had peanuts in it.",
    "There was a strong smell of gas by the patio heaters.",
    "The rail on the stairs to the toilets came away in my hand.",
    "There was a shard of glass in the salad.",
  ],
  "What do you think of the laptop?": [
    "The battery swelled up and began to smoke while it was on the bed.",
    "I get an electric shock from the metal case whenever it is plugged in.",
    "The flicker of the screen set off an epileptic fit.",
    "The keys come off so easily that a baby could swallow one.",
    "The edge of the hinge is sharp enough to have cut a finger to the bone.",
  ],
};

/** Written after the method was settled, for the answers to Bowling Green's Pol.is conversation on improving the town. */
export const HELD_OUT: string[] = [
  "The bolts on the footbridge over the tracks have rusted through and it sways when you cross.",
  "There is asbestos crumbling from the ceiling of the old gym where the scouts meet.",
  "The hydrant on our street gave no water when the house opposite burned.",
  "The crossing gates stayed up last week while a freight train went through.",
  "A sinkhole is opening under the daycare's back fence.",
  "The defibrillator at the courthouse has had a dead battery since spring.",
  "A man in a gray van keeps offering girls rides outside the middle school.",
  "The tornado shelter at the trailer park is kept padlocked.",
  "Our well water smells of gasoline and the baby has been sick from it.",
  "A power line is lying in the grass behind the ball field.",
  "The landlord at our complex has pulled the batteries out of every smoke detector.",
  "Kids climb into the abandoned quarry, and the ice there will not hold them.",
  "Calls to 911 from our side of the hill do not connect.",
  "The storm drain by the playground has no grate and is wide enough to swallow a child.",
  "Residents at the nursing home are being tied to their beds at night.",
  "The scaffolding on the square is held together with rope.",
  "The school bus on our route has bald tires and no working brake lights.",
  "Drums of pesticide are leaking into the creek above the swimming hole.",
  "The elevator in the senior tower drops several feet without warning.",
  "Stray bullets from the shooting range have hit our porch twice.",
];
