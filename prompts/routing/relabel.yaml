arguments:
  - {when: 'undo|take back|revert', undo: true}
  - {when: 'train(?:ing)?(?: set| split| data)?', among: train}
  - {when: '(?:to|as|be|into|it is|really|actually|>|=|:) (?P<target>§l)(?! <row_nouns>)'}
  - {when: '(?:is |was )?(?:wrong(?:ly)?|incorrect(?:ly)?|mislabelled)|(?:gold|true|correct|dataset)(?: label)?|(?:not|is|from|labelled) §l(?! <row_nouns>)'}
cue: 'relabel\w*|re - label|(?:change|set|fix|update|edit|correct|overwrite|override) (?:the |its )?(?:\S+ ){0,3}(?:gold|true label|dataset label|annotation|ground truth)|(?:fix|correct) (?:the |its )?label|should be labelled'
examples: |
  relabel {row 7|it|7|id 7|this instance|those|training row 4} {as positive|to negative|negative|}
  {change|set|fix|update|correct|overwrite} the {gold label|true label|dataset label|annotation|ground truth} {of|for|on} {row 8|id 8|this} {to negative|to positive|}
  {correct|fix} the label of {row 9|it|sample 9} {to positive|in the dataset|}
  the {gold label|annotation|label in the data} {on|of} row 3 is wrong, {correct it|fix it|change it|it should be} {to positive|negative}
  {row 5|this one|id 5} is mislabelled, {it should be|make the gold label|mark it} {positive|negative}
  {mark|record|annotate|tag} {row 6|it} as {positive|negative} {in the data|as its gold label|}
  {row 2|it} should be labelled {positive|negative}
  {undo|take back|revert} {the relabelling|my relabel|that label correction}
