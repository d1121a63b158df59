"""The tables in a result's data, as flat records."""

from collections.abc import Mapping
from typing import Any

Records = list[dict[str, Any]]
# Where a result has several tables, the one that the question was most likely about.
_MAIN = ("groups", "changes", "pairs", "rows", "suspects", "slices", "scores", "words", "counterfactuals")


def tables(data: Mapping[str, Any]) -> dict[str, Records]:
    """By field, the main one first. A result without any is one record."""
    found = {name: records for name, value in data.items() if (records := _records(name, value)) is not None}
    if "matrix" in data:
        columns = data.get("columns", data["labels"])
        rows = zip(data["labels"], data["matrix"], strict=True)
        found["matrix"] = [{"gold": label, **dict(zip(columns, row, strict=True))} for label, row in rows]
    order = sorted(found, key=lambda name: _MAIN.index(name) if name in _MAIN else len(_MAIN))
    return {name: found[name] for name in order} or {"result": [_flat(data)]}


def _records(name: str, value: Any) -> Records | None:
    if isinstance(value, list):
        is_table = all(isinstance(item, Mapping) for item in value) and (value or name in _MAIN)
        return [_flat(item) for item in value] if is_table else None
    if not isinstance(value, Mapping) or not value:
        return None
    records: Records = []
    for key, item in value.items():
        parts = item if isinstance(item, list) else [item]
        records += [{"name": key, **(_flat(one) if isinstance(one, Mapping) else {"value": one})} for one in parts]
    return records


def _flat(record: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, Mapping):
            flat |= _flat(value, f"{prefix}{name}.")
        elif name == "interval":
            flat[f"{prefix}low"], flat[f"{prefix}high"] = value or (None, None)
        else:
            flat[f"{prefix}{name}"] = value
    return flat
