from pydantic import Field

from explainer.answers.report.sections import findings
from explainer.core.blocks import Text
from explainer.core.errors import NeedsAnswer
from explainer.core.turns import option
from explainer.engine.memory import Note
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class NoteArguments(Arguments):
    words: str | None = Field(None, max_length=5_000, description="What you want the report's reader to know.")


@operation(
    "note",
    "Audit",
    "none",
    ['Add a note "We will relabel these before the release."'],
    cost="changes",
    is_finding=False,
)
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
        options=[option("Write the report", "report")],
    )
