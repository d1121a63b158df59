include: [order]
arguments:
  - {when: '(?:includ\w+|with|keep\w*|count\w*) (?:the )?stop words', stopwords: true}
  - {when: '(?:exclud\w+|without|no|ignor\w+|remov\w+|minus) (?:the )?stop words'}
  - {when: '(?:how (?:often|frequently|many times|frequent|common) (?:does|do|is|did|are|was|has)?(?: people| reviewers| they)? ?(?:use |say |write |mention |appear(?:s|ing)? |occurs? |comes? )?|(?:frequency|occurrences?|occurences|count|mentions|appearances|uses|times) (?:of |for )?|count (?:how often |how many times )?)(?:the )?(?:<word_noun> (?P<word>(?!(?:in|of|for|are|that|across) )<term>)|(?P<word>(?!<common>(?!\S)|frequenc|count|often|<word_noun>)<term>))'}
  - {when: '(?<!(?:<contain>|with|without|have|has) )the (?:word|term|token) (?P<word>(?!that|which|is|most|with|used)<term>)|(?<!(?:<contain>|with|without|word|have|has) )(?P<word>§q)', unless: word}
cue: 'keywords?|(?:frequent|common|used|rare|rarest|seldom)\w* (?:\d+ )?(?:words?|tokens?|terms)|frequenc\w+(?! of (?:each |the )?(?:label|class))|unigrams?|how many times(?! .*<predicted>)|occurrences?'
examples: |
  {keywords|top keywords|frequent words|common words|word frequencies|word counts|top 10 keywords|rare words|vocabulary}
  {what|which} are the most {frequent|common|used|popular|repeated} {words|terms|tokens} {|in the dataset|in the data|in those|in negative reviews}
  {what|which} are the {least frequent|rarest|least common|least used} {words|terms|tokens} {|in the data}
  {most|least} {frequent|common} {5|ten|} {words|tokens|terms|keywords}
  {top|bottom} {5|20} {most frequent words|words by frequency|words by count|keywords}
  {show|list|give me|plot} the {keywords|5 most common words|word frequencies|most frequent terms|main keywords} {|of the dataset|for positive rows}
  which words {appear|occur|come up|are used|show up} {most|least|most often|the most|most frequently|only once} {|in the reviews|in the data}
  what {words|terms} do {people|reviewers|the texts} use {most|a lot}
  what are the {keywords|key terms|important keywords} {in|of} {the dataset|this data|rows predicted negative}
  how {often|many times|frequently} does {the word food|"text"|the term price|service} {appear|occur|come up|show up} {|in the data|in negative rows}
  how {often|many times} is {the word good|"text"} {used|mentioned}
  {frequency|occurrences|count|number of occurrences} of {the word room|"text"|the token film}
  count {the word bad|"text"|how often the word great appears}
  how {common|frequent} is the word {movie|"text"}
  most frequent words {including|without|with} stop words
  {unigram|token|term} {frequencies|counts} {for the corpus|top 15|}
  {words|terms} that {people hardly ever use|are seldom used|rarely occur}
  most frequent {tokens|words} among {misclassified instances|the mistakes|those}
  the {seven|twenty} words {that reviewers|which people} {use|repeat} the most
  most frequent words
  what are the commonest terms in the data?
  top 20 words by count
  which words come up again and again?
  how many times does "text" appear?
  word frequency table
  list the rarest words
  what vocabulary do people use most in these tickets?
  unigram counts, stopwords included
  term frequency of "text"
  which words recur in those?
  give me the keywords of the dataset
  what would be biggest in a word cloud of the messages?
  please which words are repeating the most?
  is "text" a common word here?
  tally the occurrences of the phrase "text"
  which terms hardly ever show up?
  could you rank the vocabulary by how often it's used?
  same word list, but keep words like "the"
  what's the single most used word in the corpus?
  i'm curious which words the writers keep reaching for
  bottom ten tokens by frequency
  how often do people say "text"?
  regardless of the model, what words fill these rows?
  the five most repeated words in them, minus filler words
  what buzzwords crop up all over the examples?
  long tail of the vocabulary, please
  frequent words in positive rows
  which terms occur most in hotel tickets?
  common words among the misclassified messages
  how often is the word "text" used in the negative ones?
  top tokens by raw count for rows predicted positive
  what words turn up a lot in examples longer than 50 words?
  least used words where column is hotel
  which other words are frequent in tickets that contain "text"?
  word counts over the rows with confidence under 0.6
  i'd like the most typed words in the short messages
  occurrences of "text" within the correctly classified rows
  what words is written most many times in negative tickets?
  excluding hotel, which words pop up most regularly?
