arguments:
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
