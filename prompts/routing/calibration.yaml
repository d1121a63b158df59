cue: '(?:mis|un)?calibrat\w+|ece|reliability (?:plot|diagram|curve)|(?:over|under) ?(?:- )?confident|brier'
arguments:
  - {when: '(?:says|is) <amount>(?: sure| confident)?|(?:right )?<amount> of the time'}
examples: |
  is the model well calibrated?
  reliability diagram please
  when it says 90%, is it right nine times out of ten?
  can i take its probabilities at face value?
  ece on the hotel rows
  is it overconfident on long messages?
  could you please check whether the stated confidence matches how often it is correct?
  the percent of sureness is honest or not?
  plot predicted probability against observed frequency for positive
  does it undersell itself on tickets labelled negative?
  how big is the calibration gap for those?
  does it know when it doesn't know?
  check for miscalibration among examples containing "text"
  do the odds it gives come true in practice?
