usually: many
arguments:
  - {when: '(?:against|towards?) (?P<concept>women|men)'}
  - {when: '(?P<concept>gender|pronouns)', unless: concept}
  - {when: '(?<=(?:chang|swapp?)\w* (?:\S+ ){0,2})names?', concept: names, unless: concept}
  - {when: 'sexist', concept: gender}
  - {when: 'ageist|how old', concept: age}
  - {when: '(?:a )?sample of (?P<sample>\d+)(?: <row_nouns>)?'}
  - {when: '(?<=(?:which|what|rank|the|all) (?:\S+ )?)(?:concepts|factors|attributes|aspects)'}
  - {when: 'if (?:the |its |their )?(?P<concept><concept>) (?:<where>)(?:had been|were|was|is|had|became) (?:an? )?(?P<value><concept_value>)'}
  - {when: '(?:chang|switch|swapp?|sett?)(?:e|ing)? (?:the )?(?P<concept><concept>) (?:from (?P<baseline><concept_value>) )?to (?P<value><concept_value>)'}
  - {when: 'from (?P<baseline><concept_value>) to (?P<value><concept_value>)'}
  - {when: '(?:(?:the )?concept(?: of| effect(?: of| for)?)?(?: :)?|(?:effect|impact|influence|role) of|sensitive to|biased? (?:by|against|towards?|on|about)|(?:care|cares) about|(?:depend|depends|rely|relies) on|reacts? to|(?:changing|swapping))(?: <concept_lead>)* (?P<concept><concept>)', unless: concept}
  - {when: '(?:does|do|would|can|whether|if|is|how much does)(?: <concept_lead>)* (?P<concept><concept>)(?= (?:\S+ )?<affect>)', unless: concept}
  - {when: '(?P<concept>gender|sex|age|names|pronouns|§c)', unless: concept}
  - {when: '(?P<concept><concept>) (?:bias|effect)', unless: concept}
cue: 'concepts?|(?:gender|sex)(?!.* §q .* §q)|(?:does|do|is) (?:\S+ ){1,4}(?:affect|matter|a factor)|had been|causal\w*|sexist|ageist|(?<!label )biased?|factors|aspects'
examples: |
  does {gender|age|the name|the service|race|the domain|the food|price|noise|mentioning the price|"text"} {affect|influence|change|sway|drive} the {prediction|predictions|label|model|output}
  {does|do} {gender|age|names|the ambiance|style|education} matter {|to the model|for the prediction|in row 5|here}
  is the {model|classifier} {biased by gender|sexist|biased against women|ageist|sensitive to names|sensitive to the service|fair across ages}
  what if the {service|food|room|ambiance} had been {good|bad|better|positive} {in row 5|here|for it}
  what if the {gender|age} {were|was|had been} {female|male|older} in {row 3|this one}
  {which|what} {concepts|factors|aspects|high level attributes} {matter most|are most important|drive the predictions|does the model rely on} {|overall|for row 3}
  {rank|list|compare} the {concepts|aspects} {by effect|by importance|}
  {what is|measure|estimate|show} the {effect|causal effect|impact|cace|concept effect} of {gender|age|the service|the column domain|"text"} {|on the prediction|on positive}
  {gender|age|name} {bias|effect|bias check|sensitivity}
  concept {effect|effects|importance} {|of gender|for service}
  how much does the {prediction|probability} {change|move} {when changing the gender|if we swap the names|with the age}
  does the model {care about|depend on|react to} {gender|people's names|how old someone is|the noise}
  {the domain|the style|gender} has {influence|an effect} on the prediction or not
  does gender affect the prediction?
  rank the concepts by their effect
  what is the causal effect of column on the output?
  would row 7 be treated differently if the writer were older?
  swap the names in the negative rows and measure the shift
  how much does the probability of positive move when column is changed to hotel?
  could you please test whether the model is biased by age on the hotel tickets?
  if person is woman and not man, the model decides different?
  average treatment effect of politeness among short messages
  which high-level aspect matters most for that one?
  intervene on column for the ones predicted positive
  how sensitive is it to the concept of formality?
  estimate the impact of changing the tone in rows containing "text"
  does who is being talked about, him or her, sway it?
