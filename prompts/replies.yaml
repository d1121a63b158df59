# What the chat says to a turn that is no operation.
hello: Hello. I explain this text classifier. Ask why a text gets its label, what would change it, or where the model fails.
thanks: You're welcome.
okay: All right. Ask on whenever you like.
upset: I'm sorry that this isn't helping. Tell me in your own words what you want to know, or try one of these.
"yes": There is no question of mine open. What would you like to know?
"no": All right, I have left it.
more: That was all of it.
empty: There is nothing to read in that. Ask a question, or type a text to classify.

# What cannot be done, and the operations that come nearest. The first that has something to be about is offered.
cannot:
  act:
    says: I can't act on a case or reach anyone, but I can show what would change its label, or write a report to pass on.
    nearest: [counterfactual, report]
  deploy:
    says: I can't deploy, convert, schedule or share anything, but I can write a report for whoever does.
    nearest: [report]
  measure:
    says: I don't measure that. I can give accuracy, precision, recall, F1, ROC AUC and error rates, overall, by group or over time, and show what gets confused.
    nearest: [score, confusion]
  internals:
    says: I can't look inside the model or redesign it, but I can describe it and show which words it goes by.
    nearest: [about_model, important]
  facts:
    says: I know only this model and its data, so I can't tell you that. I can say why a text got its label, or what the data holds.
    nearest: [attribute, about_data]
  data:
    says: I never change your file, but I can export its rows with their predictions for you to edit, and I can correct a row's label.
    nearest: [export_table]
  general:
    says: That is outside what I can do. I answer questions about this classifier and its data.
    nearest: [help]
