cue: 'architecture|parameters|under the hood|(?:what|which|about|describe) (?:is )?(?:the |this |your )?(?:kind of |type of )?(?:model|classifier)(?! (?:predict|say|think|get|got|is sure|label|call|classif|look|rel|use)\w*)'
examples: |
  {model|model info|model details|about the model|model card|model description|model architecture|classifier info}
  {which|what} {model|classifier|checkpoint|network|kind of model|type of model} {is this|are you using|is being explained|is loaded|do you use|is behind this|makes the predictions}
  {tell me|can you tell me|i want to know|give me information|say something} {about|more about} {the model|the classifier|this model|your model|the underlying model}
  {describe|summarise|introduce|explain} the {model|classifier|model architecture}
  what is {the model|this model|the classifier|the model's name|the architecture|the model called}
  how many {parameters|layers|weights} does {the model|it} have
  how {big|large|deep} is the {model|network}
  how {was|is} {the model|it|the classifier} {trained|built|fine-tuned|made}
  how does the {model|classifier} work
  what {task|problem} does the model {do|solve|perform}
  what {does the model do|is the model for|is the purpose of the model}
  is {it|the model|this} {bert|a transformer|a neural network|distilbert|an llm}
  what is the {maximum input length|model's window|context length|token limit|max sequence length}
  {what|which} {hyperparameters|learning rate|optimizer|tokenizer} {were used|does the model use}
  {who made|who trained|where is it from,} the model
  what {labels|classes} can the model {output|predict}
  what is the {ai|algorithm|system|thing} {under the hood|that rates these|behind the predictions}
  describe the {system|algorithm} whose predictions are being explained
  what kind of {ai|network} is doing the classifying
  tell me about the model
  what kind of classifier is this?
  how was it trained?
  model card please
  how many parameters does it have?
  which architecture is under the hood?
  what's the maximum input length it can take?
  which labels can the classifier output?
  was it fine-tuned or built from scratch?
  could you give me some background on the system that makes these predictions?
  is this a transformer or something linear?
  who built this classifier?
  please, in which way the model was taught its task?
  what checkpoint are we running?
  context window size?
  describe the training procedure behind it
  what hyperparameters went into training the model?
  what job is this ai meant to do?
  give me the specs of the new model
  how big is the network?
  what base model was the router derived from?
  i'd like to know what sort of program i'm examining
  for how many epochs was it originally trained?
  after how many tokens does it truncate?
  how did this thing learn to sort texts in the first place?
  introduce the classifier briefly
  which optimizer and loss were used to fit it?
  what's the name of the model being explained?
