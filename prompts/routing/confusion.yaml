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
  confusion matrix
  which labels get mixed up?
  what does the model confuse with what?
  show the most confused pairs
  cross-tabulate gold against predicted
  what does positive usually get mistaken for?
  plot true versus predicted classes
  which two categories can't it tell apart?
  give me the tp, fp, tn, fn table
  biggest off-diagonal cells
  does it muddle positive and negative?
  i'd like a grid of actual labels by model answers
  same matrix for those
  when the truth is negative, which classes does it pick instead?
  contingency table of labels and predictions
  please which classes the model is exchanging one for other?
  between which labels do tickets get misrouted most?
  could you draw the error matrix as a heatmap?
  is the mix-up between positive and negative one-way or both ways?
  which classes bleed into each other?
  confusion table for the new model
  what label pairs trip it up?
  map each gold class to what it ends up predicted as
  i suspect two of the intents look alike to the classifier, which pair?
  top three label swaps
  which true classes get absorbed into positive?
  how do the real categories line up with the guessed ones, cell by cell?
  confusion matrix on hotel tickets
  which labels are conflated in messages containing "text"?
  gold by predicted table for rows over 40 words
  what gets taken for what when confidence is below 0.6?
  most mixed-up classes where column is hotel
  for the short examples, which label is swapped with which?
  crosstab truth and prediction for tickets without "text"
  among its confident errors, what class pairs come up most?
  would you build the matrix of confusions using only long messages?
  drop the hotel rows and redo the confusion grid
  in the wrong ones, which class turns into which?
  i want see matrix of confusion for rows with more than 0.8 confidence
  where do the gold negative hotel rows land in the matrix?
