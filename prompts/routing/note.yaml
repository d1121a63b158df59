cue: '^(?:note|comment) (?:: )?§q|(?:add|make|write|leave|attach) (?:a|this|my) (?:note|comment|remark)'
arguments:
  - {when: '(?P<words>§q)'}
