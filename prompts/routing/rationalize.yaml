arguments:
  - {when: 'like (?:i am|i''m|im|a) \d+|in \d+ (?:sentences?|words)'}
absorbs: [attribute]
cue: 'rationa\w+|justif\w+|reasoning|(?:plain|simple|natural|normal|everyday|human|easy|own) (?:words|english|language|terms|sentences)|prose|paragraph|layman\w*|like (?:i am|i''m|im)|non (?:- )?(?:expert|technical)|verbal\w*'
examples: |
  {nl|plain language|worded} explanation for sample 3
  put the {verdict|result|decision} on {3|it} in {layman's terms|plain words}
  {say|tell} me with simple sentences, {no graphics|no pictures|without a table}, why sample 3 has this result
  {write up|talk me through|tell the story of} {why row 3 is negative|the decision for 3} for {a stakeholder|a client|my report}
  {rationalize|rationalise} {7|row 7|it|this|the prediction|"text"|the prediction for id 7}
  {rationale|rationalization} {for|of|} {id 3|this|instance 3|the decision on 3}
  {give me|generate|write|provide|show} a {rationale|justification|natural language explanation|free text explanation|verbal explanation} for {row 5|this prediction|sample 5}
  explain {row 3|it|this|the prediction for 3|"text"} in {plain words|plain english|natural language|simple terms|prose|a sentence or two|everyday language|your own words|layman's terms|words}
  in {plain english|simple words|natural language|normal language}, why is {row 4|it|instance 4} {negative|positive}
  why {is it|was id 9} positive, in {plain language|a paragraph|human words}
  tell me {in words|in simple language|like i'm five|without charts|without numbers} why {row 8|this} got that label
  explain {it|example 2} {like i am five|to a non expert|to my manager|for a beginner|so that a child understands}
  {justify|defend|argue for} the {prediction|label|decision} {for|of|on} {id 6|this one}
  what is the {reasoning|rationale|logic|reason|justification} behind {the prediction for id 10|this decision|it}
  {describe|summarise|narrate} {the reasoning|the reasons|why the model decided} for {row 11|this text}
  {write|give me} a {short paragraph|few sentences|summary|story} {on|about|explaining} why {row 12|it} is negative
  {human readable|written|textual|easy to understand|readable} explanation {for|of} {row 1|this}
  walk me through the {decision|prediction|reasoning} {on|for} {row 14|it}
  put the explanation {of row 3|} into words
  {say it|say that|can you put that} {in plain english|more simply|in words}
  no {highlights|scores|colours}, just tell me why 5 is positive
  can you {reason about|interpret in words} {id 19|this prediction}
  how would i explain {row 3|the result for 3} to {my mother|a customer|someone non technical}
  explain {3|it} with {simple sentences|no jargon|full sentences}, not with {numbers|scores}
  {shed light on|clarify|spell out} the {thinking|reasoning|thought process} behind {id 3|this prediction} {in an understandable way|}
  explain the prediction for row 7 in plain english
  rationalize it
  put the reasoning behind that one into a short paragraph
  tell me in everyday language why ticket 7 came out negative
  natural language rationale for id 7
  talk me through this decision like i'm five
  i'm not technical, so could you just say in a sentence or two why it chose positive?
  write a justification for the label on message 7
  no charts, just tell me the story behind this prediction
  give a prose account of how 7 ended up negative
  how would you explain this outcome to my grandmother?
  free-text explanation for instance 7
  please say with easy words why the model is thinking so
  narrate the logic behind the second one
  draft a couple of lines i can send the author about why their message was flagged
  spell out in full sentences why "text" is positive
  eli5 row 7
  can i have the reason for that call in layman's terms?
  sum up why it decided that, without the jargon
  verbalize the model's reasoning on ticket 7
  those weights mean nothing to me, describe the reason for this label in normal speech
  make the case for this prediction in a few sentences
  i need a human-readable reason for the output on id 7
  walk me through why it said negative, conversationally
  if the classifier could talk, how would it defend its answer on 7?
  turn that attribution into a readable explanation
  give me the gist of why this one is positive, in simple terms
  justify that decision in writing
  my manager wants a nontechnical explanation of the result for row 7
  nle for "text"
  in your own words, why did message 7 get that label?
  i would be grateful for a brief written explanation of why this text was classified as it was
  break down the decision on it so that anyone could follow
  skip the numbers and tell me why that one went the way it did
  can you make small story why this sentence received negative?
  compose a rationale for routing ticket 7 there
  why positive? answer in prose
  dumb down the reasoning for instance 7
  phrase the grounds for this prediction the way a person would
  a one-paragraph why for the second one, please
  lay out its thinking on row 7 in ordinary language
  help a beginner understand why "text" gets this label, using sentences rather than scores
  translate this prediction into a plain-spoken reason
  what's the rationale here?
  i'd rather read an explanation of that label than look at a heatmap
