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
  {show|list|open|select} {slice 2|the second slice|the rows of slice 3}
  find {pockets|parts|regions} of the data where things go wrong
