"""Classify each proposal again as its final string, keep those that reach the target, and measure them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.resources import ASSETS
from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Input, share_changed, tokens
from explainer.methods.counterfactuals.criticism import SOUND, can_criticise, reviews
from explainer.methods.counterfactuals.method import EditRequest, Method, Proposals, Substitution
from explainer.methods.english.syntax import has_parser
from explainer.models.helpers.critic import Review
from explainer.models.helpers.editor import adapter_stamp
from explainer.models.helpers.embedder import embedder
from explainer.models.runtime import hub
from explainer.store.cache import Key, keep, recall

_KEYED_APART = ("classifier", "settings", "steer", "corpus", "on_found", "examples")


@dataclass(frozen=True)
class Measured:
    """An edit, with all that is known of it before the judges read it."""

    text: Input
    probabilities: np.ndarray
    words_changed: float
    similarity: float
    label: int
    review: Review | None = None
    substitutions: Sequence[Substitution] = ()

    @property
    def is_sound(self) -> bool:
        """False where the critic finds that it makes no sense."""
        return self.review is None or self.review.sound >= SOUND


class Outcome(NamedTuple):
    found: list[Measured]
    nearest_miss: Measured | None
    queries: int
    proposals: Proposals


def generate(method: Method, request: EditRequest, *, is_criticised: bool = True) -> Outcome:
    """A request met before is not searched again, but its edits are classified again."""
    key = _key(method, request)
    if stored := key and recall(key, tuple[Proposals, list[Review | None], int]):
        proposals, reviewed, queries = stored
        found, miss = _verified(request, proposals)
    else:
        if request.settings.editor:
            # Without gold labels this predicts rows, which are no texts that were tried.
            request.typical(request.target)
        with request.classifier.counting() as asked:
            proposals = method.propose(request)
            found, miss = _verified(request, proposals)
        queries, reviewed = len(asked) + proposals.gradient_steps, [None] * len(found)
        try:
            if found and is_criticised and can_criticise(request):
                reviewed = [*reviews(request, [edit.text for edit in found])]
        except ExplainerError as error:
            said = f"The critic could not read it. {error}"
            proposals = replace(proposals, notes=[*proposals.notes, said], is_makeshift=True)
        kept = [*found, *filter(None, [miss])]
        proposals = replace(proposals, texts=[e.text for e in kept], substitutions=[[*e.substitutions] for e in kept])
        if key and not proposals.is_makeshift:
            keep(key, (proposals, reviewed, queries))
    found = [replace(edit, review=review) for edit, review in zip(found, reviewed, strict=False)]
    return Outcome(found, miss, queries, replace(proposals, method=proposals.method or method.name))


def shipped_weights() -> list[str]:
    return [adapter_stamp(ASSETS / f"{name}.safetensors") for name in ("editor", "critic")]


def _key(method: Method, request: EditRequest) -> Key | None:
    """None for the methods that prompt an LLM, whose replies are cached themselves and have a bill to report."""
    settings, identity, steer = request.settings, request.classifier.identity, request.steer
    is_prompted = method.name == "editor" and (settings.llm or settings.editor not in (None, DEFAULT_EDITOR))
    if method.needs_llm or request.options.backend == "llm" or is_prompted:
        return None
    names = [settings.filler, settings.fluency, settings.embedder, settings.closs_mlm, settings.polyjuice]
    helpers = [(name, name and hub.stamp(name)) for name in (*names, settings.editor)]
    shipped = shipped_weights(), steer and (steer.stamp or steer.token), has_parser()
    asked = [getattr(request, own.name) for own in fields(request) if own.name not in _KEYED_APART]
    corpus = list(request.corpus) if method.reads_corpus else None, list(request.examples) if settings.editor else None
    is_lasting = identity.is_lasting and settings.cache and (steer is None or steer.stamp is not None)
    inputs = (identity.key, helpers, shipped, settings.seed, asked, corpus)
    return Key(f"edits {method.name}", method.version, inputs, is_lasting)


def _verified(request: EditRequest, proposals: Proposals) -> tuple[list[Measured], Measured | None]:
    texts = [text for text in dict.fromkeys(proposals.texts) if text not in (request.source, *request.avoid)]
    rows = request.classifier.probabilities(texts)
    reaches = request.classifier.choices(rows) == request.target
    hits = list(compress(texts, reaches))
    parts = dict(zip(proposals.texts, proposals.substitutions, strict=False))
    chosen = distinct(request.source, hits, request.avoid)[: request.count]
    found = [replace(measure(request, text), substitutions=parts.get(text, ())) for text in chosen]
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
