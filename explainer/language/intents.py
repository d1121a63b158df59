"""Which operation a question asks for, learnt from the operations' examples and those in prompts/routing/.

Kernel ridge regression over sentence embeddings and word and character n-grams: the embeddings carry paraphrases,
and the n-grams carry jargon and typos. It fits in a second, so only the embeddings are cached.
"""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from scipy.linalg import solve
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer

from explainer.core.resources import prompt_file, routing
from explainer.engine.operation import OPERATIONS
from explainer.language.scan import COLUMN, ID, LABEL, MODEL, QUOTE, Token, compiled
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
_EXAMPLE_LABELS = ("positive", "negative")
_STAND_INS = {QUOTE: '" text "', LABEL: "positive", COLUMN: "column", ID: "7", MODEL: "the model"}


About = Literal["one", "many", "nothing"]
_SCOPES_FOR = {"one": ("text", "either"), "many": ("rows", "either"), "nothing": ()}


@dataclass(frozen=True)
class Clue:
    tokens: Sequence[Token]
    core: Sequence[Token]
    """Without its filters and courtesies, which any operation may have."""
    about: About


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
    for label in _EXAMPLE_LABELS:
        del words[label]
    return words


def skeleton(tokens: Sequence[Token]) -> str:
    """The question without what varies from one model and dataset to the next."""
    text = " ".join("7" if re.fullmatch(r"[\d.]*\d", token.word) else token.word for token in tokens)
    text = compiled(r"(?<=(?:the word|<contain>) )(?!<stop>(?!\S)|<word_noun>(?!\S)|<common>(?!\S))\S+").sub(
        "something", text
    )
    words = [_STAND_INS.get(word, word) for word in text.split()]
    return " ".join(words).strip(" ?.!")


class Intents:
    def __init__(self, embed: Embedder) -> None:
        self._embed = embed
        tokenize = Tokenizer(vocabulary(), embed.dictionary, _EXAMPLE_LABELS)
        texts, intents = zip(*dict.fromkeys((skeleton(tokenize(line)), name) for line, name in examples()), strict=True)
        self._names = sorted(set(intents))
        key = stored.key_of("example questions", embed.name, hub.stamp(embed.name), texts)
        if not (numbers := stored.get(key)):
            stored.put(key, numbers := embed(texts, "Learning the example questions").astype(np.float32).tobytes())
        self._embeddings = np.frombuffer(numbers, np.float32).reshape(len(texts), -1)
        self._vectorizers = [
            TfidfVectorizer(ngram_range=(1, 2), token_pattern=r'\w+|"', sublinear_tf=True, dtype=np.float32),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, dtype=np.float32),
        ]
        self._ngrams = [vectorizer.fit_transform(texts).T.tocsr() for vectorizer in self._vectorizers]
        kernel = self._kernel(texts, self._embeddings) + _RIDGE * np.eye(len(texts), dtype=np.float32)
        wanted = np.array([[intent == name for name in self._names] for intent in intents], dtype=np.float32)
        self._weights = solve(kernel, wanted, assume_a="pos")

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
        return _CUE * has_cue + _FIT * (scope in _SCOPES_FOR[clue.about])


def intents(embedder_name: str) -> Intents:
    return hub.shared(("intents", embedder_name), lambda: Intents(embedder(embedder_name)))
