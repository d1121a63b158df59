"""Where a conversation's model and data came from, so that another process can load them again."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from explainer.core.blocks import Frozen
from explainer.core.settings import Settings
from explainer.engine.workspace import Workspace
from explainer.models.classifiers.loading import model_path, model_stamp
from explainer.store.cache import key_of

MODEL_OPTIONS = ("model", "labels", "task", "descriptions")
_OPTIONS = (
    *MODEL_OPTIONS, "versus", "data", "train", "text_column", "pair_column", "label_column", "id_column", "label_map",
    "split", "encoding",
)  # fmt: skip


class Sources(Frozen):
    options: dict[str, Any]
    folder: str
    """What its relative paths start from."""
    rows: str
    weights: str
    is_typed: bool
    """Whether the model was named in the page, and so may run no code."""

    @classmethod
    def of(cls, workspace: Workspace) -> "Sources":
        return cls(
            options=options_of(workspace.settings),
            folder=str(Path.cwd()),
            rows=workspace.data.dataset.fingerprint,
            weights=key_of(model_stamp(workspace.classifier))[:16],
            is_typed=workspace.has_typed_model,
        )

    @property
    def files(self) -> list[str]:
        return [str(Path(self.folder, own).resolve()) for name in ("data", "train") if (own := self.options[name])]

    def settings(self, start: Settings) -> Settings:
        """The rest, such as the judges and the device, is as this process was started."""
        own, started = dict(self.options), options_of(start)
        if self.folder != str(Path.cwd()):
            own |= {name: self._from_here(own[name]) for name in ("model", "data", "train")}
            own["versus"] = own["versus"] and {name: self._from_here(model) for name, model in own["versus"].items()}
        return replace(start, **{name: value for name, value in own.items() if value != started[name]})

    def _from_here(self, spec: str | None) -> str | None:
        if not spec or not (there := Path(self.folder, path := model_path(spec))).exists():
            return spec
        return spec.removeprefix("./").replace(str(path), str(there), 1)


def options_of(settings: Settings) -> dict[str, Any]:
    """A model that is a Python object is known only by its name."""

    def plain(value: Any) -> str:
        return os.fspath(value) if isinstance(value, os.PathLike) else getattr(value, "__name__", type(value).__name__)

    return json.loads(json.dumps({name: getattr(settings, name) for name in _OPTIONS}, default=plain))
