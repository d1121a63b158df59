"""From a folder, an archive or a hub name to a Classifier, whichever library saved it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

from explainer.core.errors import ExplainerError, first_line
from explainer.core.resources import home
from explainer.models.classifiers import setfit
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.huggingface import HuggingFaceClassifier
from explainer.models.classifiers.onnx import OnnxClassifier, onnx_file
from explainer.models.runtime import adapters, hub
from explainer.models.runtime.network import SequenceNetwork
from explainer.store.cache import key_of

_CONFIGS = ("config.json", adapters.CONFIG)
_ONE_LABEL = (
    "An adapter does not record whether a text may have several labels, so this one is read as giving one. If it is "
    "multi-label, save its configuration beside it with model.config.save_pretrained."
)


def from_checkpoint(name: str, labels: Sequence[str] | None, trust_remote_code: bool) -> Classifier:
    if name.lower().endswith(".zip") and Path(name).is_file():
        name = _unzipped(Path(name))
    if file := onnx_file(Path(name)):
        return OnnxClassifier(name, file, labels, trust_remote_code)
    _check_layout(Path(name))
    files = hub.file_names(name)
    if setfit.HEAD in files:
        if not (Path(name).is_dir() or trust_remote_code):
            raise ExplainerError(
                f"The head of {name} is a pickle, which can run code. If you trust it, start with --trust-remote-code."
            )
        return setfit.from_folder(name, hub.folder_of(name), labels, trust_remote_code)
    if adapters.CONFIG in files:
        network = SequenceNetwork(*adapters.load_adapted(name, hub.folder_of(name), trust_remote_code))
        adapted = HuggingFaceClassifier(name, network, labels)
        adapted.doubts = [_ONE_LABEL] if "config.json" not in files and not adapted.multi_label else []
        return adapted
    return HuggingFaceClassifier(name, SequenceNetwork.named(name, trust_remote_code), labels)


def is_special(name: str) -> bool:
    """Whether transformers alone cannot load it."""
    return bool(
        onnx_file(Path(name)) or (Path(name).is_dir() and {setfit.HEAD, adapters.CONFIG} & hub.file_names(name))
    )


def _check_layout(path: Path) -> None:
    if path.is_file():
        if any((path.parent / config).is_file() for config in _CONFIGS):
            raise ExplainerError(f"{path} is one file of a model. Pass its folder: {path.parent}")
        if path.suffix.lower() in (".pt", ".pth", ".bin", ".ckpt", ".safetensors"):
            raise ExplainerError(
                f"{path} is a weights file, without the architecture or the tokenizer. Load it into its model, call "
                "save_pretrained on the model and the tokenizer, and pass that folder. Or pass file.py:function."
            )
        raise ExplainerError(
            f"{path} is no kind of model that Explainer reads. Wrap it in a function, and pass file.py:function."
        )
    if path.is_dir() and not any((path / config).is_file() for config in _CONFIGS):
        inner = {own.parent for config in _CONFIGS for depth in ("*", "*/*") for own in path.glob(f"{depth}/{config}")}
        inner |= {own for own in path.iterdir() if own.suffix in (".joblib", ".pkl")}
        names = ", ".join(sorted(map(str, inner), key=lambda own: (len(own), own))[-6:])
        advice = f"Pass one of the models inside it: {names}" if inner else "Save one there with save_pretrained."
        raise ExplainerError(f"{path} has no config.json, so it is not a model itself. {advice}")


def _unzipped(archive: Path) -> str:
    """A model as the page downloads it."""
    folder = home() / "cache" / f"model-{key_of(hub.files_stamp(archive))[:16]}"
    try:
        if not folder.is_dir():
            shutil.unpack_archive(archive, draft := folder.with_suffix(f".{os.getpid()}"), "zip")
            draft.rename(folder)
    except (OSError, BadZipFile) as error:
        raise ExplainerError(f"{archive} could not be unpacked: {first_line(error)}") from error
    # The outermost, since checkpoints and a SetFit model's parts have theirs too.
    configs = sorted(path for config in _CONFIGS for path in folder.rglob(config))
    return str(min((path.parent for path in configs), key=lambda own: len(own.parts), default=folder))
