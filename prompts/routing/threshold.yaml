cue: 'thresholds?|cut (?:- )?offs?|cutoffs?|coverage|automat\w+|auto (?:- )?\w+|abstain'
arguments:
  - {when: '(?:at least )?(?P<precision><amount>) (?:precision|accuracy|precise|accurate|correct|right)|(?:precision|accuracy)(?: of| is| at| to| =| >=| >| above| over| least| reaches| stays)* (?P<precision><amount>)'}
  - {when: '(?:at least )?(?P<coverage><amount>) (?:coverage|of (?:the |all )?\S+)|(?:coverage|covers?|keeps?|automates?|surest|confident)(?: of| is| at| to| =| >=| least| the| top)* (?P<coverage><amount>)'}
  - {when: '(?:threshold|cut (?:- )?off|cutoff)(?: of| is| at| to| =| was| were)* (?P<at><amount>)|(?P<at><amount>) (?:confidence )?(?:threshold|cutoff)|(?:cut|at) (?:it |off )*(?:at )?(?P<at><amount>)(?: confidence)?'}
  - {when: '(?:below|under|above|over) (?P<at><amount>)(?: confidence)?', unless: precision coverage at}
  - {when: 'surest'}
examples: |
  what threshold gives 95% precision?
  find a cutoff that keeps 80% of the rows
  how sure must it be before i can trust it nine times out of ten?
  evaluate a threshold of 0.7
  pick an operating point for positive
  where should i draw the line for auto-routing tickets?
  could you please recommend a confidence level below which a person takes over?
  which limit of probability i must put to have 90% correct?
  tune the decision threshold on the hotel rows
  how much can we automate while staying 98% accurate?
  what happens to precision and coverage if we cut at 0.8?
  set the bar so that only 5% of the negative flags are false alarms
  abstention cutoff for messages longer than 7 words
  we can only review a fifth by hand, so what cutoff does that imply?
  selective prediction at 70% coverage
  is 0.5 the right cut point for negative?
  best confidence floor for tickets containing "text"
  at what score is it safe to auto-accept?
  try 0.9 as the cutoff on those
  precision-coverage tradeoff, please
  among the ones predicted positive, what minimum confidence reaches 99% precision?
  i want it to answer only when it's surest and still handle half the messages
  choose a reject threshold for the short examples
  when should the model defer to a human?
  would that cutoff hold up on held-out rows?
  raise the threshold until precision hits 0.9
  solve for the probability gate that covers 60% of hotel tickets
  how strict does the confidence limit need to be for under 2% errors?
