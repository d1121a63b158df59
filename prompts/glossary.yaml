# What `define` says. `also` lists other names for a term, and `try` is a button to offer next.
attribution:
  also: [feature attribution, feature importance, saliency, saliency map, word importance, token attribution, attribute, attribution score, importance score, local explanation, highlights, heatmap, colours, colors]
  means: A score for each word that says how much it pushes the model toward a label or away from it. A plus is toward the label, a minus is away, and a larger number is a harder push. Blue words support the label and orange words oppose it. Methods differ, so each answer also deletes the top words and reports what the model then says.
  try: {say: "Why this label?", operation: attribute}
both_ends:
  means: The default way to score words. It is the mean of what deleting a word from the whole text does to the label's log-odds, and of what the word does alone. A word that its neighbours reverse, as in “not bad”, is scored with them.
  try: {say: "Why this label?", operation: attribute}
greedy_deletion:
  means: Deletes the word whose loss lowers the label's log-odds most, asks the model again, and repeats. It finds words that cover for each other, which occlusion misses, at about three times the calls. It works on any model.
  try: {say: "Explain it with greedy deletion", operation: attribute, method: greedy_deletion}
occlusion:
  also: [leave one out, ablation, erasure]
  means: Deletes each word in turn and measures how far the label's log-odds fall. It works on any model and is easy to check, but it misses words that only matter together, and a text with a word missing may be ungrammatical.
  try: {say: "Explain it with occlusion", operation: attribute, method: occlusion}
integrated_gradients:
  also: [ig, integrated gradient]
  means: Fades the text in from a blank baseline and adds up the gradient of the label's log-odds along the way. In theory the scores sum to the change in output; with few steps they may not, so the answer reports the gap. It needs gradients, and its cost grows slowly with length.
  try: {say: "Explain it with integrated gradients", operation: attribute, method: integrated_gradients}
gradient_x_input:
  title: Gradient × input
  also: [input x gradient, gradient times input, input times gradient, gradient, gradients]
  means: Multiplies each word's embedding by the gradient of the label's log-odds. It takes one backward pass, so it is the fastest method, but it describes only tiny changes and is noisy when the model is very sure.
lime:
  title: LIME
  means: Classifies 300 copies of the text with random words deleted, then fits a linear model to the results, giving more weight to the copies closest to the original. The fitted weights are the scores. It works on any model, and varies a little with the seed.
  try: {say: "Explain it with LIME", operation: attribute, method: lime}
shap:
  title: SHAP
  also: [shapley, shapley value, shapley values, shap values]
  means: Shares the model's output among the words as a game's winnings would be shared among players, by averaging what each adds to many groups of the others. The scores sum to the difference from an empty text. It works on any model and takes up to 500 calls.
  try: {say: "Explain it with SHAP", operation: attribute, method: shap}
attention:
  also: [attention weights, attention scores]
  means: How much a transformer's last layer looks at each word. It shows where the model looked, not what moved the label. It has no sign, is the same for every label, and often disagrees with what deleting words shows.
counterfactual:
  also: [counterfactuals, counterfactual explanation, counterfactual example, cfe, flip, label flip]
  means: A small edit of a text that makes the model give another label. It shows what the model is sensitive to. If the judges also read the new label, the meaning really changed; if they still read the old one, the edit has exposed a model error.
  try: {say: "What would flip it?", operation: counterfactual}
editor:
  title: The editor
  also: [editing loop, critic]
  means: The default counterfactual method. A small trained model writes several rewrites, and the classifier checks each. Another small model, the critic, picks the flip that reads best, and says so if none is good.
guided:
  title: The word search
  also: [guided search, word search, steering, steered, steering model]
  means: A counterfactual method that swaps the words behind the label for those that a masked language model suggests. A steering model checks the meaning meanwhile, so its later vote as a judge is marked. Its edits are small, but they often read badly.
adversarial:
  title: Adversarial example
  also: [adversarial example, adversarial examples, adversarial attack, adversarial attacks, attack]
  means: A change that should not matter, such as a synonym or a typo, but flips the model all the same. Unlike a counterfactual, it keeps the meaning, so it shows a weakness.
  try: {say: "Find an adversarial example", operation: adversarial}
augmentation:
  also: [data augmentation, augment, variant, variants]
  means: Making new examples from old ones by rewording them while the label stays the same. The variants can enlarge a training set, or test whether the model is stable.
rationale:
  also: [rationalize, rationalization, rationalisation, free text explanation, natural language explanation]
  means: An explanation in prose. Here it is built from measured facts, an attribution and a counterfactual. It is not the model's own account of its reasoning.
what_if:
  title: What-if
  means: An edit of your own. You replace, remove or add words, and the model and the judges read the result.
judge:
  also: [judges, judge model, panel, panel of judges]
  means: Another model that reads a text without seeing the classifier's answer, and names a label or abstains. The panel's label is the one that more than half of the votes cast agree on. Judges make mistakes too, so treat them as a second opinion.
  try: {say: "Which judges are on?", operation: set_judges}
verdict:
  also: [confirmed, model error, unsure, unjudged, not independent, abstention]
  means: What the panel says of an edit. Confirmed means it reads the new label. Model error means the model flipped but the panel reads the old label. Unsure is a tie, a third label or an edit that makes no sense, and unjudged means no judge voted. Not independent means that only a model that had a hand in the edit supports it.
zero_shot:
  title: Zero-shot classification
  also: [nli, natural language inference]
  means: Labelling texts with a model that was never trained on those labels. An entailment model does it by testing how well the text implies a sentence about each label.
important:
  title: Important words over many rows
  also: [global importance, global feature importance, global explanation, important words]
  means: Attribution scores from a sample of rows, added up for each word. Each row has the same weight, and a word's total is divided by the square root of the number of rows it is in.
keywords:
  also: [keyword, word frequency, frequent words, stop words, stopwords]
  means: The words that occur most often in the data, leaving out stop words such as "the". They describe the data and say nothing of what the model relies on.
similarity:
  also: [cosine, cosine similarity, semantic similarity, similar, similar examples, embedding, embeddings]
  means: The cosine between two texts' sentence embeddings. Near 1 they are about the same thing, and near 0 they are unrelated. Texts with opposite labels can still be very similar.
words_changed:
  also: [edit distance, levenshtein]
  means: The fewest words and punctuation marks to replace, insert or delete to get the edit, as a share of the original's length.
accuracy:
  means: The share of labelled rows whose predicted label equals the gold label. It can flatter a model when one class is much larger than the others.
  try: {say: "What is the model's accuracy?", operation: score, metric: accuracy}
precision:
  means: Of the rows that the model gives a label, the share that really have it. Low precision means many false alarms.
recall:
  also: [sensitivity, true positive rate]
  means: Of the rows that really have a label, the share that the model finds. Low recall means many misses.
f1:
  title: F1
  also: [f1 score, f score, f measure]
  means: The harmonic mean of precision and recall. It is high only when both are.
average:
  title: Macro, micro and weighted averages
  also: [macro, micro, weighted, macro f1, micro f1, weighted f1, macro average, micro average, weighted average]
  means: Ways to turn a score for each label into one number. Macro counts every label alike, weighted counts each by its number of rows, and micro pools all decisions first.
roc_auc:
  title: ROC AUC
  also: [auc, roc, auroc, roc curve, area under the curve]
  means: The chance that the model gives a row with a label a higher probability of it than a row without. 0.5 is guessing and 1 is a perfect ranking. It does not depend on a threshold.
specificity:
  also: [true negative rate]
  means: Of the rows that do not have a label, the share that the model rightly does not give it.
false_positive_rate:
  also: [fpr, false alarm rate]
  means: Of the rows that do not have a label, the share that the model gives it all the same.
false_negative_rate:
  also: [fnr, miss rate]
  means: Of the rows that have a label, the share that the model misses.
top_k_accuracy:
  title: Top-k accuracy
  means: The share of rows whose gold label is among the k that the model finds likeliest. It suits a model that suggests a few labels to a person.
shortcut:
  also: [spurious correlation]
  means: A word that goes with a label in the training data by accident, and that the model has learnt to rely on.
  try: {say: "What should I fix first?", operation: advise}
ppv:
  title: Positive predictive value (PPV)
  also: [positive predictive value]
  means: Another name for precision. Of the rows that the model gives a label, it is the share that really have it.
npv:
  title: Negative predictive value (NPV)
  also: [negative predictive value]
  means: Of the rows that the model does not give a label, the share that really do not have it.
confusion_matrix:
  also: [false positive, false positives, false negative, false negatives, true positive, true negative]
  means: A table that counts the rows for each gold label and predicted label. The diagonal holds the right answers. A false positive is a row wrongly given a label, and a false negative is a row whose label was missed.
  try: {say: "Show the confusion matrix", operation: confusion}
interval:
  title: 95% interval
  also: [confidence interval, bootstrap, wilson interval]
  means: The range in which a score would probably lie on much more data of the same kind. Fewer rows give a wider interval.
confidence:
  also: [probability, likelihood, confidence score, prediction]
  means: The prediction is the label that the model finds likeliest, and its confidence is that label's probability. Fine-tuned models are often overconfident, so 99% does not mean right 99 times in 100.
log_odds:
  title: Log-odds
  also: [logit, logits, margin]
  means: The logarithm of a label's probability divided by that of the others. Attribution scores use it because it still moves when the probability is already near 100%.
gold_label:
  also: [gold, ground truth, true label]
  means: The label that the data gives a row, taken as the right answer. It can be mistaken too.
mistake:
  also: [mistakes, misclassification, error rate]
  means: A row whose predicted label differs from its gold label.
window:
  title: The model's window
  also: [unread, truncation, truncated, token, tokens, context window]
  means: A transformer reads a fixed number of tokens, which are words or pieces of words. The rest is unread. It has no effect on the label, gets no score and is never edited.
selection:
  also: [filter, filters]
  means: The rows that you have asked later questions to keep to, in words or in the table. It is shown above the question box until you clear it. A filter in an ordinary question ends with that question.
multi_label:
  title: Multi-label
  means: A model that decides on each label separately, so a text can have several labels or none. A label is on from 50%, and a flip is one label crossing that line.
closs:
  title: CLOSS
  means: A counterfactual method that nudges the text's embeddings toward the target label, reads candidate words back out with a retrained language-model head, ranks them by estimated Shapley value and combines them by beam search. It only replaces words, and needs gradients.
  try: {say: "Flip it with CLOSS", operation: counterfactual, method: closs}
fizle:
  title: FIZLE
  also: [fizle naive, fizle guided]
  means: Asks an LLM, once, for the smallest edit that changes the label. The guided variant first asks it which words carry the label. The classifier is not consulted until the edit is checked.
fitcf:
  title: FitCF
  means: Tells an LLM which words the classifier's own attribution ranks first, and shows it edits of other rows that really flipped the classifier.
iflip:
  title: iFlip
  means: Asks an LLM for an edit, tells it what the classifier made of that, and lets it revise, up to five times.
polyjuice:
  also: [control code, perturbation, perturb]
  means: Makes edits of a chosen kind, called a control code, without aiming at any label. The codes are negation, quantifier, restructure, lexical, resemantic, insert, delete and shuffle. Edits that read badly or turn out to be of another kind are dropped.
  try: {say: "Perturb it", operation: perturb}
contrast_set:
  also: [contrast, consistency]
  means: Small edits that keep a text's true label but are harder to classify. Accuracy is the share of edits that the model gets right; consistency is the share of pairs in which it gets both the original and the edit right.
calibration:
  also: [overconfident, underconfident, calibration error, expected calibration error, ece, reliability plot, reliability diagram]
  means: Whether the model's probabilities come true as often as they say. A calibrated model is right on nine in ten of the rows where it says 90%. The expected calibration error is the mean gap between the two, so 0 is best.
  try: {say: "Is it calibrated?", operation: calibration}
threshold:
  also: [cutoff, cut off]
  means: The least confidence at which the model's answer is used. Rows below it are left to a person. A higher threshold keeps fewer rows, and usually more of those are right.
  try: {say: "Which threshold gives 95% precision?", operation: threshold, precision: 0.95}
coverage:
  means: The share of rows at or above a threshold, which the model would handle alone.
  try: {say: "Which threshold gives 80% coverage?", operation: threshold, coverage: 0.8}
slice:
  also: [error slice]
  means: A group of rows with something in common, such as a word or a column's value. One is reported when the model fails on it more often than chance explains, allowing for how many groups were tried.
  try: {say: "Where does the model fail?", operation: slices}
suspect:
  also: [suspect label]
  means: A row whose gold label may be wrong, since the judges and similar rows side with the model against it. It is a reason to look at the row, not proof.
  try: {say: "Which labels look wrong?", operation: suspects}
concept_effect:
  means: How far a label's probability moves when one thing that a text speaks of, such as the service, is changed and the rest is left alone. It is measured on pairs of texts, with an interval.
influence:
  also: [influential example]
  means: An estimate of how much a training row pushed the model toward a prediction or away from it. The model is not retrained to check it.
p_value:
  title: p-value
  means: How often chance alone would give a difference at least this large, if the two models were equally good. Under 0.05 counts as a real difference here. A larger one does not show that they are equal.
classifier:
  also: [model, text classifier, classification, machine learning, ai, neural network, algorithm]
  means: A program that has learnt from labelled examples to give a text one of a fixed set of labels. It goes by patterns of words in those examples, and knows nothing else about a case.
  try: {say: "Which model is this?", operation: about_model}
label:
  also: [class, category]
  means: One of the answers that the model can give for a text.
  try: {say: "How are the labels distributed?", operation: labels}
feature:
  also: [features, attributes, variable]
  means: A part of the input that the model can go by. For a text classifier, the features are the words of the text.
training_data:
  also: [training set, training split, train set, test set, test data]
  means: The labelled examples that a model learnt from. It is judged on other examples, the test data, since it does better on those that it has seen.
fine_tuning:
  title: Fine-tuning
  also: [learn, learning, retraining, training]
  means: Training a model a little further on chosen rows. Here it is done to a copy, and the original stays as it is.
unlearning:
  also: [unlearn, machine unlearning, forgetting]
  means: Here, fine-tuning a copy of the model on the training split without chosen rows. That weakens what it learnt from them, and does not erase it.
relabelling:
  also: [relabel, edit label, label editing, editing labels, label correction]
  means: Correcting a row's gold label. Scores and exports then use your label, and your file is never changed.
bias:
  also: [fairness, shortcut, spurious correlation]
  means: Going by something that should not matter, such as a name, a gender or a stray word. It is tested by changing that alone and seeing whether the prediction moves.
  try: {say: "Does gender affect the prediction?", operation: concept_effect, concept: gender}
