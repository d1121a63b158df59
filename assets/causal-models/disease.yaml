# Synthetic, and no medical knowledge. The equations are LIBERTy's (arXiv 2601.10700); the phrases are model-written.
format: 1
name: Disease detection
genre: a post on a health forum that describes symptoms and names no disease
outcome: disease
variables:
  disease:
    values: [migraine, sinusitis, influenza]
  dizziness:
    values: [absent, mild, strong]
    equation: 0.9 * (disease == 0)
    noise: [-0.1, 0.6]
    phrases:
      absent: [""]
      mild: ["I {get|feel} {a little|slightly} dizzy {on the stairs|at times}.", "Standing up makes me {a bit|somewhat} light-headed."]
      strong: ["The room {spins|whirls} {violently|all day}.", "I am so dizzy that I {cannot stand|hold on to walls}."]
  light_sensitivity:
    values: [absent, mild, strong]
    equation: 0.9 * (disease == 0)
    noise: [0.2, 0.5]
    phrases:
      absent: [""]
      mild: ["{Screens|Lamps} seem {a touch|a little} too bright.", "I {squint|blink} a bit in {daylight|the sun}."]
      strong: ["Any light is {unbearable|agony}.", "I {hide|lie} in the dark because light {hurts|burns} so much."]
  congestion:
    values: [absent, mild, strong]
    equation: 0.7 * (disease == 1) + 0.4 * (disease == 2)
    noise: [0, 0.7]
    phrases:
      absent: [""]
      mild: ["My nose is {a bit|slightly} {stuffy|runny}.", "I {sniffle|blow my nose} now and then."]
      strong: ["My nose is {completely|totally} blocked.", "I {cannot|can barely} breathe through my nose."]
  facial_pain:
    values: [absent, mild, strong]
    equation: 0.8 * (disease == 1)
    noise: [0.2, 0.6]
    phrases:
      absent: [""]
      mild: ["My {cheeks|cheekbones} feel {a little|slightly} tender.", "There is {faint|some} pressure in my face."]
      strong: ["My whole face {throbs|aches} {terribly|badly}.", "The pain in my {cheeks|jaw and cheeks} is {severe|fierce}."]
  fever:
    values: [absent, mild, strong]
    equation: 0.4 * (disease == 1) + 0.6 * (disease == 2)
    noise: [0, 0.6]
    phrases:
      absent: [""]
      mild: ["My temperature is {slightly|a little} {raised|up}.", "I have a {low|slight} fever {in the evening|at night}."]
      strong: ["I am burning {up|with fever}.", "My fever {reached|went past} {39.5|40} degrees."]
  weakness:
    values: [absent, mild, strong]
    equation: 0.7 * (disease == 2)
    noise: [0.2, 0.6]
    phrases:
      absent: [""]
      mild: ["I {tire|flag} sooner than usual.", "My {legs|arms} feel {a bit|rather} heavy."]
      strong: ["I am too weak to {get out of bed|lift a cup}.", "All my strength {is gone|has drained away}."]
  headache:
    values: [absent, mild, strong]
    equation: 0.7 * (disease == 0) + 0.4 * (disease == 1) + 0.3 * light_sensitivity + 0.3 * congestion
    noise: [-0.1, 0.5]
    phrases:
      absent: [""]
      mild: ["I have a {dull|mild} headache.", "My head {aches|hurts} a little {after lunch|on and off}."]
      strong: ["My head is {pounding|splitting}.", "The headache is {the worst I have had|excruciating}."]
personas:
  - "I {teach|coach} at a primary school."
  - "I drive a {bus|van} for a living."
  - "I am {studying for exams|writing a thesis}."
  - "I {run|work in} a small bakery."
  - "I {just moved house|have a new puppy}."
  - "I {garden|cycle} most weekends."
templates:
  - "{Hello|Hi} all. {persona} {facts} {Any ideas?|What could it be?}"
  - "This {began|started} on {Monday|Friday|Sunday}. {facts} {persona}"
  - "{persona} {facts} Should I see {a doctor|someone}?"
  - "{First post here|Sorry to bother you}. {facts} {persona} {Thanks|Thank you}."
