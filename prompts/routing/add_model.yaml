cue: '(?:load|add) .*(?:second|another) (?:model|classifier|checkpoint)|load (?:the |a )?(?:model |checkpoint )?(?:<model_name>|§q)'
arguments:
  - {when: '(?P<source><model_name>|§q)'}
  - {when: '(?:as|called|named|(?:call|name) it) (?!a |an |another |the )(?P<name>\S+(?: \d+)?)'}
examples: |
  load the {model|checkpoint|classifier} {owner/model|"text"}
