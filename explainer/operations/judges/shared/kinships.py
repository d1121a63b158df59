"""Which models wrote the edits in hand, and how each judge stands to them."""

from collections.abc import Iterable, Sequence

from explainer.core.settings import DEFAULT_LLM
from explainer.engine.memory import Memory
from explainer.engine.workspace import Workspace
from explainer.methods.counterfactuals.method import GENERATORS, STEERED, usual_method
from explainer.methods.judges import kinship
from explainer.methods.judges.kinship import Kinship


def authors(workspace: Workspace, method: str | None, steered_by: str | None = None) -> list[str]:
    """The models that write or choose a method's edits. A person's own edit has none."""
    settings = workspace.settings
    if method == "contrast" or (method in GENERATORS.all and GENERATORS[method].needs_llm):
        return [settings.llm or DEFAULT_LLM]
    if method in ("what_if", "deletion"):
        return []
    writers = {"closs": workspace.classifier.name, "editor": settings.llm or settings.editor}
    writer = writers.get(method or "guided", settings.filler)
    steer = settings.steer if method in (None, *STEERED) else steered_by
    return list(dict.fromkeys(filter(None, [writer, steer, None if method == "editor" else settings.fluency])))


def latest_authors(workspace: Workspace, memory: Memory) -> list[str]:
    edits = [memory.edits[key] for key in memory.latest_edits]
    found = [name for edit in edits for name in authors(workspace, edit.method, edit.steered_by)]
    return list(dict.fromkeys(found)) or authors(workspace, usual_method(workspace.settings))


def kinships(workspace: Workspace, judges: Iterable[str], generators: Sequence[str]) -> dict[str, Kinship]:
    classifier, overrides = workspace.classifier, workspace.settings.relationships or {}
    return {
        name: kinship.kinship_of(name, generators, classifier.name, classifier.labels, overrides) for name in judges
    }
