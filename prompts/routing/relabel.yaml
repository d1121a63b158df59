one_value_a_row: true
arguments:
  - {when: 'undo|take back|revert', undo: true}
  - {when: 'train(?:ing)?(?: set| split| data)?', among: train}
  - {when: '(?<=(?:correct|right|real) <label_noun> (?:of|for) (?:\S+ ){1,3})is (?P<target>§l)'}
  - {when: '(?:to|as|be|be labelled|into|it is|really|actually|>|=|:)(?: an?)? (?P<target>§l)(?! <row_nouns>)'}
  - {when: '(?:is |was )?(?:wrong(?:ly)?|incorrect(?:ly)?|mislabelled)|(?:gold|true|correct|dataset)(?: label)?|(?:not|is|from|labelled) §l(?! <row_nouns>)'}
cue: 'relabel\w*|re - label|(?:change|set|fix|update|edit|correct|overwrite|override) (?:the |its )?(?:\S+ ){0,3}(?:gold|true label|dataset label|annotation|ground truth)|(?:fix|correct) (?:the |its )?label|should be labelled|§l , (?:please )?(?:correct|fix|update) it'
examples: |
  relabel {row 7|it|7|id 7|this instance|those|training row 4} {as positive|to negative|negative|}
  {change|set|fix|update|correct|overwrite} the {gold label|true label|dataset label|annotation|ground truth} {of|for|on} {row 8|id 8|this} {to negative|to positive|}
  {correct|fix} the label of {row 9|it|sample 9} {to positive|in the dataset|}
  the {gold label|annotation|label in the data} {on|of} row 3 is wrong, {correct it|fix it|change it|it should be} {to positive|negative}
  {row 5|this one|id 5} is mislabelled, {it should be|make the gold label|mark it} {positive|negative}
  {mark|record|annotate|tag} {row 6|it} as {positive|negative} {in the data|as its gold label|}
  {row 2|it} should be labelled {positive|negative}
  {undo|take back|revert} {the relabelling|my relabel|that label correction}
  relabel row 7 as positive
  the gold label on id 7 should be negative, fix it
  mark that one positive
  change the ground truth of ticket 7 to negative
  set 7's label to positive
  undo my last label change
  correct the annotation on the second one to negative
  could you please record message 7 as positive instead?
  this one has wrong label, please put negative
  overwrite the gold for instance 7 with positive
  retag those as negative
  training row 7 is really positive, update it
  the model is right and the annotator wasn't, so store negative for it
  reassign all tickets containing "text" to positive
  make every hotel row negative in the gold labels
  take back the correction i just made
  file it under positive from now on
  gold for 7 = negative
  move the messages labelled negative that mention "text" into the positive class
  i've read ticket 7 and it's clearly negative, please amend the record
  give the misclassified hotel examples the gold label positive
  revert that relabel
  switch the true class of that one over to negative
  bulk update the rows predicted positive with confidence above 0.9 to gold positive
  reannotate id 7 in the train split as negative
  the ones under 7 words should all be labelled negative, apply that
  fix the answer key so that message 7 counts as positive
  oops, restore the label it had before i changed it
