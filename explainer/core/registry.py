"""Named things (operations, methods) that join by having a file in their package."""

import importlib
import pkgutil
from functools import cached_property
from typing import Generic, TypeVar

from explainer.core.errors import ExplainerError

T = TypeVar("T")


class Registry(Generic[T]):
    def __init__(self, kind: str, package: str) -> None:
        self._kind = kind
        self._package = package
        self._entries: dict[str, T] = {}

    def add(self, name: str, entry: T) -> None:
        self._entries[name] = entry

    @cached_property
    def all(self) -> dict[str, T]:
        for module in pkgutil.walk_packages(importlib.import_module(self._package).__path__, f"{self._package}."):
            importlib.import_module(module.name)
        return dict(sorted(self._entries.items()))

    def __getitem__(self, name: str) -> T:
        if name not in self.all:
            raise ExplainerError(f"There is no {self._kind} called “{name}”. Choose from: {', '.join(self.all)}.")
        return self.all[name]
