"""A classifier that is a Python function."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from explainer.core import progress
from explainer.core.errors import ExplainerError, TextFault, users_code
from explainer.core.settings import PredictFunction
from explainer.core.text import Input, is_word, shortened
from explainer.models.classifiers.classifier import Classifier, renamed

_CALL_SIZE = 32
_SLACK = 1e-3
_UNSTEADY = (
    "{} answers the same text differently each time, as a network in training mode does. "
    "Its explanations and edits will be partly noise."
)
PROBES = ("This is a short text.", "Here is another one, and it is not good.")


class FunctionClassifier(Classifier):
    """A function from texts to `{label: probability}` mappings. A pair arrives as a tuple of two texts."""

    kind = "Python function"

    def __init__(self, name: str, function: PredictFunction, labels: Sequence[str] | None, paired: bool) -> None:
        self.name, self._function = name, function
        answers = self._call(probes := [Input(text, text if paired else None) for text in PROBES])
        self._own = list(answers[0])
        own = [str(label) for label in self._own]
        super().__init__(name, renamed(name, own, labels))
        self.codes = own
        self.signature = self._rows(answers).tolist()
        self.multi_label = not np.allclose(self._rows(answers).sum(axis=1), 1, atol=0.02)
        self._probes = probes

    def remarks(self) -> list[str]:
        with progress.holding(self._lock):
            is_steady = np.allclose(self._rows(self._call(self._probes)), self.signature or [], atol=_SLACK)
        return [] if is_steady else [_UNSTEADY.format(self.name)]

    def _call(self, inputs: Sequence[Input]) -> Sequence[Mapping[str, float]]:
        with users_code(self.name):
            answers = progress.abandonable(lambda: list(map(_as_mapping, self._function(as_given(inputs)))))
        if len(answers) != len(inputs) or not all(isinstance(answer, Mapping) for answer in answers):
            raise ExplainerError(f"{self.name} must return a list with one {{label: probability}} for each text.")
        return answers

    def _rows(self, answers: Sequence[Mapping[str, float]]) -> np.ndarray:
        if any(set(answer) != set(self._own) for answer in answers):
            raise ExplainerError(f"{self.name} must give every label, and the same labels, for each text.")
        try:
            rows = np.array([[answer[label] for label in self._own] for answer in answers], dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise ExplainerError(f"{self.name} must give each probability as a number.") from error
        if not ((rows >= -_SLACK) & (rows <= 1 + _SLACK)).all():
            raise ExplainerError(f"{self.name} must return probabilities between 0 and 1, not logits or NaN.")
        return rows.clip(0, 1)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        parts = []
        for at in range(0, len(inputs), _CALL_SIZE):
            with progress.holding(self._lock):
                parts.append(self._read(inputs[at : at + _CALL_SIZE]))
        return np.concatenate(parts)

    def _read(self, inputs: list[Input]) -> np.ndarray:
        """A batch that fails is halved, to find the text at fault."""
        try:
            return self._rows(self._call(inputs))
        except ExplainerError as error:
            if not self._may_be_one_text(error):
                raise
            if half := len(inputs) // 2:
                return np.concatenate([self._read(inputs[:half]), self._read(inputs[half:])])
            if all(is_word(inputs[0][field]) for field in inputs[0].fields):
                said = f"{str(error).rstrip('.')}. The text was “{shortened(inputs[0].joined, 60)}”."
                raise TextFault(said, inputs[0]) from error
        return self._no_leaning

    def _may_be_one_text(self, error: ExplainerError) -> bool:
        return True

    @property
    def _no_leaning(self) -> np.ndarray:
        """Attribution deletes every word, and a model that needs some has no leaning without them."""
        return np.full((1, len(self.labels)), 0.5 if self.multi_label else 1 / len(self.labels))


def as_given(inputs: Sequence[Input]) -> list[Any]:
    return [source.text if source.text_pair is None else (source.text, source.text_pair) for source in inputs]


def _as_mapping(answer: Any) -> Any:
    """A transformers pipeline lists each label with its score."""
    is_listed = isinstance(answer, list) and all(isinstance(one, Mapping) and "score" in one for one in answer)
    return dict(sorted((one["label"], one["score"]) for one in answer)) if is_listed else answer
