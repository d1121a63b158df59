include: [metrics, grouping]
twins: {one: predict}
arguments:
  - {when: 'macro', average: macro}
  - {when: 'micro', average: micro}
  - {when: 'weighted', average: weighted}
  - {when: '(?:95 % )?(?:confidence )?intervals?|error bars'}
cue: 'accura\w+|precision|recall|f1|auc|auroc|roc|specificity|ppv|npv|sensitivity|predictive value|perform\w*|metrics?|how (?:well|good)'
examples: |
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
