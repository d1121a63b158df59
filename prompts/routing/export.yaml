include: [augmenting]
arguments:
  - {when: '(?:to|as|into|in) (?P<out>§q)'}
  - {when: 'csv|spreadsheet|excel', format: csv}
  - {when: 'jsonl|json(?: lines)?|ndjson', format: jsonl}
  - {when: 'parquet', format: parquet}
cue: '(?:export|save|download|write|dump) (?!these|those|them).*(?:augment\w+|csv|jsonl|parquet|json|training|counterfactuals|edits)|^export$|^export (?:it|the data)'
examples: |
  export the data {to|as} {"out.csv"|"new/rows.jsonl"|"a name"}
  {export|export it|export the data|export csv|export as parquet|export jsonl}
  {export|save|download|write out|dump} the {augmented data|augmented training set|counterfactually augmented data|counterfactuals|edits|reviewed edits} {|as csv|to jsonl|as parquet|to a file|in json lines}
  {make|build|give me|create|i need} {an augmented training set|a counterfactually augmented dataset|a cda file|training data with counterfactuals} {|as csv|in parquet}
  augment the training {set|split|data} {and save it|and export it|with counterfactuals|}
  export {50|200} {augmented rows|edited training rows} {unfiltered|confirmed by the judges|with closs|}
  export training data that breaks the shortcut {"text"|word plot}
