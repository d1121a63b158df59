# Texts typed without a request around them. They are classified.
examples: |
  the {food|film|room|story|service|battery} was {cold|wonderful|awful|really good|a bit boring|disappointing}
  i {loved|hated|really enjoyed|did not like|regret buying|would recommend} this {movie|place|book|phone|hotel|album}
  this {movie|product|restaurant|app|novel} is {great|terrible|a waste of money|not bad at all|amazing|so slow}
  what a {wonderful|terrible|boring|lovely} {film|evening|experience|meal}
  {great|poor|excellent|horrible} {acting|service|quality|value} {but|and} {a weak plot|friendly staff|slow delivery}
  {best|worst} {pizza|film|purchase|holiday} {ever|of my life|i have had in years}
  it {broke after two days|works perfectly|arrived late and damaged|made me cry|never gets going}
  we {waited an hour for our drinks|had a lovely time|will never go back|will come again}
  {a moving|a tedious|an uneven|a charming} {drama|comedy|thriller} with {fine performances|little to say|a silly ending}
  {not worth the money|highly recommended|absolutely fantastic|never again|could have been better}
  the staff were {rude and unhelpful|kind and quick}, and the {bed was comfortable|soup had no taste}
  my {order|card|parcel|account} {has not arrived|was charged twice|is locked}
  {shares|oil prices|profits} {fell|rose} sharply on {monday|friday} after the {company|bank} cut its forecast
  the {team|champion} {won|lost} the final {in extra time|on sunday}
  {scientists|officials|police} {said|announced|reported} that {talks would resume|a new probe had been launched}
  {a man is|two children are|a woman is} {riding a bicycle|playing in the park|cooking dinner}
  you are {an idiot|a wonderful person}
  she {thought|said} the ending was {beautiful|ridiculous}
  show me where my parcel is, it was due on monday
  list the sizes you still have in the green raincoat
  explain why i was charged twice for one pair of boots
  change the delivery address on order 48213 to my office
  remove the gift wrap from my basket
  count the screws before you start, my box was 6 short
  how many days do i have to return a mattress
  can you swap this for the larger model
  why is the return label not printing
  what is your restocking fee on opened electronics
  you sent the wrong colour again
  report a damaged item
  help, my discount code expired while i was paying
  compare your price with the shop next door and you will see why i cancelled
  undo my cancellation, i still want the sofa
  reset my voicemail pin
  why does my broadband drop every night at 11
  how much data do i have left this month
  can you unlock my phone for use abroad
  switch me to the 20 gb plan
  show the calls i made to spain on my last bill
  remove the sports channels from my package
  which router model works with full fibre
  explain this 14 dollar roaming fee, i never left ohio
  add a second line for my daughter
  what happens to my number if i move house
  list the mobile masts that are down near leeds
  report my sim as stolen
  stop texting me about upgrades
  check the signal at my new address please
  export to pdf crashes the invoice app every time
  how do i change the font in my email signature
  reset the password for my payroll login
  why am i getting error 503 at checkout
  can you restore the holiday photos i deleted yesterday
  help me connect to the printer on floor 3
  remove jenna from the marketing mailing list
  show hidden folders option is greyed out on my laptop
  what is the guest wifi password
  replace my keyboard, the space bar sticks
  the label printer in the warehouse is jammed again
  give me access to the finance shared drive
  export my contacts before you wipe the old phone
  how many seats are left on our photoshop licence
  save button does nothing since the tuesday update
  explain why my premium rose 30 percent with no claims
  add my wife as a named driver
  what is the excess on a cracked windscreen
  can you review my flood claim again, the assessor missed the cellar
  the police report has the wrong number plate on it
  change the beneficiary on my life policy to my son
  list the dentists in my network
  why did my credit score fall after i paid off the car
  show my last 5 card payments
  compare your fixed and variable mortgage rates for me
  raise my overdraft limit to 800
  how many points do i need for a free flight
  export my bank statements for the tax office
  i sent 250 euros to the wrong account
  remove the late fee, the mistake was on your side
  how many vacation days can i carry over
  when is my annual performance review
  correct the spelling of my surname on my payslip
  can you explain how parental leave is paid
  i want to report my supervisor for bullying
  count last saturday as overtime please
  why was my expense report rejected
  change my shift on the 14th to mornings
  list the documents i should bring on my first day
  is the forklift training mandatory for office staff
  show me the weather for tomorrow
  set a timer for 12 minutes
  remove eggs from my shopping list
  count down from ten
  what is the score in the arsenal game
  change the bedroom lights to blue
  list my alarms
  how many ounces are in a cup
  can you play something by nina simone
  reset the thermostat to 19 degrees
  give me the traffic report for the m25
  find similar songs to this jazz track
  define photosynthesis
  flip a coin
  shuffle my workout playlist
  make a note to call the plumber
  pin my parking spot on the map
  compare flights to lisbon and porto for june
  label my 6 am alarm gym
  help me fall asleep
  show the front door camera
  what is 15 percent of 240
  turn off everything downstairs
  predict who wins the derby on saturday
  explain the offside rule
  why would anyone put sugar in carbonara
  show up early or you will queue an hour for the dumplings
  count me in for another round of those tacos
  how many times must a person ask for water
  change the frying oil once in a while, guys
  can you believe 18 dollars for a side salad
  three mistakes in one order and no apology
  ignore the hygiene score, the noodles are wonderful
  what is the point of booking if the table is never ready
  remove the truffle oil and this would be a perfect pizza
  do not judge this diner by its car park
  save room for the cheesecake
  explain to me how this snoozefest won an oscar
  the score is gorgeous but the script is a mess
  you can predict every twist from the opening scene
  why do they keep remaking perfectly good films
  remove 40 minutes and there is a decent thriller in here
  compare it to the 1982 original and weep
  show this one to your kids, they will adore the dragon
  how many car chases does one movie need
  a former model turns in a surprisingly tender performance
  the usual suspects still holds up
  what if jaws had no shark and no tension, that is this film
  name one joke in this sitcom that lands
  this model runs much hotter than my old toaster
  the label says cotton but it feels like a bin bag
  changing my review to 2 stars because the handle snapped
  the accuracy of this bathroom scale is a joke
  reset it four times and the watch still will not pair
  help yourself and buy the bigger tent
  why is the power cord only two feet long
  step count is off by about 3000 a day
  remove the sticker and half the paint comes with it
  precision screwdrivers my foot, the tips bent on day one
  calibration took ages but the telescope is superb
  score 10 out of 10 for comfort
  bring back the old home screen
  please add dark mode
  why does a torch app need my location
  lost my high score after the update, furious
  the keyboard predicts the wrong word every single time
  show fewer ads and i will give you five stars
  export is behind a paywall now, uninstalled
  can you make the level 40 boss less impossible
  explained: why egg prices keep climbing
  economists predict a mild recession by spring
  report finds 1 in 5 bridges needs repair
  count continues in tight senate race
  record label drops singer after tour collapse
  tesla recalls 12000 model y cars
  what is behind the fall in the yen
  judges reject appeal in bank fraud case
  export ban sends rice prices soaring
  minister admits mistakes in flood response
  how many homes will the new rail line displace
  confusion at airports as border gates fail
  review ordered after wrong man spends 9 years in jail
  consumer confidence hits a two year low
  show some respect, you clueless clown
  explain it slowly so the idiots in this thread can follow
  why are you still posting, nobody likes you
  remove yourself from this forum, loser
  list one thing your useless party has ever built
  count your brain cells, it will not take long
  wrong again, genius
  can you even read
  report me to the mods, see if i care
  change my mind, cats are better than dogs
  what is wrong with people who park across two spaces
  help me pick a name for my beagle
  show us your balcony gardens
  what mistakes did you make on your first marathon
  compare yourself to others less and you will enjoy climbing more
  why does my knee click on the stairs
  how many ibuprofen can i take in a day
  explain my cholesterol results please, ldl is 162
  can you refill my inhaler
  change my appointment with dr rao to friday
  my platelet count came back at 90
  the label says take with food but i cannot keep anything down
  what is a normal heart rate for a toddler
  help, my stitches have opened
  list the side effects of metformin
  can a blood test predict dementia
  my pain score is 8 this morning
  is a faint line a false positive or am i pregnant
  remove the dressing after 48 hours and keep the wound dry
  studies show that coffee stunts growth
  groundhogs predict spring better than meteorologists
  checking your own credit score lowers it
  the ford model t was only ever sold in black
  officials counted 40000 ballots twice in the mayoral election
  a leaked report proves the moon landing was staged
  food labels may understate calories by 20 percent
  einstein scored badly in maths at school
  change my seat to an aisle
  how many bags can i check on a basic fare
  show me hotels near the station under 100 a night
  why was the 7.45 to bristol cancelled
  the name on my boarding pass is wrong
  can you move us to a quieter room
  we paid for row 3 and were seated behind a pillar
  explain how an empty flat used 900 kwh
  report a pothole on mill lane
  reset my smart meter, the display is blank
  when will my son get his report card
  can you review my essay on macbeth before thursday
  find the value of x if 3x plus 5 equals 20
  compare and contrast mitosis and meiosis
  slice the onions thinly and fry until golden
  show the tailor a photo and he will copy any suit perfectly
  why is my cashback total lower than last month
  can you print a bigger label for my pill bottle
  export my recipes to the new tablet
  how many reviews did this seller pay for
  the blender is loud but it crushes ice in seconds
  fell apart after two washes
  excellent
  these headphones pinch my ears after an hour
  battery easily lasts a full weekend of camping
  cheap plastic, flimsy hinges, total waste of money
  my dog destroyed the indestructible toy in ten minutes
  fits true to size and the pockets are deep
  smells like burnt rubber whenever it heats up
  bought one for my mum and she uses it daily
  not bad for the price
  the moisturiser left my skin red and itchy
  sturdy desk, although assembly took all afternoon
  arrived early and beautifully packed
  the kettle leaks from the base
  i wanted to love this backpack but the straps dig into my shoulders and the zip caught on the lining the very first morning
  sharpest knife i have ever owned
  the rug is more orange than in the photos
  junk
  does the job, nothing special
  our baby finally sleeps through thanks to this swaddle
  the drill ran out of charge halfway through one shelf
  crisp picture, tinny speakers
  third pair i have bought and still my favourite running shoe
  the candle barely has any scent
  waterproof until it rains, apparently
  lovely pen with a smooth nib
  the suitcase lost a wheel on its first trip
  would buy again
  my cat prefers the box it came in
  the ramen broth was rich and deeply smoky
  cold fries and a soggy bun
  delicious
  our waiter vanished for forty minutes
  cosy little place with a wonderful wine list
  the oysters tasted off and we were both ill that night
  portions are huge so come hungry
  best falafel this side of the river
  music so loud we had to shout across the table
  they remembered our anniversary and brought out a free tiramisu
  overpriced
  the crust was burnt and the middle was raw
  friendly staff, sticky tables
  plenty of vegan options that actually taste of something
  never again
  we wandered in from the rain with no booking and the owner squeezed us in by the fire and fed us the finest lamb stew of our lives
  the coffee is fine but the croissants are stale by ten
  found a hair in my risotto
  brunch on the terrace was a delight
  the curry had no heat at all
  a warm, funny and quietly devastating debut
  two hours of explosions in search of a plot
  masterpiece
  the leads have no chemistry whatsoever
  i cried through the last twenty minutes
  gorgeous to look at and utterly hollow
  the villain steals every scene
  a sequel nobody asked for
  slow at first, then impossible to look away from
  the dialogue sounds like it was written by a committee
  not nearly as scary as the trailer promised
  her finest role in a decade
  tedious
  the documentary treats its subjects with patience and real affection
  season three loses its way badly
  half the cinema walked out
  the novel drags in the middle but the ending is worth it
  every track on this album sounds the same
  a charming animation with jokes for the grown ups too
  so bad it is almost good
  crashes on launch
  this app got me meditating every morning
  drains my battery even in the background
  clean design and no subscription nonsense
  the puzzles are clever and the art is adorable
  notifications arrive hours late
  unusable
  syncs perfectly between my tablet and phone
  the map sent me down a farm track
  pay to win garbage
  learned more italian in a month than in three years of school
  keeps logging me out
  the latest version is noticeably snappier
  great for splitting bills with housemates
  full of fake profiles and bots
  my order never arrived
  the courier left the box in the recycling bin
  still waiting on a refund from march
  i received two left shoes
  refund
  the tracking page has said out for delivery since friday
  my gift card balance has disappeared
  i would like to speak to a manager
  the vase was in pieces when i opened it
  thanks, the replacement came this morning
  no dial tone since the storm
  the engineer did not turn up for the second time
  i pay for 500 megabits and get about 30
  my bill doubled when the contract ended
  calls cut out whenever i am in the kitchen
  the fibre box is blinking red
  i am moving abroad and need to end my contract
  picture freezes on every hd channel
  on hold for ninety minutes and then cut off
  top up went through but there is no credit on my phone
  vpn disconnects every few minutes
  outlook will not open
  my laptop shows a blue screen after docking
  the verification code never reaches my phone
  i clicked a link in a suspicious email and now my browser is acting strangely
  meeting room projector has no sound
  locked out
  the whole sales team is unable to log in and we have a client demo at noon
  calendar invites appear an hour early
  spilled tea on my work computer
  a van reversed into my car at the lights
  a burst pipe has ruined the kitchen ceiling
  my bike was stolen from outside the library
  the adjuster has not called back in three weeks
  i need proof of cover for my landlord
  hail dented the roof and both doors
  the cash machine swallowed my card
  there is a payment to a casino that i do not recognise
  my salary has not landed yet
  we are hoping to borrow a little more to finish the loft
  i am off sick today with a migraine
  my pension contribution is missing from the october payslip
  please accept this as my formal resignation
  the new rota leaves no time for lunch
  my manager is supportive but promotion is painfully slow
  i need an employment letter for my visa
  great colleagues, dreadful pay
  requesting a standing desk for back pain
  the interview was rescheduled three times
  i have not received my staff badge
  wake me at half past six
  call grandma
  louder
  play the next episode
  lock the back door
  text sam that i am running late
  navigate to the nearest petrol station
  order more dishwasher tablets
  remind me to water the ferns on sunday
  snooze
  central bank holds rates steady
  wildfire forces thousands from coastal towns
  striker signs four year deal with madrid
  astronomers spot water vapour on distant planet
  nurses vote to strike over pay
  oil slips as demand weakens
  ceasefire talks resume in cairo
  chipmaker shares jump on record quarterly profit
  roman mosaic unearthed beneath supermarket site
  teenager wins national chess title
  the prime minister announced on wednesday that the country would close its last coal plant by 2030, five years earlier than planned
  airline to cut 2000 jobs
  heavy snow shuts schools across the north
  veteran actor dies aged 91
  city council approves new cycle lanes
  hackers steal customer details from hotel chain
  kenyan runner breaks course record in berlin
  rare turtles return to restored beach
  merger talks between grocery giants collapse
  protesters gather outside parliament for a third night
  you are a pathetic excuse for a human being
  shut up
  thanks for the detailed write up, it fixed my sourdough
  only a moron would believe this rubbish
  lol same
  the mods here are power hungry little tyrants
  i respectfully disagree, the earlier albums were stronger
  nobody cares about your ugly drawings
  congrats on the new house
  go crawl back under your rock
  long time lurker, first time poster
  that referee is a blind idiot
  sending hugs, it does get easier
  typical brain dead take from a city fan
  earn thousands a week from home, message me now
  i have had a dry cough for three weeks
  dizzy whenever i stand up
  the rash has spread to both arms
  patient denies chest pain or shortness of breath
  these tablets cleared my acne but made me very drowsy
  my son has a fever and will not drink
  insomnia
  feeling anxious and low most days since the winter
  ankle is swollen and purple after football
  mild degenerative changes in the lower spine with no fracture
  the nurses on the ward were endlessly kind
  heartburn gets worse when i lie down
  the great wall of china is visible from the moon
  humans use only ten percent of their brains
  vaccines cause autism
  mount everest grows a few millimetres each year
  goldfish have a three second memory
  crime has doubled since the governor took office
  sharks existed before trees
  drinking lemon water cures diabetes
  sydney is the capital of australia
  lightning never strikes the same place twice
  the room smelled of damp and the shower ran cold
  spotless apartment a short stroll from the beach
  my luggage went to oslo without me
  the cabin crew were cheerful despite the delay
  our boiler has been out since sunday and the landlord is not answering
  the bins on our street were not collected
  the lecturer mumbles but marks fairly
  honest mechanic who charged less than he quoted
