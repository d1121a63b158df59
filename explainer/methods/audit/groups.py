"""The groups of rows that slice finding tries, each with a description."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from explainer.core import progress
from explainer.core.text import is_word, quoted, shortened, tokens
from explainer.data.numbers import AmbiguousNumber, column_numbers, written
from explainer.methods.english.grammar import is_negator
from explainer.models.helpers.embedder import Embedder
from explainer.models.helpers.languages import stop_words
from explainer.models.rows import Rows

Kind = Literal["column", "truncation", "negation", "length", "words", "cluster", "confidence"]
"""Of two groups with the same rows, the earlier kind describes them."""
LEAST_ROWS = 5
_MOST_PHRASES = 5_000
_MOST_VALUES = 200
_CUTS = (0.03, 0.1, 0.25)
_ROWS_A_CLUSTER = (30, 120)
_MOST_CLUSTERS = 60


@dataclass(frozen=True, eq=False)
class Group:
    kind: Kind
    description: str
    members: np.ndarray
    """Places among the rows, ascending."""


def groups(rows: Rows, embed: Embedder | None, seed: int, language: str | None = None) -> list[Group]:
    words, is_cut = [], []
    for at, source in enumerate(rows.inputs):
        if not at % 1_000:
            progress.report("Reading rows", at, len(rows))
        words.append([word for word in tokens(source.joined.lower().replace("’", "'")) if is_word(word)])
        is_cut.append(bool(rows.split.classifier.unread(source)))
    found = [
        *_by_columns(rows),
        Group("truncation", "longer than the model's window", np.flatnonzero(is_cut)),
        Group("negation", "with a negation", np.flatnonzero([any(map(is_negator, own)) for own in words])),
        *_extremes("length", "the word count", np.array([len(own) for own in words], dtype=float)),
        *_by_phrases(words),
        *(
            _by_clusters(rows.split.embeddings(rows.positions, embed), words, seed, stop_words(language))
            if embed
            else ()
        ),
        *(
            Group("confidence", f"confidence is below {cut:.0%}", np.flatnonzero(rows.confidence < cut))
            for cut in (0.6, 0.75, 0.9, 0.99)
        ),
    ]
    unique: dict[bytes, Group] = {}
    for group in found:
        if LEAST_ROWS <= len(group.members) <= len(rows) - LEAST_ROWS:
            unique.setdefault(group.members.astype(np.int64).tobytes(), group)
    return list(unique.values())


def _by_columns(rows: Rows) -> Iterator[Group]:
    for name, all_cells in rows.split.dataset.other_columns.items():
        if name == rows.split.gold.column or name in rows.split.classifier.labels:
            continue
        cells = np.array([all_cells[at].strip() for at in rows.positions.tolist()], dtype=object)
        for value, count in Counter(cells.tolist()).most_common(_MOST_VALUES):
            if count >= LEAST_ROWS:
                yield Group("column", f"{name} is {shortened(value, 60) or 'empty'}", np.flatnonzero(cells == value))
        # The loading report warns of such a column.
        with suppress(AmbiguousNumber):
            numbers = column_numbers(rows.split.dataset, name).to_numpy()[rows.positions]
            if np.isfinite(numbers).mean() > 0.5:
                yield from _extremes("column", name, numbers)


def _extremes(kind: Kind, name: str, numbers: np.ndarray) -> Iterator[Group]:
    for cut in _CUTS:
        low, high = np.quantile(numbers[np.isfinite(numbers)], [cut, 1 - cut], method="nearest")
        yield Group(kind, f"{name} is at most {written(low)}", np.flatnonzero(numbers <= low))
        yield Group(kind, f"{name} is at least {written(high)}", np.flatnonzero(numbers >= high))


def _by_phrases(words: list[list[str]]) -> Iterator[Group]:
    progress.report("Counting phrases")

    def phrases(own: list[str]) -> list[str]:
        return [*own, *map(" ".join, pairwise(own))]

    counter = CountVectorizer(analyzer=phrases, binary=True, min_df=LEAST_ROWS, max_features=_MOST_PHRASES)
    try:
        matrix = counter.fit_transform(words).tocsc()
    except ValueError:
        # No phrase is in enough rows.
        return
    for phrase, at in sorted(
        counter.vocabulary_.items(), key=lambda pair: (pair[0].count(" "), pair[0] in ENGLISH_STOP_WORDS, pair[0])
    ):
        yield Group(
            "words", f"containing “{phrase}”", np.sort(matrix.indices[matrix.indptr[at] : matrix.indptr[at + 1]])
        )


def _by_clusters(vectors: np.ndarray, words: list[list[str]], seed: int, common: frozenset[str]) -> Iterator[Group]:
    overall, distinct = Counter(word for own in words for word in set(own)), len(np.unique(vectors.round(4), axis=0))
    for count in {min(len(vectors) // size, _MOST_CLUSTERS, distinct) for size in _ROWS_A_CLUSTER} - {0, 1}:
        progress.report(f"Sorting the rows into {count} kinds")
        labels = KMeans(count, random_state=seed % 2**32, n_init=1).fit_predict(vectors)
        for members in (np.flatnonzero(labels == label) for label in range(count)):
            own = Counter(word for at in members for word in set(words[at]) if word not in common)
            typical = sorted(own, key=lambda word: (-(own[word] ** 2) / overall[word], word))[:4]
            yield Group("cluster", f"alike in meaning, with words such as {quoted(typical)}", members)
