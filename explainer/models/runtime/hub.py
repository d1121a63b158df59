"""Loading Hugging Face models once, with download progress and plain errors."""

import io
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import huggingface_hub
import torch
import transformers
from huggingface_hub.errors import GatedRepoError, HfHubHTTPError, HFValidationError, OfflineModeIsEnabled
from tqdm import tqdm

from explainer.core import progress
from explainer.core.errors import ExplainerError, first_line
from explainer.models.runtime import devices

T = TypeVar("T")

# transformers patches global state while it builds a model, so models are built one at a time.
_building = threading.RLock()
_shared: dict[Hashable, Any] = {}
_shared_locks: dict[Hashable, Any] = {}
_stamps: dict[str, str] = {}
_versions: dict[Hashable, str | None] = {}
_SMALL_FILES = (".json", ".txt", ".model", ".pkl", ".codes")


def shared(key: Hashable, build: Callable[[], T]) -> T:
    """One copy a process of each helper model, built when first asked for."""
    if key not in _shared:
        with progress.holding(_shared_locks.setdefault(key, threading.RLock())), progress.loading():
            if key not in _shared:
                _shared[key] = build()
    return _shared[key]


def shared_model(kind: Hashable, name: str, build: Callable[[], T]) -> T:
    """Likewise, but built again once the model's files have changed."""
    key = (kind, name)
    if _versions.get(key, now := stamp(name)) not in (now, None):
        _shared.pop(key, None)
    _versions[key] = now
    return shared(key, build)


def load(name: str, build: Callable[[bool], T], *, weights: bool = True) -> T:
    """Call `build(local_files_only)`: from the disk when possible, so that a second start needs no network."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    progress.report(f"Loading {name}")
    is_folder = Path(name).is_dir()
    stamp(name)
    try:
        try:
            with progress.holding(_building):
                return build(True)
        except OSError:
            if is_folder:
                raise
        _download(name, weights)
        progress.report(f"Loading {name}")
        with progress.holding(_building):
            return build(False)
    except ExplainerError:
        raise
    except Exception as error:
        if "trust_remote_code" in str(error):
            raise ExplainerError(
                f"{name} needs to run code of its own. If you trust it, start with --trust-remote-code."
            ) from error
        raise ExplainerError(f"The model {name} could not be loaded: {first_line(error)}") from error


def _download(name: str, weights: bool, whole: bool = False, revision: str | None = None) -> None:
    job = progress.current()

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            job.report(f"Downloading {name}, in MB", int(self.n) // 10**6, int(self.total or 0) // 10**6)

    try:
        files = huggingface_hub.list_repo_files(name, revision=revision)
        form = ".safetensors" if not whole or any(file.endswith(".safetensors") for file in files) else ".bin"
        for file in files:
            is_weights = file.endswith(form) and (whole or file.startswith("model"))
            if file == "config.json" or (weights and is_weights) or (whole and file.endswith(_SMALL_FILES)):
                huggingface_hub.hf_hub_download(name, file, revision=revision, tqdm_class=Reporter)
    except GatedRepoError as error:
        raise ExplainerError(
            f"{name} is gated. Accept its terms at https://huggingface.co/{name}, then log in or set HF_TOKEN."
        ) from error
    except OfflineModeIsEnabled as error:
        raise ExplainerError(f"{name} is not on this machine, and HF_HUB_OFFLINE forbids downloading it.") from error
    except HFValidationError as error:
        raise ExplainerError(f"“{name}” is neither a folder nor the name of a Hugging Face model.") from error
    except Exception as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise ExplainerError(
                f"Hugging Face has no model “{name}” that you may read. Check its name; a private one needs HF_TOKEN."
            ) from error
        raise ExplainerError(
            f"The model {name} could not be downloaded ({first_line(error)}). Check your connection."
        ) from error


def _cached_folder(name: str) -> Path | None:
    with suppress(HFValidationError):
        for file in ("config.json", "adapter_config.json"):
            if isinstance(path := huggingface_hub.try_to_load_from_cache(name, file), str):
                return Path(path).parent
    return None


def stamp(name: str) -> str | None:
    """What changes when a model's files do, without reading them. None for a model that is not on this disk yet."""
    if name not in _stamps:
        if Path(name).exists():
            return files_stamp(Path(name))
        if folder := _cached_folder(name):
            # The folder of a hub model is named after its commit.
            _stamps[name] = folder.name
    return _stamps.get(name)


@cache
def has_newer(name: str) -> bool:
    """Whether the hub has moved on from the copy in use. Asking changes nothing on the disk."""
    with suppress(Exception):
        if not Path(name).exists() and (commit := stamp(name)):
            address = huggingface_hub.hf_hub_url(name, "config.json")
            return huggingface_hub.get_hf_file_metadata(address, timeout=2).commit_hash not in (commit, None)
    return False


def file_names(name: str) -> set[str]:
    """Those in a model's folder or on the hub. Of any but a plain classifier, the cache may hold only some."""
    folder = Path(name) if Path(name).is_dir() else _cached_folder(name)
    here = {path.name for path in folder.iterdir()} if folder else set()
    is_plain = (
        folder and "config.json" in here and b"ForSequenceClassification" in (folder / "config.json").read_bytes()
    )
    if not (is_plain or Path(name).is_dir()):
        # Loading it will say what is wrong.
        with suppress(Exception):
            return set(huggingface_hub.list_repo_files(name, revision=folder.name if folder else None))
    return here


def folder_of(name: str) -> Path:
    """With all of the model's files, for libraries other than transformers."""
    if Path(name).is_dir():
        return Path(name)
    folder = _cached_folder(name)
    # Without a connection, the copy that is here is tried.
    with suppress(*[ExplainerError] * bool(folder)):
        _download(name, weights=True, whole=True, revision=folder.name if folder else None)
    return _cached_folder(name) or Path(name)


def files_stamp(path: Path) -> str:
    files = sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]
    return repr([(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files])


def has_safetensors(name: str) -> bool:
    files = ("model.safetensors", "model.safetensors.index.json")
    if any(isinstance(huggingface_hub.try_to_load_from_cache(name, file), str) for file in files):
        return True
    try:
        return bool(set(files) & set(huggingface_hub.list_repo_files(name)))
    except Exception as error:
        raise ExplainerError(f"The files of {name} could not be listed ({first_line(error)}).") from error


def load_config(name: str, trust_remote_code: bool = False) -> Any:
    def build(local: bool) -> Any:
        return transformers.AutoConfig.from_pretrained(
            name, local_files_only=local, trust_remote_code=trust_remote_code
        )

    return load(name, build, weights=False)


def tokenizer_of(name: str, local: bool, trust_remote_code: bool = False) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        name, local_files_only=local, trust_remote_code=trust_remote_code
    )
    # Without its files, transformers builds a tokenizer that knows no words.
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise OSError("its tokenizer files are missing. Save them with tokenizer.save_pretrained().")
    return tokenizer


def load_helper(name: str, auto_class: Any, trust_remote_code: bool, precision: torch.dtype) -> tuple[Any, Any]:
    """A downloaded file never changes, so it is mapped, and takes memory only where it is read."""
    return load_network(name, auto_class, trust_remote_code, dtype=precision, disable_mmap=Path(name).is_dir())


def load_network(name: str, auto_class: Any, trust_remote_code: bool = False, **options: Any) -> tuple[Any, Any]:
    """A frozen network on the device in use, in float32 unless `dtype` says otherwise, and its tokenizer."""
    # Mapped weights would change if training overwrote their file.
    options = {"dtype": torch.float32, "disable_mmap": True} | options

    def build(local: bool) -> tuple[Any, Any]:
        common = {"local_files_only": local, "trust_remote_code": trust_remote_code}
        net, info = auto_class.from_pretrained(name, output_loading_info=True, **common, **options)
        if info["missing_keys"]:
            raise ExplainerError(
                f"{name} was not trained as a {type(net).__name__}: it has no weights for "
                f"{sorted(info['missing_keys'])[0]}, so its answers would be random."
            )
        tokenizer = tokenizer_of(name, local, trust_remote_code)
        devices.place(net)
        return net.eval().requires_grad_(False), tokenizer

    return load(name, build)
