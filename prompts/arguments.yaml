# Argument rules that several operations include. docs/contributing.md describes the form of a rule.
methods:
  - {when: '(?:kernel|partition)?shap|shapley(?: values?)?', method: shap}
  - {when: 'integrated (?:- )?gradients?|ig|int grads?', method: integrated_gradients}
  - {when: '(?:gradients?|grad) (?:(?:- )?(?:x|times|\*|by) (?:- )?)?inputs?|inputs? (?:- )?(?:x|times|\*) (?:- )?(?:gradients?|grad)|inputxgradient|gradxinput|gradients?', method: gradient_x_input}
  - {when: 'both (?:_ |- )?ends|both_ends', method: both_ends}
  - {when: 'lime', method: lime}
  - {when: 'greedy(?: (?:_ |- )?deletion)?|greedy_deletion', method: greedy_deletion}
  - {when: 'occlusion|occluding|leave (?:- )?(?:one|1) (?:- )?out', method: occlusion}
  - {when: '(?<!(?:pay|pays|paying|paid) (?:\S+ ){0,2})attention', method: attention}
  - {when: '(?:using|via|method) (?:the )?(?P<method>\p{L}+)', unknown: true}
  - {when: '(?:with|use) (?:the )?(?P<method>\p{L}+)(?=$| [?.,!]| method| for| on)', unknown: true}
  - {when: '(?P<method>deeplift|lrp|smoothgrad|gradcam|anchors)'}

order:
  - {when: '(?<=the )(?:single|one|1)(?= (?:most|least|strongest|top|word|token))', top: 1}
  - {when: '(?<!at )least|bottom|rarest|rare|rarely|seldom|hardly(?: ever)?|uncommon|infrequent|lowest|weakest|unimportant|fewest|less (?:frequent|common|important|often)', order: least}

random:
  - {when: 'random(?:ly)?|by chance|arbitrary|surprise me', random: true}

editing:
  - {when: '(?:meaning|sense|label|class|sentiment) (?:must|should|has to) (?:stay|remain|not change)'}
  - {when: '\S+ (?:- )?(?:preserving|keeping)(?= (?:perturbation|paraphrase|variant|edit|rewrite|change|version|attack|augmentation|variation)s?)|- (?:preserving|keeping)'}
  - {when: '(?:keep(?:ing)?|preserv(?:e|ing)|retain(?:ing)?|without (?:changing|altering)|not chang(?:e|ing)) (?:the |its |their )?(?:same |original )?(?:meaning|<label_noun>|sentiment|semantics|prediction|sense|much|too much|it|grammar)'}
  - {when: '(?:keep(?:ing)?|protect(?:ing)?|preserv(?:e|ing)|retain(?:ing)?|leav(?:e|es|ing)|keeps|lock(?:ing)?|freez(?:e|ing)|(?:without|don''t|not|never|no) (?:chang(?:e|ing)|touch(?:ing)?|alter(?:ing)?|edit(?:ing)?|remov(?:e|ing)|modify(?:ing)?|replac(?:e|ing))) (?:the )?(?:premise|first (?:text|sentence|field))', field: text_pair}
  - {when: '(?:edit(?:ing)?|chang(?:e|ing)|in|only) (?:only |just )?(?:the )?(?:hypothesis|second (?:text|sentence|field)|sentence2|text pair)', field: text_pair}
  - {when: '(?:edit(?:ing)?|chang(?:e|ing)|in|only) (?:only |just )?(?:the )?(?:premise|first (?:text|sentence|field)|sentence1)', field: text}
  - {when: '(?:keep(?:ing)?|hands off|protect(?:ing)?|preserv(?:e|ing)|retain(?:ing)?|leav(?:e|es|ing)|keeps|lock(?:ing)?|freez(?:e|ing)|(?:without|don''t|not|never|no) (?:chang(?:e|ing)|touch(?:ing)?|alter(?:ing)?|edit(?:ing)?|remov(?:e|ing)|modify(?:ing)?|replac(?:e|ing)))(?: [=:])? <the_word>(?P<protect><pieces>)'}
  - {when: '(?:the )?(?:<word_noun> )?(?P<protect><piece>(?: and <piece>)?) (?:must|should|has to|have to|needs? to) (?:stay|remain|be kept|not (?:change|be \S+))'}
  - {when: '(?:(?:only|just) (?:by )?(?:be allowed to |allowed to )?(?:chang(?:e|ing)|edit(?:ing)?|touch(?:ing)?|replac(?:e|ing)|modify(?:ing)?|swap(?:ping)?|alter(?:ing)?)|(?:chang(?:e|ing)|edit(?:ing)?|touch(?:ing)?|replac(?:e|ing)|modify(?:ing)?|swap(?:ping)?|alter(?:ing)?) (?:only|just|nothing but)|by (?:changing|editing|replacing|swapping)(?! (?:only|just|a|as|some|few|one|\d+|something|words) )|(?:change|edit|replace)(?= the <word_noun> )) (?!\d)<the_word>(?P<change><pieces>)'}
  - {when: '(?:only )?(?:the )?(?:<word_noun> )?(?P<change><piece>(?: and <piece>)?) (?:may|can) (?:change|be (?:changed|modified|edited|touched|replaced))(?=$| [?.,!])', unknown: true}
  - {when: 'others|(?:another|one more|1 more|more|(?<!the )other|a different)(?= (?:one|ones|counterfactuals?|edits?|variants?|ways?|adversarial|attacks?|paraphrases?|versions?|examples?|flips?)(?!\S))', different: true}
  - {when: 'only (?:the )?(?:<word_noun> )?(?P<change><piece>(?: (?:and|or|,) <piece>)*) (?:is|are|may|can) (?:mutable|editable|allowed|free|change|be)'}
  - {when: 'x (?P<count>\d+)'}
  - {when: '(?:with |by )?(?:1|one|a single) word'}

augmenting:
  - {when: 'shortcuts?(?: words?)? (?P<words><pieces>)|decorrelat\w+ <the_word>(?P<words><pieces>)'}
  - {when: '(?P<method>closs|polyjuice|fitcf|iflip|fizle_naive|fizle_guided|(?<!fizle )guided)'}
  - {when: 'fizle', method: fizle_naive}
  - {when: 'unfiltered', keep: all}
  - {when: 'confirmed', keep: confirmed}
  - {when: 'reviewed', keep: reviewed}
  - {when: '(?P<count>\d+)(?= (?:augmented|edited|edits|counterfactuals?))|(?<=export (?:\S+ ){0,6}|edit )(?P<count>\d+)'}
tuning:
  - {when: '(?P<epochs>\d+) (?:more )?epochs?'}
  - {when: '(?:rate|lr)(?: of| [=:])? (?P<rate>0?\.\d+|\d+e - \d+)'}
  - {when: '(?:save|saving|saved) (?:it )?(?:to|in|as) (?P<out>§q)'}
metrics:
  - {when: 'positive predictive values?|ppv', metric: ppv}
  - {when: 'negative predictive values?|npv', metric: npv}
  - {when: 'specificity|true negative rate|tnr', metric: specificity}
  - {when: 'recall|sensitivity|true positive rate|tpr', metric: recall}
  - {when: '(?P<metric>balanced accuracy|mcc|kappa|log loss|brier|bleu|rouge|perplexity|matthews|auprc|false positive rate)'}
  - {when: 'accuracy|accurate(?:ly)?|error rates?(?= <grouped_by>)', metric: accuracy}
  - {when: 'how (?:often|frequently) (?:\S+ ){1,4}(?:right|correct(?:ly)?)|(?:percentage|percent|share|fraction|proportion) (?:\S+ ){0,8}(?:right|correct(?:ly)?)', metric: accuracy}
  - {when: 'precision|precise', metric: precision}
  - {when: 'f1|f (?:- )?(?:1|one|score|measure)', metric: f1}
  - {when: 'area under (?:the )?(?:roc )?curve|roc(?: -| /)?(?: auc)?|auc(?: -)?(?: roc)?|auroc|rocauc', metric: roc_auc}
grouping:
  - {when: '<grouped_by> (?:the )?(?:gold|true|actual)(?: <label_noun>)?', by: gold}
  - {when: '<grouped_by> (?:the )?(?:predicted(?: <label_noun>)?|predictions?)', by: predicted}
  - {when: '(?:<grouped_by>|(?:for |on |in )?(?:which|what|any|some)) (?:the )?(?:column |\p{L}+ )?(?P<by>§c)(?: column| rating)?(?! (?:is )?(?:=|\d|<comparison> \d))'}
  - {when: '<grouped_by> (?:text )?(?:length|word count)', by: length}
  - {when: '(?:depends? on|var(?:y|ies) with|changes? with) (?:the )?(?:text )?length', by: length}
  - {when: '<grouped_by> confidence(?! <comparison>| intervals?)', by: confidence}
  - {when: '(?:by|per|each|(?:on|for|in) (?:any|each|every|which)) <label_noun>', by: gold}
  - {when: '(?:by|per|for each) (?:the )?(?:column )?(?P<by>\p{L}+)(?=$| [?.,!]| for| on| column)', unknown: true}
# Words that are plainly arguments. When the chosen operation has no place for one, the chat asks before going on.
telling:
  - 'shap|lime|occlusion|greedy deletion|integrated gradients'
  - 'least (?:confident|sure|certain)|lowest confidence|surest|longest|shortest'
  - 'f1|auc|specificity|npv|ppv|macro|micro'
