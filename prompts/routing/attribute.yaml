absorbs: [keywords]
twins: {many: important}
include: [methods, order]
arguments:
  - {when: '(?<=§l (?:, )?)(?:rather than|as opposed to|instead of|and not|but not|not|over|versus|vs(?: \.)?) (?:as )?(?P<against>§l)'}
  - {when: '(?:by|per|at|on|each|every) (?:the )?(?:whole )?sentences?(?: level)?|sentences? (?:- )?(?:level|wise|by sentence|importance|attributions?|scores?)|(?:which|what|important|top|influential|key|decisive|(?<=\d )) ?sentences?|level (?:[=:] )?sentence|sentences', level: sentence}
cue: '(?:why|because)|attribut\w+|saliency|salient|shap|lime|occlusion|greedy deletion|both ends|integrated gradients|highlight\w*|contribut\w+|(?:important|influential|crucial|significant|relevant|decisive) (?:\d+ )?(?:words?|tokens?|features?)|importance'
examples: |
  why "text"
  {lime|shap|occlusion} for {110|7}
  {which|what} sentences {matter|count} most {in|for} {it|row 4|the second one}
  show {me the|the} word {importances|weights|scores} for {it|row 8}
  on what {basis|grounds|evidence} did {sample 3|it} get this label
  {colour in|mark|point out|underline} the {bits|parts|pieces} of {number 3|it} that the {computer|ai|system} {cared about|noticed|used}
  {tell|show} which words are important in sample 3
  what {in|about} {row 3|the text} {convinced|persuaded|made up the mind of} the model
  which word is {guilty|to blame|the culprit} in row 3
  {apply|try|run} {it|that method} {to|on} example 3 so i can see it in action
  which words {were|was} {important|relevant|decisive} for {the decision|that prediction|the label}
  {grad x input|kernelshap|grad times input} {heatmap|scores} for 7
  why
  why this label
  why {is|was} {it|that|this one} {positive|negative}
  why {is|was} {row|id|instance|sample|example} 7 {classified as|predicted|labelled} negative
  why 7
  why {row|id|#} 12
  why {the second one|the first one|the last one|that one}
  why not positive
  why positive and not negative for 4
  why did {the model|you|it|the classifier} {predict|say|choose|decide} that
  why does the model think {row 5|this|it|"text"} is positive
  why do you {predict|classify} it like that
  why this prediction
  why does it get {row 3|this one} wrong
  how come {row 8|it} is negative
  how did the model {arrive at|reach|come to} {this|its} {decision|prediction} for id 9
  explain {7|row 7|it|this|"text"|the edit|the counterfactual}
  explain {the prediction|the label|the decision} {for|of|on} {id|instance|row} 15
  explain {row 3|it|instance 44} {with|using} {shap|lime|occlusion|integrated gradients|attention|gradient x input}
  explain rows 3 and 7
  explain {a random row|those|them}
  {give me an|show the|I need an} explanation for {row 6|sample 6|this}
  what made {the model|it} {say|pick|predict} positive {for row 2|here|in 14}
  what {drove|caused|led to|influenced} {the|this} prediction {for|on} {id 31|this text}
  what is the prediction for id 4 based on
  which words {matter|mattered most|are important|are responsible|were decisive} {in|for} {row 3|this text|id 20|it|"text"}
  which {words|tokens|parts} {push|pull|point} {row 3|it} {toward|towards} {positive|negative}
  which words {made|make} it negative
  which {part|bit} of {the text|review 5|this} {triggered|decided} the label
  what {does|did} the model {focus on|look at|pay attention to|rely on} in {example 9|this one}
  where is the model looking in row 5
  what are the {most important|top 5|key|3 most influential|most salient} {words|tokens|features} {in|for|of} {id 8|instance 8|this sentence|it}
  {top|top 3|top five|the 4 strongest} {words|tokens|features} {for|in} {row 7|#7|this}
  least {important|relevant} words in {row 4|this text}
  important {words|features|tokens} {id 3|of this instance|here}
  {feature|token|word} {importance|attribution|attributions} {for|of|on} {id 12|sample 12|this|"text"}
  {show|compute|give me|display|calculate} {the|} {attributions|attribution scores|saliency map|importance scores|heatmap} {for|of} {row 1|it|data point 1}
  feature {importance|attribution}
  {attribute|attribution|saliency} {7|row 7|id 7}
  highlight {the important words|what matters|the evidence} {in row 5|in it|}
  {colour|color|mark} the words of row 5 by {importance|influence}
  how much does each {word|token} contribute {in row 3|to this prediction}
  {contribution|weight|impact|relevance} of {each word|the tokens} in {text 9|this example}
  rank the {words|tokens} {in|of} row 10 by {importance|influence}
  {shap|lime|occlusion|integrated gradients|ig|attention|gradient x input|input times gradient} {for|on|} {row 7|7|it|"text"}
  {run|use|apply|try} {shap|lime|occlusion|integrated gradients} on {id 2|this|sample 2}
  {shap values|lime explanation|attention weights|attention scores|shapley values} {for|of} {instance 13|this}
  compare {shap and lime|occlusion with integrated gradients|lime vs attention} {on|for} {row 3|it}
  {shap|lime} {versus|vs|next to} {occlusion|ig} side by side for 6
  which sentence {matters most|is most important|decides the label} in {row 9|this review}
  explain {row 9|it} {by sentence|at sentence level|sentence by sentence}
  sentence level {attribution|importance|explanation} for id 5
  what {supports|speaks for|is the evidence for} the {positive|negative} label in row 11
  i {don't understand|wonder|want to know} why {row 17|this one} {came out|ended up} negative
  can you tell me which words the classifier used to decide on example 23
  please which word is making the sample 4 to be positive
  local {explanation|feature importance} for {id 3|this instance}
  {determine|identify|list|reveal} the {three|5} most {crucial|significant|relevant|attributed|essential} {features|tokens|words} for {id 24|this sample}
  what {tipped it|swayed the model|did it latch onto|gave it away} {on|in} {7|this one}
  which words {speak for|argue against|count towards|are evidence for} {positive|the negative class} in {text 3|it}
  {show|give} the word {scores|weights|importances|contributions} for {rows 3 and 4|review 3}
  the {biggest|main|strongest} words behind {the call on 9|this prediction}
  why {is|was} {id 3|this sample|it} {not negative|misclassified|predicted like this}
  what is the reason {for this label|that row 3 is negative}
  {break down|dissect|interpret|analyse} the prediction for {row 3|this} {word by word|by token|}
  which words matter in row 7?
  attribute ticket 7
  highlight the words behind the prediction for message 7
  feature importance for id 7
  saliency map of instance 7
  run lime on it
  shap values for that one
  integrated gradients on 7
  what part of "text" drove the label?
  which tokens pushed the second one toward positive?
  what did the model latch onto in ticket 7?
  top three words for this prediction
  color the words of row 7 by how much they count
  token heatmap please
  where is the attention going in message 7?
  use occlusion to explain example 7
  gradient x input for "text"
  which sentence of ticket 7 carries the decision?
  sentence level attribution for it
  which words in that one matter least?
  what in row 7 speaks for negative rather than positive?
  put lime and shap side by side for instance 7
  i'd like to see how much each word contributed to the label of message 7
  what tipped it off in that one?
  point to the trigger words in ticket 7
  please which word is guilty for the result of row 7?
  rank the tokens of "text" by their weight
  underline the bits of 7 that the classifier relied on
  what was it looking at when it labelled the first one?
  could you mark the decisive phrases in example 7 for me?
  local explanation with word scores for id 7
  does the prediction for row 7 rest on the word "text"?
  how much weight does "text" get in this message?
  which words did the model ignore in ticket 7?
  break that prediction down word by word
  what evidence in message 7 points to negative?
  redo the attribution with greedy deletion
  try both ends on row 7
  which words got ticket 7 routed there?
  show me the cues it picked up in "text"
  per-token contributions, instance 7
  what is the single strongest word in it?
  i can't tell which part of message 7 the model reacted to
  light up the important words of that one
  which terms in 7 pull against the predicted label?
  give me the five heaviest tokens in the second one
  in row 7, what words made it say positive?
  word relevance scores for "text"
  would you mind showing which pieces of this ticket swayed the classifier?
  i want to know on what words the model is basing for instance 7
  compare attention with integrated gradients on that one
  which line in message 7 counts the most?
  what's doing the heavy lifting in "text"?
  trace the label of row 7 back to its words
  explain 7 with shapley values
  what set off the negative flag in message 7, word-wise?
  attributions toward positive for id 7
  which words of example 7 are dead weight for the model?
  now the same row with lime instead
  pinpoint the span that decided ticket 7
  what does the new model focus on in row 7?
  score each sentence of it by importance
  is it the start or the end of message 7 that the label hangs on?
  leave-one-out word importance for instance 7
  plot the token attributions for the last one
  i'm wondering which words the computer took most seriously in "text"
  who gets the credit among the words of row 7?
  list the ten most influential words in ticket 7
  what gave it away in the second one?
  bottom three tokens by saliency for 7
