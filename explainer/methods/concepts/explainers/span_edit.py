"""Our own: swap only the clauses that express the concept for matched clauses that have the new value.

Which clause expresses what is learnt from the pool's whole-text labels, by multiple-instance learning.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex

from explainer.core import progress
from explainer.core.text import Edit, Input, Span, apply_edits, is_word, sentence_spans
from explainer.methods.concepts.explainers.matching import nearest
from explainer.methods.concepts.method import effects_of, local
from explainer.methods.concepts.pool import Pool, fitted
from explainer.methods.concepts.table import Change, is_absent

DONORS = 4
_SHORTLIST = 40
_ROUNDS = 2
_NONE = ""
_JOINT = regex.compile(
    r"[,;]\s+|\s+(?=(?:but|although|though|however|and (?:the|our|my|its?|we|i))\s)", regex.IGNORECASE
)
_CONNECTIVE = regex.compile(r"^(?:and|but|although|though|however|yet|so)\b,?\s*", regex.IGNORECASE)
_LEAST_WORDS = 3


def clauses(source: Input) -> list[Span]:
    """Sentences, cut at commas and conjunctions where both sides have a few words."""
    spans = []
    for sentence in sentence_spans(source):
        text, start = source[sentence.field], sentence.start
        for joint in _JOINT.finditer(text, sentence.start, sentence.end):
            if (
                min(len(text[start : joint.start()].split()), len(text[joint.end() : sentence.end].split()))
                >= _LEAST_WORDS
            ):
                spans.append(Span(start, joint.start() + len(joint[0].strip()), sentence.field))
                start = joint.end()
        spans.append(sentence._replace(start=start))
    return spans


@dataclass(frozen=True)
class _ClauseModel:
    model: Any
    donors: dict[str, np.ndarray]
    """By value, the pool's clauses that express it most clearly."""


class SpanEditor:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        spans = [clauses(text) for text in pool.texts]
        self._clauses = [Input(span.of(text)) for text, own in zip(pool.texts, spans, strict=True) for span in own]
        self._owners = np.repeat(np.arange(len(spans)), [len(own) for own in spans])
        self._features, self._vectors = pool.features(self._clauses), pool.embeddings(self._clauses)
        self._clause_models: dict[str, _ClauseModel] = {}

    def _clause_model(self, concept: str) -> _ClauseModel:
        if concept in self._clause_models:
            return self._clause_models[concept]
        progress.report(f"Learning where texts speak of {concept}")
        values = np.array([self._pool.concepts[concept][at] or _NONE for at in self._owners.tolist()])
        known = np.flatnonzero(values != _NONE)
        whole = self._pool.predictor(concept)
        evidence = _evidence(whole, self._features, values)
        for _ in range(_ROUNDS):
            best = self._best_clauses(evidence, values)
            labels = np.where(best, values, _NONE)
            # In a text that has the concept, a clause that was not the best may still speak of it.
            sure = known[best[known] | (evidence[known] <= np.median(evidence[known])) | _all_absent(values[known])]
            model = fitted(self._features[sure], labels[sure].tolist())
            evidence = _presence(model, self._features)
        chances, donors = model.predict_proba(self._features), {}
        for column, value in enumerate(model.classes_):
            own = np.flatnonzero(self._best_clauses(evidence, values) & (values == value))
            donors[value] = own[
                np.argsort(-chances[own, column], kind="stable")[: max(DONORS, min(_SHORTLIST, len(own) // 2))]
            ]
        self._clause_models[concept] = _ClauseModel(model, donors)
        return self._clause_models[concept]

    def _best_clauses(self, evidence: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Marks the clause with most evidence in each text that has the concept."""
        order = np.lexsort((-evidence, self._owners))
        best = np.zeros(len(evidence), dtype=bool)
        best[order[np.unique(self._owners[order], return_index=True)[1]]] = True
        return best & (values != _NONE) & ~_all_absent(values)

    def edits(self, change: Change) -> list[Input]:
        """Empty when nothing of the text would be left, or the pool has no clause to offer."""
        source, learnt, spans = change.source, self._clause_model(change.concept), clauses(change.source)
        texts = [Input(span.of(source)) for span in spans]
        presence = _presence(learnt.model, self._pool.features(texts))
        chosen = [] if is_absent(change.old) else np.flatnonzero(presence >= min(0.5, presence.max())).tolist()
        cuts = [Edit(spans[at], "") for at in chosen]
        if is_absent(change.new):
            rest = _tidied(apply_edits(source, cuts))
            return [rest] if all(is_word(rest[field]) for field in rest.fields) else []
        donors = learnt.donors.get(change.new, np.array([], dtype=int))
        like = self._pool.embeddings([texts[at] for at in chosen] or [source]).mean(axis=0)
        closest = dict.fromkeys(
            self._clauses[at].text for at in donors[np.argsort(-self._vectors[donors] @ like, kind="stable")]
        )
        end = spans[-1]._replace(start=spans[-1].end)
        slot = spans[max(chosen, key=lambda at: presence[at])] if chosen else end
        others = [cut for cut in cuts if cut.span != slot]
        return [
            _tidied(apply_edits(source, [*others, Edit(slot, _fitted(donor, slot, source))]))
            for donor in list(closest)[:DONORS]
        ]


def _all_absent(values: np.ndarray) -> np.ndarray:
    return np.isin(values, [value for value in set(values.tolist()) if value and is_absent(value)])


def _evidence(whole: Any, features: Any, values: np.ndarray) -> np.ndarray:
    """A first guess from the whole-text predictor: against absence where that is a value, else for the text's value."""
    chances, absent = whole.predict_proba(features), _all_absent(whole.classes_)
    if absent.any():
        return 1 - chances[:, absent].sum(axis=1)
    return (chances * (whole.classes_[None, :] == values[:, None])).sum(axis=1)


def _presence(model: Any, features: Any) -> np.ndarray:
    return model.predict_proba(features)[:, model.classes_ != _NONE].sum(axis=1)


def _fitted(donor: str, slot: Span, source: Input) -> str:
    """The donor's words with the slot's own connective, capital and closing mark."""
    old, words = slot.of(source), _CONNECTIVE.sub("", donor).rstrip(" ,;.!?") or donor
    if not old:
        return f"{'' if source[slot.field].rstrip()[-1:] in '.!?' else '.'} {words[0].upper()}{words[1:]}."
    opening = match[0] if (match := _CONNECTIVE.match(old)) else ""
    first = (
        words[0].upper()
        if old[0].isupper() and not opening
        else words[0]
        if regex.match(r"I\b", words)
        else words[0].lower()
    )
    return f"{opening}{first}{words[1:]}{old[len(old.rstrip(',;.!?')) :]}"


def _tidied(text: Input) -> Input:
    for field in text.fields:
        words = _CONNECTIVE.sub("", regex.sub(r" {2,}", " ", text[field]).strip())
        text = text.with_field(field, regex.sub(r"[,;]$", ".", words))
    return text


@local("span_edit")
def span_edit(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    editor, stand_ins = SpanEditor(pool), []
    pool.embeddings(
        [Input(span.of(source)) for source in {change.source for change in changes} for span in clauses(source)]
    )
    for at, (change, matches) in enumerate(zip(changes, nearest(pool, changes, pool.embeddings), strict=True)):
        progress.report("Editing clauses", at, len(changes))
        stand_ins.append(editor.edits(change) or matches)
    return effects_of(pool, changes, stand_ins)
