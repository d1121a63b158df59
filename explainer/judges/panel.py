"""The majority of the judges that are on, and what it says about an edit."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from explainer import progress
from explainer.errors import ExplainerError
from explainer.judges.judge import Judge, Vote
from explainer.models.task import Task
from explainer.text import Input

VerdictName = Literal["confirmed", "model_error", "unsure", "unjudged"]
_TOGETHER = 16


@dataclass(frozen=True)
class Ballot:
    votes: list[Vote]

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

    def is_independent(self, steered_by: str | None) -> bool:
        """Whether a judge that had no hand in the search stands behind the panel's label."""
        return any(vote.judge != steered_by and self.label in (None, vote.label) for vote in self.cast)

    def as_json(self) -> dict[str, object]:
        return {"votes": {vote.judge: vote.label for vote in self.votes}, "panel": self.label}


def poll(judges: Sequence[Judge], task: Task, source: Input) -> Ballot:
    votes = []
    for judge in judges:
        progress.report(f"Asking {judge.name}")
        votes.append(judge.vote(task, source))
    return Ballot(votes)


def poll_all(judges: Sequence[Judge], task: Task, inputs: Sequence[Input]) -> list[Ballot]:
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
            progress.report(f"Asking {judge.name}", at, len(unread))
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
    return [Ballot(votes[source]) for source in inputs]
