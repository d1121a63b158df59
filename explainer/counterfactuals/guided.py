"""The default method. A short text is searched whole, and a long one is first turned a sentence at a time."""

from explainer.counterfactuals.method import Proposals, Request, generator
from explainer.counterfactuals.search import Search
from explainer.counterfactuals.sweep import is_long, sweep


@generator("guided")
def guided(request: Request) -> Proposals:
    search = Search(request)
    if is_long(request):
        sweep(search)
    return search.run()
