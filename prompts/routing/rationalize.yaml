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
