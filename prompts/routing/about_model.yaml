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
