"""The Python API: the chat's operations for notebooks and scripts."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from explainer.chat.conversation import Conversation
from explainer.chat.request import Request
from explainer.chat.tools import langchain_tools, to_request
from explainer.errors import ExplainerError
from explainer.operations.operation import OPERATIONS
from explainer.results import Turn
from explainer.settings import DEFAULT_MODEL, Settings
from explainer.workspace.checks import loading_report
from explainer.workspace.workspace import load_workspace


class Explainer:
    """A classifier, its data, and one conversation about them.

    `model` is what --model takes, or a function or a fitted scikit-learn pipeline. The options are the command
    line's flags with underscores, such as data="reviews.csv" and judges=[].
    """

    def __init__(self, model: Any = DEFAULT_MODEL, data: Any = None, **options: Any) -> None:
        if unknown := sorted(options.keys() - {field.name for field in fields(Settings)}):
            raise ExplainerError(f"Explainer has no option “{unknown[0]}”. docs/python.md lists them.")
        for name in ("judges", "labels"):
            if isinstance(options.get(name), str):
                raise ExplainerError(f"Give {name} as a list, not as one string.")
        self._conversation = Conversation(load_workspace(Settings(model=model, data=data, **options)))

    @property
    def labels(self) -> Sequence[str]:
        return self._conversation.workspace.classifier.labels

    def describe(self) -> str:
        """What was understood on loading, with any warnings."""
        return "\n".join(line.text for line in loading_report(self._conversation.workspace))

    def ask(self, question: str) -> dict[str, Any]:
        """One turn of the chat, as `explainer ask --json` prints it. A fault is reported in its status."""
        return self._conversation.ask(question).as_json()

    def run(self, operation: str, **arguments: Any) -> dict[str, Any]:
        """One operation's result, on `text=...` or `rows=[...]`. A fault raises ExplainerError."""
        request = to_request(operation, arguments)
        result = self._result(request)
        # The chat answers for five texts at a time; a program gets them all.
        while OPERATIONS[operation].scope == "text" and len(result.get("rows", [])) < result.get("of", 0):
            result["rows"] += self._result(request.model_copy(update={"next_page": True}))["rows"]
        return result

    def _result(self, request: Request) -> dict[str, Any]:
        turn = self._do(request)
        if turn.status != "ok":
            raise ExplainerError(turn.text)
        return turn.as_json()["steps"][0]["result"]

    def tools(self) -> list[Any]:
        """Each operation as a LangChain tool that answers in plain text."""
        return langchain_tools(lambda request: self._do(request).text)

    def _do(self, request: Request) -> Turn:
        # A call means what it says: it does not inherit the selection that an earlier one left.
        if OPERATIONS[request.operation].scope == "text" and not request.names_rows:
            raise ExplainerError(f"{request.operation} needs text=... or rows=[...].")
        whole = request if request.names_rows else request.model_copy(update={"pointer": "all"})
        return self._conversation.do(request.operation, whole)
