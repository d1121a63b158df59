"""An entailment model as a classifier of any labels."""

from dataclasses import replace
from typing import Any

import numpy as np
import torch
from scipy.special import softmax

from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.text import Input, Span
from explainer.models.classifiers.classifier import Classifier, safe_log
from explainer.models.runtime import hub
from explainer.models.runtime.network import SequenceNetwork
from explainer.models.task import Task


def entailment_index(config: Any) -> int | None:
    return next((int(i) for i, label in config.id2label.items() if str(label).lower().startswith("entail")), None)


def shared_network(name: str, trust_remote_code: bool, precision: torch.dtype) -> SequenceNetwork:
    return hub.shared_model(
        ("network", precision), name, lambda: SequenceNetwork.named(name, trust_remote_code, helper_precision=precision)
    )


class ZeroShotClassifier(Classifier):
    kind = "zero-shot entailment model"

    def __init__(
        self, name: str, task: Task, trust_remote_code: bool = False, precision: torch.dtype = torch.float32
    ) -> None:
        super().__init__(name, task.labels)
        self._task = task
        self._network = shared_network(name, trust_remote_code, precision)
        self.max_tokens = self._network.max_tokens
        entails = entailment_index(self._network.net.config)
        if entails is None:
            raise ExplainerError(f"{name} has no entailment label, so it cannot classify zero-shot.")
        self._entails = entails

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        pairs = [
            Input(source.joined, hypothesis)
            for source in inputs
            for hypothesis in self._task.hypotheses(source.text_pair is not None)
        ]
        return self._network.logits(pairs)[:, self._entails].reshape(len(inputs), -1).softmax(dim=1).numpy()

    def unread(self, source: Input) -> list[Span]:
        longest = max(self._task.hypotheses(source.text_pair is not None), key=len)
        cut = [span.start for span in self._network.unread(Input(source.joined, longest)) if span.field == "text"]
        return unread_from(source, cut[0]) if cut else []


class SubjectClassifier(ZeroShotClassifier):
    """For judging what a text is about. Such a model finds some labels likely of any text, which is taken out.

    That is contextual calibration (Zhao et al., 2021). It needs no rows, so it holds however rare a label is.
    """

    def __init__(self, name: str, task: Task, trust_remote_code: bool, precision: torch.dtype) -> None:
        wording = prompt_file("wording")["subject"]
        super().__init__(name, replace(task, description=wording["hypothesis"]), trust_remote_code, precision)
        self._leaning = safe_log(super()._predict([Input(text) for text in wording["empty"]])).mean(axis=0)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        return softmax(safe_log(super()._predict(inputs)) - self._leaning, axis=1)


def unread_from(source: Input, offset: int) -> list[Span]:
    """The parts of each field that lie past an offset into `source.joined`."""
    starts = {"text": 0, "text_pair": len(source.joined) - len(source["text_pair"])}
    spans = [Span(max(0, offset - starts[field]), len(source[field]), field) for field in source.fields]
    return [span for span in spans if span.start < span.end]
