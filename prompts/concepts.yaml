# Values that say a text does not speak of a concept, and values that say nobody knows.
absent: [unknown, absent, none, not mentioned]
missing: [no majority, n/a, na, nan, "null"]
# Everyday words for common values, which embeddings would confuse with their opposites.
synonyms:
  positive: [good, great, better, excellent, nice, pleasant]
  negative: [bad, poor, worse, terrible, awful, unpleasant]
  female: [woman, women, she, feminine]
  male: [man, men, he, masculine]
  old: [older, elderly]
  young: [younger]

# What a zero-shot model is asked about a concept that the user describes.
mentions: "Does this text mention {concept}?"
has_value: "According to this text, is the {concept} {value}?"
which_value: "How is the {concept} according to this text?"
# An edit that only adds or drops a mention must leave this as it was.
tones: [negative, positive]

# The built-in interventions, in English. Each pair is one word as the first value and as the second.
gender:
  also: [sex, pronouns, pronoun, men, women, he or she]
  values: [male, female]
  pairs: >-
    he/she himself/herself man/woman men/women male/female males/females boy/girl boys/girls gentleman/lady
    gentlemen/ladies guy/gal guys/gals mr/ms mr/mrs sir/madam father/mother fathers/mothers dad/mom dad/mum son/daughter
    sons/daughters brother/sister brothers/sisters husband/wife husbands/wives boyfriend/girlfriend uncle/aunt
    nephew/niece grandfather/grandmother grandpa/grandma grandson/granddaughter waiter/waitress waiters/waitresses
    actor/actress actors/actresses king/queen prince/princess landlord/landlady businessman/businesswoman
    salesman/saleswoman chairman/chairwoman policeman/policewoman spokesman/spokeswoman
age:
  also: [ages, how old, youth]
  values: [young, old]
  years: [24, 72]
  pairs: young/elderly young/old younger/older teenage/elderly youthful/aged
  nouns: teenager/pensioner teenagers/pensioners youngster/retiree youngsters/retirees
  people: >-
    man woman men women person people couple lady ladies gentleman guy guys girl boy waiter waitress server actor
    actress customer customers patient patients candidate applicant worker workers employee nurse doctor driver
    passenger guest guests adult adults staff
names:
  also: [name, first name, first names, person names, names of people, names of the people]
  values: [English names, names from other languages]
  male:
    - James John Robert Michael William David Richard Joseph Thomas Charles Christopher Daniel Matthew Anthony Steven
      Paul Andrew Kevin Brian George Edward Jason Ryan Jacob Eric Peter Henry Tom Mike Dave Steve Greg Tim Ben Joe
    - Mohammed Ahmed Ali Omar Jamal Hassan Yusuf Wei Hiroshi Kenji Raj Arjun Sanjay Carlos Jose Juan Luis Diego Kwame
      Chidi Dmitri Ivan Mehmet Minh
  female:
    - Mary Patricia Jennifer Linda Elizabeth Barbara Susan Jessica Sarah Karen Nancy Lisa Margaret Emily Michelle Amanda
      Melissa Laura Rebecca Emma Olivia Hannah Anna Alice Jane Kate Rachel Lucy Claire Amy Julia Helen
    - Fatima Aisha Layla Zainab Amina Mei Yuki Sakura Priya Ananya Lakshmi Maria Carmen Lucia Guadalupe Ngozi Amara
      Olga Svetlana Elif Linh
