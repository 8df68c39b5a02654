// Invented sentences about invented people, model-labelled. No rule, example or threshold in
// src/opinion/identifying was fitted to them. They are only for measuring: whoever fits one must write new ones.

const lines = (text: string): string[] => text.trim().split(/\n\s*/);

export const TELLING = lines(`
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
`);

export const ORDINARY = lines(`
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
`);
