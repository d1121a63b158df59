arguments_go_together: true
as_clause: 'judges?|panel|on|off|only|<switch_on>|<switch_off>'
arguments:
  - {when: '(?:add|load|include) (?:the |a |another |new )*(?:judge |model )?(?:: )?(?P<add><model_name>|§q)'}
  - {when: '(?:use|switch to|take|apply|set|pick) (?:the |your )?recommend\w+', recommended: true}
  - {when: '(?:treat|mark|count|consider|regard) (?P<judge><judge_name>)(?= as)'}
  - {when: '(?<=§x as (?:an? |the )?)(?P<relationship>independent|distilled|unknown)'}
  - {when: '(?<=§x as (?:an? |the )?)same (?:- )?family', relationship: family}
  - {when: '(?<=§x as (?:an? |the )?)same model', relationship: same}
  - {when: '(?<=§x .*)(?:not (?:fine - |task - )?tuned|untuned)', tuning: untuned}
  - {when: '(?<=§x .*)(?:fine - |task - )?tuned', tuning: tuned}
  - {when: '(?:only|just|nothing but)(?: use| keep| want| with| leave)? (?:the )?(?P<only><judge_name>)(?: (?:judge|model))?(?: on)?|(?P<only><judge_name>) (?:only|alone|(?:as |(?:to )?be )?the (?:only|sole|single))'}
  - {when: '(?:(?:off|disable|deactivate|remove|drop|mute) (?:(?:all|both|every|the|of) )+(?:judges? )?|all (?:judges )?off )(?:except|but)(?: for)? (?P<only><judge_name>)'}
  - {when: '(?:(?:on|enable|activate) (?:(?:all|both|every|the|of) )+(?:judges? )?|all (?:judges )?on )(?:except|but)(?: for)? (?P<off><judge_name>)', "on": all}
  - {when: '(?:replace|swap) (?P<off><judge_name>) (?:with|for|by) (?P<on><judge_name>)|(?P<on><judge_name>) (?:instead of|rather than|, not) (?P<off><judge_name>)'}
  - {when: '<switch_off> (?:(?:the|of|judge|anymore|any|more|using) )*(?P<off><judge_name>(?: (?:and|,) <judge_name>(?! on| back))*)'}
  - {when: '<switch_on> (?:(?:the|of|judge) )*(?P<on><judge_name>(?: (?:and|,) <judge_name>(?! off))*)(?! (?:judge )?off)'}
  - {when: '(?P<off><judge_name>(?: and <judge_name>)*)(?: judge| model)?(?: should be| is| =)? (?:off|out|disabled)'}
  - {when: '(?P<on><judge_name>(?: and <judge_name>)*)(?: judge| model)?(?: should be| is| =)? (?:on|in|back|enabled|again)'}
  - {when: '(?:off|disable|deactivate|remove|drop|mute|enable|activate|add|on) (?:the )?(?:judge )?(?P<on>(?!(?:<common>|judges?|judging|panel|everyone|again|now|back)(?!\S))\p{L}\S*(?: - \S+)*)(?=$| [?.,!]| judge)'}
  - {when: '<switch_off> (?:\S+ ){0,3}(?:all|both|judges|judging|panel|everyone|judge)|(?:all|both|judges?|judging|panel|them)(?: \S+)? off(?! \?)|no (?:more )?judges?', "off": all, unless: "off"}
  - {when: '<switch_on> (?:\S+ ){0,2}(?:all|both|every|judges|judging|panel|everyone)|(?<!(?:which|what|the) )(?:all|both|judges|them)(?: \S+)? (?:back|on(?! \?))|(?:turn|switch|put|bring) the judges (?:back|on)', "on": all, unless: "on"}
cue: 'add .* judges?|as a judge$|recommend\w* (?:\S+ ){0,2}(?:panel|judges)|judges? .*(?:related|independent|relationships?)|(?:treat|mark) (?:bart|flan)|^(?:turn|switch) (?:on|off) \S+$|(?:<switch_on>|<switch_off>|only|just) (?:\S+ ){0,3}(?:bart|flan|judges?)|(?:bart|flan|judges?) (?:\S+ ){0,2}(?:off|back|only)'
examples: |
  {add|use|load|include} {"a name"|"own/model"|"judge.py:read"|"it"} as {a|another|a third} judge
  add {google/flan-t5-small|owner/model|"text"} {as a judge|to the panel|to the judges}
  add {the judge|a new judge} {owner/model|ollama:llama3}
  {recommend|suggest} {a panel|judges|a set of judges}
  {use|switch to} the recommended {panel|judges}
  {how are the judges related to|are the judges independent of|what is each judge's relationship to} the {generator|classifier}
  {treat|mark} {flan|bart} as {independent|same family|distilled|fine-tuned}
  i don't need the {second opinions|judges} today, {switch|turn} {all of the judge models|them} off
  {turn|switch} {off|on} {bart|flan|flan-t5|bart-large-mnli|the bart judge|the flan judge|the llm}
  {turn|switch} {bart|flan|the nli judge} {off|on|back on|on again}
  {disable|enable|deactivate|activate|mute|drop|remove|add} {bart|flan|the flan judge|judge bart}
  {bart|flan} {off|on|only}
  {only|just} {use|keep|} {bart|flan} {as judge|as the judge|}
  use {bart|flan|both judges|all judges|bart and flan|flan instead of bart}
  {turn|switch} {off|on} {all|both|the|all the} judges
  {turn|switch} {all|both|the} judges {off|on|back on}
  {disable|enable} {all judges|every judge|the panel|judging|all judges except flan}
  {no|without} judges {please|from now on|}
  {i don't want|i do not trust|stop using|don't use|get rid of|leave out|exclude} {bart|flan} {anymore|as a judge|on the panel|}
  {bring back|re-enable|put back|include|restore} {bart|flan|all the judges} {in the panel|}
  {which|what} judges are {on|active|enabled|available|there|in use}
  {list|show|who are} the judges
  {change|set|configure|choose} the {judges|panel} {to flan|}
  {turn|switch} bart off and flan on
  take {bart|flan} {off|out of} the panel
  from now on use {flan|bart} as the {sole|only|single} judge
  {drop|remove|kick} {bart|flan} from the {judge panel|jury}
  turn off bart
  switch flan on
  which judges are active right now?
  use only bart as a judge
  add flan to the panel
  go back to the recommended judges
  kick bart off the jury
  enable every judge
  list the available judges
  could you please leave flan out of the voting from now on?
  swap bart for flan on the panel
  mute all the judges
  mark flan as being from the same family as the generator
  bart is fine-tuned on this task, record that
  i don't want that judge any more
  who is on the panel?
  bring bart back
  please make flan not working as judge
  register bart as an extra judge
  set the panel to bart and flan
  deactivate the second judge
  flan is independent of the generator, so update its relationship
  keep flan and bench the rest
  show my judge configuration
  let's have bart sit this session out
  load another judge called flan
  declare bart untuned
  i'd prefer that both bart and flan get a vote going forward
  {switch|turn|put} {it|them|that one} back on
