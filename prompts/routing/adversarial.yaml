include: [editing]
cue: 'adversar\w+|attack\w*|fool\w*|trick\w*|deceiv\w+|robust\w*'
examples: |
  try to {cheat|outsmart|defeat} the classifier {in|on} text 3, the sense must stay the same
  {reword|change|tweak} {3|it} so {a human|a person} reads it the same but {the ai|the model} gets it wrong
  {sneak|slip} {something|a change} past the {model|classifier} on row 3
  {adversarial|adversarial example|adversarial attack|attack} {7|for row 7|on id 7|for this|it|on "text"|}
  {find|generate|show me|create|give me|craft|run|perform} an adversarial {example|attack|sample|version|perturbation} {for|on|of|against} {row 3|instance 3|it|this text}
  {3|two|some} adversarial {examples|attacks|variants} for {id 4|this}
  another {adversarial example|attack}
  {can you|try to|how can i|is it possible to} {fool|trick|deceive|break|confuse|mislead} {the model|the classifier|it} {on row 5|with this one|on sample 5|}
  {fool|trick|break} the model {on|with} {row 2|"text"}
  flip {row 6|it|the prediction} {without changing|while keeping|but preserve} the meaning
  {change|reword|perturb} {row 8|it} so {the model is wrong|it gets misclassified|the classifier fails} {but it means the same|though a human would not notice|}
  make the model {fail|misclassify|slip|get it wrong} {on|for} {id 9|this}
  is {row 1|the prediction for 1|it} {robust|vulnerable|sensitive|stable} {to|against} {typos|synonyms|small perturbations|attacks}
  {test|check} the robustness {of|on} {row 10|this prediction}
  how {robust|fragile|brittle} is the {model|prediction} {on|for} {row 11|this text}
  a {synonym|typo|meaning preserving change} that flips {row 12|the model|it}
  same meaning {but|and a} {different|wrong|opposite} {prediction|label} for {id 13|this}
  {textfooler|pwws|word substitution} {style|} attack on 14
  {tiny|imperceptible|invisible} changes that {a human would not notice|keep the semantics} but {break|fool|throw off} the model on {row 3|it}
  {meaning|semantics} preserving perturbations that break the prediction for 3
  {textfooler|textattack|bae} style {perturbation|attack} on row 3
  attack row 7
  fool the model on this one without changing the meaning
  find a typo that flips it
  adversarial example for id 7
  can a synonym trick the classifier on ticket 7?
  sneak "text" past the model while it still means the same
  break the prediction with a change no human would care about
  could you please look for a harmless misspelling that throws it off?
  make the model be wrong but sentence must keep same sense
  run a textfooler-style attack on instance 7
  trip it up on the second one
  give me three meaning-preserving edits that cause a misclassification
  dupe it into saying positive for message 7
  is that one vulnerable to character swaps?
  red-team this prediction
  craft an evasion for "text"
  how might a troll disguise this message to dodge the filter?
  deceive the classifier on 7 but leave "text" alone
  another attack, not one of those
  i want a flip where the judges still see the original label
  imperceptible perturbation that changes the output for row 7
  can you outsmart it just by respelling a word?
  bait the router into misrouting ticket 7 with an equivalent word
  mislead it toward negative by tampering only with "text"
  show how brittle that one is by finding a synonym it falls for
  same meaning, wrong prediction: find me such a version
  exploit a spelling weakness in message 7
  i bet an innocent word swap could hoodwink the model here, find one
