arguments:
  - {when: '(?P<blanks>§q)', holding: '[blank]'}
  - {when: 'negat(?:ion|ions|e|ed|ing)', code: negation}
  - {when: 'quantifiers?|quantit(?:y|ies)', code: quantifier}
  - {when: 'restructur\w+|tense|passive', code: restructure}
  - {when: 'lexical(?:ly)?', code: lexical}
  - {when: 're (?:- )?semantic|resemantic', code: resemantic}
  - {when: 'insert(?:s|ions?|ing)?', code: insert}
  - {when: 'delet(?:e|es|ions?|ing)', code: delete}
  - {when: 'shuffl\w+', code: shuffle}
  - {when: 'code(?: [=:])? (?P<code>\p{L}+)', unknown: true}
  - {when: 'surpris\w+|unexpected|contradict\w*', select: surprise}
  - {when: 'diverse|varied', select: diverse}
  - {when: 'fluent|natural', select: fluent}
  - {when: 'llm', backend: llm}
  - {when: 'checkpoint', backend: checkpoint}
include: [editing]
cue: '^(?:please )?perturb(?! .* (?:so|until|but) )|(?<!(?:adversarial|preserving|keeping|small|style) )perturbations?|control codes?|negate|(?:negation|lexical|resemantic|quantifier|restructure|shuffle|insert|delete|insertion|deletion) (?:edits?|code|changes?|variants?|versions?)|resemantic|restructure|blanks?|infill\w*'
examples: |
  {perturb|perturb it|perturb 7|perturb row 7|perturb this|perturb "text"|perturb the first one}
  perturb {row 3|it|"text"|id 9} with {negation|the lexical code|resemantic|the insert code|delete|shuffle|quantifier|restructure}
  {give me|generate|show|make|write|i want} {three|some|5|a few|two} {perturbations|negation edits|lexical edits|resemantic edits|insertions|deletions|quantifier changes} {of|for} {row 3|it|this text|sample 4}
  {negate|restructure|shuffle} {row 5|it|this sentence|"text"|instance 2}
  {apply|use|run} the {negation|lexical|shuffle|insert|delete} control code {on|to|for} {row 6|it}
  polyjuice {perturbations|control codes|negation|with the quantifier code} {for|on} {row 8|this}
  {fill|fill in|complete|infill} the {blank|blanks} {in|of} "text"
  {fill|fill in|infill} "text" {|for row 3}
  perturb {row 3|"text"} {as|at|with the blanks|using the template} "text"
  {show|find|are there any} {surprising|unexpected} {perturbations|edits} {|for row 3|of it}
  which {edits|perturbations} {contradict|go against} the {attribution|word scores} {of row 2|}
  {diverse|varied|fluent} perturbations {of|for} {id 4|it} {|using the llm|with the checkpoint}
  {a|an} {negation|lexical|insert|delete|resemantic} {edit|perturbation|version} of {row 11|it}
  {change the tense|change the quantifiers|swap two words around} {in|of} {row 3|it}
