"""Classify each proposal again as its final string, keep those that reach the target, and measure them."""

from dataclasses import dataclass, fields
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from explainer.counterfactuals.method import Method, Proposals, Request, Substitution
from explainer.models import hub
from explainer.models.embedder import embedder
from explainer.store.memo import Key, keep, recall
from explainer.text import Input, share_changed, tokens

_KEYED_APART = ("classifier", "settings", "steer", "corpus", "on_found")
_ASKED = [field.name for field in fields(Request) if field.name not in _KEYED_APART]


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


@dataclass(frozen=True)
class _Stored:
    texts: list[Input]
    steered_by: str | None
    notes: list[str]
    substitutions: list[list[Substitution]]
    queries: int


def generate(method: Method, request: Request) -> Outcome:
    """A request met before is not searched again, but its edits are classified again."""
    key = _key(method, request)
    if key and (stored := recall(key, _Stored)):
        substitutions = dict(zip(stored.texts, stored.substitutions, strict=True))
        proposals = Proposals(stored.texts, stored.steered_by, stored.notes, substitutions)
        return Outcome(*_verified(request, proposals), stored.queries, proposals)
    with request.classifier.counting() as asked:
        proposals = method.propose(request)
        found, miss = _verified(request, proposals)
    outcome = Outcome(found, miss, len(asked) + proposals.gradient_steps, proposals)
    # Taken again, since a helper model has a stamp only once it is downloaded.
    if not proposals.lost_steering and (key := _key(method, request)):
        texts = [edit.text for edit in [*found, *filter(None, [miss])]]
        parts = [proposals.substitutions.get(text, []) for text in texts]
        keep(key, _Stored(texts, proposals.steered_by, proposals.notes, parts, outcome.queries))
    return outcome


def _key(method: Method, request: Request) -> Key | None:
    """None for the methods that prompt an LLM, whose replies have a cache of their own and a bill to report."""
    if method.needs_llm or request.options.backend == "llm":
        return None
    settings, identity = request.settings, request.classifier.identity
    helpers = [settings.filler, settings.fluency, settings.embedder, settings.closs_mlm, settings.polyjuice]
    steer = request.steer and (request.steer.stamp or id(request.steer))
    asked = [getattr(request, name) for name in _ASKED]
    parts = (method.name, identity.key, steer, [(name, name and hub.stamp(name)) for name in helpers], settings.seed)
    corpus = list(request.corpus) if method.reads_corpus else None
    return Key(("edits", *parts, asked, corpus), identity.is_lasting and settings.cache and not isinstance(steer, int))


def _verified(request: Request, proposals: Proposals) -> tuple[list[Measured], Measured | None]:
    texts = [text for text in dict.fromkeys(proposals.texts) if text not in (request.source, *request.avoid)]
    rows = request.classifier.probabilities(texts)
    hits = [text for text, row in zip(texts, rows, strict=True) if row.argmax() == request.target]
    found = [measure(request, text) for text in distinct(request.source, hits, request.avoid)[: request.count]]
    misses = [(row[request.target], i) for i, row in enumerate(rows) if row.argmax() != request.target]
    return found, measure(request, texts[max(misses)[1]]) if misses and not found else None


def measure(request: Request, text: Input) -> Measured:
    similarity = _similarity(request.settings.embedder, request.source, text)
    probabilities = request.classifier.probabilities([text])[0]
    return Measured(text, probabilities, share_changed(request.source, text), similarity)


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
