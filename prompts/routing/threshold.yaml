cue: 'thresholds?|cut (?:- )?offs?|cutoffs?|coverage|automat\w+|auto (?:- )?\w+|abstain'
arguments:
  - {when: '(?:at least )?(?P<precision><amount>) (?:precision|accuracy|precise|accurate|correct|right)|(?:precision|accuracy)(?: of| is| at| to| =| >=| >| above| over| least| reaches| stays)* (?P<precision><amount>)'}
  - {when: '(?:at least )?(?P<coverage><amount>) (?:coverage|of (?:the |all )?\S+)|(?:coverage|covers?|keeps?|automates?|surest|confident)(?: of| is| at| to| =| >=| least| the| top)* (?P<coverage><amount>)'}
  - {when: '(?:threshold|cut (?:- )?off|cutoff)(?: of| is| at| to| =| was| were)* (?P<at><amount>)|(?P<at><amount>) (?:confidence )?(?:threshold|cutoff)'}
