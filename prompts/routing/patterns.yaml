counts_by_rule: true
arguments:
  - {when: '(?:is|was) (?:that|this|it)(?: (?:edit|flip|change|swap))?(?= (?:\S+ ){0,3}(?:pattern|systematic|general|off|fluke))|(?:that|this|the|my|the last|the same) (?:edit|change|swap|flip|counterfactual)|(?:that|this|it)(?= (?:generali[sz]e|hold|work|happen))', of: edit, pointer: all}
  - {when: 'invarian\w+|typos?|misspellings?|punctuation|capitali[sz]ation|(?:letter |upper |lower )?(?:case|casing)|names|checklist', of: invariance}
  - {when: '(?:a )?sample of (?P<sample>\d+)(?: <row_nouns>)?'}
  - {when: '(?P<count>\d+)(?= (?:\S+ )?(?:patterns|templates))'}
cue: 'patterns?|templates?|generali[sz]es?|invarian\w+|same (?:edit|change|swap)|one (?:- )?off|fluke|(?:edit|change|swap) .*(?:other rows|elsewhere|everywhere)|punctuation|capitali[sz]ation'
examples: |
  {what|which} {kinds|sorts|types} of {edits|changes|rewrites} {tend to|usually} {trip it up|confuse the model|throw it off}
  is {that|this|it|that edit|this flip} {a pattern|systematic|a general pattern|a one-off|a fluke or a pattern}
  does {that edit|this change|that|the same swap} {generalise|generalize|work on other rows|flip other rows too|hold elsewhere}
  {apply|try|test} {that edit|the same change|the last edit} {on other rows|everywhere|wherever it fits|across the dataset}
  {patterns|edit patterns|find patterns|error templates|flip templates} {|across the rows|in the data}
  {which|what} {kinds of edit|types of change|recurring edits} {flip the model|does it miss|change the label most often} {|across rows}
  {mine|gather|show} {before and after templates|common edit patterns} with their flip rates
  {check|test|run} {invariances|the invariance checks|invariance tests|checklist invariance} {|for typos|for case and punctuation}
  {is the model|are the predictions} {invariant|robust} to {typos|letter case|punctuation|capitalization} {across the dataset|overall|in general}
  do {typos|punctuation changes|upper case letters} change the {predictions|labels} {over all rows|in the data}
  would the same {change|edit} flip other {reviews|rows} too
  which edits {repeat|recur|come up again} in the counterfactuals of many {samples|rows}
