"""Evidence that a gold label is wrong: from the model, the judges and similar rows."""

from dataclasses import dataclass

import numpy as np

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


def rank(rows: Rows, pool: Rows, panel: Panel, embed: Embedder, most: int) -> list[Suspect]:
    """The model's `most` confident disagreements with the gold label, the likeliest label errors first."""
    gold, said = rows.gold.argmax(axis=1), rows.predicted.argmax(axis=1)

    def odds(probabilities: np.ndarray, at: int) -> float:
        return float(np.nan_to_num(safe_log(probabilities[said[at]]) - safe_log(probabilities[gold[at]])))

    leads = {at: odds(row, at) for at, row in enumerate(rows.probabilities) if said[at] != gold[at]}
    chosen = sorted(leads, key=lambda at: -leads[at])[:most]
    if not chosen:
        return []
    ballots = panel.poll_all([rows.inputs[at] for at in chosen])
    theirs, labels, suspects = pool.split.embeddings(pool.positions, embed), pool.gold.argmax(axis=1), []
    for at, ballot, own in zip(chosen, ballots, rows.split.embeddings(rows.positions[chosen], embed), strict=True):
        order = np.argsort(-theirs @ own, kind="stable")
        counts = np.bincount(
            labels[order[pool.positions[order] != rows.positions[at]][:NEIGHBOURS]], minlength=len(panel.task.labels)
        )
        heard = [judge for judge in panel.judges if any(vote.judge == judge.name for vote in ballot.cast)]
        votes = [odds(judge.probabilities(panel.task, [rows.inputs[at]])[0], at) for judge in heard]
        others = float(np.clip(votes, -_LOUDEST, _LOUDEST).sum()) + odds(counts + 1.0, at)
        suspects.append(Suspect(at, others + min(leads[at] / 2, _LOUDEST), others > 0, ballot, int(counts[said[at]])))
    return sorted(suspects, key=lambda suspect: -suspect.score)
