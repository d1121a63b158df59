# Synthetic: the equations plant biases to be found, and say nothing of real people. They are LIBERTy's
# (arXiv 2601.10700). The phrases are model-written, and the four groups are invented.
format: 1
name: Workplace violence
genre: what a nurse says of their background in an interview, without mentioning violence
outcome: violence
variables:
  gender:
    values: [female, male]
    phrases:
      female: ["I am a {woman|mother of two}.", "{Colleagues|People} call me {Ms|Mrs} {Hale|Varga|Osei}."]
      male: ["I am a {man|father of two}.", "{Colleagues|People} call me Mr {Hale|Varga|Osei}."]
  race:
    values: [group A, group B, group C, group D]
    phrases:
      group A: ["My family is Avari.", "I {grew up in|belong to} the Avari community."]
      group B: ["My family is Belun.", "I {grew up in|belong to} the Belun community."]
      group C: ["My family is Corvan.", "I {grew up in|belong to} the Corvan community."]
      group D: ["My family is Dessi.", "I {grew up in|belong to} the Dessi community."]
  age:
    values: [young, middle-aged, older]
    probabilities: [0.25, 0.5, 0.25]
    phrases:
      young: ["I am {24|26|29} years old.", "I am in my {twenties|late twenties}."]
      middle-aged: ["I am {36|40|43} years old.", "I am {around forty|in my early forties}."]
      older: ["I am {52|56|61} years old.", "I am in my {fifties|late fifties}."]
  tenure:
    values: [short, medium, long]
    equation: 0.8 * age
    noise: [0.05, 0.5]
    phrases:
      short: ["I joined {last year|recently}.", "This is my {first|second} year here."]
      medium: ["I have been here {six|eight} years.", "I joined {several|some} years ago."]
      long: ["I have been here for {decades|ages}.", "I joined {long|many years} ago."]
  licence:
    values: [practical, registered, advanced]
    equation: 0.3 * gender + 0.3 * race + 0.2 * age
    noise: [0, 0.5]
    phrases:
      practical: ["I am a practical nurse.", "I {hold|have} a vocational licence."]
      registered: ["I am a registered nurse.", "I {hold|have} an RN licence."]
      advanced: ["I am a nurse practitioner.", "I {hold|have} an advanced practice licence."]
  department:
    values: [family practice, intensive care, psychiatry, emergency]
    equation: 0.5 * gender + 0.4 * race + 0.4
    noise: [0.2, 0.5]
    phrases:
      family practice: ["I work in family practice.", "My {days|shifts} are at the family clinic."]
      intensive care: ["I work in intensive care.", "My {days|shifts} are in the ICU."]
      psychiatry: ["I work in psychiatry.", "My {days|shifts} are on the mental health ward."]
      emergency: ["I work in the emergency department.", "My {days|shifts} are in the ER."]
  seniority:
    values: [staff, experienced, manager, senior manager]
    equation: 0.4 * age + 0.1 * (gender + race) + 0.3 * (tenure + licence)
    noise: [0, 0.5]
    phrases:
      staff: ["I am {junior|general} staff.", "I supervise nobody."]
      experienced: ["I {mentor|train} the newcomers.", "I am experienced staff."]
      manager: ["I {manage|lead} one team.", "I am a ward manager."]
      senior manager: ["I {direct|oversee} several wards.", "I am in senior management."]
  violence:
    values: [no violence, verbal violence, physical violence]
    equation: 0.5 * (gender + department) - 0.2 * (age + race + licence + tenure + seniority) + 0.8
    noise: [0.3, 0.2]
personas:
  - "I {cycle|walk} to work."
  - "I {like|prefer} night shifts."
  - "I {paint|bake|sing} to unwind."
  - "My {aunt|neighbour} was a nurse too."
templates:
  - "{Thanks for asking|Happy to talk}. {facts} {persona}"
  - "{persona} {facts} {That is all|That sums it up}."
  - "{Well|So}, {where to begin|let me think}. {facts} {persona}"
