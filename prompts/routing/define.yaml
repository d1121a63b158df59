twins: {one: attribute}
arguments:
  - {when: '(?<=what does (?:the |an? )?)[+-] \d*\.?\d+(?= mean)', term: attribution}
  - {when: '(?:the )?(?:word|term) (?P<term>(?!<term_names>)\p{L}+)(?= mean)'}
  - {when: '(?P<term><term_names>)(?: (?:method|score|value|metric|weight|average|explanation|example|verdict)s?)?'}
  - {when: '(?P<term>§q)'}
  - {when: '(?:what is|what are|define|meaning of|definition of|what does|meant by)(?: an?| the)? (?P<term>\p{L}+(?: (?!mean)\p{L}+)?)', unless: term, unknown: true}
cue: '(?<!(?:don''t|not) )mean(?! nothing| much)|means|meaning(?: of| what|$)|meant by|defin\w+|stands? for|difference between'
examples: |
  what does {+14|-0.3|the +0.8} mean
  {roc auc|f1|shap|"text"} {meaning|definition|means what|is meaning what}
  {people|my boss} keep mentioning {adversarial examples|counterfactuals} and i don't know what they are
  i don't understand the {word|term} {adversarial|attribution|specificity}, can you explain it
  {tell me|explain} what {occlusion|lime|a rationale} {actually|really} is
  what is {a counterfactual|an adversarial example|a judge|a confusion matrix|a rationale|a gold label|a verdict|a false positive|a model error|a token}
  what is {shap|lime|occlusion|attention|integrated gradients|gradient x input|feature attribution|data augmentation|saliency|cosine similarity}
  what is {accuracy|precision|recall|f1|roc auc|specificity|npv|ppv|macro f1} {exactly|in general|as a concept|anyway}
  what is {precision|recall|specificity|an f1 score}
  what are {counterfactuals|shapley values|integrated gradients|adversarial attacks|attributions|keywords|judges|log odds}
  what does {f1|recall|auc|shap|counterfactual|confirmed|model error|unsure|attribution|"text"|macro average|accuracy|unread} {mean|stand for|measure|tell me}
  what do you mean by {counterfactual|attribution|rationalize|augmentation|similarity|confidence|adversarial}
  {define|definition of|meaning of} {precision|lime|counterfactual|accuracy|adversarial example|feature importance|specificity|npv}
  {explain|describe} {what|how} {shap|lime|occlusion|a counterfactual|integrated gradients|the f1 score|data augmentation|feature attribution} {is|works|does|means}
  {explain|explain to me|tell me about|teach me about} {shap|lime|integrated gradients|counterfactuals|the term recall|the concept of adversarial examples|roc auc}
  how {does|do} {shap|lime|occlusion|integrated gradients|the judges|attention|the guided search|counterfactuals} work
  how {is|are} {f1|precision|the attributions|similarity|the interval|auc|counterfactuals} {calculated|computed|defined|generated}
  what is the difference between {precision and recall|shap and lime|macro and micro|a counterfactual and an adversarial example}
  i {don't know|don't understand|have never heard of|am not familiar with} {what lime is|shap|the term specificity|counterfactuals|what recall means}
  how {should i|do i|to} {read|interpret} {the colours|the attribution scores|a confusion matrix|the verdict}
  what is {lime|occlusion|augmentation|a counterfactual} {for|good for|used for}
  {define|define a term|glossary|i need a definition}
  explain {specificity|recall|shap|the term counterfactual} in {simple words|plain english|easy terms}
  what does {macro averaging|occlusion|augmentation|the rationalize operation} do
  what is a counterfactual?
  define macro f1
  what does roc auc mean?
  explain how shap works in general
  i've never heard of integrated gradients
  lime, in a nutshell?
  what do you mean by attribution?
  meaning of npv
  could you kindly clarify the term calibration?
  what does ppv stand for?
  how is precision different from recall?
  please, what signifies the word specificity?
  eli5 occlusion
  remind me what a gold label is
  what's the idea behind closs?
  i keep seeing "slice" and don't know the term
  give me the textbook definition of an adversarial example
  what exactly is meant by a judge here?
  unpack the phrase confidence interval for me
  polyjuice? what's that?
  a quick primer on greedy deletion, please
  what does that metric actually measure?
  glossary entry for coverage
  describe the fitcf method to a newcomer
  is weighted average some kind of technical term? what is it?
  you lost me at data augmentation, what does that refer to?
  what is a confusion matrix for, generally speaking?
  decode the acronym fizle
  eli5 {shap|counterfactual|recall}
