"""Results cut to a size that suits an agent's context, with the rest a page away."""

import json
from itertools import accumulate
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.core.text import listed

_PAGE_CHARACTERS = 4_000


class Pages:
    def __init__(self) -> None:
        self._lists: list[dict[str, list[Any]]] = []

    def first(self, result: dict[str, Any]) -> dict[str, Any]:
        """The result in its own shape. `more` names the lists that were cut short."""
        cut, more = dict[str, list[Any]](), list[dict[str, Any]]()

        def shorten(value: Any, path: str) -> Any:
            if isinstance(value, dict):
                return {name: shorten(own, f"{path}.{name}".lstrip(".")) for name, own in value.items()}
            if not isinstance(value, list):
                return value
            before = len(more)
            items = [shorten(own, f"{path}.{at}") for at, own in enumerate(value)]
            if (size := _fitting(items)) < len(value):
                more[before:] = [
                    one for one in more[before:] if int(one["field"][len(path) + 1 :].split(".")[0]) < size
                ]
                more.append(self._rest(len(self._lists), path, size, len(value)))
                cut[path] = value
            return items[:size]

        short = shorten(result, "")
        self._lists.append(cut)
        return short | ({"more": more} if more else {})

    def page(self, answer: int, field: str, skip: int) -> dict[str, Any]:
        if not 0 <= answer < len(self._lists) or field not in self._lists[answer]:
            known = list(self._lists[answer]) if 0 <= answer < len(self._lists) else []
            raise ExplainerError(
                f"Result {answer} has no more of “{field}”. It has more of: {listed(known) or 'nothing'}."
            )
        whole = self._lists[answer][field]
        end = skip + _fitting(whole[skip:])
        more = {"more": [self._rest(answer, field, end, len(whole))]} if end < len(whole) else {}
        return {"items": whole[skip:end], **more}

    @staticmethod
    def _rest(answer: int, field: str, skip: int, total: int) -> dict[str, Any]:
        return {"answer": answer, "field": field, "skip": skip, "of": total}


def _fitting(items: list[Any]) -> int:
    """At least one."""
    sizes = accumulate(len(json.dumps(item, ensure_ascii=False)) + 2 for item in items)
    return next((max(at, 1) for at, size in enumerate(sizes) if size > _PAGE_CHARACTERS), len(items))
