"""Classify each proposal again as its final string, keep those that reach the target, and measure them."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from explainer.counterfactuals.method import Generator, Proposals, Request
from explainer.models.embedder import embedder
from explainer.text import Input, share_changed, tokens


@dataclass(frozen=True)
class Measured:
    text: Input
    probabilities: np.ndarray
    words_changed: float
    similarity: float

    @property
    def label(self) -> int:
        return int(self.probabilities.argmax())


@dataclass(frozen=True)
class Outcome:
    found: list[Measured]
    nearest_miss: Measured | None
    queries: int
    proposals: Proposals


def generate(generator: Generator, request: Request) -> Outcome:
    with request.classifier.counting() as asked:
        proposals = generator(request)
        texts = [text for text in dict.fromkeys(proposals.texts) if text not in (request.source, *request.avoid)]
        rows = request.classifier.probabilities(texts)
    hits = [text for text, row in zip(texts, rows, strict=True) if row.argmax() == request.target]
    found = [measure(request, text) for text in distinct(request.source, hits, request.avoid)[: request.count]]
    misses = [(row[request.target], i) for i, row in enumerate(rows) if row.argmax() != request.target]
    miss = measure(request, texts[max(misses)[1]]) if misses and not found else None
    return Outcome(found, miss, len(asked) + proposals.gradient_steps, proposals)


def measure(request: Request, text: Input) -> Measured:
    before, after = embedder(request.settings.embedder)([request.source.joined, text.joined])
    probabilities = request.classifier.probabilities([text])[0]
    return Measured(text, probabilities, share_changed(request.source, text), float(before @ after))


def distinct(source: Input, texts: list[Input], seen: list[Input]) -> list[Input]:
    """In order, the texts that neither repeat an earlier edit nor merely add to it or take from it."""
    known, kept = [_changes(source, text) for text in seen], []
    for text in texts:
        changes = _changes(source, text)
        if not any(changes <= other or other <= changes for other in known):
            known.append(changes)
            kept.append(text)
    return kept


def _changes(source: Input, text: Input) -> set[tuple[int, int, tuple[str, ...]]]:
    old, new = tokens(source.joined), tokens(text.joined)
    operations = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {(i, j, tuple(new[k:m])) for tag, i, j, k, m in operations if tag != "equal"}
