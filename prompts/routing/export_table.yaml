cue: '(?:export|save|download|dump) (?:\S+ ){0,2}(?:table|list|result|predictions|mistakes|errors|suspects|those|these|them)|(?:export|download|save) (?:that|this) (?:as|to)'
arguments:
  - {when: '(?:to|as|into|in) (?P<out>§q)'}
  - {when: 'csv|spreadsheet|excel', format: csv}
  - {when: 'jsonl|json(?: lines)?|ndjson', format: jsonl}
  - {when: 'parquet', format: parquet}
  - {when: '(?P<table>suspects|scores|slices|groups|pairs|matrix|changes)'}
  - {when: '(?:broken|fixed|changed) <row_nouns>', table: changes}
  - {when: '(?:this|that|the|last)(?: last)? (?:table|list|results?|answer)|this|that(?! (?:it|the model|are|were|have|contain))', of: answer, unless: table}
  - {when: 'predictions', of: rows}
examples: |
  export that table
  save those as csv
  download the rows with their predictions
  dump the misclassified tickets to jsonl
  can i get this in a spreadsheet?
  write the hotel rows out to parquet
  put the full list in a file, not just the top ten
  could you please give me a downloadable copy of these results as a table?
  i want take this table to my computer
  csv please
  export all messages predicted negative along with their ids
  i need those numbers in something excel can open
  save the examples with confidence below 0.6 to a file
  write the last answer's table to disk
  hand me a file of the rows containing "text"
  get it out as parquet so i can load it in pandas
  export the second table
  make a csv of every ticket labelled positive with my original columns
  serialize the predictions as json lines
  let me download that breakdown
  spit out a file with ids, gold labels and probabilities
  store messages longer than 7 words in a csv
  i'd like to keep working on those rows offline, can you save them?
  same table, but as jsonl
  extract the correctly classified ones into a spreadsheet file
  persist this result set
  send the whole prediction table to a file
  turn what you just listed into a csv
  {dump|save|write} the {rows|mistakes|ones below 7 confidence} to a csv file
