# A call in plain words. An operation or argument that is missing here is said by its description or its name.
#   says  the sentence. {about} is the text or rows, and {name:words} an argument, with the words for when it is not given
#   if    other sentences, of which the first that holds is used: for one text, for some chosen rows, for an argument, or for NAME=VALUE
# Any other key says one argument after the sentence, as those under `arguments` do.
operations:
  about_answer: {says: Say what the last answer means, if: {aspect=trust: Say how far to rely on the last answer}, aspect: ""}
  about_data: {says: Describe the data}
  about_model: {says: Describe the model}
  add_model: {says: "Load {source:another model}", name: "as {}"}
  advise: {says: "Say what to fix first, going by {about}"}
  adversarial: {says: "Try to fool the model on {about} without changing the meaning", target: "into {}"}
  attribute:
    says: Show why {about} gets its label
    if: {target: "Show what speaks for {target} in {about}"}
    against: rather than {}
    versus: beside {}
    level: {sentence: by sentence}
    top: listing {}
  augment: {says: "Reword {about} and keep its label"}
  calibration: {says: "Check whether the model's confidence can be believed on {about}"}
  compare:
    says: Compare the two models on {about}
    if: {other: "Compare {model:the current model} with {other} on {about}"}
    metric: by {}
    edit: looking for an edit that flips only one
    only: {broken: listing what broke, fixed: listing what was fixed, both_wrong: listing what both get wrong}
  compare_methods: {says: "Compare ways to flip {about}", methods: "using {}", target: "to {}"}
  concept_effect:
    says: Rank what sways the prediction for {about}
    if: {concept: "Test whether {concept} sways the prediction for {about}"}
    baseline: from {}
    value: changed to {}
  confusion: {says: "Show which labels get mixed up in {about}"}
  contrast: {says: "Write harder versions of {about}"}
  count: {says: "Count {about}", within: "as a share of those where {}"}
  counterfactual: {says: "Find a small edit that changes the label of {about}", target: "to {}"}
  define: {says: "Say what {term:a term} means"}
  diagnose: {says: "Find the cause of the errors in {about}", if: {labels: "Find why {labels} get mixed up in {about}"}}
  export: {says: Export the training data with edits added, count: "editing {} rows"}
  export_model: {says: Download the fine-tuned model, if: {what=data: Download the rows that it was tuned on}, what: ""}
  export_table: {says: "Export the last table", if: {of=answer: Export the last table, of=rows: "Export {about}", some: "Export {about}"}}
  help: {says: List what I can ask}
  important: {says: "Find the words that the model goes by in {about}"}
  influence: {says: "Find the training rows behind the label of {about}"}
  judge:
    says: Ask the judges about {about}
    if: {of=edit: "Ask the judges about the edit of {about}", of=original: "Ask the judges about {about}, unedited"}
  keywords: {says: "List the frequent words in {about}", if: {word: "Count {word} in {about}"}, stopwords: with common words}
  labels: {says: "Show the gold labels of {about}"}
  learn:
    says: Fine-tune a copy of the model on the augmented data
    if: {using=augmented: Fine-tune a copy of the model on the augmented data, some: "Fine-tune a copy of the model on {about}"}
    count: editing {} rows
    using: ""
  mistakes: {says: "List the model's mistakes in {about}"}
  note: {says: "Add {words:a note} to the report"}
  patterns:
    says: Look for edits that the model gets wrong in {about}
    if: {of=edit: "Try the last edit on {about}"}
    of: {templates: by templates only, invariance: by harmless changes only}
  perturb: {says: "Try other edits of {about}", select: "choosing by {}"}
  pin: {says: Pin the last answer, if: {remove=true: Unpin the last pinned answer}}
  predict: {says: "Give the model's labels for {about}", if: {one: "Give the model's label for {about}"}}
  rank_judges: {says: "Measure the judges on {about}", using: "against the {}", correct: correcting their bias}
  rationalize: {says: "Explain the label of {about} in plain words"}
  relabel: {says: "Change the gold label of {about}", if: {undo=true: Take back my last correction}, target: "to {}"}
  report: {says: Write the report}
  reset: {says: Start over, if: {what=selection: Go back to all rows}, what: ""}
  save_cases: {says: Save the test cases}
  score: {says: "Measure {metric:the usual scores} on {about}", average: "as a {} average", k: "with k = {}", merge: "with {} as one label"}
  select: {says: "Keep later questions to {about}", metric: "and to {}"}
  set_judges:
    says: Show the judges
    if: {"off": "Turn off {off}", "on": "Turn on {on}", only: "Use only {only} as judges", add: Add a judge, recommended=true: Use the recommended judges}
    "on": turning on {}
    add: called {}
    judge: treating {}
    relationship: as {}
    tuning: as {}
  show: {says: "Show {about}", sort: "the {} first", review: for review}
  similar: {says: "Find rows like {about}", split: {train: in the training split}}
  slices: {says: "Find where the model fails in {about}", if: {number: "Show slice {number} of {about}"}}
  suspects: {says: "Look for wrong gold labels in {about}", target: "for {}"}
  threshold:
    says: Find a confidence threshold on {about}
    if: {at: "Measure the threshold {at} on {about}"}
    precision: that gives {} precision
    coverage: that keeps {} of them
    error_cost: where an error costs {}
    review_cost: where a review costs {}
  unlearn: {says: "Fine-tune a copy of the model without {about}"}
  use_model: {says: Switch to the new model, if: {model: "Switch to {model}", which=original: Switch back to the original model}, which: ""}
  what_if:
    says: Try an edit of {about}
    old: replacing {}
    new: with {}
    remove: without {}
    add: adding {}
    before: before {}
    after: after {}

arguments:
  split: ""
  confirm: ""
  model: with the model {}
  target: for {}
  by: by {}
  period: for each {}
  count: "{} of them"
  top: the top {}
  method: by {}
  order: {least: the least first}
  random: at random
  different: other than those shown
  protect: keeping {}
  change: changing only {}
  field: {text: editing the first text, text_pair: editing the second text}
  code: by {} only
  sample: on a sample of {}
  words: breaking the shortcut {}
  epochs: for {} epochs
  format: as {}
  out: to {}

shares: [precision, coverage, budget]
quoted: [old, new, remove, add, before, after, protect, change, word, words, term, blanks]
values:
  metric: {f1: F1, roc_auc: ROC AUC, ppv: PPV, npv: NPV, false_positive_rate: the false positive rate, false_negative_rate: the false negative rate, top_k_accuracy: top-k accuracy}
  by: {gold: gold label, predicted: predicted label}
  sort: {most_confident: most confident, least_confident: least confident}
  method: &methods
    shap: SHAP
    lime: LIME
    closs: CLOSS
    auto: the usual method
    both_ends: both ends
    greedy_deletion: greedy deletion
    integrated_gradients: integrated gradients
    gradient_x_input: gradient × input
    editor: the editor
    guided: the word search
  versus: *methods
  methods: *methods
