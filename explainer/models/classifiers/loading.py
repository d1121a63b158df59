"""From what a user calls a model to a Classifier."""

import hashlib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import name_key, quoted
from explainer.models.classifiers.checkpoints import from_checkpoint, is_special
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.huggingface import HuggingFaceClassifier
from explainer.models.classifiers.instruct import InstructionClassifier
from explainer.models.classifiers.label_kind import kind_of_labels
from explainer.models.classifiers.llm_classifier import LLMClassifier
from explainer.models.classifiers.objects import from_object
from explainer.models.classifiers.prompt_file import PromptClassifier
from explainer.models.classifiers.python_files import PICKLES, object_in_file, pickled_object
from explainer.models.classifiers.served import ServedClassifier
from explainer.models.classifiers.zeroshot import (
    SubjectClassifier,
    ZeroShotClassifier,
    entailment_index,
    shared_network,
)
from explainer.models.llm.client import LLM
from explainer.models.remote.protocols import is_address, server_at
from explainer.models.runtime import hub
from explainer.models.runtime.devices import helper_precision
from explainer.models.runtime.network import SequenceNetwork
from explainer.models.task import Task

_PROMPTED = ("zero-shot", "instruct", "llm", "prompt")


def load_classifier(settings: Settings, paired: bool, *, trusted: bool = True) -> Classifier:
    """The model under study. A name that is not `trusted` came from the page, and may only name a hub model."""
    if not isinstance(settings.model, str | os.PathLike):
        name = getattr(settings.model, "__name__", type(settings.model).__name__)
        return from_object(name, settings.model, settings.labels, paired)
    spec = os.fspath(settings.model)
    if not trusted:
        _check_hub_name(spec)
        return HuggingFaceClassifier(spec, SequenceNetwork.named(spec, safetensors_only=True), settings.labels)
    if is_address(spec):
        return ServedClassifier(spec, settings, paired)
    if spec.partition(":")[0] in _PROMPTED:
        if not settings.labels:
            raise ExplainerError(f"{spec} has no labels of its own. Name them, as in --labels billing,delivery,other.")
        return _prompted(spec, Task.of(settings.labels, settings), settings, torch.float32, paired)
    return _from_python(spec, settings.labels, paired) or from_checkpoint(
        spec, settings.labels, settings.trust_remote_code
    )


def load_judge(spec: str, task: Task, settings: Settings, paired: bool) -> Classifier:
    """A second opinion on the task. A bare name is recognised by its config."""
    precision = helper_precision()
    if is_address(spec):
        return ServedClassifier(spec, replace(settings, labels=None), paired, task.labels)
    if spec.partition(":")[0] in _PROMPTED:
        return _prompted(spec, task, settings, precision, paired)
    if model := _from_python(spec, None, paired):
        return model
    if is_special(spec):
        return from_checkpoint(spec, None, settings.trust_remote_code)
    if names_llm(spec):
        return _prompted(f"llm:{spec}", task, settings, precision)
    config = hub.shared_model("config", spec, lambda: hub.load_config(spec, settings.trust_remote_code))
    if not any(name.endswith("ForSequenceClassification") for name in config.architectures or []):
        return _prompted(f"instruct:{spec}", task, settings, precision)
    own_labels = {name_key(str(label)) for label in config.id2label.values()}
    if entailment_index(config) is not None and not own_labels >= {name_key(label) for label in task.labels}:
        is_plain = task.has_names and not paired and "{}" not in (task.description or "")
        if is_plain and kind_of_labels(task, settings.embedder) == "subjects":
            return SubjectClassifier(spec, task, settings.trust_remote_code, precision)
        return _prompted(f"zero-shot:{spec}", task, settings, precision)
    return HuggingFaceClassifier(spec, shared_network(spec, settings.trust_remote_code, precision))


def names_llm(spec: str) -> bool:
    kind = spec.partition(":")[0]
    is_other = kind in _PROMPTED or ".py:" in spec or is_address(spec) or Path(spec).exists()
    return kind in ("llm", "prompt") or (":" in spec and not is_other)


def model_name(spec: str) -> str:
    """A spec without its kind."""
    kind, _, name = spec.partition(":")
    return name if kind in _PROMPTED and name else spec


def model_path(spec: str) -> Path:
    """Where a model would be, if it is a file or folder."""
    return Path(re.sub(r"(?<=\.py):.*", "", model_name(spec))).expanduser()


def model_stamp(classifier: Classifier) -> str:
    """What tells, on any machine, that a model is the one that a run began with: its weights, else its file."""
    if classifier.network:
        return classifier.identity.key
    path = model_path(classifier.name)
    if not path.is_file():
        return repr((classifier.name, classifier.labels))
    with path.open("rb") as file:
        # Rounded, since another processor may differ in the last digits.
        return repr((hashlib.file_digest(file, "sha256").hexdigest(), np.round(classifier.signature or [], 4).tolist()))


def helper_stamp(spec: str) -> str | None:
    """What a helper model's answers are cached under. None for code or a server, which can change unseen."""
    kind, name = spec.partition(":")[0], model_name(spec)
    is_unseen = kind in ("llm", "prompt") or ".py:" in name or name.lower().endswith((".py", *PICKLES))
    return None if is_unseen or not (stamp := hub.stamp(name)) else f"{spec} {stamp}"


def _prompted(spec: str, task: Task, settings: Settings, precision: torch.dtype, paired: bool = False) -> Classifier:
    if spec.startswith("prompt:"):
        if not settings.llm:
            raise ExplainerError("Say which LLM answers the prompt, with --llm provider:model.")
        return PromptClassifier(spec, _llm(settings.llm, settings), task, paired)
    if not task.has_names:
        raise ExplainerError(f"It cannot tell what {task.labels[0]} means. Name the labels with --labels.")
    kind, _, name = spec.partition(":")
    if kind in ("zero-shot", "instruct"):
        classifier = (ZeroShotClassifier if kind == "zero-shot" else InstructionClassifier)(
            name, task, settings.trust_remote_code, precision
        )
        classifier.files = (stamp := hub.stamp(name)) and repr((name, stamp, task, precision))
        return classifier
    if not (name := name or settings.llm or ""):
        raise ExplainerError("Say which LLM with --llm provider:model.")
    return LLMClassifier(_llm(name, settings), task)


def _llm(name: str, settings: Settings) -> LLM:
    url = settings.llm_url if settings.llm is None or settings.llm.split(":")[0] == name.split(":")[0] else None
    return LLM(replace(settings, llm=name, llm_url=url))


def llm_behind(spec: str, settings: Settings) -> LLM | None:
    """None for any other kind of model, and for one that cannot be set up."""
    name = (settings.llm or "") if spec == "llm" or spec.startswith("prompt:") else spec.removeprefix("llm:")
    with suppress(ExplainerError):
        return _llm(name, settings) if names_llm(name) else None
    return None


def remote_server(spec: str, settings: Settings) -> str | None:
    """The other machine that a model of this name would send text to."""
    if is_address(spec):
        return server.address if (server := server_at(spec)).is_remote else None
    return llm.server if (llm := llm_behind(spec, settings)) and llm.is_remote else None


def _from_python(spec: str, labels: Sequence[str] | None, paired: bool) -> Classifier | None:
    if match := re.fullmatch(r"(.+\.py)(?::(.*))?", spec):
        return from_object(spec, object_in_file(Path(match[1]), match[2] or ""), labels, paired)
    return (
        from_object(spec, pickled_object(Path(spec)), labels, paired, Path(spec))
        if spec.lower().endswith(PICKLES)
        else None
    )


def check_hub_model(name: str) -> None:
    """For a name typed in the page: a hub model whose weights are not a pickle."""
    _check_hub_name(name)
    hub.load_config(name)
    if not hub.has_safetensors(name):
        raise ExplainerError(f"{name} has no safetensors weights, so the page does not load it. --judges does.")


def _check_hub_name(name: str) -> None:
    is_hub_name = re.fullmatch(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", name, re.ASCII) and ".." not in name
    if not is_hub_name or name.lower().endswith((".py", *PICKLES)) or Path(name).exists():
        raise ExplainerError(
            "Here models are loaded by their Hugging Face name, such as owner/model. "
            "For a folder, a Python file or a scikit-learn pipeline, start Explainer with --model or --versus."
        )


def load_beside(
    first: Classifier, name: str, source: Any, settings: Settings, paired: bool, trusted: bool
) -> Classifier:
    """Another model for the same task. --labels names its labels only if it has no names of its own."""
    is_prompted = isinstance(source, str) and source.partition(":")[0] in _PROMPTED
    settings = replace(settings, model=source)
    unnamed = replace(settings, labels=first.labels if is_prompted else None)
    if trusted and isinstance(source, str) and is_address(source):
        other: Classifier = ServedClassifier(source, unnamed, paired, first.labels)
    else:
        other = load_classifier(unnamed, paired, trusted=trusted)
    if not Task(other.labels).has_names and len(other.labels) == len(settings.labels or ()):
        other = load_classifier(settings, paired, trusted=trusted)
    ours, theirs = ({name_key(label): label for label in model.labels} for model in (first, other))
    differences = {"lacks": ours.keys() - theirs.keys(), "adds": theirs.keys() - ours.keys()}
    if said := [
        f"{verb} {quoted(sorted((ours | theirs)[k] for k in keys))}" for verb, keys in differences.items() if keys
    ]:
        raise ExplainerError(f"{name} has other labels than {first.name}: it {' and '.join(said)}.")
    if other.multi_label != first.multi_label:
        raise ExplainerError(f"Only one of {name} and {first.name} is multi-label, so they cannot be compared.")
    return other
