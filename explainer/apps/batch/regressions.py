"""`explainer compare`: whether a model is worse than the first, overall or in a group."""

from collections.abc import Iterator, Sequence
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.engine.execute import execute
from explainer.engine.result import Result
from explainer.engine.tools import to_call
from explainer.engine.workspace import Workspace
from explainer.methods.audit.comparison import LEVEL, gain


def comparisons(workspace: Workspace, columns: Sequence[str], metric: str, target: str | None) -> Iterator[Result]:
    if not workspace.versus:
        raise ExplainerError("Name the model to compare with, as in --versus v2=path/to/model.")
    if not workspace.settings.data:
        raise ExplainerError("Give the rows to compare them on with --data.")
    # Passing for want of labels would wave a worse model through.
    workspace.rows.labelled("Checking for a regression")
    for other in workspace.versus:
        for by in list[str | None](columns) or [None]:
            yield execute(workspace, to_call("compare", {"other": other, "by": by, "metric": metric, "target": target}))


def regressions(data: dict[str, Any], max_drop: float | None) -> list[str]:
    """A fall that chance does not explain, or one past `max_drop`. A small group fails only by the first."""
    places = {"overall": {"value": data["difference"], "p": data["p"], "small": False}}
    places |= {f"where {data['by']} is {group['group']}": group for group in data.get("groups", [])}
    return [
        f"{data['other']} regresses {where}: {data['metric']} {one['value']:+.3f}, p = {one['p']:.2g}."
        for where, one in places.items()
        if (fall := gain(data["metric"], one["value"])) < 0
        and (one["p"] < LEVEL or (max_drop is not None and -fall > max_drop + 1e-12 and not one["small"]))
    ]
