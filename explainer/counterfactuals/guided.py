"""The default method. A short text is searched whole, and a long one is first turned a sentence at a time."""

from explainer.counterfactuals.method import Proposals, Request, generator
from explainer.counterfactuals.search import Search
from explainer.counterfactuals.sweep import is_long, sweep


@generator("guided")
def guided(request: Request) -> Proposals:
    search = Search(request)
    swept = sweep(search) if is_long(request) else None
    if swept and swept.margin > 0 and request.count == 1 and not request.avoid:
        # More rounds would trim it to the least that flips the classifier, which leaves the text at odds with itself.
        return search.readers.steering.proposals([swept.text])
    return search.run()
