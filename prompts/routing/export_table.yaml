cue: '(?:export|save|download|dump) (?:\S+ ){0,2}(?:table|list|result|predictions|mistakes|errors|suspects|those|these|them)|(?:export|download|save) (?:that|this) (?:as|to)'
arguments:
  - {when: '(?:to|as|into|in) (?P<out><path>)'}
  - {when: '(?:to|into) (?P<out>§q)'}
  - {when: 'csv|spreadsheet|excel', format: csv}
  - {when: 'jsonl|json(?: lines)?|ndjson', format: jsonl}
  - {when: 'parquet', format: parquet}
  - {when: '(?P<table>suspects|scores|slices|groups|pairs|matrix|changes)'}
  - {when: '(?:broken|fixed|changed) <row_nouns>', table: changes}
  - {when: '(?:this|that|the|last)(?: last)? (?:table|list|results?|answer)|this|that(?! (?:it|the model|are|were|have|contain))', of: answer, unless: table}
  - {when: 'predictions', of: rows}
