include: [editing]
arguments:
  - {when: '(?:in )?(?:a few |some |several )?(?:other|different) (?:ways|words)'}
cue: 'augment\w*|paraphras\w+|rephras\w+|reword\w*|variants?|variations?'
examples: |
  write {review 3|it} in {different manners|other forms} but the {class|label} {is not changing|must stay}
  {augment|paraphrase|reword|rephrase} {7|row 7|it|this|"text"|instance 7|id 7 three times}
  {data augmentation|augmentation|augmentations} {for|of|on|} {id 2|this instance|sample 2}
  {give me|generate|create|make|write|produce|show} {three|5|some|a few|a couple of} {variants|variations|paraphrases|rewordings|augmented versions|alternative phrasings} of {row 3|it|this text|"text"}
  {more|other} {variants|paraphrases|variations}
  an augmented {version|example|instance|sample} {of|for|based on} {id 4|this}
  {rewrite|reword|vary|modify} {row 5|it} {but keep|while keeping|without changing|and preserve} {the label|the same label|its sentiment|the class}
  label {preserving|keeping} {variants|edits|rewrites|perturbations} {of|for} {row 6|this}
  say {row 8|it|the same thing} {differently|in other words|another way}
  {create|generate|make|synthesize} {new|more|extra|synthetic} {training examples|data|instances|samples} {from|based on|out of} {row 9|this one|id 9}
  {create|generate|write} a {new|similar} {instance|sentence|text} {like|from|starting from} {id 10|this one}
  other ways to {say|write|phrase|express} {row 11|this|"text"}
  versions of {row 12|it} {with the same label|that stay positive|that mean the same}
  {swap in|use|replace words with} synonyms in {row 13|it}
  how would {id 14|this} look {augmented|after augmentation|slightly changed with the same label}
  what extra {examples|samples} could be {generated|derived|made} from {review 3|this} to enlarge a training set
  say {3|it} a few other ways
  starting from {id 3|this one}, how would a new {instance|example} look
  augment row 7
  paraphrase it
  write five variants of "text" with the same label
  say that one a few different ways
  label-preserving rewrites of id 7
  reword ticket 7 but keep it negative
  could you please produce some alternative phrasings of message 7?
  make more sentences like this with same meaning
  spin out three versions of the second one
  how else could someone have put this?
  generate synthetic examples from instance 7 that stay in its class
  vary the wording, but leave "text" untouched
  more paraphrases, different from those
  i need extra training samples based on this one text
  restate 7 without changing its label
  riff on that message while it stays positive
  data augmentation for "text"
  rephrase only the second field and hold the label fixed
  come up with equivalent wordings for it
  multiply this example into ten with the same class
  give row 7 a fresh phrasing that means the same
  create a few synonym variations that keep the prediction
  clone ticket 7 with small harmless differences
  i'd love a handful of new takes on this sentence, all still negative
  same message, other words
  expand id 7 into several same-label utterances
  recast it a couple of times, changing only "text" and not the class
  invent some siblings for that one that carry its label
