with_model: '(?:download|export|save) §m'
cue: '(?:download|export|save) (?:the |my )?(?:\S+ ){0,3}(?:model|weights|checkpoint|copy)|download the training'
arguments:
  - {when: '(?:to|as|into) (?P<out>§q)'}
  - {when: 'data|rows', what: data}
examples: |
  {give me|hand me|I want} the {tuned|fine-tuned|retrained} {model|copy} as a {zip|file|download}
