"""Whether the last edit is a pattern: its changes made in other rows, against a control."""

from typing import Any

import numpy as np

from explainer.answers.display import diff, intervals, label_counts
from explainer.core import progress
from explainer.core.blocks import Block, Diff, Text, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.stats import paired_difference, share_of
from explainer.core.text import counted, find_phrase, is_word, percent
from explainer.core.turns import option
from explainer.engine.memory import ShownEdit
from explainer.engine.operation import Context
from explainer.engine.result import Result
from explainer.engine.workspace import Workspace
from explainer.methods.audit.transfer import Rule, elsewhere, neutral, put
from explainer.methods.counterfactuals.changes import changes
from explainer.models.helpers.filler import filler

_MOST_RULES = 3
_ENOUGH_ROWS = 5


def tested(context: Context, most: int) -> Result:
    workspace, memory = context.workspace, context.memory
    workspace.needs_one_label("Testing a pattern")
    if not memory.latest_edits:
        raise ExplainerError("There is no edit to test yet. Ask what would flip a row, or try an edit of your own.")
    edit = memory.edits[memory.latest_edits[0]]
    rules = list(dict.fromkeys(Rule.of(edit.source, edit.text, change) for change in changes(edit.source, edit.text)))
    if not rules:
        raise ExplainerError("That edit changes no word. “Check invariances” tests letter case and punctuation.")
    records, blocks = [], list[Block]()
    for rule in rules[:_MOST_RULES]:
        record, shown = _one(context, edit, rule, most)
        spreads = {word: _spread(workspace, word) for word in (rule.old, rule.new) if workspace.train and is_word(word)}
        records.append(record | {"training": {word: counts for word, (counts, _) in spreads.items()}})
        blocks += [heading(f"{str(rule)[0].upper()}{str(rule)[1:]}"), *shown, *(block for _, block in spreads.values())]
    if len(rules) > _MOST_RULES:
        blocks.append(note(f"Only the first {_MOST_RULES} of the edit's {len(rules)} changes were tested."))
    if not workspace.train:
        blocks.append(note("With a training split, this also shows how the words are spread over its labels."))
    return Result(
        data={"patterns": records},
        blocks=blocks,
        is_aside=True,
        options=[option("Find patterns across the rows", "patterns")],
    )


def _one(context: Context, edit: ShownEdit, rule: Rule, most: int) -> tuple[dict[str, Any], list[Block]]:
    workspace, classifier = context.workspace, context.workspace.classifier
    progress.report(f"Trying {rule} in other rows")
    rows = context.rows.where(
        [source != edit.source and rule.place(source) is not None for source in context.rows.inputs]
    )
    old, rows = classifier.label_index(edit.old), rows.sample(4 * most, workspace.settings.seed)
    rows = rows[rows.predicted[:, old]][:most]
    record: dict[str, Any] = {"template": str(rule), "ids": rows.ids, "flip_rate": None, "control_rate": None}
    if not len(rows):
        return record, [
            Text(text=f"It fits no other row that the model labels {edit.old}, so it cannot be tested here.")
        ]
    placed = [(source, place) for source in rows.inputs if (place := rule.place(source))]
    edited = [put(source, place, rule.new) for source, place in placed]
    rival = classifier.label_index(edit.new) if edit.new != edit.old else (old + 1) % len(classifier.labels)
    settings = workspace.settings
    model = filler(settings, edit.source)
    checked = neutral(rule, elsewhere(placed, settings.seed), model, workspace.task, (rival, old))
    after = classifier.probabilities(edited)
    flips, control = classifier.choices(after) != old, classifier.labels_of(checked) != old
    excess = paired_difference(int((flips & ~control).sum()), int((control & ~flips).sum()), len(rows))
    is_pattern = len(rows) >= _ENOUGH_ROWS and excess.interval is not None and excess.interval[0] > 0
    verdict = (
        "That is a pattern."
        if is_pattern
        else "Too few rows to tell."
        if len(rows) < _ENOUGH_ROWS
        else "That does not show a pattern."
    )
    lead = (
        f"In {counted(len(rows), 'other row')} labelled {edit.old}, it flips {flips.sum()} and a control edit flips "
        f"{control.sum()}, a difference of {excess.shown('+.0%')}. {verdict}"
    )
    record |= {
        "flip_rate": float(flips.mean()),
        "control_rate": float(control.mean()),
        "interval": excess.interval,
        "is_pattern": is_pattern,
    }
    rates = {"this edit": share_of(flips), "control": share_of(control)}
    if rule.old and rule.new:
        # This tells the loss of the old words from the gain of the new.
        in_place = classifier.labels_of(neutral(rule, placed, model, workspace.task, (rival, old))) != old
        rates[f"a neutral word for “{rule.old}”"] = share_of(in_place)
        record["neutral_rate"] = float(in_place.mean())
    at = int(np.argmin(after[:, old]))
    shift = f"{edit.old} {percent(rows.probabilities[at, old])} → {percent(after[at, old])}"
    return record, [
        Text(text=lead),
        intervals("Rows that flip", rates, ".0%"),
        Diff(pieces=diff(rows.inputs[at], edited[at]), caption=f"Row {rows.ids[at]}, where it does most: {shift}"),
        Diff(
            pieces=diff(rows.inputs[at], checked[at]),
            caption="Its control: "
            + (
                "another word deleted"
                if not rule.new
                else "another word replaced"
                if rule.old
                else "a neutral word added"
            ),
        ),
    ]


def _spread(workspace: Workspace, word: str) -> tuple[dict[str, int], Block]:
    assert workspace.train is not None
    labelled = workspace.train.rows[workspace.train.rows.has_gold]
    rows = labelled.where([bool(find_phrase(source, word)) for source in labelled.inputs])
    if not len(rows):
        return {}, note(f"No labelled training row holds “{word}”.")
    usual = ", ".join(
        f"{label} {percent(share)}"
        for label, share in zip(workspace.classifier.labels, labelled.gold.mean(axis=0), strict=True)
    )
    return label_counts(f"Training rows with “{word}” (all rows: {usual})", workspace.classifier.labels, rows.gold)
