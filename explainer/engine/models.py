"""The models that a call can be about, and their names."""

from pathlib import Path

from explainer.core.errors import ExplainerError
from explainer.core.text import name_key, nearest
from explainer.engine.adjustments import adjusted
from explainer.engine.memory import Memory
from explainer.engine.workspace import FIRST, Workspace
from explainer.methods.repair.finetune import copies_in
from explainer.store.files import user_folder

TUNED = "tuned"


def copies(workspace: Workspace, memory: Memory) -> list[str]:
    """The folders of the user's fine-tuned copies, from any conversation. This one's come last."""
    stored = [] if workspace.user is None else copies_in(user_folder(workspace.user), workspace.original.name)
    own = [folder for folder in memory.tuned_models if Path(folder).is_dir()]
    return [*(folder for folder in stored if folder not in own), *own]


def models(workspace: Workspace, memory: Memory) -> dict[str, str | None]:
    """By name, what `Adjustments.model` holds for each. The newest comes last."""
    named = [*workspace.versus, *memory.adjustments.models]
    folders = copies(workspace, memory)
    names = [f"{TUNED}-{number}" for number in range(1, len(folders) + 1)]
    if folders and TUNED not in named:
        names[-1] = TUNED
    return {FIRST: None} | dict(zip(named, named, strict=True)) | dict(zip(names, folders, strict=True))


def has_model(workspace: Workspace, memory: Memory, name: str) -> bool:
    return name_key(name) in _spellings(workspace, memory)


def model_key(workspace: Workspace, memory: Memory, name: str) -> str | None:
    if name_key(name) not in (spellings := _spellings(workspace, memory)):
        raise ExplainerError(f"There is no model “{name}”. {nearest(name, models(workspace, memory))}")
    return spellings[name_key(name)]


def _spellings(workspace: Workspace, memory: Memory) -> dict[str, str | None]:
    """A model also answers to what it was loaded as."""
    named, first = models(workspace, memory), workspace.original.name
    sources = {first: None, Path(first).name: None} | {key: key for key in named.values() if key}
    return {name_key(name): key for name, key in (sources | named).items()}


def with_model(workspace: Workspace, memory: Memory, name: str) -> Workspace:
    """For one answer. Which model is current stays as it is."""
    return adjusted(workspace, memory.adjustments.model_copy(update={"model": model_key(workspace, memory, name)}))


def name_of(workspace: Workspace, memory: Memory) -> str:
    """Of the model in this view."""
    return next(
        (name for name, key in models(workspace, memory).items() if key == workspace.model_name), workspace.model_name
    )


def reported_name(workspace: Workspace) -> str:
    """For a result's `model`: its name where the user gave one, else what it was loaded as."""
    return workspace.classifier.name if workspace.model_name == FIRST else workspace.model_name


def title_of(workspace: Workspace, memory: Memory) -> str:
    name, source = name_of(workspace, memory), Path(workspace.classifier.name).name
    return name if name == source else f"{name} ({source})"
