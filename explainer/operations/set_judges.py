from pydantic import Field

from explainer.errors import ExplainerError
from explainer.operations.judge import edits_again
from explainer.operations.operation import Arguments, Context, operation
from explainer.operations.shared.verdicts import short_name
from explainer.results import Result, Text
from explainer.text import listed, name_key


class SetJudgesArguments(Arguments):
    on: list[str] = Field([], description="Judges to switch on, by any part of their name, or all.")
    off: list[str] = Field([], description="Judges to switch off, or all.")
    only: list[str] = Field([], description="Switch these on and the others off.")


@operation("set_judges", "Judges", "none")
def set_judges(context: Context, arguments: SetJudgesArguments) -> Result:
    """Switch judges on or off, or list them. The verdicts on screen follow, and no edit is searched for again."""
    available, memory = list(context.workspace.judges), context.memory
    base = _matching(arguments.only, available) if arguments.only else set(memory.judges_on)
    on, off = _matching(arguments.on, available), _matching(arguments.off, available)
    # "All on but one" and "all off but one": the named judge is the exception.
    chosen = (base | on) - off if "all" in arguments.on else (base - off) | on
    memory.judges_on = [name for name in available if name in chosen]
    states = {"On": memory.judges_on, "Off": [name for name in available if name not in chosen]}
    summary = " ".join(
        f"{state}: {listed([short_name(n) for n in names]) or 'no judge'}." for state, names in states.items()
    )
    latest = [memory.edits[key] for key in memory.latest_edits]
    again = edits_again(context, latest) if latest else Result()
    return Result(
        data={"judges": memory.judges_on, "edits": again.data.get("edits", [])},
        blocks=[Text(text=summary), *again.blocks],
        is_aside=True,
        suggestions=["Turn all judges on"] if states["Off"] else [],
    )


def _matching(words: list[str], available: list[str]) -> set[str]:
    chosen = set()
    for word in words:
        found = [name for name in available if word == name] or [
            name for name in available if word == "all" or name_key(word) in name_key(name)
        ]
        if word != "all" and len(found) != 1:
            problem = "fits several judges" if found else "is not a judge here"
            raise ExplainerError(f"“{word}” {problem}. The judges are {listed(available)}; --judges adds others.")
        chosen.update(found)
    return chosen
