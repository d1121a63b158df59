twins: {one: attribute}
only_with: '<all>|<many>|<those>|global\w*|general\w*|usually|typically|across|model|classifier|class|classes|each|§l'
include: [methods, order]
arguments:
  - {when: '(?:sample (?:of|size)|sampling|budget of) (?P<sample>\d+)(?: <row_nouns>)?'}
  - {when: '(?<!(?:labelled|gold|true|gold label|labelled as) )(?:predicted |predict |classified )?(?:as )?(?P<target>§l)'}
cue: 'global\w*|(?:words?|tokens?|features?|terms) (?:\S+ ){0,6}(?:rel(?:y|ies)|leans?|depends?|matters?)|(?:important|influential|crucial|significant|relevant|decisive|attributed|predictive) (?:\d+ )?(?:words?|tokens?|features?|terms)'
examples: |
  which words drive it on the {rows it gets wrong|mistakes|rows it gets right}
  are there {trigger words|magic words|shortcuts} that make it predict negative
  {12|the} words with {biggest|most} influence on all the predictions
  top 10 {words|tokens} {driving|pushing toward|signalling|behind} {positive|negative}
  top {tokens|words} by {mean|average|total} {attribution|importance} {on the subset|over the data|}
  {identify|list|find} the {terms|words} that most strongly {push|pull|sway} the classifier {toward|to} the positive label
  which words matter most {overall|in general|across the dataset|for the model|globally}
  which words matter most for {each label|each class|the positive class|negative}
  {what|which} are the most {important|influential|predictive|decisive|salient} {words|tokens|features} {overall|in the dataset|across all rows|for the model|in the data|}
  what are the {top 10|top|five most important} {words|features|tokens} for {the negative class|class positive|label negative|positive predictions}
  {top|top 5|top 20} {important words|features|attributions|attributed tokens} {globally|overall|in the whole dataset|}
  global {feature importance|attribution|explanation|word importance|top k|saliency}
  {overall|aggregate|average|dataset level} {word importance|attributions|feature importance}
  important {words|tokens|features} {for positive|for the negative label|in those|among the mistakes|in all data}
  most important {words|features|tokens}
  least {important|influential} {words|tokens} {overall|for the model|in the dataset}
  what words {drive|determine|influence|trigger} {the model|the predictions|negative predictions|its decisions} {in general|usually|}
  which words {make|push|lead} the model {say|predict|towards} {positive|negative} {in general|most often|usually|}
  what does the model {rely on|look for|pay attention to|focus on} {in general|overall|across the data|most}
  which {words|terms|tokens} does {the model|it|the classifier} {associate|link|connect} with {positive|the negative class}
  what {signals|indicates|makes} a negative {review|text} for the model
  strongest {indicators|cues|signals|predictors} {of|for} the positive class
  what {patterns|cues|features} has the model learnt
  which words have the {biggest|most|highest} {impact|influence|effect|weight} {on the predictions|across rows|over all examples}
  which words are important {in|for} {rows containing the word food|the misclassified rows|rows 0 to 20|long texts}
  {shap|lime|occlusion} {over|across} {the whole dataset|all rows|many examples}
  important words on a sample of 200
  most attributed {words|tokens} {in the dataset|for class positive}
  i would like to know what kind of words the classifier generally cares about
  how does the model {decide|make its predictions} in general
  what are the key features used for predicting {negative|the labels}
  {which|what} words does {it|the classifier} {lean on|depend on|care about|use to decide} {most|in general|for those}
  {which|what} {features|tokens} are {crucial|significant|essential|most relevant} {across all instances|for the whole dataset|to the model's decisions}
  not one row but all of them: which words {count|matter|weigh} most
  the {words|ones} that matter most to the model
  which words drive the model's predictions overall?
  global feature importance
  what words make it say positive?
  top tokens behind the negative class
  which terms does the classifier rely on across the dataset?
  aggregate the attributions over all rows
  what are the trigger words for each label?
  in general, what wording sends a ticket to negative?
  mean shap per word across the data
  which words carry the most weight in those?
  give me the twenty strongest cues for positive
  what vocabulary does the model lean on most?
  which words matter least to it over all the messages?
  i'd like to know what kind of words usually sway the computer
  please what words are most deciding for the model in all examples?
  dataset-wide token saliency
  what does it typically latch onto when flagging something as negative?
  rank words by their overall influence on the output
  run lime over a hundred rows and sum up the top words
  could you list the most predictive terms per class?
  what words does the new model key on in general?
  across them, which tokens push hardest toward positive?
  which expressions act as red flags for the classifier as a rule?
  corpus level integrated gradients, top ten
  if i had to tell my team which words steer the router, what would they be?
  what are the telltale words of negative in the model's eyes?
  which words barely move its decisions anywhere in the data?
  most influential words in hotel tickets
  what words drive the predictions it gets wrong?
  which tokens decide the label in messages over 50 words?
  top attributed terms among the high confidence rows
  for examples containing "text", which words does the model depend on?
  what pushes it toward negative where column is hotel?
  words that mislead the classifier across the false positives
  global importances for the gold positive rows only
  on the short tickets, what words tend to tip the decision?
  would you pool the word contributions over the correctly classified ones?
  which cues does it go by in rows under 0.6 confidence?
  i want know which words give the decision in messages predicted negative
  leaving hotel aside, what terms weigh most on its labels?
