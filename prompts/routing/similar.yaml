arguments:
  - {when: '(?<=which )(?:one|1|single)(?= <row_noun>)', count: 1}
  - {when: 'train(?:ing|ed)?(?: (?:set|data|split))?', split: train}
  - {when: '(?<=the )(?:single )?(?:most similar|closest|nearest)(?= (?:one|row|example|instance|sample|review|text|neighbou?r|match|data point)(?!\S))', count: 1}
  - {when: '(?:in|from) (?:the|this|our) (?:whole )?(?:dataset|data set|data)'}
cue: 'similar\w*|neighbou?rs?|nearest|closest|resembl\w+|lookalikes?|alike|(?:near|close|comparable|analogous|akin) to|embedding space'
examples: |
  do we have {past|other|earlier} {tickets|reviews|messages} like {that|this one}
  {5 nn|knn|nns} {of|for} 3
  {similar|similar to 7|similar rows|similar examples|similar ones|neighbours of 7|nearest neighbors|similar id 7}
  {find|show|give me|list|retrieve|get|search for} {rows|examples|instances|texts|reviews|samples|data points} {similar to|like|close to|that resemble|related to} {row 3|id 3|this|it|"text"|9}
  {find|show|give me} {3|five|the top 5|some} {similar|most similar|closest|nearest} {rows|examples|instances|neighbours} {to|for|of} {row 4|it|"text"}
  {what|which} is the {most similar|closest|nearest} {row|example|instance|review} to {id 5|this one|"text"}
  {which|what} {rows|reviews|examples} {are similar to|look like|resemble|are closest to|are comparable to} {row 6|this|sample 6}
  {are there|is there|do we have} {any|other|} {rows|cases|examples|anything|something} {like|similar to} {this|row 8|"text"} {in the dataset|}
  {more|others|anything else} like {this|row 9|that one}
  {nearest|closest} {neighbours|neighbors|matches} {of|for|to} {id 10|it|"text"}
  {similar|closest|nearest} {training examples|rows in the training set|instances from the train split} {to|for} {row 11|this}
  {did the model see|was there} {anything|something} like {row 12|this} {in training|in the training data}
  {semantic search|knn|semantically similar texts} for {"text"|row 13}
  what else {is like|resembles|is about the same as} {row 14|this review}
  {lookalikes|twins|relatives|analogues} of {row 3|this}
  what {sits next to|is near|lies close to} {row 3|it} in embedding space
  search {the data|the train data} for {two|some} texts {near to|akin to|comparable with} text 3
  which {two|three} training {reviews|rows} are most like {"text"|row 3}
  find rows similar to row 7
  anything else like that one?
  nearest neighbours of id 7
  which tickets read most like "text"?
  pull up five lookalikes for it
  do we have other messages that say roughly the same thing?
  semantic search for "text"
  what in the training split is closest in meaning to instance 7?
  more like the second one
  i would appreciate seeing a few examples that resemble this message
  knn on 7, k=5
  is there in the data some sentence near to this one?
  does ticket 7 have any near duplicates?
  dig up cases comparable to this
  has anyone else written something along these lines?
  what sits next to it in embedding space?
  retrieve the top three matches for "text" by meaning
  this feels familiar, have we got others in the same vein?
  closest row to message 7
  list existing texts akin to that one
  rank the examples by cosine similarity to row 7
  does it have a twin somewhere in the dataset?
  fetch related tickets for id 7
  give me rows which are alike with "text"
  what does instance 7 most resemble?
  look through the train set for analogous messages
  i'm after real examples that mean about the same as this one
  show its neighbors
