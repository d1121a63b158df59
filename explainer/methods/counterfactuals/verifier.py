"""Classify each proposal again as its final string, keep those that reach the target, and measure them."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import compress

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.text import Input, share_changed, tokens
from explainer.methods.counterfactuals.criticism import SOUND, can_criticise, reviews
from explainer.methods.counterfactuals.method import EditRequest, Method, Proposals
from explainer.methods.counterfactuals.stored import keep_edits, recall_edits
from explainer.models.helpers.embedder import embedder


@dataclass(frozen=True)
class Measured:
    text: Input
    probabilities: np.ndarray
    words_changed: float
    similarity: float
    label: int


@dataclass(frozen=True)
class Outcome:
    found: list[Measured]
    nearest_miss: Measured | None
    queries: int
    proposals: Proposals

    @property
    def sound(self) -> list[Measured]:
        """Without those that the critic finds senseless."""
        reviewed = self.proposals.reviews
        return [edit for edit in self.found if edit.text not in reviewed or reviewed[edit.text].sound >= SOUND]


def generate(method: Method, request: EditRequest, *, is_criticised: bool = True) -> Outcome:
    """A request met before is not searched again, but its edits are classified again."""
    if found_before := recall_edits(method, request):
        proposals, queries = found_before
        return Outcome(*_verified(request, proposals), queries, proposals)
    if request.settings.editor:
        # Without gold labels this predicts rows, which are no texts that were tried.
        request.typical(request.target)
    with request.classifier.counting() as asked:
        proposals = method.propose(request)
        found, miss = _verified(request, proposals)
    proposals = _with_reviews(request, proposals, [edit.text for edit in found]) if is_criticised else proposals
    queries = len(asked) + proposals.gradient_steps
    keep_edits(
        method, request, replace(proposals, texts=[edit.text for edit in [*found, *filter(None, [miss])]]), queries
    )
    return Outcome(found, miss, queries, proposals)


def _with_reviews(request: EditRequest, proposals: Proposals, texts: list[Input]) -> Proposals:
    if not texts or not can_criticise(request):
        return proposals
    try:
        return replace(proposals, reviews=dict(zip(texts, reviews(request, texts), strict=True)))
    except ExplainerError as error:
        return replace(proposals, notes=[*proposals.notes, f"The critic could not read it. {error}"], is_makeshift=True)


def _verified(request: EditRequest, proposals: Proposals) -> tuple[list[Measured], Measured | None]:
    texts = [text for text in dict.fromkeys(proposals.texts) if text not in (request.source, *request.avoid)]
    rows = request.classifier.probabilities(texts)
    reaches = request.classifier.choices(rows) == request.target
    hits = list(compress(texts, reaches))
    found = [measure(request, text) for text in distinct(request.source, hits, request.avoid)[: request.count]]
    misses = [(row[request.target], i) for i, row in enumerate(rows) if not reaches[i]]
    return found, measure(request, texts[max(misses)[1]]) if misses and not found else None


def measure(request: EditRequest, text: Input) -> Measured:
    similarity = _similarity(request.settings.embedder, request.source, text)
    probabilities = request.classifier.probabilities([text])[0]
    label = int(request.classifier.choices(probabilities))
    return Measured(text, probabilities, share_changed(request.source, text), similarity, label)


@lru_cache(maxsize=64)
def _similarity(model: str, source: Input, text: Input) -> float:
    before, after = embedder(model)([source.joined, text.joined])
    return float(before @ after)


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
