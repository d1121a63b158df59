"""Evidence that a gold label is wrong: from the model, the judges and similar rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explainer.core import progress
from explainer.methods.judges.panel import Ballot, Panel
from explainer.models.classifiers.classifier import safe_log
from explainer.models.helpers.embedder import Embedder
from explainer.models.rows import Rows

NEIGHBOURS = 10
# In nats. Without a cap, an overconfident classifier would outvote everyone.
_LOUDEST = 4.0


@dataclass(frozen=True)
class Suspect:
    at: int
    """Its place among the rows."""
    score: float
    """The summed log-odds of the model's label over the gold one."""
    is_backed: bool
    """Whether the judges and the neighbours together side with the model."""
    ballot: Ballot
    neighbours: int
    """How many of the nearest rows have the model's label as their gold label."""


def rank(
    rows: Rows, pool: Rows, panel_for: Callable[[Sequence[str]], Panel], embed: Embedder, most: int
) -> list[Suspect]:
    """The model's `most` confident disagreements with the gold label, the likeliest label errors first.

    `panel_for` is given the two labels in dispute.
    """
    gold, said = rows.gold.argmax(axis=1), rows.predicted.argmax(axis=1)

    def odds(probabilities: np.ndarray, at: int) -> float:
        return float(np.nan_to_num(safe_log(probabilities[said[at]]) - safe_log(probabilities[gold[at]])))

    leads = {at: odds(row, at) for at, row in enumerate(rows.probabilities) if said[at] != gold[at]}
    chosen = sorted(leads, key=lambda at: -leads[at])[:most]
    if not chosen:
        return []
    names, by_pair = rows.split.classifier.labels, defaultdict[tuple[str, ...], list[int]](list)
    for at in chosen:
        by_pair[tuple(sorted((names[gold[at]], names[said[at]])))].append(at)
    polled: dict[int, tuple[Panel, Ballot]] = {}
    for pair, places in by_pair.items():
        progress.report("Asking the judges", len(polled), len(chosen))
        with progress.quietly():
            ballots = (panel := panel_for(pair)).poll_all([rows.inputs[at] for at in places])
        polled |= {at: (panel, ballot) for at, ballot in zip(places, ballots, strict=True)}
    theirs, labels, suspects = pool.split.embeddings(pool.positions, embed), pool.gold.argmax(axis=1), []
    for at, own in zip(chosen, rows.split.embeddings(rows.positions[chosen], embed), strict=True):
        panel, ballot = polled[at]
        order = np.argsort(-theirs @ own, kind="stable")
        counts = np.bincount(
            labels[order[pool.positions[order] != rows.positions[at]][:NEIGHBOURS]], minlength=len(names)
        )
        heard = [judge for judge in panel.judges if any(vote.judge == judge.name for vote in ballot.cast)]
        chances, places = np.zeros((len(heard), len(names))), list(map(names.index, panel.task.labels))
        for row, judge in zip(chances, heard, strict=True):
            row[places] = judge.probabilities(panel.task, [rows.inputs[at]])[0]
        votes = [odds(row, at) for row in chances]
        others = float(np.clip(votes, -_LOUDEST, _LOUDEST).sum()) + odds(counts + 1.0, at)
        suspects.append(Suspect(at, others + min(leads[at] / 2, _LOUDEST), others > 0, ballot, int(counts[said[at]])))
    return sorted(suspects, key=lambda suspect: -suspect.score)
