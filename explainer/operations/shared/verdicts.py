"""The judges' view of the edits on screen."""

import hashlib
from typing import Any

from explainer.judges.judge import Vote
from explainer.judges.kinship import KIN, relationship
from explainer.judges.panel import Ballot, poll
from explainer.models.lineage import lineage
from explainer.models.task import Task
from explainer.operations.operation import Memory, ShownEdit
from explainer.results import Verdict
from explainer.text import Input, percent
from explainer.workspace.workspace import Workspace


def short_name(judge: str) -> str:
    return judge.rpartition("/")[2]


def ballot(workspace: Workspace, memory: Memory, labels: tuple[str, ...], source: Input) -> Ballot:
    judges = [workspace.judges[name] for name in memory.judges_on]
    return poll(judges, Task(labels, workspace.settings.task), source)


def remember(memory: Memory, edits: list[ShownEdit]) -> None:
    memory.edits |= {_key(edit): edit for edit in edits}
    memory.latest_edits = [_key(edit) for edit in edits]


def _key(edit: ShownEdit) -> str:
    """Stored verdicts are found by this, so it covers only the fields of history format 1."""
    return hashlib.sha256(edit.model_dump_json(exclude={"method"}).encode()).hexdigest()[:16]


def judged(workspace: Workspace, memory: Memory, edit: ShownEdit) -> tuple[dict[str, Any], Verdict]:
    votes = ballot(workspace, memory, edit.labels, edit.text)
    verdict = votes.verdict(edit.old, edit.new)
    independent = votes.is_independent(edit.steered_by)
    summary = f"{_meaning(votes, edit)} {votes.turnout}." if votes.votes else "No judge is on."
    if votes.cast and not independent:
        summary += " Not independent: only the judge that steered the search stands behind this."
    lines = [vote_line(vote, edit.steered_by, workspace.classifier.name) for vote in votes.votes]
    data = {"verdict": verdict, **votes.as_json(), "independent": independent}
    return data, Verdict(key=_key(edit), verdict=verdict, summary=summary, votes=lines)


def _meaning(votes: Ballot, edit: ShownEdit) -> str:
    if not votes.cast:
        return "No judge gave a label."
    if votes.label is None:
        return "The judges are split."
    if votes.label == edit.new:
        return f"The panel {'still' if edit.old == edit.new else 'also'} reads {edit.new}."
    if votes.label == edit.old:
        return (
            f"This is a finding about the model, not an explanation: it flipped, but the panel still reads {edit.old}."
        )
    return (
        f"The panel reads {votes.label}, where the model {'stays at' if edit.old == edit.new else 'says'} {edit.new}."
    )


def vote_line(vote: Vote, steered_by: str | None, classifier: str) -> str:
    if vote.label is None:
        return f"{short_name(vote.judge)}: abstained. {vote.reason}"
    remarks = [vote.reason, "also steered the search" if vote.judge == steered_by else None]
    remarks.append(KIN.get(relationship(lineage(vote.judge), lineage(classifier))))
    sureness = "" if vote.probability is None else f" ({percent(vote.probability)})"
    return "; ".join([f"{short_name(vote.judge)}: {vote.label}{sureness}", *filter(None, remarks)])
