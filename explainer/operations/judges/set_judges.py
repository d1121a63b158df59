from typing import Literal

from pydantic import Field

from explainer.answers.kinships import kinships, latest_authors, overview
from explainer.answers.verdicts import short_name
from explainer.core.blocks import Text
from explainer.core.errors import ExplainerError
from explainer.core.text import listed, name_key
from explainer.core.turns import option
from explainer.engine.adjustments import added_judge
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.judges import kinship
from explainer.methods.judges.kinship import Relationship
from explainer.models.classifiers.loading import check_hub_model
from explainer.operations.judges.judge import edits_again, reading_again


class SetJudgesArguments(Arguments):
    on: list[str] = Field([], description="Judges to switch on, by any part of their name, or all.")
    off: list[str] = Field([], description="Judges to switch off, or all.")
    only: list[str] = Field([], description="Switch these on and the others off.")
    add: list[str] = Field([], description="New judges, named as for --judges. They are switched on.")
    recommended: bool = Field(False, description="Switch to the recommended panel.")
    judge: str | None = Field(None, description="The judge whose relationship or tuning you state.")
    relationship: Relationship | None = Field(None, description="Its relationship to the generator.")
    tuning: Literal["tuned", "untuned"] | None = Field(None, description="Whether it is fine-tuned on the task.")


@operation("set_judges", "Judges", "none", ["Turn off bart"], cost="switches", is_finding=False, lasts=True)
def set_judges(context: Context, arguments: SetJudgesArguments) -> Result:
    """List, add and switch judges. The verdicts on screen follow, and no edit is searched for again."""
    memory = context.memory
    added = [_add(context, spec) for spec in arguments.add]
    _override(context, arguments)
    context = context.readjusted()
    workspace, available = context.workspace, list(context.workspace.judges)
    generators = latest_authors(workspace, memory)
    is_switch = bool(arguments.on or arguments.off or arguments.only)
    own = {} if is_switch and not arguments.recommended else kinships(workspace, available, generators)
    best = kinship.recommended(own)
    base = set(best if arguments.recommended else memory.judges_on)
    base = _matching(arguments.only, available) if arguments.only else base
    on, off = _matching(arguments.on, available) | set(added), _matching(arguments.off, available)
    # "All on but one" and "all off but one": the named judge is the exception.
    chosen = (base | on) - off if "all" in arguments.on else (base - off) | on
    memory.judges_on = [name for name in available if name in chosen]
    states = {"On": memory.judges_on, "Off": [name for name in available if name not in chosen]}
    summary = " ".join(
        f"{state}: {listed([short_name(n) for n in names]) or 'no judge'}." for state, names in states.items()
    )
    latest = [memory.edits[key] for key in memory.latest_edits]
    again = edits_again(context, latest) if latest else Result()
    reading = reading_again(context, memory.readings[memory.latest_reading]) if memory.latest_reading else Result()
    described = {
        name: {"generator": s.to_generator, "classifier": s.to_classifier, "tuned": s.is_tuned}
        for name, s in own.items()
    }
    return Result(
        data={"judges": memory.judges_on, "edits": again.data.get("edits", [])}
        | reading.data
        | ({"relationships": described, "recommended": best} if own else {}),
        blocks=[
            Text(text=summary),
            *(overview(workspace, own, generators, memory.judges_on) if own else []),
            *(reading.blocks or again.blocks),
        ],
        is_aside=True,
        options=[
            *(option(f"Turn off {short_name(name)}", "set_judges", off=[name]) for name in states["On"]),
            *(option(f"Turn on {short_name(name)}", "set_judges", on=[name]) for name in states["Off"]),
            *[option("Use the recommended panel", "set_judges", recommended=True)] * bool(best and set(best) != chosen),
            *[option("Rank the judges", "rank_judges")] * bool(own),
        ],
    )


def _add(context: Context, spec: str) -> str:
    """Loaded at once, so that a wrong name fails now and changes nothing."""
    workspace, memory = context.workspace, context.memory
    judge = added_judge(spec, workspace)
    if judge.name not in workspace.judges:
        workspace.storing_user()
        if not workspace.is_trusted:
            check_hub_model(spec)
        if not workspace.classifier.multi_label:
            judge.model(workspace.task, workspace.is_paired)
        memory.adjust(judges=[*memory.adjustments.judges, spec])
    return judge.name


def _override(context: Context, arguments: SetJudgesArguments) -> None:
    words = [word for word in (arguments.relationship, arguments.tuning) if word]
    if not words:
        return
    if not arguments.judge:
        raise ExplainerError("Say which judge that is about, as in “treat flan as independent”.")
    stated = context.memory.adjustments.relationships
    names = _matching([arguments.judge], list(context.readjusted().workspace.judges))
    context.memory.adjust(relationships=stated | {n: "+".join(filter(None, [stated.get(n), *words])) for n in names})


def _matching(words: list[str], available: list[str]) -> set[str]:
    chosen = set()
    for word in words:
        found = [name for name in available if word == name] or [
            name for name in available if word == "all" or name_key(word) in name_key(name)
        ]
        if word != "all" and len(found) != 1:
            problem = "fits several judges" if found else "is not a judge here"
            raise ExplainerError(
                f"“{word}” {problem}. The judges are {listed(available)}; “add owner/model as a judge” adds one."
            )
        chosen.update(found)
    return chosen
