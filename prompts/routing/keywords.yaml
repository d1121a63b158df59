include: [order]
arguments:
  - {when: '(?:includ\w+|with|keep\w*|count\w*) (?:the )?stop words', stopwords: true}
  - {when: '(?:exclud\w+|without|no|ignor\w+|remov\w+|minus) (?:the )?stop words'}
  - {when: '(?:how (?:often|frequently|many times|frequent|common) (?:does|do|is|did|are|was|has)?(?: people| reviewers| they)? ?(?:use |say |write |mention |appear(?:s|ing)? |occurs? |comes? )?|(?:frequency|occurrences?|occurences|count|mentions|appearances|uses|times) (?:of |for )?|count (?:how often |how many times )?)(?:the )?(?:<word_noun> (?P<word>(?!(?:in|of|for|are|that|across) )<term>)|(?P<word>(?!<common>(?!\S)|frequenc|count|often|<word_noun>)<term>))'}
  - {when: '(?<!(?:<contain>|with|without|have|has) )the (?:word|term|token) (?P<word>(?!that|which|is|most|with|used)<term>)|(?<!(?:<contain>|with|without|word|have|has) )(?P<word>§q)', unless: word}
cue: 'keywords?|(?:frequent|common|used|rare|rarest|seldom)\w* (?:\d+ )?(?:words?|tokens?|terms)|frequenc\w+(?! of (?:each |the )?(?:label|class))|unigrams?|how many times|occurrences?'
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
