"""What the operations that edit a text have in common."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Literal

from pydantic import Field

from explainer.answers.display import diff, prediction, unread_warning
from explainer.answers.verdicts import judged, remember
from explainer.core import progress
from explainer.core.blocks import Block, Diff, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, Span, find_phrase, name_key, percent, read_parts, word_spans
from explainer.engine.memory import ShownEdit
from explainer.engine.operation import Arguments, Context
from explainer.methods.counterfactuals.criticism import GOOD, SOUND
from explainer.methods.counterfactuals.method import EditRequest, Options
from explainer.methods.counterfactuals.verifier import Measured, Outcome
from explainer.models.classifiers.classifier import Classifier, OneLabel
from explainer.models.helpers.critic import Review
from explainer.models.task import Task

_REWRITE = 0.7
_AKIN = 0.4


class EditArguments(Arguments):
    count: int = Field(1, ge=1, le=10, description="How many edits.")
    protect: list[str] = Field([], description="Words that must stay.")
    change: list[str] = Field([], description="The only words that may change.")
    field: Literal["text", "text_pair"] | None = Field(None, description="For pairs, the one field to edit.")
    different: bool = Field(False, description="Leave out the edits already shown.")


def single_label_view(classifier: Classifier, source: Input, target: str | None) -> tuple[Classifier, str | None]:
    """A multi-label model is edited one label at a time: the named one, else the likeliest."""
    if not classifier.multi_label:
        return classifier, target
    if target is None:
        return OneLabel(classifier, prediction(classifier, source)[0]), None
    is_negated = name_key(target) not in map(name_key, classifier.labels) and target.lower().startswith("not ")
    view = OneLabel(classifier, classifier.label_index(target[4:] if is_negated else target))
    return view, view.labels[0] if is_negated else None


def edit_request(context: Context, arguments: EditArguments, target: str | None, *, flip: bool = True) -> EditRequest:
    workspace, source = context.workspace, context.source
    classifier, target = single_label_view(workspace.classifier, source, target)
    label, probabilities = prediction(classifier, source)
    runner_up = max((i for i in range(len(probabilities)) if i != label), key=lambda i: probabilities[i])
    wanted = classifier.label_index(target) if target else runner_up if flip else label
    if flip and wanted == label:
        raise ExplainerError(
            f"The model already labels {context.subject} {classifier.labels[label]} ({percent(probabilities[label])}). "
            f"Ask for another label, such as {classifier.labels[runner_up]}."
        )
    if arguments.field and arguments.field not in source.fields:
        raise ExplainerError("This is one text, not a pair, so it has no second field to edit.")
    unread = classifier.unread(source)
    frozen = [*unread, *occurrences(source, arguments.protect)]
    frozen += [Span(0, len(source[field]), field) for field in source.fields if arguments.field not in (None, field)]
    chosen = occurrences(source, arguments.change)
    editable = [
        word
        for word in read_parts(word_spans(source), unread)
        if not any(map(word.overlaps, frozen)) and (not chosen or any(map(word.overlaps, chosen)))
    ]
    if not editable:
        raise ExplainerError("No word is left to edit: each is protected, unread by the model or in the other field.")
    seen = [edit.text for edit in context.memory.edits.values() if edit.source == source]
    return EditRequest(
        classifier=classifier,
        task=Task.of(classifier.labels, workspace.settings),
        settings=workspace.settings,
        steer=workspace.steer,
        source=source,
        label=label,
        target=wanted,
        editable=editable,
        frozen=frozen,
        count=arguments.count,
        avoid=seen if arguments.different else [],
        corpus=(workspace.train or workspace.data).rows.inputs,
        options=Options(**arguments.model_dump(include=set(Options.model_fields))),
        examples=workspace.examples,
    )


def occurrences(source: Input, phrases: Sequence[str]) -> list[Span]:
    spans = []
    for phrase in phrases:
        if not (found := find_phrase(source, phrase)):
            raise ExplainerError(f"“{phrase}” is not in this text.")
        spans += found
    return spans


def described(request: EditRequest, edit: Measured) -> tuple[dict[str, Any], Diff]:
    classifier = request.classifier
    before = classifier.probabilities([request.source])[0]
    shifts = [
        f"{classifier.labels[i]} {percent(before[i])} → {percent(edit.probabilities[i])}"
        for i in dict.fromkeys([request.label, request.target, edit.label])
    ]
    caption = [*shifts, f"{edit.words_changed:.0%} of words changed", f"similarity {edit.similarity:.2f}"]
    data = {
        **edit.text.as_json(),
        "label": classifier.labels[edit.label],
        "probabilities": classifier.named(edit.probabilities),
        "words_changed": edit.words_changed,
        "similarity": edit.similarity,
    }
    return data, Diff(pieces=diff(request.source, edit.text), caption=" · ".join(caption))


def show_early(request: EditRequest, edits: Sequence[Measured], lead: str = "Found; the judges are next.") -> None:
    if edits:
        progress.show_early([note(lead), *(described(request, edit)[1] for edit in edits)])


def present(
    context: Context,
    request: EditRequest,
    edits: Sequence[Measured],
    method: str | None,
    steered_by: str | None,
    extras: Sequence[tuple[dict[str, Any], list[Block]]] = (),
) -> tuple[list[dict[str, Any]], list[Block]]:
    """Judge edits that are already settled, and put them on screen, each with its extra fields and blocks."""
    records, blocks = [], list[Block]()
    labels, old = request.classifier.labels, request.classifier.labels[request.label]
    alike: dict[str, Any] = {"source": request.source, "labels": labels, "steered_by": steered_by, "method": method}
    shown = [ShownEdit(text=one.text, old=old, new=labels[one.label], is_sound=one.is_sound, **alike) for one in edits]
    show_early(request, edits)
    for number, (edit, entry) in enumerate(zip(edits, shown, strict=True), 1):
        data, difference = described(request, edit)
        opinion, verdict = judged(context.workspace, context.memory, entry)
        fields, more = extras[number - 1] if extras else ({}, [])
        records.append(data | opinion | fields | ({"critic": asdict(edit.review)} if edit.review else {}))
        blocks += [*([heading(f"Edit {number}")] if len(edits) > 1 else []), difference, *more, verdict]
    progress.show_early([])
    if shown:
        remember(context.memory, shown)
    return records, blocks


def fault_of(record: dict[str, Any], review: Review | None) -> str | None:
    """Why an edit that flips the model does not explain its label."""
    if record["verdict"] == "model_error":
        return "the judges kept the old label, so it is a finding about the model"
    if review and review.good < GOOD:
        is_garbled = review.sound < max(review.meant, SOUND)
        return "it does not read coherently" if is_garbled else "its meaning may not have changed with the label"
    if record["words_changed"] > _REWRITE and record["similarity"] < _AKIN:
        return "it is a new text more than an edit, so it says little about this one"
    return None


def search_notes(request: EditRequest, outcome: Outcome) -> list[Block]:
    return [*map(note, outcome.proposals.notes), *unread_warning(request.classifier, request.source)]
