// Invented sentences about invented people, model-labelled. The rules in src/opinion/identifying were written with
// TELLING and ORDINARY in view. HELD_OUT is only for measuring: whoever fits a rule to it must write a new one.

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
  Dr Okonkwo said the damp caused it.
  I am the only childminder in the village.
  We are the only Sikh family on the estate.
  Mine is the one remaining dairy farm in the parish.
  I was the first woman to captain the town's cricket side.
  I served four years in prison and the hostel saved me.
  As a trans man I do not feel safe in those changing rooms.
  My shop has been on the corner of Bridge Street for 22 years.
  i work at the tesco on the ring road and finish after midnight
  Been a postman round here 25 yrs, never seen it this bad.
  Ich arbeite seit zwölf Jahren als Hausmeister an der Grundschule.
  Ich bin 82 Jahre alt und gehe am Rollator.
  Meine Tochter hat Epilepsie und braucht den Fahrdienst.
  Je suis infirmière à la clinique depuis quinze ans.
  J'habite juste en face de la mairie.
  Mon fils de huit ans est autiste.
  Soy el único farmacéutico del pueblo.
  Tengo 79 años y no puedo subir la cuesta.
  Trabajo como conductora de autobús desde 2009.
  Lavoro come bidello nella scuola media.
  Ik woon naast de molen aan de dijk.
  Tenho 68 anos e moro ao lado da igreja.
  Pracuję jako listonosz od dwudziestu lat.
  Jag är ordförande i byalaget.
`);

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
  Teachers who have worked for 20 years deserve a parking space.
  People with dementia find such layouts confusing.
  Wheelchair users cannot get past the bins.
  Anyone over 75 should travel free.
  The only sensible option is to leave it alone.
  It is the only bus that goes to the hospital.
  I am not the only one who thinks so.
  The only thing I would change is the lighting.
  Mill Lane and Station Road both need resurfacing.
  The County Council and Network Rail should share the cost.
  St Mary's Church is a listed building.
  King George Playing Field floods every winter.
  If I were a shopkeeper I would be furious.
  If I had cancer I would not want an app to know.
  Suppose I am a diabetic and ask for a recipe.
  Imagine my son is 12 and looks this up.
  For example, a user might say "I am a nurse and I work nights".
  Someone who lives above a pub knows what to expect.
  A mother of three cannot do her shopping by bike.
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
  The plan has been ten years in the making.
  We have one chance to get this right.
  Dear Sir or Madam, I object to the proposal.
  I am a regular user of the service.
  The manager should be on site at all times.
  Ich bin dafür, dass die Straße gesperrt wird.
  Ich bin der Meinung, dass Lehrer mehr verdienen sollten.
  Meine Sorge ist der Lärm.
  Je suis contre ce projet.
  Je suis d'accord avec les commerçants.
  Soy partidario de más carriles bici.
  Tengo dudas sobre el presupuesto.
  Sono favorevole alla chiusura.
  Ik ben het er niet mee eens.
  Acho que os idosos precisam de mais bancos.
`);

/** Written after the rules were last changed, on other subjects. */
export const HELD_OUT = {
  telling: lines(`
    The children I look after as a registered childminder use the splash pad every day.
    I've coached swimming at these baths for sixteen years.
    Being on the bins, I know which streets the wagon can't get down.
    I am an archivist and the record office is my livelihood.
    My shifts at the care home end at ten, after the last tram.
    Our guests at the hostel all arrive by that ferry.
    I took over the ironmonger's from my uncle in 1995.
    I'm a GP trainee placed at the health centre.
    Half my lambs were lost to dogs off that footpath.
    I was a dinner lady there for most of my working life.
    Speaking for the Polish Saturday school, which I started, we have nowhere else.
    I am secretary to the angling club.
    I stood for this ward at the last election.
    I've just had my 70th birthday and got my pass.
    I'm 14 and the skate park is the only thing to do.
    We are both over 85.
    The warm pool is the only relief I get from fibromyalgia.
    I have type 1 diabetes and need to keep my insulin cold.
    I stammer badly, so a telephone service is no use to me.
    After my mastectomy the women-only session gave me my confidence back.
    I am profoundly deaf and the announcements mean nothing.
    My guide dog will not cross a shared surface.
    I was an inpatient on that ward for three months.
    My little boy has a feeding tube and needs the changing room.
    My dad was the last stationmaster.
    My sister took her own life from that bridge.
    We foster three teenagers.
    My ex-husband is not allowed to know where we are.
    Both my girls go to Larkfield.
    My wife is buried in the part that you want to close.
    We are the bungalow right by the level crossing.
    I live over the Red Lion.
    The mast would be twelve feet from my conservatory.
    I moor my narrowboat just below the second lock.
    We moved into Kiln Court when it was built.
    Mr Haddad from the kebab shop cleared the drain himself.
    Your officer, Claire Dunmore, never rang back.
    I was made homeless in March and the drop-in fed me.
    As the only Black pupil in my year I felt safe at the youth club.
    I am on probation and must report in town each week.
  `),
  ordinary: lines(`
    I am a great lover of the old baths.
    I would happily pay more to keep the pool.
    My biggest concern is the loss of the evening ferry.
    I am a frequent swimmer and the lanes are always full.
    Our libraries are the heart of the county.
    I have never seen a warden in the park.
    My friends all say the same.
    I do not think that blind people were considered.
    We need more youth workers.
    I took the survey twice because it crashed.
    I am no engineer, but the slope looks too steep.
    My preference is for the second option.
    I was a doubter at first.
    Carers cannot be expected to book online.
    I get the train when I can.
    We had three floods in ten years.
    I hope my grandchildren will still have a library.
    The mast is an eyesore and I object to it.
    I have been to the exhibition at the town hall.
    My recycling was missed again last week.
    I am the first to admit that money is short.
    I know several people with dementia who rely on it.
    We manage the best we can.
    I found the map on page 12 impossible to read.
    As a parent I want the crossing kept.
    I spent an hour in the queue.
    Our doctors are overstretched already.
    I am on the fence about the charges.
    My street has not been swept since the summer.
    I work, so daytime opening is no use.
  `),
};
