"""Counterfactually augmented training data: edits of training rows, each with who labelled it."""

import random
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from explainer.answers.editing import EditArguments, edit_request
from explainer.answers.llm_use import llm_report
from explainer.answers.reviewing import voted
from explainer.core import progress
from explainer.core.blocks import Block, RowId, note
from explainer.core.errors import ExplainerError
from explainer.core.text import Edit, Input, Span, apply_edits, counted, find_phrase, is_word, plain_key, without
from explainer.data.pairs import column
from explainer.engine.memory import Subject
from explainer.engine.operation import Arguments, Context
from explainer.engine.workspace import Workspace
from explainer.methods.counterfactuals.method import GENERATORS, usual_method
from explainer.methods.counterfactuals.verifier import generate
from explainer.models.classifiers.classifier import Classifier
from explainer.models.llm.client import metering
from explainer.models.rows import Rows
from explainer.store.reviews import Decision, Item

DECORRELATE = "decorrelate"


class AugmentingArguments(Arguments):
    count: int = Field(20, ge=0, description="How many training rows to edit. Edits made earlier are used again.")
    method: str = Field("editor", description="The counterfactual method.")
    words: list[str] = Field(
        [], description="Shortcut words. In place of a search, remove them where they stand and add them elsewhere."
    )
    keep: Literal["judged", "confirmed", "reviewed", "all"] = Field(
        "judged",
        description="Edits that the panel labels; those where it confirms the flip; those a person labelled; or all.",
    )

    def check(self, classifier: Classifier) -> None:
        GENERATORS[self.method].check(classifier)


@dataclass(frozen=True)
class Record:
    text: Input
    label: str
    labelled_by: str
    """dataset, person, judges, classifier or source_row."""
    source_id: RowId
    item: Item | None = None
    """None for an original row."""


@dataclass(frozen=True)
class Augmented:
    originals: list[Record]
    edits: list[Record]
    notes: list[Block]


def training_rows(workspace: Workspace, purpose: str) -> Rows:
    """The labelled training rows, without any whose text is also an evaluation row."""
    workspace.needs_one_label(purpose)
    if workspace.train is None:
        raise ExplainerError(f"{purpose} needs a training split. Give one with --train, or upload it in the page.")
    rows, held_out = (
        workspace.train.rows.labelled(purpose, "the training rows"),
        set(map(plain_key, workspace.rows.inputs)),
    )
    rows = rows.where([plain_key(source) not in held_out for source in rows.inputs])
    if not len(rows):
        raise ExplainerError("Every training row is also an evaluation row, so none can be used. Split the data first.")
    return rows


def augmented(context: Context, arguments: AugmentingArguments) -> Augmented:
    workspace = context.workspace
    rows = training_rows(workspace, "Augmenting")
    arguments.check(workspace.classifier)
    if arguments.keep in ("judged", "confirmed") and not context.memory.judges_on and not arguments.words:
        raise ExplainerError("No judge is on to label the edits. Turn one on, or say “unfiltered” to keep them all.")
    chosen = rows.sample(0 if arguments.keep == "reviewed" else arguments.count, workspace.settings.seed)
    with metering() as usage:
        items = (
            _decorrelated(workspace, chosen, arguments.words)
            if arguments.words
            else _searched(context, chosen, arguments.method)
        )
    if arguments.keep != "all" and context.memory.judges_on:
        items = voted(workspace, context.memory, items)
    if not arguments.words:
        workspace.reviews.offer(items)
    decisions = workspace.reviews.decisions()
    ids = dict(zip(rows.inputs, rows.ids, strict=True))
    reviewed = [d.item for d in decisions.values() if not d.item.is_row and d.item.source in ids]
    items = list({item.key: item for item in (*reviewed, *items)}.values())
    records = [r for item in items if (r := _record(item, ids[item.source], decisions.get(item.key), arguments.keep))]
    taken = {*map(plain_key, workspace.rows.inputs), *map(plain_key, rows.inputs)}
    edits = list({plain_key(r.text): r for r in records if plain_key(r.text) not in taken}.values())
    # A training split that was exported here already says who labelled each row.
    stated = column(rows.split.dataset, "labelled_by") or ["dataset"] * len(rows.split.dataset)
    originals = [
        Record(source, label or "", "person" if at in rows.split.corrected else stated[at] or "dataset", row_id)
        for at, row_id, source, label in zip(
            rows.positions.tolist(), rows.ids, rows.inputs, rows.gold_names, strict=True
        )
    ]
    tally = f"{counted(len(chosen), 'training row')} tried, {counted(len(items), 'edit')} at hand, {len(edits):,} kept."
    notes = [note(tally), *llm_report(usage)[1]]
    if left_out := len(rows.split.rows) - len(rows):
        notes.append(
            note(f"Left out: {counted(left_out, 'training row')} without a label or also in the evaluation data.")
        )
    return Augmented(originals, edits, notes)


def _record(item: Item, source_id: RowId, decision: Decision | None, keep: str) -> Record | None:
    """A person's word is final."""
    if decision:
        return Record(decision.text, decision.label, "person", source_id, item) if decision.label else None
    label, by = item.panel_label, "judges"
    if item.method == DECORRELATE:
        label, by = item.source_label if item.panel_label == item.source_label or not item.votes else None, "source_row"
    elif keep == "all":
        label, by = item.model_label, "classifier"
    elif keep == "confirmed" and label != item.model_label:
        label = None
    return Record(item.text, label, by, source_id, item) if label else None


def _searched(context: Context, rows: Rows, method: str) -> list[Item]:
    """Each is cached as it is found, so Stop loses none. A row that the model gets wrong has nothing to flip."""
    workspace, items, rows = context.workspace, [], rows[rows.correct]
    method = usual_method(workspace.settings) if method == "editor" else method
    for at, (row_id, source, gold) in enumerate(zip(rows.ids, rows.inputs, rows.gold_names, strict=True)):
        progress.report("Editing training rows", at, len(rows))
        if not is_word(source.joined):
            continue
        with progress.quietly():
            request = edit_request(replace(context, one=Subject(source=source)), EditArguments(), None)
            found, _, _, made = generate(GENERATORS[method], request)
        about: dict[str, Any] = {"split": "train", "row_id": row_id, "method": made.method, "source_label": gold}
        items += [
            Item(source=source, text=e.text, model_label=request.task.labels[e.label], **about)
            for e in found
            if e.is_sound
        ]
    return items


def _decorrelated(workspace: Workspace, rows: Rows, words: list[str]) -> list[Item]:
    """Each row the other way round: with another of the words in place of its own, without it, or with one added."""
    shuffler, texts = random.Random(workspace.settings.seed), []
    seen = [(source, span) for source in rows.split.rows.inputs for word in words for span in find_phrase(source, word)]
    if not seen:
        raise ExplainerError(f"No training row holds “{words[0]}”, so it is no shortcut there.")
    for source in rows.inputs:
        own = {word: spans for word in words if (spans := find_phrase(source, word))}
        others, spans = [word for word in words if word not in own], [span for some in own.values() for span in some]
        if own and others:
            texts.append(apply_edits(source, [Edit(span, shuffler.choice(others)) for span in spans]))
        else:
            texts.append(
                without(source, spans) if own else _added(source, shuffler.choice(words), *shuffler.choice(seen))
            )
    rows, texts = rows.where([bool(text.text.strip()) for text in texts]), [text for text in texts if text.text.strip()]
    labels = workspace.classifier.labels_of(texts)
    return [
        Item(source=source, text=text, split="train", row_id=row_id, method=DECORRELATE, source_label=gold,
             model_label=workspace.classifier.labels[label])
        for row_id, source, gold, text, label in zip(rows.ids, rows.inputs, rows.gold_names, texts, labels, strict=True)
    ]  # fmt: skip


def _added(source: Input, word: str, example: Input, place: Span) -> Input:
    """At the start or the end, whichever is nearer to where a real row has it."""
    field = place.field if place.field in source.fields else "text"
    is_early = 2 * place.start < len(example[place.field])
    return source.with_field(field, f"{word} {source[field]}" if is_early else f"{source[field]} {word}")
