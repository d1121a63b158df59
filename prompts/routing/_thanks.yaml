examples: |
  {thanks|thank you|thanks a lot|many thanks|thx|cheers|great, thanks|ok thank you|thank you very much, that helps}
  {ok|okay|alright|i see|got it|understood|makes sense|cool|nice|interesting|good to know|yes|no|fine}
  {bye|goodbye|see you|that is all|i am done|that is all for today|quit|exit}
