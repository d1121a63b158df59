"""The editor: flan-t5-base with our adapter, which rewrites a text toward a label. CTranslate2 runs it in 8 bits."""

import hashlib
import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
from filelock import FileLock

from explainer.core import progress
from explainer.core.errors import ExplainerError, first_line
from explainer.core.resources import ASSETS
from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Span
from explainer.models.runtime import hub, low_rank

ADAPTER = ASSETS / "editor.safetensors"
_MARK = "<extra_id_0>"
_PLAIN = str.maketrans("‘’“”`", "''\"\"'")
_CONTEXT_CHARACTERS = 600
_AT_ONCE = 12


@dataclass(frozen=True)
class RewriteRequest:
    """One text to rewrite."""

    text: str
    old: str
    new: str
    """The labels in words. Empty where they have no names."""
    typical: Sequence[str] = ()
    """Words that are typical of the new label."""
    example: str = ""
    context: str = ""
    """The other text of a pair."""
    style: Sequence[str] = ()
    """Any of: "small", "medium" or "large"; a control code; "part", for a sentence of a longer text, which may need no
    change; "first", for the first text of a pair."""
    marked: Sequence[Span] = ()
    """Words that should change."""


@dataclass(frozen=True)
class Rewrite:
    text: str
    nats: float = 0.0
    """How unlikely its writer found it."""


class Script:
    """The editor's tokenizer, and the form of what it reads. Training uses it too."""

    def __init__(self, tokenizer: Any) -> None:
        self._pieces, self._end = tokenizer.backend_tokenizer, tokenizer.eos_token
        self._pieces.no_padding()
        self._pieces.no_truncation()
        self._unknown = tokenizer.unk_token_id
        self._written = cache(self._stand_in)

    def _stand_in(self, character: str) -> str:
        plain = unicodedata.normalize("NFKD", character.translate(_PLAIN))[0]
        if character.isspace():
            return " "
        for own in (character.translate(_PLAIN), plain):
            if self._pieces.decode(self._pieces.encode(f"a{own}a", add_special_tokens=False).ids) == f"a{own}a":
                return own
        return ""

    def shown(self, text: str) -> tuple[str, list[int]]:
        """The text in the characters that the editor has, and where each of those stands in it."""
        pairs = [(own, at) for at, character in enumerate(text) if (own := self._written(character))]
        return "".join(own for own, _ in pairs), [at for _, at in pairs]

    def tokens(self, text: str, marked: Sequence[Span] = ()) -> list[str]:
        shown, places = self.shown(text)
        encoded, starts, out = self._pieces.encode(shown, add_special_tokens=False), {one.start for one in marked}, []
        for token, (start, end) in zip(encoded.tokens, encoded.offsets, strict=True):
            if found := starts.intersection(places[start:end]):
                starts -= found
                out.append(_MARK)
            out.append(token)
        return out

    def prompt(self, order: RewriteRequest) -> list[str]:
        hints = [", ".join(order.typical), order.example and f'"{order.example}"']
        new = " ".join([order.new, *(f"({hint})" for hint in hints if hint)])
        context = f'Given "{order.context[:_CONTEXT_CHARACTERS]}" ' if order.context else ""
        opening = f"{context}{', '.join([f'From {order.old} to {new}', *order.style])}:"
        return [*self.tokens(opening), *self.tokens(order.text, order.marked), self._end]

    def reply(self, text: str) -> list[str]:
        return [*self.tokens(text), self._end]

    def ids(self, tokens: Sequence[str]) -> list[int]:
        return [self._pieces.token_to_id(token) or self._unknown for token in tokens]

    def text(self, tokens: Sequence[str]) -> str:
        return self._pieces.decode(self.ids(tokens))


class Editor:
    def __init__(self, adapter: Path) -> None:
        import ctranslate2

        self.script = Script(hub.load(DEFAULT_EDITOR, lambda local: hub.tokenizer_of(DEFAULT_EDITOR, local)))
        try:
            folder = str(_converted(adapter))
            self._net = ctranslate2.Translator(folder, compute_type="int8", intra_threads=torch.get_num_threads())
        except (OSError, RuntimeError) as error:
            raise ExplainerError(f"Its weights could not be prepared: {first_line(error)}") from error
        self._lock = threading.RLock()

    def rewrites(self, orders: Sequence[RewriteRequest], beams: int) -> list[list[Rewrite]]:
        """For each order, the likeliest first."""
        found = []
        for at in range(0, len(orders), _AT_ONCE):
            some = orders[at : at + _AT_ONCE]
            longest = max(len(self.script.tokens(order.text)) for order in some)
            with progress.holding(self._lock):
                results = self._net.translate_batch(
                    [self.script.prompt(order) for order in some],
                    beam_size=beams,
                    num_hypotheses=beams,
                    length_penalty=0,
                    max_decoding_length=longest + longest // 2 + 12,
                    return_scores=True,
                    return_end_token=True,
                    disable_unk=True,
                )
            for result in results:
                pairs = zip(result.hypotheses, result.scores, strict=True)
                found.append([Rewrite(self.script.text(own), -score) for own, score in pairs if own[-1] == "</s>"])
        return found


def editor(adapter: Path = ADAPTER) -> Editor:
    return hub.shared(("editor", adapter), lambda: Editor(adapter))


@cache
def adapter_stamp(adapter: Path) -> str:
    with adapter.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _converted(adapter: Path) -> Path:
    """Made once for each adapter, and kept beside the downloaded models."""
    from ctranslate2.converters import TransformersConverter

    class Adapted(TransformersConverter):
        def load_model(self, model_class: Any, name: str, **_: Any) -> Any:
            net = hub.load_network(name, model_class)[0].cpu()
            low_rank.merge(net, adapter)
            return net

    shelf = huggingface_hub.cached_assets_path("explainer", "editor")
    folder = shelf / f"{hub.stamp(DEFAULT_EDITOR)}-{adapter_stamp(adapter)}"
    with FileLock(shelf / "lock"):
        if not folder.is_dir():
            progress.report("Preparing the editor, which is done once")
            Adapted(DEFAULT_EDITOR).convert(str(shelf / "unfinished"), quantization="int8", force=True)
            (shelf / "unfinished").rename(folder)
    return folder
