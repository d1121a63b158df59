cue: '(?:mis|un)?calibrat\w+|ece|reliability (?:plot|diagram|curve)|(?:over|under) ?(?:- )?confident|brier'
arguments:
  - {when: '(?:says|is) <amount>(?: sure| confident)?|(?:right )?<amount> of the time'}
