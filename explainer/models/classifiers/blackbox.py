"""Classifiers that are Python objects: a function, or a scikit-learn pipeline."""

import importlib.util
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import joblib
import numpy as np

from explainer.core import progress
from explainer.core.errors import ExplainerError, first_line
from explainer.core.settings import PredictFunction
from explainer.core.text import Input
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.huggingface import renamed

_CALL_SIZE = 32
_PROBES = ("This is a short text.", "Here is another one, and it is not good.")


class FunctionClassifier(Classifier):
    """A function from texts to `{label: probability}` mappings. A pair arrives as a tuple of two texts."""

    kind = "Python function"

    def __init__(self, name: str, function: PredictFunction, labels: Sequence[str] | None, paired: bool) -> None:
        self.name, self._function = name, function
        answers = self._call([Input(text, text if paired else None) for text in _PROBES])
        self._own = list(answers[0])
        own = [str(label) for label in self._own]
        # The keys of a mapping have no fixed order, so naming the same labels again must not permute them.
        super().__init__(name, own if labels and set(labels) == set(own) else renamed(name, own, labels))
        self.signature = self._rows(answers).tolist()
        self.multi_label = not np.allclose(self._rows(answers).sum(axis=1), 1, atol=0.02)

    def _call(self, inputs: Sequence[Input]) -> Sequence[Mapping[str, float]]:
        try:
            answers = list(self._function([i.text if i.text_pair is None else (i.text, i.text_pair) for i in inputs]))
        except Exception as error:
            raise ExplainerError(f"{self.name} failed with {type(error).__name__}: {first_line(error)}") from error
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
        if not ((rows >= -1e-6) & (rows <= 1 + 1e-6)).all():
            raise ExplainerError(f"{self.name} must return probabilities between 0 and 1, not logits or NaN.")
        return rows

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        parts = []
        for at in range(0, len(inputs), _CALL_SIZE):
            with progress.holding(self._lock):
                parts.append(self._rows(self._call(inputs[at : at + _CALL_SIZE])))
        return np.concatenate(parts)


def from_object(name: str, model: Any, labels: Sequence[str] | None, paired: bool) -> Classifier:
    if callable(model):
        return FunctionClassifier(name, model, labels, paired)
    if not hasattr(model, "predict_proba") or not hasattr(model, "classes_"):
        raise ExplainerError(
            f"{name} is neither a function nor a fitted scikit-learn classifier with predict_proba. "
            "CalibratedClassifierCV adds probabilities to a classifier that has none."
        )

    def predict(texts: list[Any]) -> list[dict[str, float]]:
        return [dict(zip(map(str, model.classes_), row, strict=True)) for row in model.predict_proba(texts)]

    classifier = FunctionClassifier(name, predict, labels, paired)
    classifier.kind = "scikit-learn pipeline"
    return classifier


def object_in_file(path: Path, attribute: str) -> Any:
    spec = importlib.util.spec_from_file_location(f"explainer_user_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise ExplainerError(f"There is no Python file {path}.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # As when the file is run, it can import its neighbours.
    sys.path.append(str(path.resolve().parent))
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except Exception as error:
        raise ExplainerError(f"Running {path} failed with {type(error).__name__}: {first_line(error)}") from error
    if not hasattr(module, attribute):
        raise ExplainerError(f"{path} defines nothing called “{attribute}”. Name a function, as in {path}:predict.")
    return getattr(module, attribute)


def pickled_object(path: Path) -> Any:
    try:
        return joblib.load(path)
    except Exception as error:
        raise ExplainerError(f"{path} could not be loaded with joblib: {first_line(error)}") from error
