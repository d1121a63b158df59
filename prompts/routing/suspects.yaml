arguments:
  - {when: 'train(?:ing)?(?: set| split| data| <row_nouns>)?', split: train}
  - {when: '(?P<count>\d+)(?= (?:\S+ ){0,3}(?:suspects?|labels|mislabelled))'}
  - {when: '(?:gold|true|ground (?:- )?truth)(?: labels?)?|<wrong>|<right>|labelled'}
implies: correct
cue: 'suspects?|suspicious|mislabell\w+ (?!by)\S+|mislabell\w+$|label (?:errors?|noise|issues?|mistakes?|quality)|(?:noisy|wrong|bad|dubious|incorrect) (?:gold )?(?:labels|annotations)|(?:labels|annotations) .*(?:wrong|incorrect|noisy|off|dubious)|model or the (?:label|data|annotat\w+)s?|annotation (?:errors?|mistakes?)'
examples: |
  is it the model or the {label|labels|data|annotation}
  {suspects|label errors|label noise|suspect labels|annotation errors|label issues}
  {find|show|list|rank|flag} {the|20|any|likely} {suspects|mislabelled rows|suspicious labels|wrong gold labels|label errors|noisy annotations|dubious labels} {|in the data}
  which {gold labels|labels|annotations} {are probably wrong|look wrong|might be incorrect|should i double check}
  which {rows|examples} {are|might be|were probably} {mislabelled|labelled incorrectly|annotated wrongly} {|in the dataset}
  {could|might} the {gold labels|dataset|ground truth} be {wrong|at fault} {rather than the model|instead}
  where do the judges {side|agree} with the model against the {gold label|label}
  are the {mistakes|errors} {real|the model's fault} or {bad labels|label noise}
  {point out|find} the cases where the annotator {slipped|made a mistake|is to blame}
  {find|list|are there} {wrong labels|label errors|mislabelled rows} in the {training set|training data|train split}
  which training {labels|rows} {are wrong|need fixing|are mislabelled}
  which rows might be mislabelled?
  find label noise
  are any of the gold labels wrong?
  likely annotation errors in the training split
  show the ten most suspicious labels
  where did the annotators probably slip up?
  could you please flag tickets whose ground truth looks doubtful?
  i think some examples have not correct label, which ones?
  audit the gold labels of the hotel rows
  cleanlab-style check on the data
  which ones labelled negative are probably positive in truth?
  where is the model right and the dataset wrong?
  give me a queue of messages to reannotate
  any fishy labels among the rows containing "text"?
  rank the examples by how likely their label is bad
  can the answer key be trusted, or are there dodgy entries?
  sniff out mistagged tickets shorter than 7 words
  which labels deserve a second look?
  list rows where the judges side with the model against the gold
  of the confident errors, which are really labelling mistakes?
  suspects in train
  i worry that people tagged some of those carelessly, point them out
  hunt for bad ground truth among the positive ones
  detect questionable annotations in messages predicted negative
  what should i double-check first if i want to clean up the labels?
  were any long tickets filed under the wrong class by whoever labelled them?
  screen the training rows for corrupted labels
  top five candidates for a wrong gold label
