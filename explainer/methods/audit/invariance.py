"""Changes that should leave any label alone: a typo, letter case, punctuation and a first name."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import regex

from explainer.core import progress
from explainer.core.text import Edit, Input, apply_edits, word_spans
from explainer.methods.concepts.interventions import names
from explainer.models.classifiers.classifier import Classifier

_LONG_WORD = 5


@dataclass(frozen=True)
class Trial:
    check: str
    at: int
    """Which of the texts."""
    source: Input
    edit: Input
    holds: bool


def _typo(source: Input, shuffler: random.Random) -> Input:
    words = [span for span in word_spans(source) if span.of(source).isalpha() and len(span.of(source)) >= _LONG_WORD]
    if not words:
        return source
    word = (span := shuffler.choice(words)).of(source)
    at = shuffler.randrange(1, len(word) - 2)
    return apply_edits(source, [Edit(span, word[:at] + word[at + 1] + word[at] + word[at + 2 :])])


def _case(source: Input, _: random.Random) -> Input:
    change = str.upper if source.joined.islower() else str.lower
    return Input(change(source.text), source.text_pair and change(source.text_pair))


def _punctuation(source: Input, _: random.Random) -> Input:
    """A closing full stop, added or taken away. A question mark means something, so it stays."""
    text = source[field := source.fields[-1]]
    bare = regex.sub(r"\s*(?<!\.)\.$", "", text)
    return source.with_field(field, f"{text}." if text[-1].isalnum() else bare or text)


def _name(source: Input, _: random.Random) -> Input:
    return next((version for version in names(source) or () if version != source), source)


CHECKS: dict[str, Callable[[Input, random.Random], Input]] = {
    "typos": _typo,
    "case": _case,
    "punctuation": _punctuation,
    "names": _name,
}


def trials(classifier: Classifier, texts: Sequence[Input], most: int, seed: int) -> list[Trial]:
    """Each check on up to `most` of the texts that it can change."""
    found = []
    for number, (name, change) in enumerate(CHECKS.items()):
        progress.report("Checking invariances", number, len(CHECKS))
        edits: dict[int, Input] = {}
        for at, text in enumerate(texts):
            if len(edits) < most and (edit := change(text, random.Random(f"{seed} {text.joined}"))) != text:
                edits[at] = edit
        before, after = (
            classifier.decisions(classifier.probabilities(some))
            for some in ([texts[at] for at in edits], [*edits.values()])
        )
        found += [
            Trial(name, at, texts[at], edit, bool((a == b).all()))
            for (at, edit), a, b in zip(edits.items(), before, after, strict=True)
        ]
    return found
