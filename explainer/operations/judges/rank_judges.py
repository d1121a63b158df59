from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from explainer.answers.display import intervals
from explainer.answers.human_labels import ENOUGH_REVIEWS, Labelled, human_labels
from explainer.answers.kinships import authors, kinships, latest_authors
from explainer.answers.verdicts import short_name
from explainer.core.blocks import Block, Table, Text, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.stats import Estimate, share_of
from explainer.core.text import counted, listed
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.judges import kinship
from explainer.methods.judges.reliability import ABSTAINED, Reliability, corrected_votes, label_offsets, reliability

_ENOUGH_TO_CORRECT = 20
_MEASURES = {"decided": ".2f", "accuracy": ".2f", "kappa": ".2f", "flip_distance": "+.2f"}


class RankJudgesArguments(Arguments):
    using: Literal["data", "reviews"] | None = Field(
        None,
        description=f"Whose labels. By default your reviews once there are {ENOUGH_REVIEWS}, else the gold labels.",
    )
    file: str | None = Field(None, description="A table of texts that people labelled, in place of those.")
    sample: int = Field(60, ge=2, description="The most texts to use.")
    correct: bool = Field(False, description="From now on, correct the label bias of each judge that gains by it.")


@operation("rank_judges", "Judges", "rows", ["Rank the judges"], cost="slow")
def rank_judges(context: Context, arguments: RankJudgesArguments) -> Result:
    """Measure each judge that is on, and the panel, against people's labels."""
    workspace, memory, seed = context.workspace, context.memory, context.workspace.settings.seed
    workspace.needs_one_label("Ranking the judges")
    if not (names := memory.judges_on):
        raise ExplainerError("No judge is on. Turn on those that you want measured.")
    labelled, index = (
        human_labels(context, arguments.using, arguments.file, arguments.sample),
        {label: at for at, label in enumerate(workspace.task.labels)},
    )
    has_edits = bool((labelled.before != ABSTAINED).any())
    # None is silenced, since this is what measures them.
    panels = [*(workspace.panel([name]) for name in names), workspace.panel(names, of_edits=has_edits)]
    ballots = [replace(panel, gold=()).poll_all(labelled.texts) for panel in panels]
    votes = np.array([[index.get(ballot.label or "", ABSTAINED) for ballot in own] for own in ballots]).T

    def measured(columns: list[int]) -> Reliability:
        return reliability(votes[:, columns], labelled.human, labelled.before, seed)

    writers = list(dict.fromkeys(name for method in sorted(labelled.methods) for name in authors(workspace, method)))
    generators = writers or latest_authors(workspace, memory)
    own = kinships(workspace, names, generators)
    judges = dict(sorted(((name, measured([at])) for at, name in enumerate(names)), key=lambda pair: _rank(pair[1])))
    groups = {
        own[name].group: measured([at for at, n in enumerate(names) if own[n].group == own[name].group])
        for name in judges
    }
    panel = measured([-1])
    gains = _corrections(context, labelled, judges, apply=arguments.correct)
    shown = {**{short_name(name): found for name, found in judges.items()}, "the panel": panel}
    lead = f"Against {counted(len(labelled.texts), 'label')} from {labelled.origin}, the best first."
    blocks: list[Block] = [
        Text(text=lead),
        _table("judge", shown, has_edits),
        intervals("Cohen's kappa", {name: found.kappa for name, found in shown.items()}),
        *([intervals("Flip rate, less people's", {n: f.flip_distance for n, f in shown.items()}, "+.2f")] * has_edits),
        _table("relationship to the generator", groups, has_edits),
        *(
            warning(f"{short_name(n)} is near chance on this task. Turn it off.")
            for n, f in judges.items()
            if f.is_near_chance
        ),
        *(
            warning(f"{short_name(v.judge)} gave no label. {v.reason}")
            for v in ballots[-1][0].votes
            if not judges[v.judge].decided.value
        ),
        *_correction_notes(gains, judges, arguments.correct),
    ]
    wrote = "wrote these edits" if writers else "writes edits here, though it did not write these texts"
    blocks.append(note(f"The generator, which {wrote}: {listed([short_name(name) for name in generators])}."))
    if len(set(labelled.human.tolist())) < 2:
        blocks.append(warning("These texts all have one label, so kappa is undefined and accuracy says little."))
    if corrected := [
        short_name(name) for name in names if name in context.memory.adjustments.offsets and not arguments.correct
    ]:
        blocks.append(
            note(f"Corrected for label bias: {listed(corrected)}. That flatters them on the texts it was fitted to.")
        )
    if not has_edits:
        blocks.append(
            note("Flip rates need edits: review some, or load data with an original_id or original_label column.")
        )
    usable = {name: kin for name, kin in own.items() if not judges[name].is_near_chance and judges[name].decided.value}
    best = kinship.recommended(usable)
    blocks.append(
        note(
            f"Recommended by relationship, among those above chance: {listed([short_name(n) for n in best]) or 'none'}."
        )
    )
    records = {
        name: _record(found)
        | {"relationship": own[name].to_generator, "tuned": own[name].is_tuned}
        | {"corrected_accuracy": gains[name].as_json() if name in gains else None}
        for name, found in judges.items()
    }
    return Result(
        data={"judges": records, "panel": _record(panel), "relationships": {n: _record(f) for n, f in groups.items()}}
        | {"rows": len(labelled.texts), "origin": labelled.origin, "recommended": best},
        blocks=blocks,
        options=[option("Correct the judges' label bias", "rank_judges", **arguments.given | {"correct": True})]
        if _gainers(gains, judges) and not arguments.correct
        else [],
    )


def _rank(found: Reliability) -> float:
    return 2.0 if found.accuracy.value is None else -(found.kappa.value or 0) - found.accuracy.value / 1000


def _record(found: Reliability) -> dict[str, Any]:
    return {name: getattr(found, name).as_json() for name in _MEASURES} | {"near_chance": found.is_near_chance}


def _table(corner: str, found: dict[str, Reliability], has_edits: bool) -> Table:
    measures = {name: style for name, style in _MEASURES.items() if has_edits or name != "flip_distance"}
    rows = [
        [name, *(getattr(one, measure).shown(style) for measure, style in measures.items())]
        for name, one in found.items()
    ]
    return Table(columns=[corner, *(name.replace("_", " ") for name in measures)], rows=rows)


def _corrections(
    context: Context, labelled: Labelled, judges: dict[str, Reliability], *, apply: bool
) -> dict[str, Estimate]:
    """Each judge's accuracy with its label bias corrected."""
    workspace, gains, offsets = context.workspace, {}, {}
    if len(labelled.texts) < _ENOUGH_TO_CORRECT:
        if apply:
            raise ExplainerError(f"Correcting a judge needs {_ENOUGH_TO_CORRECT} labels or more.")
        return {}
    for name in (name for name, found in judges.items() if found.decided.value == 1):
        probabilities = (
            workspace.judges[name].corrected(workspace.task, None).probabilities(workspace.task, labelled.texts)
        )
        gains[name] = share_of(corrected_votes(probabilities, labelled.human) == labelled.human)
        # Kept in the first model's order, which another may not share.
        order = [workspace.classifier.label_index(label) for label in workspace.original.labels]
        offsets[name] = label_offsets(probabilities, labelled.human)[order].tolist()
    if apply:
        kept = {name: offsets[name] for name in _gainers(gains, judges)}
        context.memory.adjust(offsets=context.memory.adjustments.offsets | kept)
    return gains


def _gainers(gains: dict[str, Estimate], judges: dict[str, Reliability]) -> list[str]:
    return [name for name, gain in gains.items() if (gain.value or 0) > (judges[name].accuracy.value or 0)]


def _correction_notes(gains: dict[str, Estimate], judges: dict[str, Reliability], is_applied: bool) -> list[Block]:
    if not (gainers := _gainers(gains, judges)):
        return [note("No judge gains from correcting its label bias here.")] if gains else []
    each = listed([f"{short_name(name)} {gains[name].shown()}" for name in gainers])
    return [note(f"Accuracy with label bias corrected, cross-validated: {each}." + " That now applies." * is_applied)]
