implies: correct
arguments:
  - {when: '2 (?:- )?(?:by|x) (?:- )?2'}
  - {when: '(?:class|label) is confused'}
  - {when: '(?:true|false)(?: (?:and|/|,) (?:true|false))? (?:positives?|negatives?)(?: (?:and|/) §l)?|(?:how many )?§l (?:\S+ ){0,4}as §l(?= and (?:vice|the other))'}
absorbs: [predict]
cue: 'confusion|confus(?:ed|es)|cross (?:- )?tab\w*|crosstab|contingency|matrix'
examples: |
  {that|the|a} {two-by-two|2x2} {table|grid} with {the real labels|truth} {down one side|on the rows} and the {answers|predictions} along the other
  {confusion matrix|confusion|confusion table|error matrix|contingency table|confusion mat}
  {show|give me|plot|display|print|draw|compute|can i see|what is} the confusion matrix {|of the model|for the dataset|please}
  confusion matrix {for|on|of} {those|rows 0 to 50|rows containing the word but|long texts|everything}
  which {classes|labels|categories} {get|are|does the model get} {confused|mixed up} {|with each other|most}
  what does {the model|it} {confuse|mix up} {most|with what}
  {table|matrix|crosstab|grid|cross tabulation} of {gold|true|actual} {versus|vs|against|by} predicted {labels|classes|}
  {predicted|predictions} {vs|against|versus} {actual|gold|true labels}
  {tp fp tn fn|tp, fp, fn and tn counts}
  {breakdown|counts|table} of {true and false positives and negatives|false positives and false negatives|true positives, false positives and so on}
  how many false positives and false negatives {are there|does it make}
  break down the {errors|predictions} by {true and predicted class|gold and predicted label}
  {cross-tabulate|tabulate|compare in a table} the gold {labels|annotations} and the model's {outputs|predictions}
  which class is {confused with|mistaken for} which
