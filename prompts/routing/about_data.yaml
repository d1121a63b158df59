twins: {one: show, ids: show}
cue: '(?:about|describe|summary of|overview of|description of|summari[sz]e) (?:the |this |your )?(?:data|dataset|corpus)|columns'
examples: |
  {what|which} columns does the data have and how {big|large} is it
  {data|dataset|data info|dataset details|about the data|dataset description|data overview|dataset summary|datasheet|data statistics}
  {describe|summarise|introduce|explain|give an overview of} {the data|the dataset|this dataset|the test data|the training data|the table}
  {tell me|can you tell me|i want to know|give me information|say something} {about|more about} {the data|the dataset|your data|this corpus|the training set}
  {which|what} {dataset|data|corpus|file|kind of data|type of texts} {is this|are you using|is loaded|are we looking at|do you have|is used|are we working with}
  what is {the dataset|this data|the data} {|about|like|called}
  what {is in|does it say in|can be found in} the {dataset|data}
  what does the {dataset|data} {contain|consist of|look like|cover}
  {what|which} {columns|fields|features|attributes|metadata} {are there|does the data have|are in the table}
  where {does the data come from|is the dataset from|did you get the data}
  how was the {data|dataset} {collected|created|annotated|labelled}
  {what is the|} {source|origin|domain|topic|language} of the {data|dataset|texts}
  what {data|dataset} was the model {trained|tested|evaluated} on
  how long are the {texts|reviews} {on average|typically|}
  {average|typical|median} {text|review} length
  {are there|any} {duplicates|problems|issues} in the data
  {from where are|where are} {these reviews|the texts} {coming|from|taken from}
  what {sort|kind} of {texts|reviews|material} {am i looking at|are these}
  a brief {summary|description|overview} of the data {used here|in this study|}
  describe the dataset
  where does this data come from?
  what columns are there?
  give me an overview of the corpus
  datasheet please
  what sort of texts are we working with?
  tell me about the data i loaded
  what's the schema?
  could you please provide some background on this collection of messages?
  who collected these examples?
  how long are the texts, typically?
  please, this data is about what?
  summarize the test set for me
  which fields does each row have?
  provenance of the tickets?
  i'm new here, what's in this dataset?
  quick profile of the data: source, size, lengths
  what is the dataset called?
  does it come with any metadata columns?
  which file were these rows read from?
  brief me on the evaluation data
  is this a public benchmark or our own data?
  how is the table structured?
  dataset info
  i'd like to get a feel for the material before diving in
  are the inputs single texts or pairs?
  what should i know about the corpus as a whole?
  give me the lowdown on this data
