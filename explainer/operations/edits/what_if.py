from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.display import PAGE, unread_warning
from explainer.answers.editing import EditArguments, edit_request, occurrences, present
from explainer.answers.options import FLIP, why_edit
from explainer.answers.verdicts import VOTES_MEAN, VOTES_SHOW
from explainer.core import progress
from explainer.core.blocks import Table, Text, note, page_line
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import Edit, Input, Span, apply_edits, counted, find_phrase, percent, shortened, without
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals.verifier import measure


class WhatIfArguments(Arguments):
    old: str | None = Field(None, description="Words to replace, wherever they stand.")
    new: str | None = Field(None, description="What to put there. Without old, the whole new text.")
    remove: list[str] = Field([], description="Words to delete.")
    add: str | None = Field(None, description="Words to insert, at the end unless before or after is given.")
    before: str | None = Field(None, description="The words to insert before; empty for the start.")
    after: str | None = Field(None, description="The words to insert after.")


@operation("what_if", "Edits", "text", ["In row 1, what if cold was delicious?"], sums_up_rows=True)
def what_if(context: Context, arguments: WhatIfArguments) -> Result:
    """Try your own edit: replace, remove or add words, in one text or in every row, and see what changes."""
    if not context.one:
        return _in_every_row(context, arguments)
    edited = _edited(context.source, arguments).checked()
    if edited == context.source:
        raise ExplainerError("That leaves the text as it is.")
    request = edit_request(context, EditArguments(), None, flip=False)
    edit = measure(request, edited)
    records, blocks = present(context, request, [edit], "what_if", None)
    old, new = (request.classifier.labels[i] for i in (request.label, edit.label))
    outcome = f"stays {old}" if old == new else f"turns from {old} to {new}"
    return Result(
        data={"label": old, "flipped": old != new, "edit": records[0]},
        blocks=[
            Text(text=f"With that edit, {context.subject} {outcome}."),
            *blocks,
            *unread_warning(request.classifier, edited),
        ],
        options=[why_edit(edited), FLIP],
        meaning=f"The model read your edited text afresh, and {context.subject} {outcome}. {VOTES_MEAN}",
        trust=f"The model was run on the new text, so its label is certain, for this text alone. {VOTES_SHOW}",
    )


def _in_every_row(context: Context, arguments: WhatIfArguments) -> Result:
    classifier, edits = context.workspace.classifier, dict[int, Input]()
    if arguments.new and not arguments.old:
        raise NeedsAnswer(f"Which words should “{arguments.new}” replace?", "old")
    for at, source in enumerate(context.rows.inputs):
        needed = filter(None, (arguments.old, arguments.before, arguments.after))
        present = [word for word in arguments.remove if find_phrase(source, word)]
        if all(find_phrase(source, words) for words in needed) and (present or not arguments.remove):
            edits[at] = _edited(source, arguments.model_copy(update={"remove": present}))
    rows, texts = context.rows[np.array(list(edits), dtype=int)], list(edits.values())
    if not texts:
        said = f"None of these {counted(len(context.rows), 'row')} holds those words."
        return Result(data={"changed": [], "edited": 0, "rows": [], "of": len(context.rows)}, blocks=[Text(text=said)])
    progress.report(f"Predicting {counted(len(texts), 'edited row')}")
    after = classifier.decisions(classifier.probabilities(texts))
    is_changed = (after != rows.predicted).any(axis=1)
    records = [
        {"id": row_id, "label": old, "flipped": old != new, "edit": {**text.as_json(), "label": new}}
        for row_id, old, new, text in zip(rows.ids, rows.label_names, rows.names(after), texts, strict=True)
    ]
    changed: list[dict[str, Any]] = [record for record in records if record["flipped"]]
    lead = f"That edit fits {len(rows):,} of {counted(len(context.rows), 'row')}"
    lead += f", and changes the label of {len(changed):,} ({percent(is_changed.mean())})."
    if changed and rows.has_gold.any():
        is_right = (after == rows.gold).all(axis=1) & rows.has_gold
        lead += f" By the rows' own gold labels, it mends {(is_right & ~rows.correct).sum():,} and breaks "
        lead += f"{(~is_right & rows.correct & rows.has_gold).sum():,}."
    page = changed[context.skip :][:PAGE]
    lines = [[str(one["id"]), shortened(one["edit"]["text"]), one["label"], one["edit"]["label"]] for one in page]
    footer, next_skip = page_line(context.skip, len(page), len(changed), "row")
    table = [
        Table(columns=["id", "text", "before", "after"], rows=lines),
        *footer,
        note("No judge has read these edits."),
    ]
    return Result(
        data={"changed": rows[is_changed].ids, "edited": len(rows), "rows": records, "of": len(context.rows)},
        blocks=[Text(text=lead), *(table if page else [])],
        listed=[one["id"] for one in page],
        found=Filter.of_ids(rows[is_changed].ids) if changed else None,
        next_skip=next_skip,
        meaning="The same edit was made in every row that has those words, and the model read each afresh. "
        "Nothing else was changed, so each change of label is the edit's doing.",
    )


def _edited(source: Input, arguments: WhatIfArguments) -> Input:
    last = source.fields[-1]
    if not any((arguments.old, arguments.new, arguments.remove, arguments.add)):
        raise NeedsAnswer(
            "What should change? Say, for instance, “replace dull with lively”, or quote the new text.", "new"
        )
    if arguments.old:
        spans = occurrences(source, [arguments.old])
        if arguments.new is None:
            raise NeedsAnswer(f"What should “{arguments.old}” become?", "new")
        edits = [Edit(span, _cased_like(span.of(source), arguments.new)) for span in spans]
        source = apply_edits(source, edits) if arguments.new else without(source, spans)
    elif arguments.new:
        source = source.with_field(last, arguments.new)
    source = without(source, occurrences(source, arguments.remove))
    if not arguments.add:
        return source
    if arguments.before is not None:
        start, _, field = occurrences(source, [arguments.before])[0] if arguments.before else Span(0, 0)
        return apply_edits(source, [Edit(Span(start, start, field), f"{arguments.add} ")])
    _, end, field = occurrences(source, [arguments.after])[0] if arguments.after else Span(0, len(source[last]), last)
    space = "" if arguments.add[0] in ",.;:!?" else " "
    return apply_edits(source, [Edit(Span(end, end, field), space + arguments.add)])


def _cased_like(old: str, new: str) -> str:
    return new[0].upper() + new[1:] if new.islower() and old.istitle() and old != "I" else new
