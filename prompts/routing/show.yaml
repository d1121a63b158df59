cue: '^(?:<courtesy> )?(?:list|show|see|pull up|display)(?: me)? (?:the |all |any )*(?:<row_nouns>|everything|anything)'
include: [random]
arguments:
  - {when: 'least (?:confident|sure|certain)|lowest confidence|most (?:uncertain|unsure)', sort: least_confident}
  - {when: 'surest|most (?:confident|sure|certain)|highest confidence', sort: most_confident}
  - {when: 'longest', sort: longest}
  - {when: 'shortest', sort: shortest}
  - {when: '(?:an|one|1) (?=<row_noun>(?: of| from|$| [?.]))|an(?= example)', count: 1}
  - {when: 'some|a few|several', pointer: many}
examples: |
  give me the {reviews|rows|messages} having {less|more} than 6 words
  {dump|output|paste|type out} {records 3-8|row 3}
  {print|give me} the raw {input|text} for data point 3
  {sample|draw|select} 5 random rows
  {any|are there} reviews that mention {"text"|price}? list them
  show the texts {which have inside|where is|in which appears} the word food
  {begin by reading|i want to read|let me start with|i am interested in} {review|row} 3
  what is 3 {say|about}
  {give me|show} {one|an} example of a {positive|negative} {text|review}
  how {many words does row 3 have|long is row 3}
  {show|display|print|open|view|get|read|see|pull up} {7|row 7|id 7|instance 7|sample number 7|#7|it|the second one}
  show me {row|example|data point|review|item|entry} 40
  {show|display|list|print} {ids 0-4|rows 3, 5 and 9|rows 10 to 20|instances 1 and 2|the first 10 rows|the last 5 rows}
  what {is|is in} {row|id|instance|sample} 12
  what does {row 3|id 3|example 3|it} {say|look like|contain|read}
  {what is the|show the|give me the} {text|content|wording|full text} of {row 4|id 4|this one}
  {can i|let me|i want to|i would like to} {see|look at|read|inspect} {row 5|some examples|the data|sample 5|a few rows}
  {go to|select|pick|load|look at|take} {row|id|example} 6
  {show|list|give me|display} {some|a few|5|ten} {rows|examples|samples|instances|data points|reviews} {|from the dataset|of the data}
  {show|give me|pick|draw} {a random row|a random example|3 random samples|some random instances|an example}
  {show|list|display} {those|them|these rows|the selection|all rows|everything|the data}
  {show|list|find|get|display|give me} {rows|examples|instances|texts|reviews} {containing|that contain|with the word|that mention|including|without the word} {food|"text"|price|boring}
  {which|what} {rows|instances|texts|reviews} {contain|mention|include|have the word} {service|"text"|plot}
  {search|look} for {the word cheap|"text"|rows with "text"} {in the data|}
  {show|list|give me} {the|some|3} {positive|negative} {rows|examples|reviews|ones}
  {show|list} {rows|examples|those} {predicted|labelled|classified as|with gold label} {positive|negative}
  {show|list} {rows|texts|reviews} {with more than 20 words|shorter than 50 characters|with confidence below 0.6|where domain is hotel|that it gets right}
  {show|list} the {correctly classified|correct|low confidence} {rows|predictions|examples}
  {filter|restrict|narrow it down|limit} {to|by|for} {negative rows|rows containing "text"|ids 0 to 50|texts over 10 words}
  {only|just|keep only|select} {the positive ones|rows with the word not|rows predicted negative|short texts}
  {show|which are|what are} the {longest|shortest|least confident|most confident} {rows|texts|predictions|examples}
  which {rows|examples} is the model {least sure|most unsure|uncertain} about
  {throw|toss|hand|get} me {a random review|any example|a couple of rows}
  {bring up|put on the screen|let me read|lemme see|fetch} {ten of the reviews|the ones it got right|the rows labelled positive|row 3}
  {2|three} random {reviews|rows|ones}
  which {reviews|rows} is the model more than 90% sure about
  which {rows|instances|ones} {are|were} {labelled negative|predicted positive|longer than 20 words}
  show row 7
  pull up ticket 7
  what does message 7 say?
  id 7 please
  let me read instance 7
  open the second one
  print it in full
  could i have a look at the wording of that one?
  bring those up on screen
  show {those|them|these}
  list {those|them|these}
  show me {those|them|these}
  fetch the record with id 7
  i forgot what was written in 7
  jump to row 7
  display a handful of examples
  give me five rows at random
  head of the dataframe
  tail the data
  i'd like to browse through some tickets before asking anything else
  dump the first twenty messages
  please to make me see the instance number 7
  what did the person actually write in ticket 7?
  surprise me with any example from the data
  list them
  can i peek at a few raw rows?
  take me to the very last message
  sort the tickets by length, longest first
  which message is the shortest?
  order those from least to most confident
  i want to eyeball a random sample
  read me the first one again
  would you be so kind as to put example 7 in front of me?
  scroll on to the next ten rows
  view 7
  the whole of row 7, untruncated
  i need the contents of instance 7
  grab three arbitrary tickets for me to skim
  is it possible seeing some messages of the dataset?
  preview the table
  just the raw text of that one, no analysis
  look up id 7
  put the wordiest examples at the top
  go back to ticket 7 so i can reread it
  shuffle the data and deal me a dozen rows
  a colleague mentioned message 7 and i haven't seen it yet
  let's flip through a couple more of those
  retrieve the bottom five entries
  what's in row 7?
  which ten rows is the model least sure about?
  list the tickets labelled positive
  show messages that contain "text"
  find me examples where column is hotel
  pull the rows predicted negative
  let me see a few that it got right
  which tickets have confidence under 0.6?
  only the messages longer than 50 words, please
  select * where column = hotel limit 10
  grep the data for "text" and print the matching rows
  narrow those down to the negative ones
  i'm curious to read what the hotel tickets say
  bring up the most confident positive predictions as a list of rows
  sample four correctly classified negative messages
  i want see the rows which have inside the word "text"
  filter to examples shorter than ten words
  could you dig out some positive tickets that never mention "text"?
  display whatever falls between 40 and 60 percent confidence
  hotel rows, shortest first
  search for messages mentioning "text"
  hand me one random example with a negative gold label
  from those, keep the ones above 0.9 confidence and list them
  may i read the longest ticket that the new model calls positive?
  enumerate the rows whose column isn't hotel
