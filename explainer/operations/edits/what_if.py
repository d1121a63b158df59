from pydantic import Field

from explainer.core.blocks import Text
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import Edit, Input, Span, apply_edits, without
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals.verifier import measure
from explainer.operations.shared.display import unread_warning
from explainer.operations.shared.editing import EditArguments, edit_request, occurrences, present
from explainer.operations.shared.options import FLIP, why_edit
from explainer.operations.shared.verdicts import VOTES_MEAN, VOTES_SHOW


class WhatIfArguments(Arguments):
    old: str | None = Field(None, description="Words to replace, wherever they stand.")
    new: str | None = Field(None, description="What to put there. Without old, the whole new text.")
    remove: list[str] = Field([], description="Words to delete.")
    add: str | None = Field(None, description="Words to insert, at the end unless before or after is given.")
    before: str | None = Field(None, description="The words to insert before; empty for the start.")
    after: str | None = Field(None, description="The words to insert after.")


@operation("what_if", "Edits", "text", ["In row 1, what if cold was delicious?"])
def what_if(context: Context, arguments: WhatIfArguments) -> Result:
    """Try your own edit: replace, remove or add words, and see what the model and the judges say."""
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
