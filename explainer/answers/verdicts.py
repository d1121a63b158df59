"""The judges' view of the edits on screen."""

import hashlib
from typing import Any

from explainer.core.blocks import Verdict
from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Input, percent
from explainer.core.turns import Option, option
from explainer.engine.memory import Memory, ShownEdit, ShownReading
from explainer.engine.workspace import Workspace
from explainer.methods.judges.judge import Vote
from explainer.methods.judges.kinship import KIN, relationship
from explainer.methods.judges.panel import Ballot
from explainer.models.classifiers.lineage import lineage


def short_name(judge: str) -> str:
    return judge.rpartition("/")[2]


VOTES_MEAN = (
    "The judges are other models, which read the text without seeing this model's answer. If they name the same label "
    "as the model, the text probably does mean that. If they do not, the model may be wrong about it."
)
VOTES_SHOW = (
    "Judges make mistakes too, so take their vote as a second opinion and read the text yourself. Where the data has "
    "gold labels, each vote says how often that judge was right on them."
)


def ballot(workspace: Workspace, memory: Memory, labels: tuple[str, ...], source: Input, *in_play: str) -> Ballot:
    """On an edit, which may have gone from one label to another."""
    return workspace.panel_between(memory.judges_on, labels, in_play, of_edits=True).poll(source)


def remember(memory: Memory, edits: list[ShownEdit]) -> None:
    memory.edits |= {_key(edit): edit for edit in edits}
    memory.latest_edits, memory.latest_reading = [_key(edit) for edit in edits], None


def remember_reading(memory: Memory, reading: ShownReading) -> None:
    memory.readings = memory.readings | {_key(reading): reading}
    memory.latest_reading = _key(reading)


def _key(edit: ShownEdit | ShownReading) -> str:
    """Stored verdicts are found by this, so it covers only the fields of history format 1."""
    return hashlib.sha256(edit.model_dump_json(exclude={"method", "is_sound"}).encode()).hexdigest()[:16]


def judged(workspace: Workspace, memory: Memory, edit: ShownEdit) -> tuple[dict[str, Any], Verdict]:
    votes = ballot(workspace, memory, edit.labels, edit.text, edit.old, edit.new)
    verdict = votes.verdict(edit.old, edit.new)
    writer = workspace.settings.llm or workspace.settings.editor if edit.method == "editor" else None
    independent = votes.is_independent(edit.steered_by, writer, workspace.classifier.name)
    summary = f"{_meaning(votes, edit)} {votes.turnout}." if votes.votes else "No judge is on."
    if votes.cast and len(votes.labels) < len(edit.labels):
        summary += " They were asked only about these two labels."
    if verdict == "confirmed" and not edit.is_sound:
        verdict, summary = "unsure", f"The critic finds that this text does not make sense. {summary}"
    if votes.cast and not independent:
        summary += " Not independent: " + (
            "only the judge that steered the search stands behind this."
            if votes.is_independent(writer, workspace.classifier.name)
            else "only the classifier itself, or a model that made the edit, stands behind this."
        )
    parts = {
        edit.steered_by: "also steered the search",
        writer: "also wrote the edit" if writer != DEFAULT_EDITOR else "the editor is built on it",
    }
    lines = [_vote_line(votes, vote, workspace.classifier.name, parts.get(vote.judge)) for vote in votes.votes]
    data = {"verdict": verdict, **votes.as_json(), "independent": independent}
    return data, Verdict(key=_key(edit), verdict=verdict, summary=summary, votes=lines)


def read(workspace: Workspace, memory: Memory, reading: ShownReading) -> tuple[dict[str, Any], Verdict]:
    votes, classifier = workspace.panel(memory.judges_on, reading.labels).poll(reading.text), workspace.classifier.name
    if votes.label:
        verdict = "agrees" if votes.label == reading.label else "disagrees"
        view = "The panel agrees." if verdict == "agrees" else f"The panel disagrees: it reads {votes.label}."
        if votes.weighed:
            view = f"The judges are split, but lean to {votes.label} ({percent(votes.weighed[1])} on average)."
    else:
        verdict = "unsure" if votes.cast else "unjudged"
        view = "The judges are split." if votes.cast else "No judge gave a label." if votes.votes else "No judge is on."
    summary, independent = f"{view} {votes.turnout}.", votes.is_independent(classifier)
    if votes.cast and not independent:
        summary += " Not independent: only the classifier itself stands behind this."
    lines = [_vote_line(votes, vote, classifier) for vote in votes.votes]
    data = {"label": reading.label, **votes.as_json(), "independent": independent}
    return data, Verdict(key=_key(reading), verdict=verdict, summary=summary, votes=lines)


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


def _vote_line(votes: Ballot, vote: Vote, classifier: str, part: str | None = None) -> str:
    if vote.label is None:
        return f"{short_name(vote.judge)}: abstained. {vote.reason}"
    unknown = "is still being measured" if vote.judge in votes.being_measured else "is unknown"
    remarks = [vote.reason, str(votes.records.get(vote.judge, f"its reliability here {unknown}")), part]
    remarks.append(KIN.get(relationship(lineage(vote.judge), lineage(classifier))))
    sureness = "" if vote.probability is None else f" ({percent(vote.probability)})"
    return "; ".join([f"{short_name(vote.judge)}: {vote.label}{sureness}", *filter(None, remarks)])


def judges_offer(memory: Memory) -> list[Option]:
    return [option("Do the judges agree?", "judge")] if memory.judges_on else []
