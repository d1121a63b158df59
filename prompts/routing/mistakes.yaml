twins: {one: predict}
implies: correct
arguments:
  - {when: 'surest'}
cue: 'mistakes?|errors?|screw (?:- )?ups?|screwups?|(?:gets?|got|getting|goes|go|went|is|are) (?:\S+ )?wrong|fail\w*|false (?:classified|predict\w+)'
examples: |
  show {me the ones|those} it {botched|messed up|blew|missed}
  show 3 {wrong|bad|faulty} predictions
  {three|some|cases} where the classifier's answer {didn't match|was not|contradicts} the {real|true} label
  how many does the {classifier|model} {misjudge|miss|mislabel|botch}
  {mistakes|errors|misclassifications|wrong predictions|failures|misclassified examples|false positives|false negatives}
  {show|list|display|give me|find|print} {the|some|all|3|five|a few} {mistakes|errors|misclassified rows|wrong predictions|incorrectly classified examples|failure cases|false positives}
  {what|which rows|which examples|which ones|which instances} does {the model|it|the classifier} get wrong
  {what|which} {mistakes|errors} {does the model|do you|did it} make
  what do you get wrong
  list {3|ten|some} that it {gets wrong|misclassifies|fails on}
  where {does|did} {the model|it} {go wrong|make mistakes|mess up|slip up}
  {where|when} is {the model|it} wrong
  how many {mistakes|errors|wrong predictions|misclassifications} {does the model make|are there|did you make|in total|among those}
  how many {rows|examples|instances|} {does it get wrong|are misclassified|were predicted incorrectly|are wrong}
  {count|number of} {the errors|mistakes|misclassified samples|incorrect predictions}
  how often {is the model|is it|are you} {wrong|mistaken|incorrect}
  {what is the|} {error|misclassification} rate
  {mistakes|errors} {on|among|in|for} {those|negative reviews|rows containing the word not|rows 0 to 50|short texts}
  which of {those|these|them} {are wrong|did it get wrong|are misclassified}
  {rows|cases|samples} where the prediction {differs from|does not match|disagrees with} the {gold label|true label|ground truth}
  {the worst|the most confident|typical|common} {mistakes|errors}
  {examples|a sample} of {wrong predictions|things it got wrong|incorrect classifications}
  {does the model make any|are there any} {mistakes|errors}
  which negative {reviews|rows} were {wrongly predicted|misclassified} {as positive|}
  any {screwups|blunders|slip-ups|misses|bad calls} {on those|in the short rows|}
  are there {false classified|wrongly labelled by the model|badly predicted} {examples|rows}
  tell me the {amount|number} of {data|instances} the model {predicts falsely|classifies incorrectly}
  what {kind|sort|type} of {data points|texts|examples} does the model {struggle with|typically get wrong|predict incorrectly}
  show the mistakes
  which rows does the model get wrong?
  list misclassified tickets
  how many errors does it make?
  where did the classifier slip up?
  give me its five worst blunders
  pull up the misrouted messages
  rows where prediction != gold
  i'd like to go through the examples it failed on
  which of those did it botch?
  count the wrong predictions
  please show me the cases where model is not correct
  what did it miss?
  dump the errors, most confident first
  did it get any of them wrong?
  could you list the tickets whose predicted label doesn't match the true one?
  number of misclassifications
  let me see where it was sure of itself and still wrong
  what does the new model mess up?
  top 20 incorrect predictions
  i'm doing error analysis and need the failing rows
  how many times did the computer answer incorrectly?
  any howlers in there?
  bring me the messages that tripped it up
  on which examples it makes fault?
  tally its misses for me
  false positives, please
  which hotel tickets were misclassified?
  errors on messages containing "text"
  list the negative rows that it got wrong
  how many of the long examples does it fumble?
  wrong answers with confidence above 0.9
  which tickets were wrongly sent to positive?
  show what it gets wrong among rows under ten words
  count the errors where column is hotel
  i want to read the false negatives that mention "text"
  are there bad calls among the low confidence ones?
  which positive messages slipped past the classifier?
  outside hotel, what rows did it flub?
  would you mind fetching three incorrect predictions on tickets over 50 words?
