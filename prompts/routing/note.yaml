cue: '^(?:note|comment) (?:: )?§q|(?:add|make|write|leave|attach) (?:a|this|my) (?:note|comment|remark)'
arguments:
  - {when: '(?<=(?:note|comment|remark)(?: [^:§]\S*){0,5} : )(?P<words>(?!§q$)\S+(?: \S+)*)'}
  - {when: '(?P<words>§q)'}
examples: |
  add a note: "text"
  note that this needs a second look
  jot down "text" beside that answer
  leave a comment for the reviewer saying "text"
  could you please include my remark "text" in the report?
  write for the reader that i am not agreeing with this result
  annotate this finding with "text"
  for the record: "text"
  memo: check this again after retraining
  attach the caveat "text" to it
  i want whoever reads the report to know that the sample was small
  log my observation that those look harmless
  put "text" in the margin next to the last result
  footnote that with "text"
