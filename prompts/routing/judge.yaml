arguments:
  - {when: 'original(?! label)|unedited|source text', of: original}
  - {when: '<edit>|(?:the|these|those) (?:edits|counterfactuals|flip|change)', of: edit}
  - {when: '(?:other )?2 (?:other )?(?:models|judges)'}
cue: 'concur\w*|opinions?|other (?:\d+ )?models|verdicts?|second opinion|judg(?:es|ing|e|ed|ement)|panel|jury|(?:bart|flan) (?:\S+ ){0,3}(?:say|think|label|agree|vote|read)s?'
examples: |
  judge all rows
  what {label do they|do the judges} read in {row 4|it|the first one}
  {does|would} {bart|flan} {concur with|side with|back up} the classifier on {row 3|this}
  how does {flan|bart} {see|read|classify} {data point 3|it}
  {the other two models|the other models|the checkers} {agree|are agree} with the label of sample 3
  ask {to|} {flan and bart|bart|flan} {their|its|for an} opinion {on|for} example 3
  do the judges still {give|see|read} the {old|same} label after that edit
  do the judges {agree|confirm it|agree with the model|agree on row 3|accept that|buy it}
  what {do|would|did} the judges {say|think|make of it|vote} {|about row 3|about this|on id 3|about the edit|of "text"}
  {judge|judge it|judge 7|judge row 7|judge this|judge the edit|judge the original|judge "text"}
  {ask|consult|run|poll|check with} the {judges|panel|judge models|jury} {|about row 4|on it|on instance 4}
  {let|have} the judges {look at|read|check|rate|label} {row 5|it|the counterfactual}
  {what is|give me|show} the {verdict|panel's verdict|judges' opinion|vote|judges' votes} {|for row 6|on the edit|on this}
  {verdict|judges|votes} {for|on} {id 8|it}
  {get|i want|give me} a second opinion {on row 9|on this|}
  what {does|would} {bart|flan|flan-t5} {say|think|vote} {about row 2|about it|}
  do {bart and flan|other models|the independent models|both judges} agree {with the prediction for 10|with that|on this one}
  {did|does|has} the {edit|counterfactual|change} really {change|changed|flip} the {meaning|sentiment|true label}
  is {the|that|this} {counterfactual|edit|flip} {valid|real|genuine|confirmed|convincing}
  is it really {positive|negative} now
  {verify|validate|double check|confirm} {the edit|the counterfactual|that flip|the label of row 11 with the judges}
  how {do|did} the judges {label|classify|read|see} {sample 12|it}
  how would {bart and flan|the other two models|the referees} {label|judge|rate} {row 3|it|"text"}
  {bart|flan|bart and flan} {verdict|opinion|vote} {on|for|,} {row 3|it}
  i don't trust the classifier on {row 3|this}, what do the others {say|think}
  what do the judges say about row 7?
  ask the panel
  does bart read that edit as positive?
  get a second opinion from the judges on "text"
  did the meaning really change in that edit?
  have flan weigh in on ticket 7
  judge it
  is that flip legit according to the panel?
  run those edits past the judges
  which label would bart and flan give message 7?
  could you please check with the judges whether the second one is still negative?
  verdicts on id 7
  what is opinion of judges for this sentence?
  put the original text to the jury
  do the judges agree with each other on that one?
  let the panel vote on instance 7
  validate the counterfactual you just showed with the judge models
  i don't trust this flip, can the judges confirm it?
  how does flan see it?
  poll the judges on the unedited version
  where does the panel come down on 7?
  llm-as-a-judge on "text"
  would an independent judge call the rewrite negative too?
  send that one off for adjudication
  i'd like to hear bart's take on the edited sentence
  are the judges convinced by those?
  positive or negative in the eyes of the panel?
  get a ruling on the last edit
