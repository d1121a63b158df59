arguments:
  - {when: '(?:to|as|into|in) (?P<out><path>|§q)'}
cue: '(?<!(?:of|for|in) )(?:a|the|my|an|html|final|audit|pdf) report|^report$|^report (?:please|for|to|of)|write (?:- )?up|reviewers?'
examples: |
  {report|report please|html report|final report}
  {write|make|generate|create|build|export|download|save|give me} {the|a|an html|my} report {|of the findings|for my reviewer|with what i pinned|as html|to "text"}
  {write up|summarise|put together|package} {the findings|what we found|this session|my pinned findings} {for a reviewer|in a document|as a report|in one file}
  i need {something|a document|a page} to {show|send} {a reviewer|my manager|the auditors}
  put {everything we found|the results} into a page that someone can open in a browser
