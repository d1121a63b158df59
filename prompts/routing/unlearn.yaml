include: [tuning]
says: 'without|excluding|leaving out|except(?: for)?|minus|but not|left out'
cue: 'unlearn\w*|un - learn|forget (?:about )?(?:the )?(?:train\w* )?(?:<row_noun>|<row_nouns>|\d+)|(?:train|tune|retrain)\w* .*(?:without|excluding|leaving out|left out|minus)|never (?:seen|been trained)'
examples: |
  unlearn {row 4|id 6|7|rows 3 and 8|training row 12|these instances|the rows containing the word plot}
  {make the model|let it|have the classifier} {unlearn|forget} {row 4|training example 9|rows 1 to 5}
  {retrain|fine-tune|train} {the model|a copy|it|} {without|excluding|leaving out} {row 5|rows 2 and 3|training rows 10 to 20}
  {remove|erase|wipe|drop} {row 9|training row 9|rows 4 and 5} from {the model|what the model learnt|its training}
  {forget|machine unlearning for} {training row 3|samples 7 and 9}
  {fine-tune|retrain} it with {rows 2 and 4|row 9} left out
  a {model|classifier} that has never seen {review 3|these rows}
  unlearn row 7
  retrain without those
  make the model forget the training tickets containing "text"
  drop the hotel rows from training and tune again
  could you please fit a copy that leaves out the second one?
  i want that model is trained again but not with these examples
  leave-one-out retrain for id 7
  take the suspect rows out of the train split and refit
  undo what it learned from message 7
  exclude training examples shorter than 7 words and rerun the fine-tune
  machine unlearning on the ones labelled negative
  those training rows are poisoning it, build a version minus them
  scrub the influence of that one from the classifier
  train for 2 epochs on everything except instance 7
