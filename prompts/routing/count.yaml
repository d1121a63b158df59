include: [grouping]
cue: 'how many (?!times|labels|classes|param|layers|mistakes|errors)\S+|tally|count(?! (?:of )?the word)|number of|^# of'
examples: |
  {n rows|nrows|how many records|tally up the rows}
  {tally|add} up the {reviews|rows} that {never mention|have} "text"
  {count|count them|count those|count rows|count the data|row count|how many|how many are there|how many is that}
  how many {rows|examples|instances|data points|samples|texts|reviews|items|entries} {are there|are in the dataset|do we have|does the data have|in total|}
  {what is the|tell me the|} {number|total number|amount|count} of {rows|instances|examples|data points|samples} {|in the dataset|in the data}
  {how big|how large|what size} is the {dataset|data|selection|test set}
  {dataset size|size of the data|total rows}
  how many {rows|reviews|texts|instances|of them} {contain|mention|include|have the word|don't contain} {food|"text"|the word funny|good or bad}
  {count|count the|number of} {rows|examples|reviews} {containing|with the word|that mention|without the word} {price|"text"|not}
  how many {rows|examples|of those|reviews|} {are|are labelled|are predicted|have the gold label|were classified as} {positive|negative}
  how many {positive|negative} {rows|examples|reviews|ones} {are there|do we have|}
  {count|number of} {the positive rows|negative examples|rows predicted positive|rows where domain is hotel}
  how many {rows|texts|reviews} {have more than 20 words|are shorter than 10 words|have confidence above 0.9|are longer than 100 characters}
  how many {rows|predictions|examples} {are correct|did it get right|are classified correctly}
  {what share|what percentage|what fraction} of the {rows|reviews|data} {contain "text"|mention the word room|are longer than 30 words}
  {are there any|is there any|do any} {rows|reviews} {containing|with the word|mention} {refund|"text"}
  how much data {is there|do you have}
  {# of|no. of|amount of|total of} {rows|negative rows|rows with "text"}
  count {texts|rows|the reviews} {containing "text"|with low confidence|that are short}
  what is the {quantity|amount} of {examples|rows} in the table
  {count|count the rows|how many rows|number of rows|how many are there} {by|per|for each} column
  {distribution|breakdown} of the rows {by|across} column
