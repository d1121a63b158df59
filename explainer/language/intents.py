"""Which operation a question asks for, learnt from the operations' examples and those in prompts/routing/.

Kernel ridge regression over sentence embeddings and word and character n-grams: the embeddings carry paraphrases,
and the n-grams carry jargon and typos.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import getsource
from typing import Literal

import numpy as np
from scipy.linalg import solve
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer

from explainer.core.resources import prompt_file, routing
from explainer.engine.operation import OPERATIONS
from explainer.language.quotes import FILE
from explainer.language.scan import COLUMN, ID, LABEL, MODEL, QUOTE, VALUE, Token, compiled, expanded
from explainer.language.tokenizer import Tokenizer, plain_words
from explainer.models.helpers.embedder import Embedder, embedder
from explainer.models.runtime import hub
from explainer.store import cache as stored

OUT_OF_SCOPE, OWN_TEXT, THANKS = "_out_of_scope", "_text", "_thanks"
_CHOICE = re.compile(r"\{([^{}]*)\}")
_RIDGE = 0.3
_SHARPNESS = 9.0
_CUE = 0.22
_FIT = 0.1
_TEXTNESS = 0.6
_LIKE_THE_DATA = 0.15
_FITTED_AT_ONCE = 500
_EXAMPLE_LABELS = ("positive", "negative")
_EXAMPLE_VALUES = ("hotel", "restaurant", "film", "movie", "book", "food", "service", "price", "room")
_STAND_INS = {QUOTE: '" text "', LABEL: "positive", COLUMN: "column", ID: "row 7", VALUE: "hotel", MODEL: "the model"}


About = Literal["one", "many", "nothing"]
_SCOPES_FOR = {"one": ("text", "either"), "many": ("rows", "either"), "nothing": ()}


@dataclass(frozen=True)
class Clue:
    tokens: Sequence[Token]
    core: Sequence[Token]
    """Without its filters and courtesies, which any operation may have."""
    about: About
    textness: float = 0.0
    """How much its words are those of a text to classify, and not of a request."""
    is_like_the_data: bool = False


@dataclass(frozen=True)
class Guess:
    ranked: list[tuple[str, float]]

    @property
    def name(self) -> str:
        return self.ranked[0][0]

    @property
    def confidence(self) -> float:
        return self.ranked[0][1]


@cache
def examples() -> list[tuple[str, str]]:
    """(question, intent). A line with {a|b} choices gives a few variants, which between them use every choice."""
    pairs = []
    for name in sorted([*OPERATIONS.all, OUT_OF_SCOPE, OWN_TEXT, THANKS]):
        own = OPERATIONS[name].examples if name in OPERATIONS.all else []
        for line in [*routing(name).get("examples", "").splitlines(), *own]:
            parts, shuffler = _CHOICE.split(line), random.Random(line)
            choices = [
                shuffler.sample(part.split("|"), part.count("|") + 1) if at % 2 else [part]
                for at, part in enumerate(parts)
            ]
            for n in range(max(map(len, choices))):
                pairs.append((" ".join("".join(options[n % len(options)] for options in choices).split()), name))
    return list(dict.fromkeys(pairs))


@cache
def vocabulary() -> Counter[str]:
    """The words that requests are made of."""
    lines = [re.sub(r'"[^"]*"', "", line) for line, intent in examples() if intent not in (OUT_OF_SCOPE, OWN_TEXT)]
    lines += [
        name
        for term, entry in prompt_file("glossary").items()
        for name in (term.replace("_", " "), *entry.get("also", []))
    ]
    words = Counter(word for line in lines for word in plain_words(line))
    for word in (*_EXAMPLE_LABELS, *_EXAMPLE_VALUES):
        del words[word], words[f"{word}s"]
    return words


@cache
def words_of(operation: str) -> frozenset[str]:
    return (
        frozenset(word for line, name in examples() if name == operation for word in plain_words(line))
        & vocabulary().keys()
    )


def _as_file(token: Token) -> str | None:
    return f"a {token.value.rpartition('.')[2]} file" if token.value and FILE.fullmatch(token.value) else None


def skeleton(tokens: Sequence[Token]) -> str:
    """The question without what varies from one model and dataset to the next."""
    plain = [_as_file(token) or token.word for token in tokens]
    text = " ".join("7" if re.fullmatch(r"[\d.]*\d", word) else word for word in plain)
    text = compiled(r"(?<=(?:the word|<contain>) )(?!<stop>(?!\S)|<word_noun>(?!\S)|<common>(?!\S))\S+").sub(
        "something", text
    )
    words = [_STAND_INS.get(word, word) for word in text.split()]
    return re.sub(rf"(?<!\S)(?:{expanded('<row_noun>')}) row 7", "row 7", " ".join(words)).strip(" ?.!")


class Intents:
    def __init__(self, embed: Embedder) -> None:
        self._embed = embed
        tokenize = Tokenizer(vocabulary(), embed.dictionary, _EXAMPLE_LABELS)
        texts, intents = zip(*dict.fromkeys((skeleton(tokenize(line)), name) for line, name in examples()), strict=True)
        self._names, self._known = sorted(set(intents)), frozenset(texts)
        key = stored.key_of("example questions", embed.name, hub.stamp(embed.name), texts)
        self._embeddings = _stored(key, len(texts), lambda: embed(texts, "Learning the example questions"))
        self._vectorizers = [
            TfidfVectorizer(ngram_range=(1, 2), token_pattern=r'\w+|"', sublinear_tf=True, dtype=np.float32),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, dtype=np.float32),
        ]
        self._ngrams = [vectorizer.fit_transform(texts).T.tocsr() for vectorizer in self._vectorizers]
        self._weights = _stored(
            stored.key_of(key, intents, getsource(Intents), _RIDGE), len(texts), lambda: self._fit(texts, intents)
        )

    def is_an_example(self, tokens: Sequence[Token]) -> bool:
        return skeleton(tokens) in self._known

    def _fit(self, texts: Sequence[str], intents: Sequence[str]) -> np.ndarray:
        parts = [slice(at, at + _FITTED_AT_ONCE) for at in range(0, len(texts), _FITTED_AT_ONCE)]
        kernel = np.vstack([self._kernel(texts[part], self._embeddings[part]) for part in parts], dtype=np.float32)
        kernel[np.diag_indices(len(texts))] += _RIDGE
        wanted = np.array([[intent == name for name in self._names] for intent in intents], dtype=np.float32)
        return solve(kernel, wanted, assume_a="pos", overwrite_a=True)

    def _kernel(self, texts: Sequence[str], embeddings: np.ndarray) -> np.ndarray:
        # einsum, because waking BLAS's threads beside torch's costs more than one question's product.
        cosines = (
            embeddings @ self._embeddings.T if len(texts) > 16 else np.einsum("ij,kj->ik", embeddings, self._embeddings)
        )
        words, letters = (
            (v.transform(texts) @ known).toarray() for v, known in zip(self._vectorizers, self._ngrams, strict=True)
        )
        return 0.5 * cosines + np.exp(2 * (cosines - 1)) + 0.5 * words + 0.5 * letters

    def guess(self, clauses: Sequence[Clue]) -> list[Guess]:
        views = [
            list(dict.fromkeys(skeleton(tokens) for tokens in (clue.tokens, clue.core) if tokens)) for clue in clauses
        ]
        texts = [text for some in views for text in some]
        rows = iter(np.einsum("ij,jk->ik", self._kernel(texts, self._embed(texts)), self._weights))
        guesses = []
        for clue, some in zip(clauses, views, strict=True):
            scores = np.mean([next(rows) for _ in some], axis=0) + [self._bonus(name, clue) for name in self._names]
            shares = softmax(_SHARPNESS * scores)
            guesses.append(Guess([(self._names[at], float(shares[at])) for at in np.argsort(-shares)]))
        return guesses

    def _bonus(self, name: str, clue: Clue) -> float:
        """For a tell-tale word, and for being about what the clause names."""
        cue = routing(name).get("cue")
        has_cue = bool(cue and compiled(cue).search(" ".join(token.word for token in clue.core)))
        scope = OPERATIONS[name].scope if name in OPERATIONS.all else "none"
        bonus = _CUE * has_cue + _FIT * (scope in _SCOPES_FOR[clue.about])
        if name == OWN_TEXT:
            return _TEXTNESS * clue.textness + _LIKE_THE_DATA * (clue.is_like_the_data and clue.textness > 0)
        return bonus + (_TEXTNESS * max(clue.textness, 0) / 2 if name == OUT_OF_SCOPE else 0)


def _stored(key: str, rows: int, compute: Callable[[], np.ndarray]) -> np.ndarray:
    if not (numbers := stored.get(key)):
        stored.put(key, numbers := compute().astype(np.float32).tobytes())
    return np.frombuffer(numbers, np.float32).reshape(rows, -1)


def intents(embedder_name: str) -> Intents:
    return hub.shared(("intents", embedder_name), lambda: Intents(embedder(embedder_name)))
