arguments_go_together: true
arguments:
  - {when: 's / (?P<old>\S+) / (?P<new>\S+)(?: /)?'}
  - {when: '(?P<new>§q|\p{L}+) where (?:it says|it has|there is) <the_word>(?P<old>§q|\p{L}+)'}
  - {when: '(?:instead of|in (?:the )?place of|rather than) <the_word>(?P<old><stretch>)(?: ,)? (?:(?:i|we|it|you|§r)(?: §r)* )?(?:put|use[ds]?|wr[io]te|sa(?:y|id|ys)|ha[ds]|have|try|(?:there )?(?:is|was|were)(?: written)?) <the_word>(?P<new><stretch>)<stretch_end>'}
  - {when: '(?:put|us(?:e|ed|ing)|wr[io]te|writing|sa(?:y|id|ys)|ha[ds]|have|try|with|was|were|is|read) <the_word>(?P<new>§q|(?:(?!(?:with|put|said|had|was|is|§r) )\S+ ){0,2}\S+) <where>(?:instead of|in (?:the )?place of|rather than) <the_word>(?P<old><stretch>)<stretch_end>'}
  - {when: 'substitut(?:e|ed|ing) <the_word>(?P<new><stretch>) for <the_word>(?P<old><stretch>)<stretch_end>'}
  - {when: '(?:replac|chang|swap|swapp|substitut|switch|exchang|turn)(?:e|ed|es|ing)? (?:out )?(?:(?:in )?(?:§r )+)?(?!(?:it|this|the text|the sentence) |if |when |to )<the_word>(?P<old><stretch>) <where>(?:with|by|to|for|into|- >) <the_word>(?P<new><stretch>)<stretch_end>'}
  - {when: '(?:if|when|suppose|,) <where>(?:, )?<the_word>(?P<remove><pieces>) (?:(?:is|was|were|are|gets?|got) (?:removed|deleted|dropped|gone|missing|left out|taken out|not there)|(?:wasn''t|weren''t|isn''t) there)'}
  - {when: '(?:remov|ablat|strip|delet|drop|dropp|omit|omitt|eras|cut|cutt)(?:e|ed|es|s|ing)?(?: out)? <the_word>(?P<remove><pieces>|\p{L}+)'}
  - {when: '(?:without|(?:take|took|taking|leave|left|leaving) (?:out|away)|get rid of|(?:didn''t|did not) (?:have|say|contain)) <the_word>(?P<remove><pieces>|\p{L}+)'}
  - {when: '(?:take|took|taking|leave|left|leaving) <the_word>(?P<remove><pieces>) out'}
  - {when: '(?:add|insert|put|putt)(?:ed|s|ing)? <the_word>(?P<add><stretch>) (?:(?:before|in front of) <the_word>(?P<before><stretch>)|after <the_word>(?P<after><stretch>))<stretch_end>'}
  - {when: '(?P<add>§q) (?:(?:is|was|were|gets?) (?:added|appended|inserted)|(?:at|to) the end)'}
  - {when: 'prepend(?:ed|ing)? <the_word>(?P<add><stretch>)<stretch_end>|(?:add|insert|put)(?:ed|s|ing)? <the_word>(?P<add><stretch>) (?:at|to|in) the (?:start|beginning|front)', before: ''}
  - {when: '(?:at|to|in) the (?:very )?(?:start|beginning|front)(?= of|\s*[.,?!]|$)', before: '', unless: remove}
  - {when: '(?:add|insert|append|put|tack|stick)(?:ed|s|ing)?(?: on)? <the_word>(?P<add><stretch>)(?: (?:at|to|on|in|onto) the end|<stretch_end>)|end(?:s|ed)? with (?P<add>§q)'}
  - {when: '(?:if|suppose|imagine|when) <where>(?:, )?(?!(?:it|i|we|this|the (?:text|sentence|review)) )<the_word>(?P<old><stretch>) <where>(?:was|were|is|became|becomes|had been|gets)(?: (?:replaced|changed|swapped|substituted|switched|turned) (?:with|by|to|for|into))? <the_word>(?P<new><stretch>)<stretch_end>', unless: old}
  - {when: '(?P<old>§q|\p{L}+) (?:- >|= >|becomes) (?P<new>§q|\p{L}+)', unless: old}
  - {when: '(?:said|says|say|read|reads|was|were|wrote|write|to|as|had been|became)(?: instead)?(?: :)? (?P<new>§q)', unless: new add remove}
absorbs: [predict, help, counterfactual]
cue: 'what if|instead of|in (?:the )?place of|(?:replac|remov|delet|append|insert|ablat)\w+ (?:the word|§q)'
examples: |
  take row 28 and {drop|delete} the word {luggage|nice}, {same label|does the label hold}?
  row 25 but with "quiet" {deleted|removed}
  what happens if {I|we} {swap|replace|change} {late|the soup} {for|with|to} {early|the bread}
  {swap|replace} {dull|nice} {for|with} {bright|odd} and {rerun|run it again|try again}
  what {is coming|comes out|do we get} if we add "text" to "text"
  {write|put|use} "text" where {it says|there is} "text" in example 3 and tell me if the {output|score} {moves|changes}
  pretend the {writer|author} of {review 3|it} had {left out|skipped|not written} "text"
  what will {be|happen} if to {add|remove} "text" {to|from} text 3
  in {row 1|id 1|this text|it}, what if {cold|slow|"text"} {was|were|became} {delicious|fast|"text"}
  what if {boring|awful|"text"} {was|were} {exciting|great|"text"} {in row 4|instead|}
  what if {i|we|you} {replace|replaced|change|swap|swapped} {dull|"text"|the word bad} {with|to|for|by} {lively|"text"|good} {in row 3|in sample 3|}
  {replace|swap|change|substitute|switch} {great|"text"|the word rude} {with|to|for|by} {awful|"text"|friendly} {in row 2|in id 2|and predict again|}
  row 5 {replace|change} {terrible|"text"} {with|to} {nice|"text"}
  7 good -> bad
  what happens {to row 6|to the prediction|} if {i|we} {remove|delete|drop|take out|leave out} {not|"text"|the word never} {from row 6|}
  {remove|delete|drop} {very|"text"|the word but} from {row 8|it|instance 8} {and see what happens|}
  {row 9|it|predict 9} without the word {not|cheap|"text"}
  what if the word {love|never|"text"} {was removed|wasn't there|is deleted} {in row 3|}
  what if {i|we} {add|added|append|insert} {"text"|not|the word really} {to row 2|at the end|at the start|before good|after was}
  {add|append|insert|prepend} {"text"|the word never} {to|at the end of} {row 7|it|id 7}
  what if {it|row 3|the text|the review} {said|read|was} "text" {instead|}
  what if it {said|had} {lovely|"text"} instead of {dirty|"text"}
  {try|test} {row 4|it} with {superb|"text"} {instead of|in place of} {poor|"text"}
  {would|does|will} the {prediction|label} {of row 5|} {change|stay the same|flip} if {i change|we replace|you swap} {he|"text"|fast} {to|with} {she|"text"|slow}
  would {row 1|it} still be negative {without the word rude|if i removed "text"|if cold became warm}
  {suppose|imagine} {row 2|it|the review} {had|said} {amazing|"text"} rather than {fine|"text"}
  how does the {prediction|score|probability} {change|move} when {i delete|we add|i put} {"text"|the word not} in 12
  {what if|let me try my own edit|i want to edit row 3 myself|try an edit of mine}
  {ablate|strip|cut} {"text"|the word so} from {instance 3|it} and {rescore|rerun|classify again}
  how would {the prediction for row 3|it} be affected if "text" {were appended|was added|were removed}
  put "text" {in place of|where it says} "text" in row 3
  {imagine|suppose} the author of {row 3|it} had also written "text" at the end
  take "text" and change quiet to noisy
  if i {delete|am deleting} the word never from sample 3, is the result the same
  replace {soup|bicycle|monday|tiger|window} with {salad|train|friday|rabbit|door} in {row 4|it|id 2}
  what if "text" were "text" instead?
  replace "text" with "text" in row 7
  drop "text" and rerun
  add "text" at the end of it
  would ticket 7 still be negative without "text"?
  swap "text" for "text" and tell me what comes out
  suppose the writer had put "text" rather than "text"
  stick "text" on the front of that one
  how does the model react if i delete "text" from id 7?
  insert "text" right before "text"
  "text" -> "text"
  could you please substitute "text" for "text" in instance 7 and check the outcome?
  if i am removing the word "text", the result is same?
  take "text" out of the second one
  let's say message 7 ended with "text"
  try it with "text" in place of "text"
  does it flip when "text" becomes "text"?
  prepend "text" to 7
  append "text" and rescore
  ablate the token "text" in row 7
  imagine it never mentioned "text"
  cross out "text", what do we get now?
  rewrite row 7 as "text" and see whether the label moves
  here is my own edit of it: "text"
  slip "text" in after "text"
  change every "text" to "text" in this message
  i wonder whether tacking on "text" would make it positive
  same sentence, minus "text"
  what happens to the probability once "text" is gone?
  make it say "text" where it now says "text"
  had ticket 7 opened with "text", would it be routed the same way?
  get rid of both "text" and "text"
  put a "not" in front of "text"
  please exchange word "text" by word "text" and look again
  strip the exclamation mark off that one and run it again
  my hunch is that cutting "text" turns it negative, test that
  and with "text" left out?
  overwrite "text" with "text" on id 7
  any difference if we trade "text" for "text"?
  pretend the last word of it is "text"
  erase the phrase "text" from "text" and classify what remains
  now switch "text" back to "text"
  go with "text" instead of "text" this time
  row 7 plus the words "text", how does that fare?
  i would like to see the effect of omitting "text" from the sentence, if you don't mind
  {swap|replace|change} {this word|something} {for|with|to} {another|something else} and {run it again|try again|rerun}
  {and|what about} without the word something
