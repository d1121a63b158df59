include: [random]
arguments:
  - {when: 'distribut\w+|spread|breakdown|proportions?|split|balance|how (?:often|many)|share|percentage|fraction', pointer: many}
  - {when: '§l (?:or|vs|versus|and) (?:how often (?:\S+ ){1,3})?§l'}
cue: 'predict|classify|inference|likelihood|how (?:likely|confident|sure|certain)|probabilit\w+|distribution of (?:the )?predict\w+'
examples: |
  {what|which} {intent|category|topic|queue} {is|would it give|does it pick for} "{my card is late|a slow but fair film}"
  {intent|category|topic|class} for {message|row|ticket} 32?
  what does it say {for|about|on} {message|row|ticket} 14
  where would {this|this one} {go|land|end up}: "a text"
  did it give {3|row 3} a thumbs up or {down|a thumbs down}
  take {one|a} {review|row} by chance and say what the model predicts
  how do the model's predictions {divide up|fall|split} between the {classes|labels}
  what {model is predicting|is predicted} for the texts that contain "text"
  prediction distribution {on|for|among} {negative rows|those|long texts}
  what does {it|the ai|the system} {guess|reckon|answer|conclude} for {rows 3 through 8|row 3|"text"}
  what would your {system|model|classifier} make of {it|"text"}
  make {a prognosis|a guess|a forecast} for {three random examples|row 3}
  how do the model's own answers {split up|divide|break down}
  what {did|does} the {classifier|model} make of {it|row 3}
  {and the model thinks|what does the model think|and the prediction|model's answer}
  {is|was} {instance 5|id 5|it} {classified|predicted} {correctly|wrongly}
  what is the {percentage|share} of {positive|negative} predictions
  {pick|choose|draw} a {review|row} at random and {tell me what the model predicts|classify it|predict it}
  {predict|classify|prediction|label} {7|row 7|id 7|it|this|"text"|instance 7|for 7}
  {predict|classify} {rows 3 and 7|ids 0 to 9|those|all rows|everything|the whole dataset|the rows containing the word food}
  what {does|would|did} {the model|it|the classifier} {predict|say|think|output} {for|about|on|of} {row 3|id 3|this|"text"|sample 3}
  what do you {predict|think|say} {for|about|of} {id 4|"text"|this one}
  what is the {prediction|predicted label|predicted class|model's output|model's answer} {for|of|on} {row 5|instance 5|this|"text"|it}
  {show|give|tell} me the {prediction|predictions|predicted labels} {for|of} {id 6|rows 1, 2 and 3|data point 6|these}
  how {is|was|would|does the model see} {row 8|"text"|this sentence} {classified|be classified|rated|}
  {which|what} {class|label|category} does {the model|it} {give|assign to|choose for|pick for} {row 9|"text"|this}
  is {row 2|"text"|it|this review} {positive or negative|positive|negative} {according to the model|for the model|}
  {what is the|} sentiment of "text"
  {run|test|try|apply} the {model|classifier} on {row 10|"text"|my sentence "text"|this}
  {check|analyse|rate|score} {this|this text|my review}: "text"
  how {confident|sure|certain} {is the model|are you|is it} {about row 3|on id 3|about this|in that prediction|}
  {confidence|probabilities|probability|likelihood|class probabilities|softmax scores} {for|of|on} {row 11|id 11|"text"|this prediction|it}
  what is the {probability|likelihood|chance} that {row 12|it|"text"} is {positive|negative}
  how likely is {id 13|this|it} {to be|} {positive|negative}
  {probability|likelihood} of {positive|the negative class|each class} for {sample 14|this}
  {is|was} the {prediction|model} {for|on} {row 15|this one} {correct|right|wrong}
  {did|does} {the model|it} get {row 16|this one} right
  {predict|classify} {a random row|a random instance|5 random rows|three random examples|something at random}
  {random prediction|make a random prediction|pick a random sample and predict it|prediction for some random id}
  {prediction|predicted label|predicted class} {distribution|breakdown|counts|balance}
  {what is|show} the {distribution|spread|breakdown} of {predictions|the predicted labels|the model's outputs} {|on the dataset|for those}
  how are the predictions {distributed|split|spread}
  how often does {the model|it} {predict|say|output} {each class|positive|each label}
  what {share|proportion|fraction|percentage} of the predictions {is|are} {positive|in each class}
  what does the model predict {overall|on the whole dataset|for rows with the word not|in general|for those}
  {what are the|show the|all} predictions
  {run inference|do a forward pass|get the output} {on|for} {example 3|"text"}
  {predictions|outputs|model labels} {10-14|for 3 and 4|for ids 3 to 8}
  {which|what} labels does the classifier give to {reviews 3, 4 and 5|those}
  how does the model {classify|label|rate} {these|the rows about food|the short ones}
  how often does the model say positive {versus|vs|and how often} negative
  what are the {odds|chances} of {positive|negative} for {id 3|it}
  what {outcome|result} does the model {give|produce|return} for {item 3|this}
  how {does|did} the model {classify|label} the {hotel|short|two star} reviews
  how {sure|confident} is the classifier {for|about} example 3
  predict row 7
  classify "text"
  what does the model say about ticket 7?
  run "text" through the classifier
  where would message 7 get routed?
  prediction for id 7
  how confident is it about that one?
  what's the probability of positive for instance 7?
  softmax output for 7
  does the model think "text" is negative?
  give me the class probabilities of the second one
  run inference on it
  what would it make of "text"?
  i'd like to know which label the classifier assigns to example 7
  is ticket 7 flagged as negative by the model?
  model's guess on row 7?
  how sure is the system that message 7 is positive?
  pick a random row and predict it
  try the model on three random tickets
  please tell what class the machine gives for "text"
  if someone sent in "text", which bucket would it land in?
  p(negative) for that one
  top predicted class for instance 7
  feed it "text" and tell me what comes out
  what are the odds it gives to each label on 7?
  and the new model's prediction for it?
  here's one i wrote myself, see how it gets tagged: "text"
  which way does the classifier lean on row 7?
  would you mind having the model categorize "text" for me?
  forward pass on id 7
  what did the computer decide for the first one?
  "text" - positive or negative, according to the model?
  how likely is negative for message 7?
  let the model have a go at any example
  what's the runner-up label for ticket 7, and at what probability?
  what is the spread of predictions?
  distribution of predicted labels over the dataset
  how often does the model answer positive?
  what does it predict for those?
  which label does the classifier output most?
  batch classify all the messages
  what share of tickets does the router send to negative?
  i want know the model answer on the row 7
  confidence on 7?
  summarize the model's outputs across all rows
  would "text" trip the classifier's negative flag?
  get predictions for five rows drawn by chance
  what does the model predict for hotel tickets?
  predictions on the rows containing "text"
  how does it classify messages longer than 50 words?
  predicted label split where column is hotel
  among the gold positive rows, what does the model tend to output?
  run the classifier over the short examples
  when a ticket mentions "text", how often is it called negative?
  which classes does it pick when its confidence is under 0.6?
  predict a random hotel message
  what fraction of the long rows does the model call positive?
  where do tickets with "text" end up being routed?
  give me the spread of model outputs for the ones it gets right
  infer labels for everything under ten words
  does the model mostly say negative on the hotel ones?
  i'm curious what the classifier guesses for examples that lack "text"
  have it classify two random rows labelled negative
  positive prediction rate for column = hotel
  which label model is giving to messages with more than 30 words?
  could you chart the predicted classes of the rows above 0.9 confidence?
  the new model's outputs on hotel rows, please
  let the model tag the negative tickets that say "text"
  outside of hotel, what does it usually predict?
  likelihood of a positive prediction for messages including "text"
