"""Records as labelling tools export them, reduced to a text and the label that was agreed."""

from collections import defaultdict
from typing import Any


def plain_record(record: Any) -> Any:
    if not isinstance(record, dict):
        return record
    if isinstance(record.get("data"), dict) and isinstance(record.get("annotations", record.get("completions")), list):
        return _label_studio(record)
    if record.get("answer") in ("accept", "reject", "ignore") and record.keys() & {"label", "accept", "_input_hash"}:
        return _prodigy(record)
    # Label Studio's short export wraps several choices, and doccano once called the text "data".
    short = {name: v["choices"] if isinstance(v, dict) and v.keys() == {"choices"} else v for name, v in record.items()}
    if short.keys() >= {"data", "label"} and isinstance(short["data"], str) and "text" not in short:
        short["text"] = short.pop("data")
    return short


def _label_studio(task: dict[str, Any]) -> dict[str, Any]:
    """Where people disagree and none is marked as the truth, the row has no label."""
    given = [one for one in task.get("annotations") or task.get("completions", ()) if not one.get("was_cancelled")]
    said: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for one in [one for one in given if one.get("ground_truth")] or given:
        for result in one.get("result") or ():
            value = result.get("value") or {}
            if chosen := value.get("choices") or [path[-1] for path in value.get("taxonomy", ())]:
                said[result.get("from_name", "label")].add(tuple(sorted(chosen)))
    agreed = {name: next(iter(own)) if len(own) == 1 else () for name, own in said.items()}
    labels = agreed if len(agreed) > 1 else {"label": next(iter(agreed.values()), ())}
    return {"id": task.get("id"), **task["data"], **labels}


def _prodigy(task: dict[str, Any]) -> dict[str, Any]:
    """A label that was rejected or ignored says nothing of the right one."""
    own = {
        name: v for name, v in task.items() if not name.startswith("_") and name not in ("options", "accept", "config")
    }
    return own | {"label": task.get("accept", task.get("label")) if task["answer"] == "accept" else None}
