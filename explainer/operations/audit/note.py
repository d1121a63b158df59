from pydantic import Field

from explainer.core.blocks import Text
from explainer.core.errors import NeedsAnswer
from explainer.engine.memory import Note
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.operations.audit.shared.report_sections import findings

_EXAMPLES = [
    'Add a note "We will relabel these before the release."',
    '{note|add a note|make a note|write a note|leave a comment} {|"text"|for the reviewer "text"|to the report "text"}',
    '{add|put|attach} {a|this|my} {note|comment|remark} {to the report|on that|in the report} "text"',
]


class NoteArguments(Arguments):
    words: str | None = Field(None, max_length=5_000, description="What you want the report's reader to know.")


@operation("note", "Audit", "none", _EXAMPLES)
def note(context: Context, arguments: NoteArguments) -> Result:
    """Add your own words to the report, beside the last answer."""
    if not arguments.words or not arguments.words.strip():
        raise NeedsAnswer("What should the note say?", "words")
    turns = findings(context.turns)
    context.memory.notes.append(Note(words=arguments.words.strip(), turn=turns[-1].uid if turns else None))
    return Result(
        data={"notes": len(context.memory.notes)},
        blocks=[Text(text="Noted for the report:"), Text(text=arguments.words.strip(), tone="quote")],
        is_aside=True,
        suggestions=["Write the report"],
    )
