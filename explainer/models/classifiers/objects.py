"""From a Python object to a Classifier."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from explainer.core.errors import ExplainerError
from explainer.core.text import Input, without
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
    has_one_output = net.config.num_labels == 1
    codes = ["no", "yes"] if has_one_output else list(direct.codes)

    def answers(texts: list[Any]) -> list[dict[str, float]]:
        own = [{one["label"]: one["score"] for one in answer} for answer in predict(texts)]
        return [{"no": 1 - max(one.values()), "yes": max(one.values())} if has_one_output else one for one in own]

    # The long text shows a window of the pipeline's own. What a subclass does, no probe can show.
    long = Input(" ".join(PROBES * 100))
    probes = [*PROBES, without(long, direct.unread(long)).text]
    theirs = np.array([[answer.get(code, np.nan) for code in codes] for answer in answers(probes)])
    tolerance = 1e-3 if pipeline.model.dtype == torch.float32 else 5e-2
    agrees = np.allclose(theirs, direct.probabilities([Input(text) for text in probes]), rtol=tolerance, atol=1e-7)
    is_plain = type(pipeline) is transformers.TextClassificationPipeline
    if is_plain and (agrees or (has_one_output and ((theirs < 0) | (theirs > 1)).any())):
        return direct

    def in_order(texts: list[Any]) -> list[dict[str, float]]:
        return [{label: own[code] for code, label in zip(codes, direct.labels, strict=True)} for own in answers(texts)]

    is_renamed = np.isnan(theirs).any()
    wrapped = FunctionClassifier(name, predict if is_renamed else in_order, labels if is_renamed else None, paired)
    wrapped.codes = wrapped.codes if is_renamed else direct.codes
    wrapped.kind = "transformers pipeline"
    return wrapped
