# Phrases that the patterns in routing/ and explainer/language/ refer to as <name>. Each is a regular expression over
# lower-case tokens with single spaces between them. §q is a quotation, §l a label, §c a column, §i a wordy id,
# §m a model, §r rows that were already read, and §x anything else that was.

# Tokens that are rewritten before anything else.
spellings:
  {u: you, ur: your, r: are, "y": why, pls: please, plz: please, w: with, w/: with, w/o: without, wat: what, wht: what, shw: show, rwo: row, fro: for, hwo: how, wyh: why, hlp: help, adn: and, nad: and, hte: the, teh: the, hw: how,
   whats: what is, "what's": what is, "how's": how is, hows: how is, "where's": where is, "that's": that is,
   "it's": it is, whys: why is, "why's": why is, gimme: give me, labeled: labelled, mislabeled: mislabelled,
   dont: "don't", doesnt: "doesn't", didnt: "didn't", isnt: "isn't", arent: "aren't", cant: "can't",
   datapoint: data point, datapoints: data points, cf: counterfactual, cfs: counterfactuals, cfe: counterfactual,
   cfes: counterfactuals, pred: prediction, preds: predictions, len: length, form: from, lemme: let me, rong: wrong, aswell: as well, atleast: at least, im: "i'm", prob: probability, probs: probabilities,
   proba: probability, acc: accuracy, conf: confidence, adv: adversarial, idx: index, num: number, "–": "-",
   "≥": ">=", "≤": "<=", "→": "- >", "×": x, "&": and, dozen: "12", chars: characters, stopwords: stop words}
before_text: >-
  predict|prediction|classify|explain|flip|judge|augment|attack|rationali[sz]e|analy[sz]e|this|following|text|sentence|review|one|for|to|of|input|example|mine|instead|say|write|wrote|said|was|were|label|note(?: (?:for|to|in) the report)?|comment

# Rows
row_noun: rows?|id|instance|sample|example|data point|point|item|entry|record|index|line|review|text|sentence|document|case|number|no \.|no(?= \d)|nr|input|tweet|comment|post|observation|ticket|message|msg|article|utterance|query|headline|story
row_nouns: rows|ids|instances|samples|examples|data points|points|items|entries|records|indices|lines|reviews|texts|sentences|documents|cases|numbers|inputs|tweets|comments|posts|articles|messages|msgs|pairs|observations|tickets|utterances|queries|requests|questions|headlines|stories|emails
through: >-
  \-|to|through|thru|until|till|up to|\.(?: \.)*
ids: >-
  (?:\d+|§i)(?: (?:,|and|or|, and|, or|<through>)(?: (?:<row_noun>|#))? (?:\d+|§i)(?! (?:(?!<preposition> )\S+ ){0,2}<things>| <unit>| <thing>(?!\S)))*
thing: perturbation|word|token|feature|counterfactual|edit|variant|version|paraphrase|example|row|instance|sample|mistake|neighbou?r|adversarial|attack|way
things: (?:perturbation|insertion|deletion|negation|word|token|feature|keyword|term|counterfactual|edit|variant|variation|version|paraphrase|rewrite|rewording|augmentation|alternative|option|flip|mistake|error|misclassification|neighbou?r|attack|adversarial|way|time|one|result|prediction|attribution|phrase|suggestion|failure)s|<row_nouns>|matches|copies|pieces
measures: (?:second|minute|hour|day|week|month|year|colleague|user|customer|question|dollar|euro|pound)s|people|mins
preposition: for|of|to|on|in|with|using|about|from|by|like|at|and|then|into|as|so|but

# Pointers
it: it|its|here
this: (?<=words .* on )there|(?:this|that|the current|the same|current|my|the above) (?:one|<row_noun>|prediction)|this(?! (?:data|model|classifier|dataset|selection|subset|filter|set))
those: those|these|them|they|their|(?:this|that|the|current|same) (?:selection|subset|slice|group)|the (?:selected|filtered) \S+
many: <row_nouns>|predictions|ones|data|dataset
all: >-
  everything|overall|globally|in general|in total|(?:whole|entire|full|complete) (?:data|dataset|set|corpus|table|thing|lot|test set)|(?:all|every)(?: of)?(?: the)?(?: \d+)? (?:data|dataset|rows?|<row_nouns>|<row_noun>)|(?:on|for|over|across) all(?=$| [?.!])|the (?:dataset|data set|corpus)|(?:without|no) (?:any |the |a )?filters?|unfiltered
verdict_on_model: ship\w*|deploy\w*|release|production|^who
edit: (?:the|this|that|your|my) (?:last |new )?(?:edit|counterfactual|(?:edited|new|flipped|changed|modified|rewritten) (?:one|text|version|sentence))

# Conditions
number: >-
  \d*\.?\d+
amount: >-
  <number>(?: %| percent| per cent)?
unit: >-
  \%|percent|<length_unit> (?:long|or)|§c
length_unit: words?|tokens?|characters?|letters?
at_least: >-
  at least|>=|no (?:less|fewer) than|minimum(?: of)?|min|or (?:more|above|higher|longer)|\+
at_most: >-
  at most|<=|no more than|up to|maximum(?: of)?|max|or (?:less|fewer|below|lower|shorter)
above: >-
  (?:more|greater|higher|longer|larger|bigger)(?: than| then| of(?= \d))?|above|over|exceed(?:s|ing)?|>
below: >-
  (?:less|fewer|lower|shorter|smaller)(?: than| then)?|below|under|<
comparison: <at_least>|<at_most>|<above>|<below>|between|exactly|equal to
confidence: confidences?|confident|probability|sure|certain|certainty
not: not|never|don't|doesn't|didn't|isn't|aren't|wasn't|weren't
aux: be|been|being|is|are|get|gets|got|it|have
contain: contain(?:s|ing|ed)?|includ(?:e|es|ing)|mention(?:s|ing|ed)?|say(?:s|ing)(?= §q| the word)|say(?= §q)|(?<=<row_nouns> (?:that )?)say|talk(?:s|ing)? about
word_noun: words?|terms?|tokens?|phrases?|keywords?|substring|span|expression
term: §q|§l|(?!<stop>(?!\S))[\p{L}\d][\p{L}\p{M}\d']*|(?<=(?:word|token|term) )\p{L}+
stop: the|a|an|and|or|in|of|to|for|that|which|with|is|are|it|them|this|on|by|at|as|nor|word|words|either|both|neither
after_and: then|what|how|why|which|show|list|give|tell|count|also|have|has|were|was|got|get|gets|do|does|not|don't|doesn't|labelled|predicted|classified|gold|label|confidence|more|less|fewer|longer|shorter|over|under|from|their|its|please|wrong|wrongly|correct|correctly|misclassified|contain\w*|mention\w*|§l|\d+|where|whose|who|i|you|can|true|without|but|about|so|only|top|accuracy|precision|recall|f1|macro|micro|weighted|model|just|same|give|compute|calculate|run|at|no|any
common: <stop>|<comparison>|<row_nouns>|<row_noun>|<confidence>|<wrong>|<right>|<gold>|<predicted>|\d+|no|any|each|every|all|most|least|high|low|label|labels|class|classes|length|been|you|i|we|they|there|their|its|your|my|model|errors?|mistakes?|predictions?|such|same|similar|different|shap|lime|occlusion|attention|not|got|what|how|why|here|those|these|me|please|do|does|did|data|dataset|macro|micro|weighted|at|up|either
gold: >-
  (?:gold|true|actual|real|ground (?:- )?truth|correct|annotated|human)(?: labels?| class| intent)?|belongs?(?: in| to)?|really|actually|truly|in reality|in fact|should (?:be|have been)|truth
predicted: >-
  predict(?:ed|s|ion|ions)?(?: label| class| intent)?|classif(?:ied|y|ies)|classed|predicting|called|(?:mis)?rout(?:ed|es?)|sen(?:t|ds?|ding)|answers(?= §l)|went|assign(?:ed|s)|filed|end(?:ed|s) up(?: in)?|(?:model|it|classifier|you) (?:says?|said|thinks?|thought|calls?|called|labels?|labelled|rates?|rated|considers?|tag(?:s|ged)|marks?|marked|outputs?)
corrected: corrected|relabelled|reviewed
correcting: <corrected>|changed?|correct|relabel|review|fix(?:ed)?
wrong: wrong(?:ly)?|mis(?:judg|rout|read|fil|tagg)\w*|incorrect(?:ly)?|misclassif\w+|mispredict\w+|mistaken(?:ly)?|mistakes?|errors?|falsely|fail(?:s|ed|ures?)?|missed
right: correct(?:ly)?|right(?:ly)?(?! now)|properly
# Class names of other common tasks: asking for one that the model lacks should fail, not be ignored.
foreign_label: neutral|(?<!§c )mixed(?= class| label|$)|spam|toxic|offensive|entailment|contradiction|positive(?! predictive)|negative(?! predictive)

grouped_by: >-
  (?:(?:broken|break it|break that) down |breakdown |grouped |split |sliced )?(?:by|per(?: -)?|across(?: all)?|(?:for|in|on|within) (?:each|every))

label_noun: (?:label|intent|queue|topic)s?|class(?:es)?|categor(?:y|ies)
excepting: >-
  <not>|non(?: -)?|no|except(?: for)?|exclud\w+|outside(?: of)?|without|leav\w+ out|ignor\w+|other than|apart from|besides|minus|skip\w*|anything but|everything but|all but|neither

# Turns
# What a turn may hold besides its rows, and still only ask to see them.
seeing: please|show|list|me|i|i'd|need|want|like|to|see|look|at|the|all|that|which|where|model|it|is|are|has|have|been|classified|[.,?]
# Signs that a turn which reads like a text may be a request after all.
of_the_data: <row_nouns>|these|customers|results|dataset|classifier|eval|^plot|^(?:can|could|would) you
going_on: ^(?:same|ditto)|^(?:only|just) the .* ones|rerun|(?:what|how) about
object: the|a|an|this|that|it|them|these|those|my|our|all|every|next
# Besides filler, what a turn may hold and still only change the last request.
carrying_on: <filler>|<row_nouns>|<row_noun>|<those>|stuff|things|wait|make|group|break|broken|down|split|check|rather|not|oops|hmm|those|them|that's|was|were|it's|its|with|at|so|look|see|want|wanted|out|restrict|limit|narrow|filter|change|run|lower|raise|up|plus|who|came|customers?|way|get|does|give|aim|bump|comparison|threshold
narrowing: only|just|but|<those>|among|restrict|limit|narrow|also|except|exclud\w+|without
filler: >-
  ditto|likewise|hm+|thanks|would|across|over|lot|should|said|towards?|and|what|how|about|same|but|with|using|use|via|by|now|for|on|in|of|to|the|a|an|again|try|instead|please|do|that|thing|then|ok|okay|also|too|as|well|only|just|one|ones|is(?= )|it|this|time|method|me|can|could|you|repeat|redo|compare|versus|vs|side|beside|next|where|whose|which|are|have|has|among|from|class|label|or|i|mean|meant|sorry|actually|no|oh|take|let's|say|go|back|[^\w§]+
again: >-
  ^(?:and|but|now|also|then|ok|okay)|^(?:just|only)|only$|^(?:\d+|§i) \?$|ditto|likewise|sorry|same|again|instead|(?:what|how) about|repeat|redo|too|as well|this time|i meant?|^(?:for|on|with|using|use|try|by|in)
more: >-
  (?:(?:ok|okay|and|now|please|yes|can|could|you|show|give|list|get|find|try|see|i|want|need|me|some|any|a|few|the|,|are|is|there|got) )*(?:\d+ |one )?(?:more|next|another|others?|different|continue|go on|keep going|rest|further)(?: \d+)?(?: (?:ones?|different|from (?:those|these)|page|please|results|rows|of (?:those|them|these)|[?.!,]))*
then: then|afterwards?|after|;|next ,|finally|followed by
joint: >-
  (?:[,.?!;] )*(?:and )?(?:(?<!(?:er|more|less) )then|afterwards?|after that|and after|(?<=, )after(?= <opener>)|finally|followed by|also|plus(?= the| an? | <opener>)|as well as)(?: ,)?|(?:[,.?!;] )*and|(?<!\d )\+|[,.?!;](?: [,.?!;])*
opener: (?:(?:please|now|also|just|can you|could you|can u) )*(?:why|what|which|how|who|is|are|do|does|show|give|list|tell|apply|explain|predict|classify|flip|find|make|generate|create|count|compute|calculate|display|get|ask|let|turn|switch|enable|disable|run|check|attack|augment|judge|rationali[sz]e|describe|define|highlight|plot|print|see|try|reset|clear|replace|remove|paraphrase|perturb|negate|relabel|export|learn|unlearn|fine - tune|rank|pin|compare|score|evaluate|produce|write|fool)
aside: (?:same(?! for| with)|compared|i|i'm|i've|i'd|we|my|hi|hello|hey|thanks|thank|sorry|ok|okay|so|but|like|that|it|this|for|in|on|with|without|using|if|keep\w*|only|not|don't|just|please$|you|there|where|which (?:is|are|have|has)|have|has|are §l|is §l|contain\w*|e \. g)
classify: >-
  (?:please |can you |could you )?(?:predict|classify|explain|flip|judge)(?: this| the text| the sentence)?
consent: >-
  (?:yes|yeah|yep|sure|ok|okay|go ahead|fine|right|do it|please|correct)(?: (?:,|please|go ahead|do it|[.!]))*
refusal: >-
  (?:no|nope|cancel|never mind|nevermind|neither|none|forget it|stop)(?: (?:,|thanks|of them|of these|[.!]))*

# Lists of the user's own words, as arguments
piece: >-
  §q|§l|(?!<piece_end>(?!\S))[\p{L}\d][\p{L}\p{M}\d']*(?: - \p{L}+)*
piece_end: and|or|but|in|of|for|from|to|with|by|on|as|the|then|please|unchanged|intact|untouched|alone|fixed|same|when|while|so|is|was|were|are|instead|into|it|this|there|if|word|words|nothing|what|would|does|out|at|before|after|here
pieces: >-
  <piece>(?: (?:(?:,|and|or|, and|nor) (?:the word )?(?!run|predict|check|rerun|rescore|classify|make|flip|turn|give|show|get|see|tell|find|change|keep|how|why|still|just|try))?<piece>)*
the_word: (?:please )?(?:(?:the |a )?(?:<word_noun>|adjective|verb|noun|part|name) |the (?=\S))?
stretch: >-
  §q|(?:(?!§[rx]|[?,]|(?:in|of|for|from) (?:§r|it|this|that|the (?:text|sentence|review)|\d+)|(?:and|then) (?:see|tell|what|predict|show|check))\S+)(?: (?!§[rx]|[?,.!]|(?:in|of|for|from|to|on) (?:§r|§q|it|this|that|the (?:text|sentence|review)|\d+)|(?:and|then) (?:see|tell|what|predict|show|check)|instead|please|there|what|would|does|how|at the)\S+)*?
stretch_end: (?=$| [?,.!]| §[rx]| (?:in|of|for|from|to|on) (?:§r|§q|it|this|that|the (?:text|sentence|review)|\d+)| (?:and|then|instead|please|there|what|would|does|how|at)(?!\S))
where: (?:(?:in|of|from|for|on) (?:(?:§r )+|it |this |\d+ ))?

# Judges. <judge_names> is filled in from the judges that are loaded, as <term_names> is from the glossary.
judge_name: >-
  <judge_names>(?: [-/:.] \S+| (?!and)<judge_names>)*
switch_off: >-
  (?:turn|switch|shut|take)(?:ing)? off|disable|deactivate|remove|drop|mute|exclude|without|silence|kick(?: out)?|ditch|skip|ignore|get rid of|leave out|no more|(?:stop|quit) (?:using|asking)|(?:don't|do not|no longer) (?:want|trust|use|need|like|ask)(?: to use)?
switch_on: (?:turn|switch|put)(?:ing)? (?:back )?on|enable|activate|reactivate|add|include|use|unmute|restore|bring (?:back|in)|put back|want

# Concepts
affect: >-
  (?:affect|influence|change|sway|drive|impact|matter|move|shift|alter|bias|count|make|have|play|factor)s?
concept_lead: >-
  the|a|an|column|mentioning|mentions? of|talking about|changing|swapping|someone's|people's|person's|\S+'s
concept_word: >-
  (?!(?:<affect>|<preposition>|<concept_lead>|it|this|that|there|model|classifier|prediction|predictions|had|were|was|is|do|does|really|actually|here|any|causal|concept|concepts|overall|at|much)(?!\S))\p{L}[\p{L}\d_'-]*
concept: >-
  §q|§c|<concept_word>(?: (?:of )?(?:the )?<concept_word>){0,2}
concept_value: >-
  §q|§l|\d+|<concept_word>(?: <concept_word>)?

# Names of models, which the tokenizer has cut at their punctuation.
model_name: >-
  \S+(?: [-.] \S+)*(?: [/:] \S+(?: [-.] \S+)*)+

# Courtesies and preambles, which say nothing of the operation.
courtesy: >-
  please|kindly|thanks|thank you|^(?:ok|okay|so|hey|hi|hello|um|well|now|and|also|btw)(?: ,)?(?= \S+ \S)|(?:can|could|would|will) you(?= \S+ \S)|(?:i was|i am|i'm) (?:just )?(?:wondering|curious)(?: if| whether)?|(?:i would|i'd) (?:just |really |also )?(?:like|love|appreciate)(?: it if you could| to know| to)?|would it be possible to|if (?:possible|you don't mind)|for me
