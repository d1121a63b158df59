"""The import paths that the docs of an earlier release showed. Each still gives the module that took its place."""

import importlib
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "explainer.attribution": ["explainer.methods.attribution"],
    "explainer.attribution.method": ["explainer.methods.attribution.method"],
    "explainer.cli": ["explainer.apps.cli"],
    "explainer.cli.main": ["explainer.apps.cli.main"],
    "explainer.counterfactuals": ["explainer.methods.counterfactuals"],
    "explainer.counterfactuals.method": ["explainer.methods.counterfactuals.method"],
    "explainer.operations.operation": ["explainer.engine.memory", "explainer.engine.operation"],
    "explainer.results": ["explainer.core.blocks", "explainer.core.turns", "explainer.engine.result"],
    "explainer.text": ["explainer.core.text"],
}
_RENAMED = {"AttributionRequest": "Request", "EditRequest": "Request"}


class OldPaths(MetaPathFinder, Loader):
    """One finder, so that no stub files stand in the way of someone reading the folders."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        for successor in _MOVED[module.__name__]:
            for name, value in vars(importlib.import_module(successor)).items():
                if name == "__path__" or not (name.startswith("_") or isinstance(value, ModuleType)):
                    setattr(module, _RENAMED.get(name, name), value)
