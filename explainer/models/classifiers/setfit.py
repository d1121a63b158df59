"""A SetFit model: a sentence transformer, and a pickled head."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from explainer.models.classifiers.blackbox import FunctionClassifier
from explainer.models.classifiers.estimators import EstimatorClassifier
from explainer.models.classifiers.python_files import pickled_object
from explainer.models.runtime import devices, hub

HEAD = "model_head.pkl"
_CONFIG = "config_setfit.json"


def from_folder(name: str, folder: Path, labels: Sequence[str] | None, trust_remote_code: bool) -> FunctionClassifier:
    from sentence_transformers import SentenceTransformer

    config = json.loads((folder / _CONFIG).read_bytes()) if (folder / _CONFIG).is_file() else {}
    body = hub.load(
        str(folder), lambda _: SentenceTransformer(str(folder), device="cpu", trust_remote_code=trust_remote_code)
    )
    devices.place(body)
    classifier = from_parts(name, body, pickled_object(folder / HEAD), config, labels)
    classifier.files = hub.files_stamp(folder)
    return classifier


def from_parts(
    name: str, body: Any, head: Any, config: dict[str, Any], labels: Sequence[str] | None
) -> FunctionClassifier:
    def embed(texts: list[str]) -> Any:
        return body.encode(texts, normalize_embeddings=bool(config.get("normalize_embeddings")))

    def by_layer(texts: list[str]) -> list[dict[str, float]]:
        with torch.no_grad():
            rows = head.eval().predict_proba(torch.as_tensor(embed(texts)).to(head.device)).tolist()
        return [dict(zip(names or map(str, range(len(row))), row, strict=True)) for row in rows]

    names = config.get("labels")
    if isinstance(head, torch.nn.Module):
        classifier = FunctionClassifier(name, by_layer, labels, paired=False)
        classifier.multi_label = bool(head.multitarget)
    else:
        # As in SetFit, the names stand for numbered classes only.
        is_named = isinstance(head.classes_[0], str)
        classifier = EstimatorClassifier(name, head, embed, labels, False, None if is_named else names)
    classifier.kind = "SetFit model"
    return classifier
