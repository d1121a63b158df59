absorbs: [counterfactual]
arguments:
  - {when: 'fizle (?:- )?guided|guided fizle|fizle_guided', methods: fizle_guided}
  - {when: '(?:naive )?fizle(?: (?:- )?naive)?|fizle_naive', methods: fizle_naive}
  - {when: 'closs', methods: closs}
  - {when: 'polyjuice', methods: polyjuice}
  - {when: 'fitcf', methods: fitcf}
  - {when: 'iflip', methods: iflip}
  - {when: 'guided|word search', methods: guided}
  - {when: 'editor|default', methods: editor}
cue: '(?:compar\w+|all|every|each|which|different) (?:(?:the|of|all|counterfactual|editing|edit|\d+) )*(?:methods?|generators?)|(?:closs|polyjuice|fizle|fitcf|iflip|guided|editor) (?:and|vs|vs \.|versus|with|against|to|or|,) (?:the )?(?:closs|polyjuice|fizle|fitcf|iflip|guided|editor|word search)'
examples: |
  compare {fizle|closs|polyjuice|the editor} and {closs|fizle|iflip|fitcf} on "a text"
  compare {methods|the methods|counterfactual methods|all methods|the generators|the editing methods} {|on row 7|for it|on "text"|for id 7|on 7}
  compare {closs and polyjuice|editor and guided|guided with fizle|fitcf and iflip|closs, guided and fizle naive} {on|for} {row 3|it|this}
  {closs vs polyjuice|guided versus closs|fizle against iflip} {on|for} {row 4|this one|5}
  {run|try|show} {all|every|each of the} counterfactual {methods|method|generators} {on row 5|for it} {side by side|}
  which {method|counterfactual method|generator} {does best|gives the smallest edit|works better} {on|for} {row 6|this}
  how do the {different|} {methods|counterfactual methods} {differ|compare|do} on {row 8|it}
  flip {row 9|it} with {every method|all the methods}
  {a side by side|method} comparison {for|on} {id 2|it}
  try each of {the techniques|the ways of flipping} on row 3 and {put|lay} the results {next to each other|together}
