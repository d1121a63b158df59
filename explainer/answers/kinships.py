"""Which models wrote the edits in hand, and how each judge stands to them."""

from collections.abc import Iterable, Sequence

from explainer.answers.verdicts import short_name
from explainer.core.blocks import Block, Table, note
from explainer.core.settings import DEFAULT_LLM
from explainer.core.text import listed
from explainer.engine.checks import kin_warnings, remote_warnings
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


def overview(workspace: Workspace, own: dict[str, Kinship], generators: list[str], on: list[str]) -> list[Block]:
    rows = [
        [
            short_name(name) + " (as you stated)" * kin.is_overridden,
            kinship.WORDS[kin.to_generator],
            kinship.WORDS[kin.to_classifier],
            {True: "yes", False: "no", None: "unknown"}[kin.is_tuned],
        ]
        for name, kin in own.items()
    ]
    best = listed([short_name(name) for name in kinship.recommended(own)]) or "none of these; add one by name"
    return [
        Table(columns=["judge", "to the generator", "to the classifier", "tuned on the task"], rows=rows),
        note(f"Read from model cards and configs. The generator is {listed([short_name(n) for n in generators])}."),
        note(f"Recommended: {best}. Independent, untuned judges came closest to people in “Truth or Twist?”."),
        *kin_warnings(workspace, on),
        *remote_warnings(workspace),
    ]
