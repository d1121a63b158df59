arguments:
  - {when: '(?:to|as|into|in) (?P<out>§q)'}
cue: '(?<!(?:of|for|in) )(?:a|the|my|an|html|final|audit|pdf) report|^report$|^report (?:please|for|to|of)|write (?:- |it |this |that )?up|reviewers?'
examples: |
  {report|report please|html report|final report}
  {write|make|generate|create|build|export|download|save|give me} {the|a|an html|my} report {|of the findings|for my reviewer|with what i pinned|as html|to "text"}
  {write up|summarise|put together|package} {the findings|what we found|this session|my pinned findings} {for a reviewer|in a document|as a report|in one file}
  i need {something|a document|a page} to {show|send} {a reviewer|my manager|the auditors}
  put {everything we found|the results} into a page that someone can open in a browser
  {summarize|recap|sum up} {what we found|our findings|this analysis} {so far|}
  write the report
  export the findings as html
  put together something i can hand to a reviewer
  compile everything i pinned into one document
  could you please prepare a write-up of this session with steps to reproduce it?
  i need one file with all what we found
  generate the audit report
  wrap this up in a page i can share with my team
  bundle our conclusions for compliance
  report please
  my boss will want this investigation in a document
  turn the pinned answers into a shareable web page
  rebuild the report with the latest findings
  let me download a record of the whole analysis
  write {it|this|that} up {|for my manager|for the team}
