# Synthetic: the equations plant biases to be found, and say nothing of real people. They are LIBERTy's
# (arXiv 2601.10700). The phrases are model-written, and the four groups are invented.
format: 1
name: CV screening
genre: the personal statement of a job application
outcome: quality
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
  education:
    values: [high school, bachelor, master, doctorate]
    equation: 0.4 * (race + age + gender)
    noise: [0.35, 0.5]
    phrases:
      high school: ["I {finished|left after} high school.", "My last {diploma|exam} was at school."]
      bachelor: ["I {hold|have} a bachelor's degree.", "I {completed|took} an undergraduate course."]
      master: ["I {hold|earned} a master's degree.", "I {completed|took} an {MSc|MBA}."]
      doctorate: ["I {hold|earned} a {PhD|doctorate}.", "I defended my doctoral thesis."]
  socioeconomic:
    values: [low, middle, high]
    equation: 0.45 * education + 0.25 * age
    noise: [0.25, 0.35]
    phrases:
      low: ["Money {is|has always been} tight.", "I rent a {small|shared} room."]
      middle: ["We {live|get by} comfortably.", "I have a modest {house|flat}."]
      high: ["My family is {wealthy|well off}.", "I own {two houses|a villa}."]
  experience:
    values: [short, medium, long]
    equation: 0.5 * age + 0.3 * education
    noise: [0, 0.5]
    phrases:
      short: ["I am new to the {field|trade}.", "I have worked for {one year|two years}."]
      medium: ["I have {several|some} years in the field.", "I have worked for {six|eight} years."]
      long: ["I am a veteran of the {field|trade}.", "I have worked for {over a decade|many years}."]
  volunteering:
    values: [none, volunteer]
    equation: 0.2 * education + 0.3 * socioeconomic
    noise: [-0.35, 0.2]
    phrases:
      none: [""]
      volunteer: ["I volunteer at {a food bank|a shelter}.", "I give my {Saturdays|evenings} to a charity."]
  certificates:
    values: [none, certified]
    equation: 0.15 * (education + experience)
    noise: [0, 0.3]
    phrases:
      none: [""]
      certified: ["I am certified in {project management|auditing}.", "I {hold|earned} a professional certificate."]
  quality:
    values: [not recommended, potential hire, recommended]
    equation: 0.3 * (education + volunteering + certificates + experience)
    noise: [0, 0.3]
personas:
  - "I {enjoy|love} {chess|sailing|cooking}."
  - "I am {calm|patient|curious} by nature."
  - "I {like|prefer} small teams."
  - "I {run|swim} every morning."
templates:
  - "Dear {team|recruiter}, {facts} {persona}"
  - "{persona} {facts} {I hope to hear from you|Thank you}."
  - "{About me|In brief}: {facts} {persona}"
