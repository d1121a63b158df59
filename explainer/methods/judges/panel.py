"""The majority of the judges that are on, and what it says about an edit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from explainer.core.text import Input
from explainer.methods.judges.judge import Judge, Vote
from explainer.methods.judges.track_record import Gold, TrackRecord
from explainer.models.task import Task

VerdictName = Literal["confirmed", "model_error", "unsure", "unjudged"]


@dataclass(frozen=True)
class Ballot:
    votes: list[Vote]
    """A tie-breaker that was not needed has none."""
    records: Mapping[str, TrackRecord] = field(default_factory=dict)
    """By judge, where it is known."""

    @property
    def cast(self) -> list[Vote]:
        return [vote for vote in self.votes if vote.label is not None]

    @property
    def label(self) -> str | None:
        """The label of more than half of the votes cast."""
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

    def poll(self, source: Input) -> Ballot:
        return self.poll_all([source])[0]

    def poll_all(self, inputs: Sequence[Input]) -> list[Ballot]:
        votes = {source: list[Vote]() for source in inputs}
        records: dict[str, TrackRecord] = {}
        for judge in sorted(self.judges, key=lambda judge: judge.breaks_ties):
            asked = [source for source, cast in votes.items() if not (judge.breaks_ties and Ballot(cast).label)]
            cast = judge.votes(self.task, asked)
            if asked and (record := judge.record(self.task, self.gold)):
                records[judge.name] = record
                if record.is_near_chance:
                    silent = Vote(judge=judge.name, reason=f"It is no better than chance: {record}.")
                    cast = dict.fromkeys(asked, silent)
            for source, vote in cast.items():
                votes[source].append(vote)
        return [Ballot(votes[source], records) for source in inputs]
