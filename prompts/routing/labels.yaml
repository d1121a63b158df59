arguments:
  - {when: '(?:give|gave|assign(?:ed)?(?: to)?|of|for) it|its(?= (?:gold|true|real|actual|label))|(?:is|was) (?:it|that)(?= (?:\S+ )?labelled)', pointer: this}
  - {when: '(?:more )?§l(?: <row_nouns>| ones)? (?:and|vs|vs \.|versus|or|to|than|/|against|compared to|,)(?: how many| more)?(?: are)? §l(?: <row_nouns>| ones)?'}
cue: '(?:each|per|every) (?:label|class)$|balanc\w+|imbalanc\w+|(?:label|class)(?:es|s)? (?:distribution|counts?|breakdown|split)|annotators?|(?:gold|true|actual) labels?(?= of| for|$| \?)|ground (?:- )?truth'
examples: |
  {which|what} {intents|classes|categories} are {those|these|they} labelled {with|as}
  are the {intents|classes|categories} {evenly represented|equally common|skewed}
  {class priors|base rates|label ratio} of the {eval set|data}
  what label did the annotators give it
  {gold|truth|annotation|real label} {for|of} 3
  what {proportion|share} of the {annotations|gold labels} are positive {versus|and} negative
  what are the true labels of {the texts with the word cheap|those}
  is {that|it|row 3} {actually|really} labelled {good or bad|positive or negative} in the data
  {tell me|what is} the {frequency|count|share} of each {label|class}
  {labels|label distribution|class distribution|class balance|label counts|gold labels|classes|class frequencies|label breakdown}
  {what|which} {labels|classes|categories} {are there|exist|are in the dataset|does the data have|are possible|do we have}
  what are the {labels|classes|possible labels|gold labels|class names|target labels} {|in the data|of the dataset}
  how many {labels|classes|categories} {are there|does the dataset have}
  {show|plot|give me|what is} the {label|class|gold label} {distribution|balance|breakdown|proportions|split} {|of the dataset|for those|in rows containing "text"}
  how are the {labels|classes|gold labels} {distributed|balanced|split|spread}
  {is|are} the {dataset|data|classes|labels} {balanced|imbalanced|skewed}
  how many {rows|examples|instances} {per|in each|for each|of each} {class|label|category}
  how many {positive and negative|positive vs negative|positives and how many negatives} {rows|examples are there|}
  {ratio|proportion|share} of positive {to|and|versus} negative {examples|labels|}
  are there more positive or negative {reviews|rows}
  {which|what} is the {majority|most common|most frequent|rarest} {class|label}
  what is the {gold|true|actual|ground truth|real|annotated|correct} label {of|for} {row 3|id 3|this one|rows 1 to 5}
  {gold|true label|ground truth} {for|of|} {id 4|sample 4|those}
  {how is|how was} {row 5|instance 5} {annotated|labelled in the data}
  what labels do {those|these rows|rows with the word not} have
  which label did the {annotators|humans|dataset} {assign to|give} {row 3|this}
  {what is the split|what is the mix} of good {vs|and} bad {reviews|examples}
  break {those|the wrong ones|the rows} down by {gold label|class}
  {label|class} balance {for|of|among} {long rows|those|the mistakes}
  what are the gold labels?
  class balance
  is the dataset imbalanced?
  show the label distribution
  what's the true label of row 7?
  ground truth for ticket 7
  how was that one annotated?
  which class is the most common in the gold data?
  what's the ratio of positive to negative labels?
  give me the actual labels of those
  what is the correct answer for message 7 according to the dataset?
  class priors please
  are the classes evenly represented?
  which category is the rarest in the annotations?
  i'd like to see how the true classes are split
  what did people mark the second one as?
  histogram of y_true
  please tell me the real class of instance 7
  is there a skew toward negative in the ground truth?
  support per gold class
  could you lay out the reference labels for these rows?
  what's 7 really, going by the answer key?
  do i need to worry about a minority class?
  forget the model, what were they originally tagged as?
  how is divided the data between the true categories?
  does one label dominate the data?
  gold for id 7
  label distribution of hotel tickets
  what are the true classes of messages containing "text"?
  class balance among rows longer than 50 words
  gold labels of the ones predicted positive
  how were the low confidence examples annotated?
  are tickets with "text" mostly labelled negative in the data?
  ground truth breakdown where column is hotel
  which gold class prevails in the short messages?
  for the rows it gets right, how are the true labels spread?
  i wonder whether the classes stay balanced without the hotel rows
  actual categories of the examples above 0.9 confidence, please
  what does the answer key say for the tickets that lack "text"?
  annotated class mix for the misclassified ones
