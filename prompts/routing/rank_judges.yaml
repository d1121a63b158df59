arguments:
  - {when: 'my (?:own )?(?:reviews?|labels|decisions)|review (?:queue|tab)', using: reviews}
  - {when: '(?:against|on|with|using) (?:the )?(?:(?:human|people''s|gold|true) (?:labels|ratings|annotations)|ground truth|humans?|people)'}
  - {when: '(?:file|in|from|against|using) (?P<file>§q)'}
  - {when: '(?:sample of|on|with|using) (?P<sample>\d+)(?: <row_nouns>)?'}
  - {when: 'calibrate\w*|debias\w*|(?:correct|fix|remove)(?= (?:\S+ ){0,4}bias)', correct: true}
  - {when: 'correct|right|wrong|labels?'}
cue: '(?:rank\w*|evaluat\w+|measur\w+|benchmark\w*|calibrat\w+|compare|score|test) (?:\S+ ){0,2}(?:judges?|panel)|kappa|(?:judges?|panel|bart|flan) .*(?:reliab\w+|accura\w+|trust\w*|humans?|people|best|bias\w*|chance)|(?:reliab\w+|accura\w+|trust\w*|best|good) .*(?:judges?|panel)'
examples: |
  {rank|evaluate|measure|score|benchmark|compare|test} the judges {|against human labels|against my reviews|on the gold labels|on 100 rows}
  {which|what} judge {is best|should i trust|is the most reliable|is closest to people|agrees most with humans|is more accurate}
  how {reliable|good|accurate|trustworthy} {are the judges|is the panel|is bart|is flan as a judge} {|on my task|on this data}
  {can|should} i trust the {judges|panel}
  how {often|well} {do the judges|does the panel} {agree with|match} {people|the human labels|my labels|annotators}
  {cohen's kappa|kappa|agreement with humans|human agreement} {of|for} {each judge|the judges|the panel}
  {judge|panel} {ranking|reliability|accuracy|leaderboard}
  is {any judge|bart|flan} {near chance|biased|just guessing} {here|on these labels}
  {correct|fix|remove} the {judges'|judges} label bias
  {calibrate|debias} the {judges|panel}
  how far is each judge's flip rate from {people's|the human one}
  rank the judges
  which judge is the most accurate?
  is bart or flan closer to the human labels?
  benchmark the panel against gold on the hotel rows
  how far can i trust the judges overall?
  could you please measure each judge against my own reviews?
  who from the judges makes less mistakes?
  judge leaderboard for messages longer than 7 words
  does the whole panel beat its best member?
  evaluate the judges and correct their label bias
  how often does flan match people on the negative ones?
  grade bart and flan using my labelled file
  judge-human agreement on 60 tickets containing "text"
  find the weakest link on the panel
