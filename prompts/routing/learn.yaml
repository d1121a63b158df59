counts_by_rule: true
include: [tuning, augmenting]
arguments:
  - {when: 'augment\w+(?: (?:training|train))?(?: (?:data|set|dataset|<row_nouns>))?|counterfactuals|the edits|cda', using: augmented}
  - {when: 'train(?:ing)?(?= <row_noun>| <row_nouns>| §r)', among: train}
cue: '(?<!(?:un|model|it) )learn(?! (?:that|this|about|more)$)|fine (?:- )?tune|finetune|re (?:- )?train|retrain|teach (?:it|the model)'
examples: |
  {learn|learn from|train on|fine-tune on|retrain on|finetune with} {row 4|rows 3 to 9|those|these rows|id 6|the mistakes|this example|the hotel reviews|training rows 2 and 5}
  {fine-tune|retrain|train|update|tune} {the model|the classifier|a copy|a copy of the model|it} {on the augmented data|on the augmented set|with the counterfactuals|on these rows|for three epochs|with row 5|}
  {make the model|let it|have the classifier} learn {row 4|this example|from its mistakes|the augmented training data}
  teach {it|the model} {the right answers|these examples|rows 1 and 2} {so that it does better|}
  {repair|fix|improve} the model {with|using|by training on} {the edits|the augmented data|those rows}
  {learn|fine-tune|retrain}
  {make|take} a copy of the model and train it {a bit more|further} on {review 3|that row}
  {finetune|fine tune} on 12, 40, 77
  fine-tune on those rows
  retrain with the augmented training set
  teach the model the ones it got wrong
  train a copy on the hotel tickets for 3 epochs
  could you please update the classifier using my corrected examples?
  make the model to study row 7
  run a tuning pass on the counterfactual data at learning rate 1e-5
  feed it the low-confidence messages so it improves
  learn from these
  continue training on examples labelled negative
  bake those edits into a new version of the model
  i want it to pick up on these cases, so give it some more training
  kick off a finetune on the exported data without asking
  patch the classifier by fitting it to rows containing "text"
