"""Word scores as the phrases that a reader would name, and how far those account for the label."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from explainer.core.text import Span, is_sign
from explainer.methods.attribution.explain import Attribution

Strength = Literal["decisive", "leading", "spread", "none"]
"""The label is lost without the phrases; it stays, but they lead the scores; neither; there are none."""

_NAMED_FOR = 3
_NAMED_AGAINST = 2
_WORTH_NAMING = 0.45
_MOST_WORDS = 4
_LEAST_SHARE = 0.4
_NOISE, _FAINT = 0.05, 0.1
_FELT = 0.3


@dataclass(frozen=True)
class Phrase:
    span: Span
    score: float


@dataclass(frozen=True)
class Evidence:
    supporting: list[Phrase]
    opposing: list[Phrase]
    strength: Strength
    scored: list[tuple[Span, float]]
    """All that is more than noise, with the words of a phrase as one. The colours and the chart show this."""


def evidence(run: Attribution) -> Evidence:
    found = sorted(_phrases(run), key=lambda phrase: -abs(phrase.score))
    supporting = [phrase for phrase in found if phrase.score > 0][:_NAMED_FOR]
    opposing = [phrase for phrase in found if phrase.score < 0][:_NAMED_AGAINST]
    felt = _felt(run, opposing)
    # What the sentence passes over as unfelt or as a mere mark must not lead the chart either.
    least = max(_NOISE, _FAINT * max((abs(phrase.score) for phrase in found), default=0))
    rest = [
        (unit, score)
        for unit, score in run.scored
        if abs(score) >= least and is_sign(unit.of(run.request.source))
        if not any(unit.overlaps(phrase.span) for phrase in found)
    ]
    scored = [(phrase.span, phrase.score) for phrase in found if phrase in felt or phrase not in opposing]
    return Evidence(supporting, felt, _strength(run, supporting), sorted(scored + rest))


def _phrases(run: Attribution) -> list[Phrase]:
    """Neighbours that pull the same way are joined, and so are those that the method scored as one."""
    units, scores, source = run.request.units, run.scores.values, run.request.source
    lasts, groups, at = dict(run.scores.phrases), [], 0
    while at < len(units):
        groups.append(range(at, lasts.get(at, at) + 1))
        at = groups[-1].stop
    totals = {group: float(scores[group].sum()) for group in groups}
    # A mark is a reason only where it far outweighs every word.
    most = max((abs(total) for group, total in totals.items() if is_sign(units[group[0]].of(source))), default=0.0)
    totals = {g: total for g, total in totals.items() if is_sign(units[g[0]].of(source)) or abs(total) > 2 * most}
    strongest = {sign: max((sign * total for total in totals.values()), default=0.0) for sign in (1, -1)}
    joined: list[range] = []
    for group, total in totals.items():
        # What speaks against a label may well be the stronger, and should not silence what speaks for it.
        if abs(total) < max(_WORTH_NAMING * (strongest[1] if total > 0 else max(strongest.values())), _NOISE):
            continue
        last = joined[-1] if joined else range(0)
        is_next = bool(last) and last.stop == group.start and units[last[0]].field == units[group[0]].field
        if is_next and scores[last].sum() * total > 0 and len(last) + len(group) <= _MOST_WORDS:
            joined[-1] = range(last.start, group.stop)
        else:
            joined.append(group)
    joined = [_trimmed(group, run) for group in joined]
    return [Phrase(units[g[0]]._replace(end=units[g[-1]].end), float(scores[g].sum())) for g in joined]


def _trimmed(group: range, run: Attribution) -> range:
    """A phrase ends with the last word that has a score, since the others were not measured to matter."""
    scored = [at for at in group if abs(run.scores.values[at]) >= _NOISE] or [group[0]]
    return range(scored[0], scored[-1] + 1)


def _felt(run: Attribution, opposing: list[Phrase]) -> list[Phrase]:
    """Those whose deletion does help the label. A model may dislike a word alone that it ignores in its place."""
    kept = [[not phrase.span.overlaps(unit) for unit in run.request.units] for phrase in opposing]
    whole, *others = run.request.log_odds_keeping(np.array([[True] * len(run.request.units), *kept], dtype=float))
    return [phrase for phrase, odds in zip(opposing, others, strict=True) if odds - whole >= _FELT]


def _strength(run: Attribution, supporting: list[Phrase]) -> Strength:
    if not supporting:
        return "none"
    request = run.request
    named = np.array([any(phrase.span.overlaps(unit) for phrase in supporting) for unit in request.units])
    # Deleting only their strongest words can overturn a label that deleting the whole phrases leaves.
    strongest = named & np.isin(np.arange(len(named)), np.argsort(-run.scores.values)[:_NAMED_FOR])
    if not request.holds_keeping(np.array([~named, ~strongest], dtype=float)).all():
        return "decisive"
    share = sum(phrase.score for phrase in supporting) / run.scores.values.clip(0).sum()
    return "leading" if share >= _LEAST_SHARE else "spread"
