"""Whether a turn's words are those of a request, or of a text to classify.

Naive Bayes between the example questions on one side, and on the other the example texts and the user's own rows.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from lemminflect import getAllLemmas

from explainer.data.dataset import Dataset
from explainer.engine.workspace import Workspace
from explainer.language.intents import OWN_TEXT, examples, vocabulary
from explainer.language.scan import COLUMN, ID, LABEL, MODEL, QUOTE, Scan, Token, compiled
from explainer.language.spellings import is_content
from explainer.language.tokenizer import plain_words
from explainer.models.helpers.embedder import embedder

_ROWS = 500
_CHARACTERS = 250
_LOUDEST = 2.5
_UNKNOWN = 1.5
_PLAINLY = 0.75
_EMBEDDED_ROWS = 200
_NEAR_A_ROW, _AKIN = 0.4, 0.32
_CERTAIN = 9.0
# In nats, toward a text. A label's name or a column's is as likely in either.
_MARKS = {QUOTE: -4.0, ID: -6.0, MODEL: -4.0, LABEL: 0.0, COLUMN: -0.5}
_NAMED_ROW = -4.0


@cache
def _example_words() -> Counter[str]:
    return Counter(word for line, name in examples() if name == OWN_TEXT for word in plain_words(line))


@lru_cache(maxsize=2)
def data_words(dataset: Dataset) -> Counter[str]:
    rows = dataset.inputs[:: max(1, len(dataset) // _ROWS)]
    return Counter(word for source in rows for word in set(plain_words(source.joined[:_CHARACTERS])))


def textness(tokens: Sequence[Token], dataset: Dataset) -> float:
    """From -1, surely a request, to 1."""
    asked, texts = vocabulary(), [words for words in (_example_words(), data_words(dataset)) if words]
    # Smoothed, or one word in a file of ten rows would outweigh all the examples.
    sizes, requests = [max(words.total(), _example_words().total()) for words in texts], asked.total()

    def leaning(word: str) -> float:
        if word in _MARKS or not word[0].isalpha():
            return _MARKS.get(word, 0.0)
        share = sum(words[word] / size for words, size in zip(texts, sizes, strict=True)) / len(texts)
        if not share and not asked[word]:
            return _UNKNOWN
        return max(-_LOUDEST, min(_LOUDEST, math.log((share * requests + 1) / (asked[word] + 1))))

    words = [token.word for token in tokens]
    names_a_row = compiled(r"(?!number|no )<row_noun> (?:# )?\d+").search(" ".join(words))
    return math.tanh((sum(map(leaning, set(words))) + _NAMED_ROW * bool(names_a_row)) / _CERTAIN)


def is_like_the_data(tokens: Sequence[Token], dataset: Dataset) -> bool:
    own = [
        token.word
        for token in tokens
        if token.word == LABEL or (is_content(token.word) and vocabulary()[token.word] < 5)
    ]
    return 3 * sum(word == LABEL or word in data_words(dataset) for word in own) >= max(len(own), 1)


def may_be_meant_for_the_chat(scan: Scan, workspace: Workspace, follows_a_request: bool) -> bool:
    """Of a turn that reads like a text: whether it speaks of the data, or asks or orders what no row would."""
    dataset = workspace.data.dataset
    if scan.has("<of_the_data>") and textness(scan.tokens, dataset) < _PLAINLY:
        return True
    if follows_a_request and scan.has("<going_on>"):
        return True
    is_rhetorical = scan.has(r"\? .* [.!]$")
    if is_rhetorical or not (scan.has(r"\?$|^<opener>|^\S+ (?:me|us)") or _is_an_order(scan)) or not len(dataset):
        return False
    own = embedder(workspace.settings.embedder)([scan.question])[0]
    return float((_row_meanings(dataset, workspace.settings.embedder) @ own).max()) < (
        _AKIN if is_like_the_data(scan.tokens, dataset) else _NEAR_A_ROW
    )


def _is_an_order(scan: Scan) -> bool:
    """A bare verb, and then its object."""
    found = next(
        Scan(scan.question, scan.tokens).take(r"(?:^|(?<=^(?:\S+ , )?(?:now|please) ))(?P<verb>\p{L}+) <object>"), None
    )
    return found is not None and found.words("verb") in getAllLemmas(found.words("verb"), "VERB").get("VERB", ())


@lru_cache(maxsize=2)
def _row_meanings(dataset: Dataset, model: str) -> np.ndarray:
    rows = dataset.inputs[:: max(1, len(dataset) // _EMBEDDED_ROWS)]
    return embedder(model)([source.joined[:_CHARACTERS] for source in rows])
