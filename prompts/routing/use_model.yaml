with_model: '^(?:<courtesy> )?(?:switch|change|go|move|revert|swap)(?: back| over)? to §m|^(?:<courtesy> )?use §m(?: from now on| instead| [.!]|$)'
arguments:
  - {when: 'from the \S+'}
  - {when: 'back|original|old|previous|revert|first', which: original}
cue: '(?:switch|use|go|change|revert|continue|move|swap)(?: back| over| on)?(?: to| with| in)? the (?:new|old|original|repaired|retrained|fine - tuned|tuned|previous) (?:model|one|copy|classifier|checkpoint)|switch back'
examples: |
  {switch to|use|continue with|change to|move over to|swap in} the {new|repaired|fine-tuned|retrained} {model|copy|classifier|one} {|from now on}
  {switch back to|go back to|revert to|use} the {original|old|previous} {model|classifier|one}
  switch back
  switch to the new model
  go back to the original model
  use the fine-tuned copy from now on
  make the new model the active one
  could you please answer my next questions with the retrained classifier?
  i want work again with first model
  roll back to the baseline
  activate the latest checkpoint
  let's carry on with the one you just trained
  revert to the classifier we started with
  point this chat at the new model
  enough of the tuned version, give me the old one again
  set current model to original
  hop over to the other model
