from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from explainer.data.dataset import load_dataset
from explainer.data.gold import match_gold
from explainer.data.pairs import column, originals
from explainer.errors import ExplainerError
from explainer.judges import kinship
from explainer.judges.panel import poll_all
from explainer.judges.reliability import ABSTAINED, Reliability, corrected_votes, label_offsets, reliability
from explainer.operations.operation import Arguments, Context, operation
from explainer.operations.shared.display import intervals
from explainer.operations.shared.files import own_path
from explainer.operations.shared.standings import latest_authors, standings
from explainer.operations.shared.verdicts import short_name
from explainer.results import Block, Result, Table, Text, note, warning
from explainer.stats import Estimate, share_of
from explainer.text import Input, counted, listed, name_key
from explainer.workspace.rows import Rows, Split
from explainer.workspace.workspace import DEMO_DATA

_ENOUGH_REVIEWS = 10
_ENOUGH_TO_CORRECT = 20
_MEASURES = {"decided": ".2f", "accuracy": ".2f", "kappa": ".2f", "flip_distance": "+.2f"}


class RankJudgesArguments(Arguments):
    using: Literal["data", "reviews"] | None = Field(
        None,
        description=f"Whose labels. By default your reviews once there are {_ENOUGH_REVIEWS}, else the gold labels.",
    )
    file: str | None = Field(None, description="A table of texts that people labelled, in place of those.")
    sample: int = Field(60, ge=2, description="The most texts to use.")
    correct: bool = Field(False, description="From now on, correct the label bias of each judge that gains by it.")


@dataclass(frozen=True)
class Labelled:
    origin: str
    texts: list[Input]
    people: np.ndarray
    before: np.ndarray
    """For an edit, its source's label."""


@operation("rank_judges", "Judges", "rows")
def rank_judges(context: Context, arguments: RankJudgesArguments) -> Result:
    """Measure each judge that is on, and the panel, against people's labels."""
    workspace, memory, seed = context.workspace, context.memory, context.workspace.settings.seed
    workspace.needs_one_label("Ranking the judges")
    if not (names := memory.judges_on):
        raise ExplainerError("No judge is on. Turn on those that you want measured.")
    labelled, index = _labelled(context, arguments), {label: at for at, label in enumerate(workspace.task.labels)}
    ballots = poll_all([workspace.judges[name] for name in names], workspace.task, labelled.texts)
    said = [[*(vote.label for vote in ballot.votes), ballot.label] for ballot in ballots]
    votes = np.array([[index.get(label or "", ABSTAINED) for label in row] for row in said])

    def measured(columns: list[int]) -> Reliability:
        return reliability(votes[:, columns], labelled.people, labelled.before, seed)

    own = standings(workspace, names, latest_authors(workspace, memory))
    judges = dict(sorted(((name, measured([at])) for at, name in enumerate(names)), key=lambda pair: _rank(pair[1])))
    groups = {
        own[name].group: measured([at for at, n in enumerate(names) if own[n].group == own[name].group])
        for name in judges
    }
    panel = measured([-1])
    gains = _corrections(context, labelled, judges, apply=arguments.correct)
    shown = {**{short_name(name): found for name, found in judges.items()}, "the panel": panel}
    has_edits = bool((labelled.before != ABSTAINED).any())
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
            for v in ballots[0].votes
            if not judges[v.judge].decided.value
        ),
        *_correction_notes(gains, judges, arguments.correct),
    ]
    if not has_edits:
        blocks.append(
            note("Flip rates need edits: review some, or load data with an original_id or original_label column.")
        )
    usable = {
        name: standing
        for name, standing in own.items()
        if not judges[name].is_near_chance and judges[name].decided.value
    }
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
        suggestions=["Correct the judges' label bias"] if _gainers(gains, judges) and not arguments.correct else [],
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
        gains[name] = share_of(corrected_votes(probabilities, labelled.people) == labelled.people)
        offsets[name] = label_offsets(probabilities, labelled.people).tolist()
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


def _labelled(context: Context, arguments: RankJudgesArguments) -> Labelled:
    workspace, classifier, seed = context.workspace, context.workspace.classifier, context.workspace.settings.seed
    if arguments.file:
        settings = replace(workspace.settings, text_column=None, pair_column=None, label_column=None, id_column=None)
        dataset = load_dataset(own_path(workspace, arguments.file), settings)
        gold = match_gold(dataset, classifier.labels, False, settings.label_map)
        return _from_rows(Split(dataset, gold, classifier).rows, arguments.sample, seed)
    stored = workspace.reviews.decisions().values() if workspace.user is not None else ()
    decisions = [decision for decision in stored if decision.label]
    if arguments.using == "data" or (
        arguments.using is None and (len(decisions) < _ENOUGH_REVIEWS or context.is_named)
    ):
        return _from_rows(context.rows, arguments.sample, seed)
    if len(decisions) < 2:
        raise ExplainerError("You have labelled fewer than two texts. The page's Review tab is for that.")
    decisions = decisions[-arguments.sample :]
    before = [None if decision.item.is_row else decision.item.source_label for decision in decisions]
    return Labelled(
        "your reviews, which lean toward disputed texts",
        [decision.text for decision in decisions],
        np.array([classifier.label_index(decision.label or "") for decision in decisions]),
        np.array([classifier.label_index(label) if label else ABSTAINED for label in before]),
    )


def _from_rows(rows: Rows, most: int, seed: int) -> Labelled:
    split, dataset = rows.split, rows.split.dataset
    if labellers := column(dataset, "labelled_by"):
        rows = rows.where([labellers[at] in ("person", "dataset") for at in rows.positions.tolist()])
    rows = rows.labelled("Ranking the judges").sample(most, seed)
    sources, stated = originals(dataset), column(dataset, "original_label", "source_label")
    index = {name_key(label): at for at, label in enumerate(split.classifier.labels)}

    def before(at: int) -> int:
        if stated:
            return index.get(name_key(stated[at]), ABSTAINED)
        return (
            int(split.gold.matrix[sources[at]].argmax())
            if at in sources and split.gold.known[sources[at]]
            else ABSTAINED
        )

    origin = f"{dataset.name}, " + (
        "which is model-labelled" if dataset.name == DEMO_DATA.name else "taken to be people's"
    )
    return Labelled(
        origin, rows.inputs, rows.gold.argmax(axis=1), np.array([before(at) for at in rows.positions.tolist()])
    )
