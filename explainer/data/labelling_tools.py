"""Records as labelling tools export them, reduced to a text and the label that was agreed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

_SURVEYED = 1_000


def plain_records(records: Iterable[Any]) -> Iterator[Any]:
    """A Label Studio task may leave some of its project's questions out, so others show how many there are."""
    rest = iter(records)
    top = list(islice(rest, _SURVEYED))
    questions = {name for record in top if _is_label_studio(record) for name in _agreed(record)}
    only = min(questions) if len(questions) == 1 else None
    asked = {str(record.get("label")) for record in top if isinstance(record, dict) and "answer" in record}
    return (plain_record(record, only, len(asked) == 1) for record in chain(top, rest))


def plain_record(record: Any, only_question: str | None = None, is_yes_or_no: bool = False) -> Any:
    if not isinstance(record, dict):
        return record
    if _is_label_studio(record):
        answers = {"label" if name == only_question else name: own for name, own in _agreed(record).items()}
        return {"id": record.get("id"), **record["data"], **answers}
    if record.get("answer") in ("accept", "reject", "ignore") and record.keys() & {"label", "accept", "_input_hash"}:
        return _prodigy(record, is_yes_or_no)
    # Label Studio's short export wraps several choices, and doccano once called the text "data".
    short = {name: v["choices"] if isinstance(v, dict) and v.keys() == {"choices"} else v for name, v in record.items()}
    if short.keys() >= {"data", "label"} and isinstance(short["data"], str) and "text" not in short:
        short["text"] = short.pop("data")
    return short


def _is_label_studio(record: Any) -> bool:
    has_data = isinstance(record, dict) and isinstance(record.get("data"), dict)
    return has_data and isinstance(record.get("annotations", record.get("completions")), list)


def _agreed(task: dict[str, Any]) -> dict[str, tuple[str, ...]]:
    """Where people disagree and none is marked as the truth, the row has no label."""
    given = [one for one in task.get("annotations") or task.get("completions", ()) if not one.get("was_cancelled")]
    said: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for one in [one for one in given if one.get("ground_truth")] or given:
        for result in one.get("result") or ():
            value = result.get("value") or {}
            paths = value.get("choices") or value.get("taxonomy", ())
            if chosen := [path[-1] if isinstance(path, list) else path for path in paths]:
                said[result.get("from_name", "label")].add(tuple(sorted(chosen)))
    return {name: next(iter(own)) if len(own) == 1 else () for name, own in said.items()}


def _prodigy(task: dict[str, Any], is_yes_or_no: bool) -> dict[str, Any]:
    """A rejection says nothing of the right label, unless every task asks about the same one."""
    own = {
        name: v for name, v in task.items() if not name.startswith("_") and name not in ("options", "accept", "config")
    }
    if is_yes_or_no and task["answer"] == "reject" and task.get("label"):
        return own | {"label": f"not {task['label']}"}
    return own | {"label": task.get("accept", task.get("label")) if task["answer"] == "accept" else None}
