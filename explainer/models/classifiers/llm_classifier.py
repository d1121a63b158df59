"""An LLM as a classifier."""

import json
import re

import numpy as np

from explainer.core.resources import prompt_file
from explainer.core.text import Input, name_key
from explainer.models.classifiers.classifier import Classifier
from explainer.models.llm.client import LLM
from explainer.models.task import Task


class LLMClassifier(Classifier):
    """It names a label and gives no probabilities, so each row is 1 for that label and 0 for the others."""

    kind = "LLM prompted with the label names"
    is_llm, has_probabilities = True, False

    def __init__(self, llm: LLM, task: Task) -> None:
        super().__init__(llm.name, task.labels)
        self.llm, self._words = llm, task.words
        labels = json.dumps(task.words, ensure_ascii=False)
        self._system = prompt_file("llm")["classify"].format(task=task.preamble, labels=labels)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        rows = np.full((len(inputs), len(self.labels)), np.nan)
        for row, source in zip(rows, inputs, strict=True):
            for _attempt in range(2):
                label = self._read(self.llm.text(self._system, json.dumps(source.as_json(), ensure_ascii=False)))
                if label is not None:
                    row[:] = np.arange(len(row)) == label
                    break
        return rows

    def _read(self, reply: str) -> int | None:
        """Only a bare label counts: prose such as "not positive" would be misread."""
        bare = re.fullmatch(
            r"""[\s{*"'`]*(?:(?:label|answer)["*]*\s*:)?[\s*"'`]*(.*?)[\s}*"'`.!]*""", reply[:200], re.I
        )
        keys = {name_key(name): at for names in (self.labels, self._words) for at, name in enumerate(names)}
        return keys.get(name_key(bare[1])) if bare else None
