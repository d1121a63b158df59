include: [editing]
arguments:
  - {when: '(?<=(?:make|turn|flip|change|push|get|convert) (?:(?:§r|it|this|that|\d+|§q) )+(?:to |into )?)(?P<target>\p{L}+)(?=$| [?.,!]| but| §x)', unknown: true}
  - {when: 'target(?: label| class)?(?: [=:]| is)? (?P<target>\p{L}+)', unknown: true}
  - {when: '(?<=(?:make|turn|flip|get) (?:(?:§r|it|this|that|\d+|§q) )+(?:to |into )?)(?P<target>not §l)'}
  - {when: '\S+ - shot'}
  - {when: 'fizle (?:- )?guided|guided fizle|fizle_guided', method: fizle_guided}
  - {when: '(?:naive )?fizle(?: (?:- )?naive)?|fizle_naive|(?<=(?:with|using|by|ask) (?:the |an )?)llm', method: fizle_naive}
  - {when: '(?<=(?:with|using|by|via|use|ask) (?:the )?)editor|editor method', method: editor}
  - {when: 'word search', method: guided}
  - {when: 'closs', method: closs}
  - {when: 'polyjuice', method: polyjuice}
  - {when: 'fitcf', method: fitcf}
  - {when: 'iflip', method: iflip}
  - {when: '(?:without|no|-) (?:the )?(?:shapley(?: values)?|sv)', ablation: sv}
  - {when: '(?:without|no|-) (?:the )?(?:(?:latent |embedding )?optimi[sz]ation|eo)', ablation: eo}
  - {when: '(?:without|no|-) (?:the )?(?:retrain\w+(?: head)?|rtl)', ablation: rtl}
  - {when: '(?P<feedback>confidence|attribution|critique) feedback'}
  - {when: 'budget(?: of| [=:])? (?P<budget>0?\.\d+)'}
  - {when: '(?:using|via|method|with) (?:the )?(?P<method>\p{L}+)(?=$| [?.,!]| method| for| on)', unknown: true}
  - {when: '(?P<method>guided)'}
  - {when: '(?:is|was|it is|now|currently) (?:predicted |classified |labelled )?(?:as )?§l(?= [,.;?])'}
absorbs: [augment]
cue: 'closs|fizle\w*|fitcf|iflip|counter (?:- )?factuals?|counterfactuals?|flip\w*|contrastive|opposite|(?:other|different|another) (?:label|class|prediction)|decision boundary|(?:smallest|minimal|minimum) (?:\S+ )?(?:edit|change|modification)s?'
examples: |
  how could it be {reworded|rewritten|phrased} to {land on|get|end up in} {another|a different} {intent|class|queue}
  {flip it|flip row 3|counterfactual for 7|make it positive} {with|using|by} {closs|polyjuice|fizle|fizle guided|fizle naive|fitcf|iflip|the llm|the editor|the word search}
  {closs|polyjuice|fizle|iflip|fitcf|fizle_naive|fizle_guided} {counterfactual for row 3|on 7|for it}
  {run|try|use} {closs|fizle|fitcf|iflip} on {row 3|this} {|without shapley values|with critique feedback}
  {take|use} "text" and get it {classified|predicted|labelled} as positive
  {send|get} {it|row 3} to the other class with {five|some} different small edits
  what small {rewording|tweak|rewrite|adjustment} would {have made|make} {review 3|it} {go the other way|come out differently|switch sides}
  {exists|is there} {some|any|a} {little|small} {modification|change} which {turns|changes|switches} the class of {text 3|it}
  {fewest|least} {words|edits|changes} to {get another result|reach the other class|overturn it} for 3
  {flip|flip it|flip 7|flip row 7|flip this|flip "text"|flip the first one|flip the label|flip the prediction of id 7}
  what would {flip|change|reverse} {it|row 3|the label|the prediction for id 3|this prediction}
  counterfactual {|for 7|row 7|id 7|please|for this|for "text"|of instance 7}
  {give me|show me|generate|find|create|compute|produce|suggest} a counterfactual {for row 5|for it|example for id 5|explanation for sample 5|}
  {give me|generate|show|i want} {3|two|five|some|several} {counterfactuals|different counterfactuals|label flipping edits|ways to flip it} {for row 2|for this|}
  {another|one more|a different} {counterfactual|edit|way to flip it}
  more {counterfactuals|edits}
  make {it|row 0|this|7|"text"} {positive|negative}
  {turn|change|convert|push|rewrite|edit} {it|row 9|this review|sample 9} {into|to|so it is|so that it becomes} {positive|negative}
  flip {row 4|it} {to|from positive to} negative
  make {row 0|it} positive {but keep the word plot|without changing "text"|and leave the word food alone|keeping service and price}
  flip {it|row 6} {by changing only the word slow|but only change "text"|but don't touch the word film|and protect the word room}
  flip it {by editing only the hypothesis|but keep the premise|in the second text}
  what is the {smallest|minimal|least|tiniest} {edit|change|modification} {that|to} {flips|change|reverse|alter} {the label|the prediction|the outcome} {of row 3|for id 3|}
  {minimal|smallest} {edit|change} {for|to|} {row 8|8|this}
  how {can|could|do|would} {i|we|you} {change|flip|alter|reverse} the {prediction|label|outcome|result|class} {for|of} {id 4|this instance|it}
  how {would|should|must} {row 5|the text|this sentence|instance 5} {have to change|be changed|look|be rewritten} to {be positive|get the other label|get a different prediction}
  what {needs|has|would have} to {change|be different} {in row 2|in it|} {for|so that} the model {to say|predicts|to predict} {negative|the opposite|something else|another class}
  what would it take {to make row 7 positive|for the model to change its mind on 7|to get the opposite label}
  which words {should|must|do} i {change|replace|swap} to {flip it|get positive for row 3|change the prediction}
  change the model's {mind|decision|answer} {on|about} {row 13|this}
  {get|obtain} {the opposite|a different|the other} {label|prediction|class} for {id 1|it}
  {invert|reverse|switch|swap} the {label|sentiment|prediction|polarity} of {row 10|this text}
  {under what conditions|when|in which case} would {row 3|this} be {classified differently|positive|predicted otherwise}
  can {row 3|it|this prediction} be {flipped|made positive|turned around}
  contrastive {example|explanation|edit} for {id 2|it}
  a version of {row 6|it} {that the model calls negative|with the opposite label}
  please how to do so sample 3 become positive
  {push|move|nudge|get} {row 2|it} {over the decision boundary|to the other side|into the other class}
  what {modifications|alterations|adjustments|changes} {would lead to|are needed for|would result in} a different {outcome|prediction|result} for {id 3|this instance}
  what {can|should} be done {to|so as to} {change|overturn} the {prediction|decision} {of|for} sample 3
  flip row 7
  what is the smallest edit that would make it positive?
  counterfactual for id 7 please
  how would ticket 7 have to read to come out negative?
  find me a minimal rewrite of "text" that changes the prediction
  what would it take for the model to change its mind about that one?
  nudge message 7 across the decision boundary
  could you kindly work out which tweak would reverse the outcome for instance 7?
  i want other result for this sentence, what i must change?
  turn the second one into a positive with as few changes as you can
  give me three ways to overturn this prediction
  get it to negative without touching "text"
  run closs on 7
  use polyjuice to search for a label flip
  any other way to tip it over?
  what should the writer have said differently to get a positive?
  cfe on row 7, target negative
  under what wording would this no longer be classed as positive?
  swing the call on ticket 7 the other way
  is there a one-word change that gets it routed elsewhere?
  rework it until the classifier says the opposite
  i need the nearest version of this input that lands in another class
  how few tokens must go before 7 stops being negative?
  try fizle guided on that one
  only alter "text" and get me a different label
  what recourse does the author of message 7 have if they want a positive outcome?
  push instance 7 out of its current class
  suppose i wanted the opposite answer here, where would i need to edit?
  come up with a change that makes it switch sides
  please to modify the sentence so that prediction becomes contrary
  another flip, different from those
  edit just the second field so the predicted label changes
  can a negation be found that inverts the output for row 7?
  i wish this had come out positive, show me how to get there
  minimum edit distance to a class change for id 7
  have iflip take a crack at it
  what needs fixing in "text" before the model accepts it as positive?
  convert that one from negative to positive with a light touch
  hunt for a small revision that sends ticket 7 to the runner-up label
  which words do i swap, and for what, to end up with negative?
  generate two counterfactual examples with fitcf
  tell me what has to be different for the decision to go the other way
  steer it toward positive while keeping most of the wording
  how might i rephrase my message so that it is not flagged as negative any more?
  help me tip the scales on 7 so another label wins
  {find|make|give me|show|search for} an edit that {flips it|makes the model say positive|turns it into negative|changes the label|would flip row 7}
  what edit would flip {it|row 7}
