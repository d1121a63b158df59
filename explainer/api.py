"""The Python API: the chat's operations for notebooks and scripts."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from explainer.core.errors import ExplainerError
from explainer.core.settings import DEFAULT_MODEL, Settings
from explainer.core.turns import Turn
from explainer.data.dataset import NO_DATA
from explainer.data.loading import frame_dataset
from explainer.engine.answer import Answer
from explainer.engine.call import Call
from explainer.engine.checks import loading_report
from explainer.engine.frames import dataset_of, row_records, typed
from explainer.engine.models import with_model
from explainer.engine.tools import langchain_tools, to_call
from explainer.engine.workspace import load_workspace
from explainer.models.rows import Rows
from explainer.session.conversation import Conversation


class Explainer:
    """A classifier, its data, and one conversation about them.

    `model` is what --model takes, or a function or a fitted scikit-learn pipeline. `data` is what --data takes, or a
    DataFrame. The options are the command line's flags with underscores, such as judges=[] and versus={"v2": model}.
    """

    def __init__(self, model: Any = DEFAULT_MODEL, data: Any = None, **options: Any) -> None:
        if unknown := sorted(options.keys() - {field.name for field in fields(Settings)}):
            raise ExplainerError(f"Explainer has no option “{unknown[0]}”. docs/python.md lists them.")
        for name in ("judges", "labels"):
            if isinstance(options.get(name), str):
                raise ExplainerError(f"Give {name} as a list, not as one string.")
        if not isinstance(options.get("versus") or {}, Mapping):
            raise ExplainerError('Give versus as a dict of names and models, as in versus={"v2": "path/to/model"}.')
        sources = {"data": data, "train": options.pop("train", None)}
        frames = {name: source for name, source in sources.items() if isinstance(source, pd.DataFrame)}
        options |= sources | dict.fromkeys(frames)
        settings = Settings(model=model, **options)
        own = {"data": settings, "train": replace(settings, id_column=None)}
        datasets: dict[str, Any] = {name: frame_dataset(frame, own[name]) for name, frame in frames.items()}
        self._workspace = load_workspace(settings, **datasets)
        self._given = frames["data"].copy() if "data" in frames else None
        self._conversation = Conversation(self._workspace)

    @property
    def labels(self) -> Sequence[str]:
        return self._workspace.classifier.labels

    def describe(self) -> str:
        """What was understood on loading, with any warnings."""
        return "\n".join(line.text for line in loading_report(self._conversation.workspace))

    def ask(self, question: str) -> Answer:
        """One turn of the chat, as `explainer ask --json` prints it. A fault is reported in its status."""
        turn = self._conversation.ask(question)
        return self._answer(turn.as_json(), turn)

    def run(self, operation: str, **arguments: Any) -> Answer:
        """One operation's result, on `text=...` or `rows=[...]`. A fault raises ExplainerError."""
        turn = self._conversation.run(to_call(operation, arguments))
        return self._answer(turn.as_json()["steps"][0]["result"], turn)

    def frame(self, model: str | None = None) -> pd.DataFrame:
        """Every row in order, with its gold and predicted labels, its probabilities and the data's other columns."""
        workspace = self._conversation.workspace
        data = (with_model(workspace, self._conversation.state.memory, model) if model else workspace).data
        if not len(data.dataset):
            raise ExplainerError("No data is loaded. Give a file or a DataFrame as data.")
        frame = pd.DataFrame(row_records(Rows(data, np.arange(len(data.dataset)))))
        given = self._given if self._given is not None and len(self._given) == len(frame) else pd.DataFrame()
        others = data.dataset.other_columns
        for name, column in zip(others, frame.columns[len(frame.columns) - len(others) :], strict=True):
            frame[column] = given[name].array if name in given else typed(frame[column])
        return frame.set_axis(given.index) if len(given) else frame

    def _answer(self, fields: dict[str, Any], turn: Turn) -> Answer:
        steps = [step for step in turn.steps if step.result]
        return Answer(fields, turn, dataset_of(steps[-1], self._workspace) if steps else NO_DATA)

    def tools(self) -> list[Any]:
        """Each operation as a LangChain tool that answers in plain text."""

        def answer(call: Call) -> str:
            try:
                return self._conversation.run(call).text
            except ExplainerError as error:
                return str(error)

        return langchain_tools(answer)
