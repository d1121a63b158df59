include: [grouping]
cue: 'how many times .*<predicted>|how many (?!times|labels|classes|param|layers|mistakes|errors)\S+|tally|count(?! (?:of )?the word)|number of|^# of'
examples: |
  how much {reviews|rows|messages} {the model predicts as negative|are positive}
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
  how many rows are there?
  count the tickets
  number of messages
  row count please
  what's the total number of examples?
  how many is that?
  tally those up
  count them by column
  give me a headcount of tickets per column
  n rows
  len of the current selection
  what share of the data do those make up?
  break the ticket volume down by column
  value counts for column
  how much messages we have in total?
  could you kindly tell me the number of instances that are selected right now?
  are we talking dozens of rows or thousands?
  group by column, count
  how many are left after that filter?
  i don't need to see them, only how many there are
  what percentage of all tickets is that?
  which column value has the most rows?
  how are the messages divided among the values of column?
  add up the examples in each length bucket
  put a number on those
  do we have more than a thousand tickets?
  size of that subset?
  please say me the quantity of the examples
  what fraction of the rows falls under each column value?
  total them for me
  how many matched?
  for my write-up i need the exact number of messages we're working with
  frequency table of column
  and those come to how many?
  which value of column has the fewest tickets?
  split the row totals by length
  is that a big portion of the data or just a few rows?
  select count(*)
  remind me how many examples i've narrowed it down to
  rows per column, as percentages
  i wonder what number of tickets each column value gets
  recount those, per column this time
  just a quick tally of the instances
  what proportion of the whole does this group cover?
  how many entries sit in each confidence band?
  tot up the messages, would you?
  how many tickets contain "text"?
  count the rows where column is hotel
  number of messages over 100 words
  what share of examples have confidence below 0.7?
  how many hotel tickets are labelled positive?
  tally the negative rows by column
  what percent of the messages are hotel ones?
  do many tickets run shorter than five words, and how many exactly?
  count of rows with confidence above 0.95
  out of those, how many mention "text"?
  give me the number of positive examples longer than 30 words
  how much of the data has hotel as its column?
  i'd like a figure for the messages that don't include "text"
  per column, how many rows were predicted negative?
  what is amount of tickets having less than 20 words?
  total of correctly classified hotel rows
  are there at least fifty examples with "text" in them?
  what fraction of the long messages belong to hotel?
  count up the negative ones that include "text"
  how many rows remain if i leave out hotel?
  could you work out the number of low confidence tickets for each column value?
  size of the subset with gold positive and confidence under 0.6
  hotel messages: how many?
  the ones with 10 to 20 words make up what portion of the data?
