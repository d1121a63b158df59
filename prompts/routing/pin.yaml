arguments:
  - {when: 'unpin|un - pin|remove|drop', remove: true}
cue: '(?:un)?pin|bookmark|(?:add|put|include|keep|save) (?:that|this|it)(?: \S+)? (?:to|in|for) (?:the|my) report'
examples: |
  {pin|pin that|pin it|pin this|pin this answer|pin the last finding|bookmark that}
  {add|put|include|keep|save} {that|this|it|this finding} {to|in|for} the report
  {unpin|unpin that|unpin the last one|remove that pin}
