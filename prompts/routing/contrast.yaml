absorbs: [predict, score]
include: [editing]
cue: 'contrast(?! (?:the|them|it))|harder|trickier|more (?:difficult|challenging)|consistency'
examples: |
  {contrast|contrast set|contrast 7|contrast row 7|contrast set for it|contrast example for "text"}
  {make|build|generate|write|create|give me} a contrast {set|example} {for row 3|from these rows|of 20 rows|for this|from the data|}
  {write|give me|make} a {harder|trickier|more difficult|more challenging} {version|example} of {row 4|it|"text"} {with the same label|that keeps the gold label|}
  make {row 5|it} harder {for the model|to classify} {but keep its label|}
  {how does the model do|what is the accuracy|what is its consistency|score the model} on a contrast set {|of 10 rows}
  {contrast set|contrast} {accuracy|consistency|accuracy and consistency}
  {test|evaluate} the {model|classifier} {with|on} {contrast sets|harder versions of the rows}
  {fizle|llm} contrast {set|examples} for {id 6|those}
  have the {llm|language model} {rewrite|come up with} {tougher|trickier} texts {that keep the right answer|a person would label the same}
