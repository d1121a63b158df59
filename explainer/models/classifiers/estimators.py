"""scikit-learn classifiers, as people save them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from scipy.special import expit, logit
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import Pipeline

from explainer.core.errors import ExplainerError, users_code
from explainer.core.text import Input, percent, quoted
from explainer.models.classifiers.blackbox import PROBES, FunctionClassifier, as_given
from explainer.models.classifiers.python_files import PICKLES, pickled_object
from explainer.models.runtime import hub

Features = Callable[[list[Any]], Any]
_VECTORIZER_NAME = re.compile(r"(?i)vec|tf.?idf|count|bow")
# scikit-learn gives the positive label at the threshold itself.
_TIE = 1e-9


class EstimatorClassifier(FunctionClassifier):
    kind = "scikit-learn pipeline"
    is_quick = True

    def __init__(
        self,
        name: str,
        model: Any,
        features: Features,
        labels: Sequence[str] | None,
        paired: bool,
        class_names: Sequence[str] | None = None,
    ) -> None:
        self._model, self._features, self._remarks = model, features, list[str]()
        with users_code(name):
            probes = features([(text, text) if paired else text for text in PROBES])
            is_multi_label, size = np.ndim(model.predict(probes)) == 2, self._chances(name, probes).shape[1]
        classes = list(range(size) if is_multi_label else model.classes_)
        # A class may have been absent from training, so a name goes by its number.
        own = [str(class_names[int(one)] if class_names else one) for one in classes]

        def predict(texts: list[Any]) -> list[dict[str, float]]:
            return [dict(zip(own, row, strict=True)) for row in self._chances(name, features(texts))]

        super().__init__(name, predict, labels, paired)
        self.multi_label = is_multi_label
        self._follow_threshold(probes)

    def _chances(self, name: str, features: Any) -> np.ndarray:
        chances = self._model.predict_proba(features)
        if not isinstance(chances, list):
            return np.asarray(chances)
        if any(own.shape[1] != 2 for own in chances):
            raise ExplainerError(
                f"{name} has several outputs that are not each yes or no. Wrap one of them in a function."
            )
        return np.stack([own[:, 1] for own in chances], axis=1)

    def _follow_threshold(self, probes: Any) -> None:
        last = _last_step(self._model)
        if not isinstance(last, FixedThresholdClassifier | TunedThresholdClassifierCV):
            return
        threshold = last.best_threshold_ if isinstance(last, TunedThresholdClassifierCV) else last.threshold
        if threshold == "auto":
            return
        positive = getattr(last, "pos_label", None)
        if named := re.search(r"pos_label=(.+?)[,)]", repr(getattr(last, "scoring", ""))):
            # A tuned threshold's positive label is its scorer's, which shows it nowhere else.
            positive = next((one for one in last.classes_ if str(one) == named[1].strip("'")), None)
        at = 1 if positive is None else list(last.classes_).index(positive)
        if last.response_method == "decision_function":
            if not np.allclose(expit(self._model.decision_function(probes)), self._chances(self.name, probes)[:, 1]):
                raise ExplainerError(
                    f"{self.name} has a threshold on scores that are not its log-odds. Set it on predict_proba."
                )
            threshold = expit(threshold)
        self.leanings = np.eye(2)[at] * (_TIE - logit(np.clip(threshold, 1e-12, 1 - 1e-12)))
        self._remarks.append(f"It has its own threshold: it says {self.labels[at]} from {percent(threshold)} up.")

    def remarks(self) -> list[str]:
        return [*super().remarks(), *self._remarks]

    def own_decisions(self, inputs: Sequence[Input]) -> np.ndarray | None:
        with users_code(self.name), self._lock:
            said = self._model.predict(self._features(as_given(inputs)))
        said = said.toarray() if issparse(said) else np.asarray(said)
        return said.astype(bool) if self.multi_label else said[:, None] == np.asarray(self._model.classes_)


def from_estimator(
    name: str, saved: Any, labels: Sequence[str] | None, paired: bool, path: Path | None
) -> FunctionClassifier:
    """`saved` may also be a tuple or a dict of a classifier, its vectorizer and its label encoder."""
    parts = (
        list(saved.values() if isinstance(saved, dict) else saved)
        if isinstance(saved, dict | tuple | list)
        else [saved]
    )
    models = [part for part in parts if hasattr(part, "predict_proba") and hasattr(part, "classes_")]
    if len(models) != 1:
        raise ExplainerError(
            f"{name} is neither a function nor one fitted scikit-learn classifier with predict_proba. "
            "CalibratedClassifierCV adds probabilities to a classifier that has none."
        )
    model, files = models[0], [path] if path else []
    others = [part for part in parts if part is not model and hasattr(part, "transform")]
    encoders = [part for part in others if hasattr(part, "classes_")]
    vectorizers = [part for part in others if not hasattr(part, "classes_")]
    features: Features = list
    if len(vectorizers) == 1:
        features = vectorizers[0].transform
    elif hasattr(model, "feature_names_in_"):
        features = _as_frame(name, model, paired)
    elif hasattr(model, "n_features_in_") and not _reads_text(model, paired):
        vectorizer, file = _vectorizer_beside(name, model, path)
        features, files = vectorizer.transform, [*files, file]
    names = list(encoders[0].classes_) if len(encoders) == 1 and not isinstance(model.classes_[0], str) else None
    classifier = EstimatorClassifier(name, model, features, labels, paired, names)
    classifier.files = repr(list(map(hub.files_stamp, files))) if files else None
    classifier.kind += f", with the vectorizer in {files[1].name}" if len(files) > 1 else ""
    return classifier


def _reads_text(model: Any, paired: bool) -> bool:
    try:
        model.predict_proba([(PROBES[0], PROBES[0]) if paired else PROBES[0]])
    except (ValueError, TypeError):
        return False
    return True


def _last_step(model: Any) -> Any:
    model = getattr(model, "best_estimator_", model)
    return _last_step(model[-1]) if isinstance(model, Pipeline) else model


def _as_frame(name: str, model: Any, paired: bool) -> Features:
    first = getattr(model, "best_estimator_", getattr(model, "estimator_", model))
    first = first[0] if isinstance(first, Pipeline) else first
    columns = every = list(model.feature_names_in_)
    if isinstance(first, ColumnTransformer):
        used = [
            own for _, step, chosen in first.transformers_ if step != "drop" for own in np.atleast_1d(chosen).tolist()
        ]
        columns = list(dict.fromkeys(own if isinstance(own, str) else every[own] for own in used))
    if len(columns) != 1 + paired:
        raise ExplainerError(
            f"{name} reads the columns {quoted(columns)}, and an edited text has no others beside it. "
            "Wrap it in a function that fills them in, and pass that as file.py:function."
        )
    return lambda texts: pd.DataFrame(texts, columns=columns)


def _vectorizer_beside(name: str, model: Any, path: Path | None) -> tuple[Any, Path]:
    """Loading a pickle runs its code, so only files that are named like a vectorizer are opened."""
    beside = sorted(path.parent.iterdir()) if path else []
    files = [file for file in beside if file != path and file.suffix in PICKLES and _VECTORIZER_NAME.search(file.stem)]
    loaded = [(pickled_object(file), file) for file in files]
    fitting = [
        (one, file)
        for one, file in loaded
        if hasattr(one, "build_analyzer") and one.transform(PROBES).shape[1] == model.n_features_in_
    ]
    if len(fitting) != 1:
        raise ExplainerError(
            f"{name} takes {model.n_features_in_:,} numbers, not text. Save it together with its vectorizer: "
            "joblib.dump(make_pipeline(vectorizer, classifier), path)."
        )
    return fitting[0]
