include: [random]
arguments:
  - {when: 'least (?:confident|sure|certain)|lowest confidence|most (?:uncertain|unsure)', sort: least_confident}
  - {when: 'most (?:confident|sure|certain)|highest confidence', sort: most_confident}
  - {when: 'longest', sort: longest}
  - {when: 'shortest', sort: shortest}
  - {when: '(?:an|one|1) (?=<row_noun>(?: of| from|$| [?.]))|an(?= example)', count: 1}
  - {when: 'some|a few|several', pointer: many}
examples: |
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
