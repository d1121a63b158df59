"""From a Python object to a Classifier."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from explainer.core.errors import ExplainerError
from explainer.core.text import Input
from explainer.models.classifiers import setfit
from explainer.models.classifiers.blackbox import PROBES, FunctionClassifier
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.estimators import from_estimator
from explainer.models.classifiers.huggingface import HuggingFaceClassifier
from explainer.models.runtime import devices
from explainer.models.runtime.network import SequenceNetwork


def from_object(
    name: str, model: Any, labels: Sequence[str] | None, paired: bool, path: Path | None = None
) -> Classifier:
    """`path` is the pickle that it came from."""
    if hasattr(model, "model_body") and hasattr(model, "model_head"):
        config = {"labels": model.labels, "normalize_embeddings": model.normalize_embeddings}
        return setfit.from_parts(name, model.model_body, model.model_head, config, labels)
    if hasattr(model, "task") and isinstance(model, transformers.Pipeline):
        return _from_pipeline(name, model, labels, paired)
    if isinstance(model, torch.nn.Module) and hasattr(model, "save_pretrained"):
        raise ExplainerError(
            f'{name} has no tokenizer. Pass pipeline("text-classification", model=model, tokenizer=tokenizer), '
            "or save both to a folder."
        )
    if callable(model):
        return FunctionClassifier(name, model, labels, paired)
    return from_estimator(name, model, labels, paired, path)


def _from_pipeline(name: str, pipeline: Any, labels: Sequence[str] | None, paired: bool) -> Classifier:
    """Its network gives gradients. A pipeline that does more than run the network is called as it is."""
    if not isinstance(pipeline, transformers.TextClassificationPipeline):
        raise ExplainerError(
            f"{name} is a {pipeline.task} pipeline, not text-classification. For zero-shot, use --model zero-shot:NAME."
        )

    def predict(texts: list[Any]) -> Any:
        given = [text if isinstance(text, str) else {"text": text[0], "text_pair": text[1]} for text in texts]
        return pipeline(given, top_k=None, truncation=True)

    net = copy.deepcopy(pipeline.model).float().eval().requires_grad_(False)
    net = net.merge_and_unload() if hasattr(net, "merge_and_unload") else net
    devices.place(net)
    direct = HuggingFaceClassifier(name, SequenceNetwork(net, copy.deepcopy(pipeline.tokenizer)), labels)
    if net.config.num_labels == 1:
        return direct
    own = [{one["label"]: one["score"] for one in answer} for answer in predict(list(PROBES))]
    ours = direct.probabilities([Input(text) for text in PROBES])
    tolerance = 1e-4 if pipeline.model.dtype == torch.float32 else 1e-2
    if np.allclose([[answer.get(code, np.nan) for code in direct.codes] for answer in own], ours, atol=tolerance):
        return direct
    names = [label for _, label in sorted(zip(direct.codes, direct.labels, strict=True))]
    wrapped = FunctionClassifier(name, predict, names if labels else None, paired)
    wrapped.kind = "transformers pipeline"
    return wrapped
