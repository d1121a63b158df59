"""The options that the command line, the page and the Python API share."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from explainer.core.errors import ExplainerError

DEFAULT_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
DEFAULT_LLM = "huggingface:HuggingFaceTB/SmolLM2-1.7B-Instruct"
DEFAULT_EDITOR = "google/flan-t5-base"
"""As the editor, it runs with our adapter."""
DEFAULT_JUDGES = ("facebook/bart-large-mnli", "google/flan-t5-base")

PredictFunction = Callable[[list[Any]], Sequence[Mapping[str, float]]]


@dataclass(frozen=True)
class Settings:
    model: str | PathLike[str] | PredictFunction = DEFAULT_MODEL
    labels: Sequence[str] | None = None
    task: str | None = None
    trust_remote_code: bool = False

    data: str | PathLike[str] | None = None
    train: str | PathLike[str] | None = None
    text_column: str | None = None
    pair_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    label_map: Mapping[str, str] | None = None
    split: str | None = None
    encoding: str | None = None

    judges: Sequence[str] = DEFAULT_JUDGES
    steer: str | None = "google/flan-t5-base"
    filler: str = "answerdotai/ModernBERT-base"
    fluency: str | None = "HuggingFaceTB/SmolLM2-135M"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"

    closs_mlm: str | None = None
    polyjuice: str = "uw-hai/polyjuice"
    llm: str | None = None
    llm_url: str | None = None
    llm_timeout: float = 30.0
    seed: int = 0
    prompts: str | PathLike[str] | None = None
    cache: bool = True
    relationships: Mapping[str, str] | None = None
    device: str = "auto"
    editor: str | None = DEFAULT_EDITOR
    descriptions: Mapping[str, str] | None = None
    versus: Mapping[str, Any] | None = None
    """More models by name, each given as `model` is."""
    corrections: bool = True
    """Whether the labels that the user gave replace the file's."""
    multi_label: bool = False
    """For a served model, whose server does not say so."""
    language: str | None = None
    """The code of the data's language. Loading finds it, if it is not given."""

    def __post_init__(self) -> None:
        for name in (
            "model",
            "judges",
            "steer",
            "filler",
            "fluency",
            "embedder",
            "closs_mlm",
            "polyjuice",
            "llm",
            "editor",
            "versus",
        ):
            object.__setattr__(self, name, with_home(getattr(self, name)))


def with_home(model: Any) -> Any:
    """The libraries that load models do not expand a ~."""
    if isinstance(model, PathLike):
        return Path(model).expanduser()
    if isinstance(model, str):
        return re.sub(r"(?<![^:])~(?=[/\\])", lambda _: str(Path.home()), model, count=1)
    if isinstance(model, Mapping) and all(isinstance(name, str) for name in model):
        return {name: with_home(own) for name, own in model.items()}
    return type(model)(map(with_home, model)) if type(model) in (list, tuple) else model


def comma_separated(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def label_mapping(text: str) -> dict[str, str]:
    return assignments(text, "Write --label-map as data label=model label, as in 0=negative,1=positive.")


def assignments(text: str, complaint: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in comma_separated(text)]
    if not all(equals and label.strip() for _, equals, label in pairs):
        raise ExplainerError(complaint)
    return {value.strip(): label.strip() for value, _, label in pairs}
