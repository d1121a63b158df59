# Texts typed without a request around them. They are classified.
examples: |
  the {food|film|room|story|service|battery} was {cold|wonderful|awful|really good|a bit boring|disappointing}
  i {loved|hated|really enjoyed|did not like|regret buying|would recommend} this {movie|place|book|phone|hotel|album}
  this {movie|product|restaurant|app|novel} is {great|terrible|a waste of money|not bad at all|amazing|so slow}
  what a {wonderful|terrible|boring|lovely} {film|evening|experience|meal}
  {great|poor|excellent|horrible} {acting|service|quality|value} {but|and} {a weak plot|friendly staff|slow delivery}
  {best|worst} {pizza|film|purchase|holiday} {ever|of my life|i have had in years}
  it {broke after two days|works perfectly|arrived late and damaged|made me cry|never gets going}
  we {waited an hour for our drinks|had a lovely time|will never go back|will come again}
  {a moving|a tedious|an uneven|a charming} {drama|comedy|thriller} with {fine performances|little to say|a silly ending}
  {not worth the money|highly recommended|absolutely fantastic|never again|could have been better}
  the staff were {rude and unhelpful|kind and quick}, and the {bed was comfortable|soup had no taste}
  my {order|card|parcel|account} {has not arrived|was charged twice|is locked}
  {shares|oil prices|profits} {fell|rose} sharply on {monday|friday} after the {company|bank} cut its forecast
  the {team|champion} {won|lost} the final {in extra time|on sunday}
  {scientists|officials|police} {said|announced|reported} that {talks would resume|a new probe had been launched}
  {a man is|two children are|a woman is} {riding a bicycle|playing in the park|cooking dinner}
  you are {an idiot|a wonderful person}
  she {thought|said} the ending was {beautiful|ridiculous}
