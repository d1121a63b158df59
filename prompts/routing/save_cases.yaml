arguments:
  - {when: '(?:to|as|into|in) (?P<out>§q)'}
cue: '(?:save|export|write|store|keep) (?:\S+ ){0,3}cases|regression (?:tests?|suite|cases)|test suite|explainer check'
examples: |
  {save|export|write out|store} {the|these|my|} {cases|test cases|regression cases|regression tests} {|for ci|to "text"|for explainer check}
  {make|build|create} a {regression suite|test suite} {from these edits|for my ci|}
