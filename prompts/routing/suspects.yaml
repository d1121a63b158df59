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
