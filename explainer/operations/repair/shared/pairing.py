"""Which two models a comparison is about."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import listed
from explainer.engine.adjustments import adjusted
from explainer.engine.models import copies, has_model, models, name_of, with_model
from explainer.engine.operation import Context
from explainer.engine.workspace import FIRST, Workspace
from explainer.models.rows import Rows


@dataclass(frozen=True)
class Side:
    name: str
    workspace: Workspace
    rows: Rows

    def __getitem__(self, which: slice | np.ndarray) -> "Side":
        return Side(self.name, self.workspace, self.rows[which])


def sides(context: Context, other: str | None) -> tuple[Side, Side]:
    """The model to start from, and the other. Without a second name, that is the first model and its successor."""
    old, memory = context.workspace, context.memory
    new = _named(context, other) if other else old if old.model_name != FIRST else _successor(context)
    if new.model_name == old.model_name:
        if old.model_name == FIRST:
            new = _successor(context)
        old = with_model(old, memory, FIRST)
    first, second = (Side(name_of(one, memory), one, Rows(one.data, context.rows.positions)) for one in (old, new))
    return first, second


def _successor(context: Context) -> Workspace:
    workspace, memory = context.workspace, context.memory
    given, names = [*workspace.versus, *memory.adjustments.models], list(models(workspace, memory))
    if memory.tuned_models or (not given and copies(workspace, memory)):
        return with_model(workspace, memory, names[-1])
    if not given:
        raise ExplainerError(
            "There is no second model yet. Fine-tune one with “learn”, or name one: “compare with owner/model”."
        )
    if len(given) > 1:
        raise NeedsAnswer(f"Compare with which model: {listed(given, 'or')}?", "other")
    return with_model(workspace, memory, given[0])


def _named(context: Context, other: str) -> Workspace:
    workspace, memory = context.workspace, context.memory
    is_source = "/" in other or ":" in other or Path(other).exists() or len(models(workspace, memory)) == 1
    if has_model(workspace, memory, other) or not is_source:
        return with_model(workspace, memory, other)
    workspace.storing_user()
    return adjusted(workspace, memory.adjustments.model_copy(update={"model": other, "models": {other: other}}))
