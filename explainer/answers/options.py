"""The buttons that several answers offer."""

from explainer.core.text import Input
from explainer.core.turns import Option, option
from explainer.engine.operation import Arguments

WHY = option("Why this label?", "attribute")
FLIP = option("What would flip it?", "counterfactual")
SIMILAR = option("Find similar rows", "similar")
HELP = option("What can I ask?", "help")
ROWS = option("Show some rows", "show")
SCORE = option("How accurate is the model?", "score")
MISTAKES = option("Show the mistakes", "mistakes")
ADVISE = option("What should I fix first?", "advise")
CONFUSION = option("Show the confusion matrix", "confusion")
KEYWORDS = option("What are the most frequent words?", "keywords")


def another(say: str, operation: str, arguments: Arguments) -> Option:
    return option(say, operation, **arguments.given | {"different": True})


def why_edit(text: Input) -> Option:
    return option("Explain the edit", "attribute", **text.as_json())
