"""The majority of the judges that are on, and what it says about an edit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from explainer import progress
from explainer.errors import ExplainerError
from explainer.judges.judge import Judge, Vote
from explainer.judges.track_record import Gold, TrackRecord, track_record
from explainer.models.task import Task
from explainer.text import Input

VerdictName = Literal["confirmed", "model_error", "unsure", "unjudged"]
_TOGETHER = 16


@dataclass(frozen=True)
class Ballot:
    votes: list[Vote]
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


def poll(judges: Sequence[Judge], task: Task, source: Input, gold: Gold = ()) -> Ballot:
    """With `gold`, each judge is first measured on it, and one that is no better than chance does not vote."""
    votes = []
    for judge in judges:
        progress.report(f"Asking {judge.name}")
        votes.append(judge.vote(task, source))
    return _ballot(votes, _records(judges, task, gold))


def _records(judges: Sequence[Judge], task: Task, gold: Gold) -> dict[str, TrackRecord]:
    """An LLM is left out, since nobody asked to pay for these requests or to send it these rows."""
    records = {}
    for judge in (judge for judge in judges if gold and not judge.is_llm):
        # The judge keeps its readings, so this takes long only once.
        with progress.loading():
            ballots = poll_all([judge], task, [text for text, _ in gold], doing="Trying {} on labelled rows")
        if record := track_record([ballot.label for ballot in ballots], gold):
            records[judge.name] = record
    return records


def _ballot(votes: list[Vote], records: dict[str, TrackRecord]) -> Ballot:
    silenced = {
        name: Vote(judge=name, reason=f"It is no better than chance: {record}.")
        for name, record in records.items()
        if record.is_near_chance
    }
    return Ballot([silenced.get(vote.judge, vote) for vote in votes], records)


def poll_all(
    judges: Sequence[Judge], task: Task, inputs: Sequence[Input], gold: Gold = (), doing: str = "Asking {}"
) -> list[Ballot]:
    """Like `poll`, in batches."""
    ordered = sorted(set(inputs), key=lambda source: (len(source.joined), source.joined))
    votes: dict[Input, list[Vote]] = {source: [] for source in ordered}
    for judge in judges:
        unread = []
        for source in ordered:
            if stored := judge.stored_vote(task, source):
                votes[source].append(stored)
            else:
                unread.append(source)
        for at in range(0, len(unread), _TOGETHER):
            progress.report(doing.format(judge.name), at, len(unread))
            chunk = unread[at : at + _TOGETHER]
            try:
                judge.reader(task, chunk[0].text_pair is not None)
            except ExplainerError as error:
                for source in unread[at:]:
                    votes[source].append(Vote(judge=judge.name, reason=str(error)))
                break
            # This only fills the judge's cache; a fault is met again below, and blamed on its own text.
            with suppress(ExplainerError):
                judge.probabilities(task, chunk)
            for source in chunk:
                votes[source].append(judge.vote(task, source))
    records = _records(judges, task, gold) if inputs else {}
    return [_ballot(votes[source], records) for source in inputs]
