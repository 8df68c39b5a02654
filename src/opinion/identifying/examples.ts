// Invented sentences in the first person, model-labelled. Embeddings learn from them what a telling one is like.

const lines = (text: string): string[] => text.trim().split(/\n\s*/);

export const TELLING = lines(`
  I have driven the number 14 bus for nineteen years and the turning circle will not work.
  As the practice manager at the surgery on the green, I see who cannot get there.
  Speaking as a retired magistrate, I doubt the order could be enforced.
  I'm a midwife and often need to park at short notice.
  Having taught at the infant school since 1998, I know how the gate gets at three.
  My job as a refuse collector takes me down that lane every Tuesday.
  I run the fish stall on the market and my takings are already down.
  We own the bed and breakfast opposite the lifeboat station.
  After thirty years in the fire service I can tell you that those bollards are a hazard.
  I used to be head of planning for the district.
  Working nights as a hospital porter, I depend on the first train.
  I am employed by the contractor that maintains these lights.
  I chair the allotment association, and none of our members was asked.
  I sit on the board of governors at Fernleigh Academy.
  In my role as treasurer of the bowls club I have seen the accounts.
  I write as vicar of St Aldhelm's.
  I volunteer every Thursday at the Dockside food bank.
  I am 87 and cannot walk to the next stop.
  At seventy-four I am not going to start cycling.
  As a 16-year-old I have no other way to get to college.
  I turned ninety last spring.
  I have multiple sclerosis and the extra 300 metres matters.
  Since my stroke I have not been able to drive.
  I am registered blind and rely on the kerb to find the crossing.
  I use a wheelchair and the ramp is far too steep.
  I was diagnosed with bowel cancer in March and go to the hospital twice a week.
  Being autistic, I find the new tannoy unbearable.
  My dialysis is at seven in the morning, before any bus runs.
  I am six months pregnant and there is nowhere to sit.
  My son has Down's syndrome and the day centre is his whole life.
  My wife died on that junction in 2019.
  Our twins start at Hollybank Primary in September.
  I am a single father of four.
  I care for my mother, who has dementia.
  My husband is a sergeant at the police station.
  My daughter, aged nine, was knocked off her bike there.
  I live in the flat above the chemist.
  We have lived on Tanner's Row since 1974.
  Our house backs onto the proposed depot.
  My bedroom window is directly opposite the loading bay.
  I moved here from Eritrea in 2016 and learned English at that library.
  Ours is the last cottage before the ford.
  Mrs Pemberton at the end of our road has not left the house since the route was cut.
  My neighbour Derek parks his van across the dropped kerb.
  Ask Priya Raman in the housing office, who dealt with my complaint.
  The caretaker, John Ashby, told me that the boiler was condemned.
  I am the only childminder in the village.
  We are the only Sikh family on the estate.
  Mine is the one remaining dairy farm in the parish.
  I was the first woman to captain the town's cricket side.
  I served four years in prison and the hostel saved me.
  As a trans man I do not feel safe in those changing rooms.
  My shop has been on the corner of Bridge Street for 22 years.
  i work at the tesco on the ring road and finish after midnight
  Jag är ordförande i byalaget.
  Twenty-two years behind the counter at the post office have taught me what pensioners need.
  My husband's Alzheimer's means that we cannot change buses.
  I deliver prescriptions for the chemist on Cross Street.
  I am a coder and I work from the library.
  The school where I am deputy head has no other playing field.
  Because of my knee operation I can no longer manage the steps.
  I am a tree surgeon's apprentice.
  Our daughter is in Year 3 at St Mary's.
  I'm an upholsterer and my customers need to park outside.
  We have been at 14 Orchard Cottages for most of our lives.
  I broke my hip on that pavement last January.
  My partner drives for the bus company.
  When I was mayor we turned the same plan down.
  I did thirty years on the railways.
  It was my brother who drowned at the weir.
  Nobody has thought about wheelchair users like me.
  My cafe will not survive the roadworks.
  I clean the council offices at five each morning.
  I am nearly eighty and live alone.
  With my bad heart I cannot climb that hill.
  I've been a member of the rowing club since 1982.
  My grandson, who lives with us, is non-verbal.
  I get Universal Credit and cannot afford the fare.
  My flat is the one over the bookmaker's.
  I referee the under-11s every Sunday.
  Since losing my sight I have depended on that crossing.
  I am a 45 year old woman with two dogs.
  I lost my licence after a fit last year.
  Our farm is the one at the end of Pound Lane.
  I am a sixth former at the grammar school.
  I have managed the leisure centre since it opened.
  For eleven years I was the lollipop lady outside the infants.
  I'm a self-employed roofer and my van will not fit under the barrier.
  As a district nurse I make twenty calls a day round here.
  I drive the school minibus and there is nowhere to turn it.
  My clients at the salon are mostly elderly.
  I teach piano from my front room.
  Until I retired I was the harbour master.
  I am a locksmith, and call-outs cannot wait for a bus.
  The bakery that my wife and I run depends on early deliveries.
  I was on the planning committee from 2011 to 2019.
  I am captain of the bell ringers at All Saints.
  I help run the Brownies in the hall on Mondays.
  I will be 90 in June.
  I am seventeen and have just failed my driving test.
  For someone of 83 like me the walk is too far.
  My arthritis makes the footbridge impossible.
  I have had two heart attacks and must not hurry.
  I am on oxygen and cannot be far from the car.
  The fumes set off my asthma.
  I have been in a wheelchair since a motorbike accident.
  I am waiting for a kidney transplant.
  The centre kept me going after my breakdown.
  My son is autistic and cannot cope with a change of route.
  My mother is 94 and lives in the almshouses.
  Our youngest was hit by a van outside the gates.
  My wife works on the tills at the garden centre.
  I am bringing up my two granddaughters on my own.
  My late father built the pavilion.
  We live at the bottom of Weir Lane, by the pumping station.
  My kitchen looks straight onto the site.
  I have lived in the same house on Chapel Hill for 40 years.
  We rent the end terrace next to the substation.
  Our garden was under two feet of water in 2020, the only one in the close.
  Councillor Whitlock told me it was already decided.
  My neighbour Joan has not slept since the work began.
  I am the last fisherman working from this beach.
  I came here as a refugee and the library was my classroom.
  I slept rough in that car park for a winter.
`);

/** Opinions, habits and things that were seen, which could be anyone's. */
export const ORDINARY = lines(`
  I am a strong supporter of the scheme.
  I am a bit worried about the cost.
  I'm not a fan of speed bumps.
  As a resident I expect to be consulted.
  As a taxpayer I object to this waste.
  As a result, I think the trial should be extended.
  As a rule I avoid the town centre on Saturdays.
  I have serious doubts about the traffic figures.
  I have read the report twice and am none the wiser.
  I work hard and pay my rates like everyone else.
  I live in hope that the potholes will be mended.
  I am 100% against this.
  I am 50/50 on the cycle lane.
  I have said for years that the junction is dangerous.
  My view is that the library should open later.
  My main concern is the loss of trees.
  My family and I enjoy the park.
  Our town deserves better than this.
  Our children will pay for these mistakes.
  We need more nurses and teachers, not more consultants.
  I am not the only one who thinks so.
  The only thing I would change is the lighting.
  If I were a shopkeeper I would be furious.
  If I had cancer I would not want an app to know.
  Suppose I am a diabetic and ask for a recipe.
  Imagine my son is 12 and looks this up.
  For example, a user might say "I am a nurse and I work nights".
  I would not want my children crossing that road.
  I am sick of being ignored.
  I am tired of consultations that change nothing.
  I run into the same queue every morning.
  I manage to park most days, so I see no need.
  I own a car but would rather take the bus.
  I shop in the high street about twice a week.
  I waited 40 minutes for a bus last week.
  I use the swimming pool and would miss it.
  I think a doctor should make that decision.
  I asked my doctor and would trust her over any website.
  My data should never be sold.
  My health is my own business.
  I live locally and support the plan.
  I am a firm believer in local shops.
  It gives me anxiety just thinking about the roadworks.
  We have one chance to get this right.
  Dear Sir or Madam, I object to the proposal.
  I am a regular user of the service.
  I think the nurses at the hospital deserve free parking.
  My main worry is that disabled people will lose out.
  I have used this road for years and it has never been worse.
  I would like my children to be able to cycle safely.
  I cannot see how a wheelchair would get past.
  I am a regular user of the library.
  My view is that the teachers should be asked.
  I feel that people with asthma will suffer most.
  We have waited ten years for a bypass.
  I am a firm believer in public transport.
  I do not want my council tax spent on this.
  I walk to the shops most days.
  My family and I enjoy the park at weekends.
  I am an optimist, but this will not work.
  Our town needs a doctor more than a cycle lane.
  I drive through the junction twice a day.
  I heard that 80 trees will be felled.
  I agree with the engineer's report.
  Our high street is dying.
  I was at the meeting and nobody answered the question.
  My bus is late three days out of five.
  I have lost all faith in the council.
  We pay enough already.
  I worry about older people who live alone.
  It makes my blood boil.
  I am a cyclist and a driver, and I see both sides.
  Our children deserve clean air.
  I run past there every morning.
  I have 2 questions about the cost.
  In my experience these schemes overrun by 3 years.
  We need a roundabout where Mill Road meets the bypass.
  We need buses that elderly and disabled people can get on.
  Where do we go if the clinic on Church Street shuts?
  I would like to see a new school built on the north side.
  I think the hospital should run a shuttle from the station.
  I have seen children nearly knocked down at that corner.
  I noticed that the wall by the playground is cracked and leaning.
  I saw a lorry mount the pavement outside the bank.
  I smelled gas near the old depot.
  The fire engine could not get through when I was there.
  I stopped cycling because the traffic frightens me.
  I might let the children walk if there were a crossing.
  I buy my bread and meat on the high street.
  I go to the market on Saturdays and can never park.
  I can never get an appointment at the surgery.
  I tried the new restaurant and it was half empty.
  I take the number 9 into town and it is always packed.
  It takes me forty minutes to get to work.
  I had to ring three times before anyone answered.
  My bike was stolen from the rack.
  My bill has gone up every year.
  My car was damaged by a pothole.
  My rent is too high already.
  My phone gets no signal in the valley.
  I use the app to book and it keeps logging me out.
  I do not want a company storing my medical history.
  I would not trust it with my family's details.
  I want my doctor to see my records, and nobody else.
  I asked it for a recipe and it gave me nonsense.
  I believe that teachers and police officers are underpaid.
  I support a higher minimum wage for restaurant workers.
  I oppose building 200 houses on Glebe Farm.
  I am worried that small shops and cafes will close.
  I am concerned about pupils with special needs.
  I feel sorry for those who live next to the site.
  I doubt that a person of eighty could walk so far.
  I cannot believe that the mayor approved this.
  I say tax the landlords and second homes.
  I prefer the route along the canal.
  I like the trees and benches in the drawing.
  I love walking the dog by the river.
  I remember when the town had two cinemas.
  I feel unsafe in the underpass after dark.
  The noise keeps me awake at night.
  Our schools are overcrowded and our roads are crumbling.
  Our village has no shop, no pub and no bus.
  Our young people have nowhere to go.
  Our farmers need a fair price.
  We should house the homeless and refugees first.
  We have too many takeaways and betting shops.
  We were promised a swimming pool in 2015.
  We get flooded every winter because the drains are blocked.
  We lost the post office last year.
  We live in a beautiful place and should look after it.
  Give us back our Sunday trains.
  Thank you for asking for my views.
`);
