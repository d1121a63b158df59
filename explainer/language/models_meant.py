"""Which model a request is about when it names none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import FIRST
from explainer.language.request import Request


@dataclass(frozen=True)
class ModelsMeant:
    names: Sequence[str] = ()
    current: str = FIRST
    says_it: bool = False
    says_each: bool = False
    is_offered: bool = False
    """Whether the turn is a question that the last answer offered."""

    def filled(self, requests: Sequence[Request], last: Request | None) -> list[Request]:
        """After an answer about v2, "why?" and "is it calibrated?" are about v2."""
        return [one for request in self._carried(requests, last) for one in self._for_each(request)]

    def _carried(self, requests: Sequence[Request], last: Request | None) -> Iterator[Request]:
        for at, request in enumerate(requests):
            scope, model = OPERATIONS[request.operation].scope, last and last.args.get("model")
            if last and self.says_it and scope == "rows" and last.args.get("other") in self.names:
                model = last.args["other"]
            points_back = request.pointer in ("this", "those", "edit") or request.ordinal is not None
            follows = (
                at or self.is_offered or self.says_it or points_back or (scope == "text" and not request.names_rows)
            )
            is_open = follows and _is_of_one_model(request) and not self.says_each
            last = _on(request, model) if model and is_open else request
            yield last

    def _for_each(self, request: Request) -> list[Request]:
        only_reads = OPERATIONS[request.operation].group in ("Predictions", "Why") or request.operation == "slices"
        is_open = self.says_each and only_reads and _is_of_one_model(request) and "model" not in request.args
        return [_on(request, name) for name in self.names] if is_open else [request]

    def goes_without_saying(self, request: Request, name: str) -> bool:
        """Whether the answer would be the same without this argument."""
        if request.operation == "compare":
            return name in ("model", "other") and (len(self.names) <= 2 or request.args[name] == FIRST)
        return name == "model" and _is_of_one_model(request) and request.args[name] == self.current


def _is_of_one_model(request: Request) -> bool:
    return OPERATIONS[request.operation].scope != "none" and request.operation != "compare"


def _on(request: Request, model: str) -> Request:
    return request.model_copy(update={"args": {"model": model} | request.args})
