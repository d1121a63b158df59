cue: 'help|what can (?:you|i)|capabilit\w+'
examples: |
  {help|help me|help please|i need help|menu|commands|options|usage|instructions|tutorial|start}
  what can {you do|i ask|i ask you|i do here|this tool do|you tell me|you help me with|we do}
  {what|which} {questions|things|kinds of questions|operations|commands|functions|features} {can i ask|do you support|are available|are possible|do you offer|do you understand}
  {list|show|show me|tell me} {your|the|all} {capabilities|commands|operations|functions|options|functionality|skills}
  how {do i|can i|to|should i} {use this|use you|start|get started|talk to you|use this tool|ask something}
  how does this {chat|tool|system|app|interface} work
  {who|what} are you
  {tell me about|introduce|describe} yourself
  what is {this|this tool|your purpose|your job|your name|this chat for}
  {i am lost|i don't know what to ask|where do i begin|what now|what next|what else can you do|i am new here}
  {give me|show me|suggest} {some example questions|ideas for what to ask|a hint|a quick tour}
  {what|which} {explanation|attribution|xai} methods {do you have|are available|can you use}
  {hi|hello|hey|good morning|hi there|hello, how can you help me}
  {can you help me|how can you help|are you able to explain things}
  what {sort of things|else|all} {are you capable of|can this do|could i try}
  {what are you able to|what can you} {explain|show me|answer}
  help
  what can you do?
  which questions am i allowed to ask?
  i don't know where to start
  list your commands
  how do i use this chat?
  give me some example prompts
  what are my options?
  could you kindly outline the things you can assist with?
  i'm lost
  show the menu
  please, what is possible to make here?
  supported operations?
  any suggestions for what to ask next?
  first time here, show me the ropes
  what features does this tool offer?
  is there a cheat sheet?
  what else have you got up your sleeve?
  how should i word my requests to you?
  usage instructions
  give me a quick tour
  what kinds of analysis are on offer?
  i'm stuck, what do i type?
  tell me your capabilities
  what are you good for?
  i need a guide for using this assistant
  how does this conversation work?
  point me to the things i can try
