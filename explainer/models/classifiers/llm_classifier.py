"""An LLM as a classifier."""

import json
import re

import numpy as np

from explainer.core.resources import prompt_file
from explainer.core.text import Input, name_key
from explainer.models.classifiers.classifier import Classifier
from explainer.models.llm.client import LLM, Messages
from explainer.models.remote import traffic
from explainer.models.remote.requests import side_by_side
from explainer.models.remote.traffic import Server
from explainer.models.task import Task


class LLMClassifier(Classifier):
    """It names a label and gives no probabilities, so each row is 1 for that label and 0 for the others."""

    kind = "LLM prompted with the label names"
    is_costly, has_probabilities = True, False

    def __init__(self, llm: LLM, task: Task) -> None:
        super().__init__(llm.name, task.labels)
        self.llm, self._words = llm, task.words
        self.server = None if llm.is_in_process else Server(llm.server, llm.is_remote)
        labels = json.dumps(task.words, ensure_ascii=False)
        self._system = prompt_file("llm")["classify"].format(task=task.preamble, labels=labels)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        def row(source: Input) -> np.ndarray:
            answers = (self._answer(source) for _attempt in range(2))
            return next((one for one in answers if one is not None), np.full(len(self.labels), np.nan))

        traffic.record(self.server, len(inputs))
        return np.array(side_by_side(row, inputs) if self.server else list(map(row, inputs)))

    def _messages(self, source: Input) -> Messages:
        return [("system", self._system), ("human", json.dumps(source.as_json(), ensure_ascii=False))]

    def _answer(self, source: Input) -> np.ndarray | None:
        label = self._read(self.llm.text(self._messages(source)))
        return None if label is None else np.eye(len(self.labels))[label]

    def _read(self, reply: str) -> int | None:
        """Only a bare label counts: prose such as "not positive" would be misread."""
        bare = re.fullmatch(
            r"""[\s{*"'`]*(?:(?:label|answer)["*]*\s*:)?[\s*"'`]*(.*?)[\s}*"'`.!]*""", reply[:200], re.I
        )
        keys = {name_key(name): at for names in (self.labels, self._words) for at, name in enumerate(names)}
        return keys.get(name_key(bare[1])) if bare else None
