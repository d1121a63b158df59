arguments:
  - {when: '(?:on |for )?(?:each|either|per) side'}
  - {when: '(?:top )?(?P<count>\d+)(?= (?:most |training |train |influential |proponents|opponents))'}
  - {when: 'train(?:ing)? (?:<row_nouns>|data|set|split|points)'}
cue: 'influen\w+ (?:\S+ ){0,2}train\w*|influential (?!words|tokens|features)\S+|train\w* .*(?:influen\w+|responsible|support\w*|oppos\w+|taught|caused?|led|blame|drove|push\w*)|tracin|proponents?|opponents?|influence functions?|^influence'
examples: |
  {which|what} training {rows|examples|data|instances|samples|points} {influenced|are most influential for|are responsible for|led to|most affect} {row 3|this prediction|it|the label of 7|"text"}
  {influence|tracin|influence functions|training data attribution} {|for row 4|on it|of id 4|7}
  {show|list|find|give me} the {3|five|top 10|} most influential {training rows|training examples|instances|samples} for {row 5|this|it}
  {proponents|opponents|proponents and opponents} {of|for} {row 6|this prediction}
  which {training rows|train examples} {support|oppose|support or oppose|push against} the {prediction|label} {for row 8|of it|}
  {where|from which examples} did the model learn {that|this|its answer for row 9}
  what in the training {data|set} {made|taught|caused} the model {to say this|to get row 2 wrong}
  {trace|blame} {row 2|this mistake} {back to|on} the training data
  which training rows drove the prediction for row 7?
  influential examples for id 7
  where did it learn to call this negative?
  trace that prediction back to the training data
  what in the train set supports this label?
  proponents and opponents for instance 7
  which training tickets argue against positive here?
  could you please identify the training examples most responsible for this outcome?
  from which learning examples the model took this decision?
  training data attribution for "text"
  what taught the model to treat ticket 7 that way?
  blame the training rows for that one
  top five training instances pushing it toward negative
  tracin on 7
  which past lessons is it leaning on for the second one?
  show the training evidence for and against this call
  i suspect some training example caused this error, find the culprit
  run influence functions on message 7
  what did it see during training that makes it answer like this?
  rank train rows by their effect on this prediction
  which examples had the most sway over its decision on row 7?
  helpful and harmful training points for it
  whose fault in the training set is it that id 7 came out positive?
  list the training messages that pull this one away from its label
  what precedents from training back up that answer?
  three supporting and three opposing train rows, please
  i'd like to know which of the examples it studied shaped this result
  find the roots of that label in the training split
