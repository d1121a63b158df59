# How a task is put into words, from its label names and the optional --task sentence ({task}).
#   hypothesis  what a zero-shot judge tests; {} is a label
#   question    what an instruction model is asked
#   context     what the filler reads; {label} is the label wanted
text:
  hypothesis: "This example is {}."
  question: "{text}\n{task}Which label fits best: {choices}?"
  context: "{task}Label: {label}. Text: {text}"
# For a zero-shot judge of topics or intents. Its leaning toward a label is measured on texts about nothing.
subject:
  hypothesis: "This text is about {}."
  empty: ["N/A", "Here is a text.", "Something happened yesterday, they said.", "It is what it is."]
pair:
  hypothesis: "These two texts are {}."
  question: "First: {text}\nSecond: {text_pair}\n\n{task}Are these {choices}?"
  context: "{task}Label: {label}. First: {text} Second: {text_pair}"
# Used for pairs whose labels are all among these answers: small models do not know the logicians' terms.
inference:
  question: "Premise: {text}\nHypothesis: {text_pair}\n{task}Does the premise entail the hypothesis? OPTIONS:{options}"
  context: "{task}{text} {label}, {text_pair}"
  answers:
    entailment: "yes"
    neutral: it is not possible to tell
    contradiction: "no"
    not entailment: "no"
  links:
    entailment: In other words
    neutral: Perhaps also
    contradiction: No, that is false. Instead
    not entailment: However

# Each frame is read behind each opening, once a label, to learn which words the filler ties to that label.
lexicon:
  openings:
    - "{task}Label: {label}. Text: "
    - "{task}A very {label} example: "
    - "{task}Category: {label}\n"
  frames:
    - "It is _ ."
    - "a _ one"
    - "This one _ in every way."
    - "It is full of _ ."
    - "It was _ done."
    - "The _ said so."

# Not tested as places to edit, which saves a third of the classifier's calls.
function_words: the a an of and to in that it its it's with for as on this by at from his her their which who or be

# The word search never offers these.
rude_words: shit shitty bullshit fuck fucked fucking bitch ass asshole cunt dick piss pissed whore slut retarded gay rape

# Labels that say how something is, and labels that say what a text is about or asks for.
kinds_of_label:
  attitudes: [positive, negative, satisfied, dissatisfied, angry, calm, toxic, harmless]
  subjects: [politics, health, billing, delivery, finance, music, reset password, close account, football, technology,
    weather forecast, product complaint, science, crime]
