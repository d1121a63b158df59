"""The majority of the judges that are on, and what it says about an edit."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

from explainer.core import background
from explainer.core.text import Input
from explainer.methods.judges.judge import Judge, Vote
from explainer.methods.judges.track_record import Gold, TrackRecord
from explainer.models.task import Task

VerdictName = Literal["confirmed", "model_error", "disagrees", "unsure", "unjudged"]


@dataclass(frozen=True)
class Ballot:
    votes: list[Vote]
    records: Mapping[str, TrackRecord] = field(default_factory=dict)
    """By judge, where it is known."""
    weighs_ties: bool = False
    labels: Sequence[str] = ()
    """Those that the judges chose among."""
    being_measured: Collection[str] = ()

    @property
    def cast(self) -> list[Vote]:
        return [vote for vote in self.votes if vote.label is not None]

    @property
    def label(self) -> str | None:
        return self.majority or (self.weighed[0] if self.weighed else None)

    @property
    def weighed(self) -> tuple[str, float] | None:
        """Failing a majority, the label that the judges give over half of their probability, and how much."""
        if not self.weighs_ties or self.majority or not all(vote.chances for vote in self.cast):
            return None
        means = {str(v.label): fmean(vote.chances[str(v.label)] for vote in self.cast) for v in self.cast}
        return next(((label, mean) for label, mean in means.items() if mean > 0.5), None)

    @property
    def majority(self) -> str | None:
        for label, count in Counter(vote.label for vote in self.cast).most_common(1):
            if 2 * count > len(self.cast):
                return label
        return None

    @property
    def turnout(self) -> str:
        return f"{len(self.cast)} of {len(self.votes)} judged"

    def verdict(self, old: str, new: str) -> VerdictName:
        if not self.cast:
            return "unjudged"
        if old == new and self.label not in (new, None):
            return "disagrees"
        return "confirmed" if self.label == new else "model_error" if self.label == old else "unsure"

    def is_independent(self, *involved: str | None) -> bool:
        """Whether a judge other than the classifier and those that made the edit stands behind the panel's label."""
        return any(vote.judge not in involved and self.label in (None, vote.label) for vote in self.cast)

    def as_json(self) -> dict[str, object]:
        known = {name: {"right": one.right, "rows": one.rows} for name, one in self.records.items()}
        reliability = {vote.judge: known.get(vote.judge) for vote in self.votes}
        return {"votes": {v.judge: v.label for v in self.votes}, "panel": self.label, "reliability": reliability}


@dataclass(frozen=True)
class Panel:
    judges: Sequence[Judge]
    task: Task
    gold: Gold = ()
    """Each judge that votes is first measured on these, and one that is no better than chance is not heard."""
    weighs_ties: bool = False
    needs_records: bool = True
    """Whether to wait for them, where they cannot be worked out in the background."""

    def poll(self, source: Input) -> Ballot:
        """For a verdict on screen, which says so where a judge's record is still to come."""
        return self.poll_all([source], may_defer=True)[0]

    def poll_all(self, inputs: Sequence[Input], *, may_defer: bool = False) -> list[Ballot]:
        records, cast, waiting = {}, [], []
        for judge in self.judges:
            votes = judge.votes(self.task, inputs)
            if may_defer and judge.defers_record(self.task, self.gold):
                waiting.append(judge.name)
            elif (
                inputs
                and (self.needs_records or (may_defer and background.can_defer()))
                and (record := judge.record(self.task, self.gold))
            ):
                records[judge.name] = record
                if record.is_near_chance:
                    silent = Vote(judge=judge.name, reason=f"It is no better than chance: {record}.")
                    votes = dict.fromkeys(inputs, silent)
            cast.append(votes)
        return [
            Ballot([votes[source] for votes in cast], records, self.weighs_ties, self.task.labels, waiting)
            for source in inputs
        ]
