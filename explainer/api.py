"""The Python API: the chat's operations for notebooks and scripts."""

import threading
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from explainer.core.errors import ExplainerError, NeedsAnswer, Stopped, message
from explainer.core.settings import DEFAULT_MODEL, Settings
from explainer.core.turns import Turn
from explainer.engine.call import Call
from explainer.engine.checks import loading_report
from explainer.engine.execute import execute
from explainer.engine.operation import OPERATIONS
from explainer.engine.tools import langchain_tools, to_call
from explainer.engine.workspace import load_workspace
from explainer.session.conversation import Conversation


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
        self._workspace = load_workspace(Settings(model=model, data=data, **options))
        self._conversation = Conversation(self._workspace)
        self._lock = threading.Lock()

    @property
    def labels(self) -> Sequence[str]:
        return self._workspace.classifier.labels

    def describe(self) -> str:
        """What was understood on loading, with any warnings."""
        return "\n".join(line.text for line in loading_report(self._conversation.workspace))

    def ask(self, question: str) -> dict[str, Any]:
        """One turn of the chat, as `explainer ask --json` prints it. A fault is reported in its status."""
        return self._conversation.ask(question).as_json()

    def run(self, operation: str, **arguments: Any) -> dict[str, Any]:
        """One operation's result, on `text=...` or `rows=[...]`. A fault raises ExplainerError."""
        return self._execute(to_call(operation, arguments)).as_json()["steps"][0]["result"]

    def tools(self) -> list[Any]:
        """Each operation as a LangChain tool that answers in plain text."""

        def answer(call: Call) -> str:
            try:
                return self._execute(call).text
            except ExplainerError as error:
                return str(error)

        return langchain_tools(answer)

    def _execute(self, call: Call) -> Turn:
        """A call means what it says: it inherits the judges and the edits so far, but no selection."""
        if OPERATIONS[call.operation].scope == "text" and not call.is_named:
            raise ExplainerError(f"{call.operation} needs text=... or rows=[...].")
        with self._lock:
            call = replace(call, memory=self._conversation.state.memory, turns=self._conversation.turns)
            try:
                result = execute(self._workspace, call)
            except NeedsAnswer as need:
                self._conversation.witness(call, need)
                raise
            except Stopped as stop:
                raise ExplainerError("Stopped.") from stop
            except Exception as error:
                raise ExplainerError(message(error)) from error
            self._conversation.witness(call, result)
        return call.answered(call.operation, result)
