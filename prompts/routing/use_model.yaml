with_model: '^(?:<courtesy> )?(?:switch|change|go|move|revert|swap)(?: back| over)? to §m|^(?:<courtesy> )?use §m(?: from now on| instead| [.!]|$)'
arguments:
  - {when: 'from the \S+'}
  - {when: 'back|original|old|previous|revert|first', which: original}
cue: '(?:switch|use|go|change|revert|continue|move|swap)(?: back| over| on)?(?: to| with| in)? the (?:new|old|original|repaired|retrained|fine - tuned|tuned|previous) (?:model|one|copy|classifier|checkpoint)|switch back'
examples: |
  {switch to|use|continue with|change to|move over to|swap in} the {new|repaired|fine-tuned|retrained} {model|copy|classifier|one} {|from now on}
  {switch back to|go back to|revert to|use} the {original|old|previous} {model|classifier|one}
  switch back
