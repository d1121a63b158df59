"""Where a model comes from, as far as its card and its config say."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub

from explainer.core.errors import ExplainerError
from explainer.models.classifiers.loading import model_name
from explainer.models.runtime import hub

_GENERATIONS = 3
# A folder's or a function's name says nothing of its origin.
_PUBLISHED = r"(?!.*\.py)[\w.-]+[/:][\w.:/-]+"
_UNOWNED = ("bert-", "distilbert-", "roberta-", "xlm-roberta-", "t5-")
_FAMILY = re.compile(r"(?:^|distill-)(?:distil(?!l)|meta-|all-)?([a-z]{2,}|[a-z]\d)")


@dataclass(frozen=True)
class Lineage:
    name: str
    ancestors: tuple[str, ...] = ()
    """The card's base model, that one's base model, and so on."""
    architecture: str | None = None
    """None for what has no config: a hosted LLM, a function, a pipeline."""
    head_labels: tuple[str, ...] = ()
    is_distilled: bool = False
    languages: tuple[str, ...] = ()
    """Those that its card lists."""

    @property
    def own_name(self) -> str:
        return _bare(self.name)

    @property
    def is_general(self) -> bool:
        """Whether it is published as an instruction model, rather than as one tuned for some task."""
        return _is_published(self.name) and bool(
            re.search(r"(?:-instruct|-chat|-it|^flan-t5-\w+)(?:-v[\d.]+)?$", self.own_name)
        )

    @property
    def names(self) -> set[str]:
        return {_bare(name) for name in (self.name, *self.ancestors)}

    @property
    def families(self) -> set[str]:
        """A name's first word without its version, as qwen for Qwen2.5-14B, and what it says it is distilled into."""
        published = [_bare(name) for name in (self.name, *self.ancestors) if _is_published(name)]
        return {word for name in published for word in _FAMILY.findall(name)}


def _is_published(name: str) -> bool:
    return bool(re.fullmatch(_PUBLISHED, name)) and not Path(name).exists()


def _bare(name: str) -> str:
    if Path(name).exists():
        return str(Path(name).resolve())
    return name.rpartition("/")[2].split(":", 1)[-1].lower() if _is_published(name) else name


def lineage(spec: str) -> Lineage:
    return hub.shared_model("lineage", model_name(spec), lambda: _read(model_name(spec).removeprefix("huggingface:")))


def _read(name: str) -> Lineage:
    if not (Path(name).is_dir() or (_is_published(name) and ":" not in name) or name.startswith(_UNOWNED)):
        return Lineage(name, is_distilled="distil" in name.lower())
    card, config = _card(name), None
    with suppress(ExplainerError):
        config = hub.load_config(name)
    ancestors, parent = list[str](), card
    while parent and (base := parent.data.get("base_model")) and len(ancestors) < _GENERATIONS:
        ancestors.append(str(base[0] if isinstance(base, list) else base))
        parent = _card(ancestors[-1])
    has_head = config and any(kind.endswith("ForSequenceClassification") for kind in config.architectures or [])
    says_distilled = bool(card and re.search(r"distilled (?:version of|from)", card.text, re.IGNORECASE))
    languages = (card and card.data.get("language")) or ()
    architecture = config.model_type if config else None
    return Lineage(
        name,
        tuple(ancestors),
        architecture,
        tuple(map(str, config.id2label.values())) if config and has_head else (),
        says_distilled or "distil" in f"{name.rpartition('/')[2]} {architecture}".lower(),
        (languages,) if isinstance(languages, str) else tuple(languages),
    )


def _card(name: str) -> Any:
    """None when there is none, or it cannot be fetched."""
    for is_local in (True, False):
        with suppress(Exception):
            if Path(name).is_dir():
                return huggingface_hub.ModelCard.load(Path(name, "README.md"))
            # Asking for the latest card would also move the cached model to the latest commit.
            path = huggingface_hub.hf_hub_download(
                name, "README.md", revision=hub.stamp(name), local_files_only=is_local, etag_timeout=3
            )
            return huggingface_hub.ModelCard.load(Path(path))
    return None
