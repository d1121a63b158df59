arguments:
  - {when: '(?:§c |§l |confidence )?(?:filters?|restriction)|filtering|selection|subset|all (?:the )?(?:rows|data)|(?:whole|full|entire) (?:dataset|data)|deselect|unselect|unfilter', what: selection}
  - {when: 'from 0'}
cue: 'reset|start (?:over|again|fresh)|clear|forget|(?:drop|remove|lift|lose) the (?:\S+ )?(?:filters?|restriction)'
examples: |
  i want to begin {again|anew} {from nothing|from the start}
  {reset|clear|restart|start over|start again|start fresh|new conversation|clean slate|from scratch|reset please}
  {reset|clear|wipe|forget} {everything|all|the conversation|the chat|the context|the session|your memory|the state|what we did}
  {clear|reset|remove|drop|cancel|undo|forget|delete|lift|turn off} {the|all|my|that|the current} {filter|filters|selection}
  {drop|remove|lift|lose|clear} the {column|confidence|label|length} {filter|restriction}
  {no more filters|deselect|unselect those|stop filtering|unfilter}
  {go|switch|take me} back to {all rows|the whole dataset|the full data|the beginning}
  {let's|can we|i want to} {start over|begin again|start from the beginning|start anew}
  forget {that row|what i said|about all that|the previous questions}
  {scrap|ditch|erase} {all that|the filter|everything} {and start anew|}
  reset
  start over
  clear the filter
  forget the current text
  let's wipe the slate clean
  could you please drop the selection and go back to all the rows?
  i want begin again from zero
  deselect those
  stop restricting to the hotel rows
  never mind all that, fresh start
  flush the conversation context
  remove every condition i set so far
  back to square one
  unfilter, but keep the text we were on
