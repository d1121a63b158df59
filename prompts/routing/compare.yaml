usually: many
include: [grouping, metrics]
with_model: '(?<!(?:shap|lime|occlusion|gradients|methods) .*)(?:compar\w+|better|worse|versus|vs|differ\w*|disagree\w*|agree(?= with §m)|fix(?:es|ed)?|br[eo]a?k(?:s|e|en)?(?! (?:it |that )?down)|regress\w*|improve\w*|beats?|outperform\w*|ship|the same way|flips? only|§m but not §m|§m (?:\S+ ){0,3}(?:<right>|<wrong>) (?:and|but|while) §m)(?!.* (?:shap|lime|occlusion|gradients|methods))'
arguments:
  - {when: '(?:an? )?(?:edit|counterfactual)|flips?(?: only)?(?: one| 1)?', edit: true}
  - {when: 'macro'}
  - {when: '(?<!(?:fix|improv|help|better).* )(?:br[eo]a?k(?:s|e|en)?(?! (?:\S+ ){0,3}(?:down|out|up|by)(?!\S))|regress\w*)(?!.* (?:fix|improv|help|better))', only: broken}
  - {when: '(?<!(?:br[eo]a?k|regress|worse|wrong).* )(?<!\b(?:the|a|my|our) )fix(?:es|ed)?(?!.* (?:br[eo]a?k|regress|worse|wrong))', only: fixed}
  - {when: 'both(?=(?: \S+){0,5} <wrong>)|(?<=<wrong> (?:\S+ ){0,3})both|neither', only: both_wrong}
  - {when: '(?:on|about|for) it', pointer: this}
  - {when: '(?:with|to|against|and|vs|versus) (?:the )?(?:model )?(?P<other><model_name>|§q)'}
  - {when: '(?:the )?(?:2|both) (?:models|classifiers|checkpoints)|wrong|right|mistakes|errors|correct'}
cue: '(?:new|old|original|repaired|retrained|tuned|2|both) (?:model|models|classifiers?|checkpoints?|one|copy) .*(?:better|worse|vs|versus|against|compar\w+|fix\w*|br[eo]a?k\w*)|(?:compar\w+|diff\w*) .*(?:models|classifiers|checkpoints|(?:new|old|original|repaired|retrained|tuned) (?:model|one|copy|classifier))|before (?:and|vs) after|newly|(?:training|tuning|repair|retraining) (?:help|work|improve|fix|break)|^compare$|compare (?:it )?(?:with|to|against) (?:<model_name>|§q)'
examples: |
  {compare|compare models|compare the two models|compare both models|compare the checkpoints} {|on untouched data|on the hotel reviews|side by side}
  compare the {new|repaired|fine-tuned|retrained} {model|copy|one} {with|to|against} the {original|old one|old model}
  compare {it|the model|} {with|to|against} {owner/model|"text"}
  {old vs new|before and after|new model versus original} {|accuracy|comparison}
  is the {new|retrained|fine-tuned|repaired} model {better|any better|worse|an improvement} {|than the old one|than before}
  did {the fine-tuning|the repair|retraining|learning} {help|work|improve anything|break anything}
  {which|what|how many} rows {did the new model fix|got fixed|are newly broken|regressed after the repair}
  what changed {between the two models|after fine-tuning}
  {evaluate|test} the {patched|new|repaired} checkpoint against the baseline {on the holdout|for regressions}
  {where|on which rows|how often} do the {two models|models} {disagree|differ}
  compare the {models|two models} {by column|on row 7|on f1}
  {find|show} an edit that flips one model {and|but} not the other
  {should|can} {i|we} {ship|deploy|release} the new model
  compare the two models
  is the new model any better?
  what did the new model fix and what did it break?
  old versus new on f1
  where do the two classifiers disagree?
  any regressions on the hotel rows since retraining?
  put both models side by side on row 7
  why does the new model answer differently from the original on that one?
  could you please tell me whether fine-tuning actually paid off?
  which from two models is more good for negative tickets?
  diff the models
  head to head by column
  did recall on positive go up with the new model?
  how does the new model stack up against the old one on long messages?
  find an edit that flips one model but not the other
  before and after accuracy for rows containing "text"
  list five tickets that used to be right and are now wrong
  a/b the baseline and the new model
  should i ship the new model or stick with the original?
  do both versions agree on "text"?
  prediction churn between the two models among the low-confidence ones
  benchmark the new model against the first on examples labelled positive
  what changed for those after the retrain?
  which model wins on messages under 7 words?
  precision delta between the checkpoints
  has the update made anything worse?
  pit them against each other on ticket 7, original and tuned copy
  of the rows the old model missed, how many does the new model repair?
