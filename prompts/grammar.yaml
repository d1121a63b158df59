# English closed word classes. Open classes come from spaCy when its model is installed, else from LemmInflect.
negators: not no never none nothing nobody nowhere neither nor without cannot hardly barely scarcely
before_not: am is are was were can could will would should must it's that's there's he's she's i'm you're we're they're 's 're 'm
quantifiers: >-
  all every each some any many much few fewer several most more less least both half enough
  one two three four five six seven eight nine ten eleven twelve twenty hundred thousand million dozen
classes:
  DET: a an the this these those my your his her its our their every each some any no another
  PRON: i you he she it we they me him us them who which that what there itself himself herself themselves
  AUX: am is are was were be been being has have had do does did can could will would shall should may might must
  ADP: >-
    of in on at by for with without from to into onto about over under through between among against during despite
    like as than after before around across within beyond upon
  CCONJ: and but or yet nor
  SCONJ: because although though while if unless when whereas since until
  ADV: very so too quite just even still also really rather almost often always ever only pretty far more most less
# A negator, and what stands in its place when the negation is taken away.
affirmed:
  "not": [""]
  "never": [always, often, ""]
  "no": [some, a, ""]
  "none": [all, some]
  "nothing": [something, everything]
  "nobody": [everybody]
  "nowhere": [everywhere]
  "without": [with]
  "cannot": [can]
  "can't": [can]
  "won't": [will]
  "ain't": [is]
  "hardly": [""]
  "barely": [""]
  "scarcely": [""]
negated:
  "with": without
  "always": never
  "often": never
  "some": "no"
  "something": nothing
  "everything": nothing
  "can": cannot
retensed: {am: was, is: was, are: were, was: is, were: are, has: had, have: had, does: did, do: did, can: could, will: would}

# What turns an adjective or adverb into its opposite.
negative_prefixes: un in im ir il dis
