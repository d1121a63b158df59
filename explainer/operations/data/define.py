from pydantic import Field
from rapidfuzz import fuzz, process

from explainer.core.blocks import Text, heading
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.resources import prompt_file
from explainer.core.text import name_key
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class DefineArguments(Arguments):
    term: str | None = Field(None, description="A method, metric or term.")


@operation("define", "About", "none", ["What is a counterfactual?"], is_finding=False)
def define(_: Context, arguments: DefineArguments) -> Result:
    """Say in plain words what a method, a metric or a term means."""
    glossary = prompt_file("glossary")
    known = ", ".join(name.replace("_", " ") for name in glossary)
    if not arguments.term:
        raise NeedsAnswer(f"Which term? I can explain: {known}.", "term")
    names = {name_key(alias): name for name, entry in glossary.items() for alias in (name, *entry.get("also", []))}
    match = process.extractOne(name_key(arguments.term), list(names), scorer=fuzz.ratio, score_cutoff=85)
    if match is None:
        raise ExplainerError(f"I have no definition of “{arguments.term}”. I can explain: {known}.")
    name = names[match[0]]
    entry = glossary[name]
    return Result(
        data={"term": name, "definition": entry["means"]},
        blocks=[heading(entry.get("title", name.replace("_", " ").capitalize())), Text(text=entry["means"])],
        options=[option(**entry["try"])] if "try" in entry else [],
    )
