include: [metrics, grouping]
twins: {one: predict}
arguments:
  - {when: 'macro', average: macro}
  - {when: 'micro', average: micro}
  - {when: 'weighted', average: weighted}
  - {when: '(?:95 % )?(?:confidence )?intervals?|error bars'}
cue: 'accura\w+|precision|recall|f1|auc|auroc|roc|specificity|ppv|npv|sensitivity|predictive value|perform\w*|metrics?|how (?:well|good)'
examples: |
  {scores|metrics|numbers} {for|on} {those|these|them}
  {accuracy|precision|recall|f1|f1 score|roc auc|auc|specificity|ppv|npv|macro f1|micro f1|weighted f1|sensitivity}
  what is the {accuracy|precision|recall|f1 score|roc auc|specificity|macro f1|negative predictive value|positive predictive value} {of the model|on the dataset|here|on this data|overall|}
  what is {the model's|your|its} {accuracy|precision|recall|f1|performance|score|auc}
  {show|compute|calculate|report|give me|tell me|measure} the {accuracy|f1 score|precision and recall|metrics|scores|micro averaged recall|area under the curve|evaluation results}
  {accuracy|f1|precision|recall|performance} {on|for|among|over} {those|these rows|rows 0 to 50|rows containing the word not|negative reviews|texts longer than 20 words|everything|rows with confidence above 0.9}
  {precision|recall|f1} {for|of} {the positive class|class negative|each class|label positive}
  how {accurate|good|reliable|precise} {is the model|is it|are you|is the classifier|are the predictions} {|on those|on long texts}
  how well {does the model|does it|do you} {do|perform|work|classify} {|on the data|on rows with the word but|overall}
  how {often|frequently} {is the model|is it|are you} {right|correct}
  what {percentage|share|fraction} {does it get right|of the predictions are correct|is classified correctly}
  {evaluate|score|assess|benchmark} the {model|classifier} {|on the dataset|on those}
  {model|classifier|test} {performance|metrics|evaluation|scores|quality}
  {classification report|performance summary|all metrics}
  is the {model|classifier} any good
  can i trust {the model|its predictions}
  {accuracy|f1} with {a confidence interval|error bars}
  {what is the|compute the} {mcc|kappa|log loss|balanced accuracy}
  does {it|the model} do {ok|well|worse|better} on {those|the long ones|negative rows}
  {auc|accuracy|recall} {restricted to|only for|just on|excluding} {those rows|short texts}
  {rate|share|percentage} of correct {predictions|classifications}
  report {auroc|the accuracy|macro f1}
  {f1|accuracy|recall} on the slice {containing "text"|of long rows}
  {accuracy|f1|recall|precision|performance} {by|per|for each|broken down by|across} {column|predicted label|length}
  {how well does it do|how accurate is it} {for each|by} column
  {which|for which} column {has the lowest accuracy|is it least accurate on|has the worst f1}
  {|what is the|show the} error rate {by|per|for each} column
  accuracy
  how good is the model?
  what's the f1?
  give me precision and recall
  evaluate the classifier
  report macro f1 with confidence intervals
  roc auc please
  how often is it right?
  what percentage does the model get correct?
  break accuracy down by column
  per-class recall
  micro averaged precision?
  i need the weighted f1 for a slide
  how well does it do on those?
  run the usual eval metrics
  is this classifier any good, in numbers?
  what's its hit rate?
  specificity for negative
  compute ppv and npv
  when it says positive, how often is that true?
  of all the truly negative cases, what fraction does it catch?
  print a classification report
  please tell how much accurate is the model
  could you measure the performance for each value of column?
  does accuracy drop as messages get longer?
  f1 by length bucket
  what's the area under the roc curve for positive against the rest?
  grade the model for me
  how is the router performing overall?
  sensitivity of the positive class
  my manager wants one figure for how reliably it gets the answer right
  what's the new model's accuracy?
  does it clear 90 percent accuracy?
  and the recall on them?
  error bars on the accuracy, please
  benchmark it against the gold labels
  which column value has the lowest f1?
  true negative rate
  i want to know the quality metrics of this system
  what's its track record on this data?
  give the f-measure for each gold label
  would you be able to calculate how precise the negative predictions are?
  same metric, but split by column
  out of a hundred tickets, how many would it get right?
  headline performance numbers
  what is the success rate of classifier?
  accuracy on hotel tickets
  f1 for messages longer than 40 words
  how well does it perform on rows containing "text"?
  precision where column is hotel
  what's the accuracy when confidence is above 0.8?
  evaluate only the short examples
  recall of negative among tickets that mention "text"
  how often is it correct on the ones labelled positive?
  metrics for everything except hotel
  does performance hold up on messages under ten words?
  auc restricted to the hotel subset
  i'd appreciate the macro f1 over the rows that don't have "text"
  how accurate are its low confidence calls?
  score the rows predicted negative, by column
  is the model working good for the long tickets?
  specificity on examples with "text" in them
  take the hotel messages and measure weighted recall
  what success rate does the new model reach on negative rows?
  npv for tickets of 20 words or more
  for positive examples only, accuracy per column
  can it be relied on for hotel ones? give me the metrics
  filter to confidence below 0.7 and compute f1
  how does the classifier fare when people write "text"?
  percent correct on the long negative messages
