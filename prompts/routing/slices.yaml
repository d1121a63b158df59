arguments:
  - {when: '(?:slice|group) (?:number |# )?(?P<number>\d+)'}
  - {when: 'second slice', number: 2}
  - {when: 'third slice', number: 3}
  - {when: '(?:first|worst|top) slice', number: 1}
  - {when: '(?P<count>\d+)(?= (?:\S+ ){0,2}(?:slices|groups|subgroups|segments))'}
  - {when: '<wrong>'}
implies: correct
cue: '(?<!(?:on|for|in) (?:the|this|that|a) )slices?|pockets|slicing|sub (?:- )?groups?|subgroups?|subpopulations?|cohorts?|segments?|(?:weak|blind) (?:spots?|points?|areas?)|weakness\w*|failure modes?|where .*(?:fails?|failing|struggl\w+|weak\w*|worst|badly|break\w*)|(?:kinds?|types?|sorts?|groups?|subsets?) of .*(?:wrong|fails?|errors?|badly|worst|struggl\w+)|error analysis'
examples: |
  where does {the model|it|the classifier} {fail|struggle|do worst|perform badly|break down|fail most}
  {slices|error slices|failure modes|weak spots|blind spots|error analysis|slice discovery}
  {find|show|list|discover|give me} {the|the worst|3|any} {slices|failing slices|subgroups with high error|underperforming segments|problem areas|cohorts where accuracy drops}
  {what kinds|which types|what sort|which groups} of {rows|texts|reviews|inputs} {does it get wrong|have the most errors|are hardest for the model|does it fail on}
  what are {the model's|its} {weaknesses|weak points|systematic errors|failure modes}
  {are|do} the {errors|mistakes} {concentrated|cluster} {anywhere|in some group|in certain subsets}
  what do the {mistakes|errors} have in common
  what do {those|these|they} have in common
  {show|list|open|select} {slice 2|the second slice|the rows of slice 3}
  find {pockets|parts|regions} of the data where things go wrong
  find the weak slices
  where does the model systematically fail?
  which groups of rows give it the most trouble?
  discover underperforming subpopulations
  what are its blind spots in the data?
  run slice discovery on the hotel rows
  are there pockets of tickets with unusually many errors?
  could you please work out which kinds of messages it struggles with?
  in which type of examples the model is more bad?
  show the rows in slice 2
  top three failure cohorts among the negative ones
  do the errors cluster anywhere?
  open the second slice
  error hotspots for messages longer than 7 words
  is any subgroup failing more than chance would explain?
  among tickets predicted positive, which segments are least reliable?
  what's its achilles heel in this dataset?
  mine the data for regions of high error
  i want to know what sort of input it can't be trusted on
  dig for problem groups within rows containing "text"
  drill into that first weak group
  surface hidden strata where performance collapses
  within the high-confidence ones, find the subsets where it falls apart
  which corners of the data should worry me?
  automatically segment the failures for me
  any trouble spots among the short examples?
  what do the groups it keeps getting wrong have in common?
  look for weak areas in those with gold label positive
