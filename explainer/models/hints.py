"""What the user's own rows show of a label, for the models that would otherwise have only its name."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from explainer.core.text import Input, tokens
from explainer.models.classifiers.classifier import Classifier

_TYPICAL = 5
_TYPICAL_RATIO = 2.5
_LONGEST_EXAMPLE = 22
_PREDICTED, _READ_CHARACTERS = 200, 600


def _words(text: str) -> set[str]:
    """Without names, which the editor would paste in whether they fit or not."""
    own = tokens(text)
    return {
        word.lower() for at, word in enumerate(own) if word.isalpha() and (word.islower() or not at)
    } - ENGLISH_STOP_WORDS


class Hints:
    def __init__(self, rows: Iterable[tuple[str, Hashable]]) -> None:
        self._rows: dict[Hashable, dict[str, set[str]]] = {}
        for text, label in rows:
            self._rows.setdefault(label, {})[text] = _words(text)
        self._counts = Counter(word for own in self._rows.values() for words in own.values() for word in words)
        self._size = sum(map(len, self._rows.values()))

    def typical(self, label: Hashable, without: Sequence[str] = ()) -> list[str]:
        """The words that set its rows apart."""
        rows = [words for text, words in self._rows.get(label, {}).items() if text not in without]
        counts, others = Counter(word for words in rows for word in words), self._size - len(rows) + 1
        ratios = {word: n / len(rows) * others / (self._counts[word] - n + 1) for word, n in counts.items() if n > 1}
        telling = [word for word in sorted(ratios) if ratios[word] >= _TYPICAL_RATIO and len(word) > 1]
        return sorted(telling, key=lambda word: -counts[word] * math.log(ratios[word]))[:_TYPICAL]

    def examples(self, label: Hashable, near: str = "", without: Sequence[str] = ()) -> list[str]:
        """Its short rows. First come those that are typical of it, and share words with the text in hand."""
        wanted, typical = _words(near), set(self.typical(label, without))
        rows = {
            t: w
            for t, w in self._rows.get(label, {}).items()
            if t not in without and len(t.split()) <= _LONGEST_EXAMPLE
        }
        return sorted(
            rows, key=lambda text: -(len(rows[text] & wanted) + len(rows[text] & typical)) / (len(rows[text]) + 4)
        )


def described(name: str, typical: Sequence[str]) -> str:
    """A label for the critic."""
    return f"{name} ({', '.join(typical[:4])})".strip() if typical else name


def hints_of(classifier: Classifier, examples: Sequence[tuple[Input, int | None]]) -> Hints:
    """By label number. Without gold labels, the classifier's own stand in."""
    rows = [(text, gold) for text, gold in examples if gold is not None]
    if not rows and not classifier.is_costly and (texts := [text for text, _ in examples[:_PREDICTED]]):
        rows = list(zip(texts, classifier.labels_of(texts).tolist(), strict=True))
    return _hints(tuple(rows))


@lru_cache(maxsize=4)
def _hints(rows: tuple[tuple[Input, int], ...]) -> Hints:
    return Hints((text.prose[:_READ_CHARACTERS], label) for text, label in rows)
