"""The local editor: a small instruction model, loaded so that it fits and answers on a laptop."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import psutil
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.models.helpers.token_tree import ATTENTION, TokenTree
from explainer.models.runtime import devices, hub, quantized
from explainer.models.runtime.markers import chat_text, unmarked
from explainer.models.runtime.packing import return_freed_memory

Turns = Sequence[tuple[str, str]]

_ROLES = {"human": "user", "ai": "assistant"}
_STEMS_KEPT = 2
_TOKENS_A_PASS = 128
_PROBE = [5, 6, 7, 8]
_LEAST_LIKENESS = 0.98


class LocalEditor:
    def __init__(self, name: str, trust_remote_code: bool) -> None:
        self.name = name
        self._net, self._tokenizer = hub.load(name, lambda local: _build(name, local, trust_remote_code))
        self._lock = threading.RLock()
        ends = [*np.atleast_1d(self._net.generation_config.eos_token_id).tolist(), self._tokenizer.eos_token_id]
        self.ends = frozenset(end for end in ends if end is not None)
        self._stem = lru_cache(_STEMS_KEPT)(self._read_stem)

    def encode(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """Tokens and their offsets. A text that spells out one of the model's markers stays text."""
        with self._lock:
            found = self._tokenizer(
                text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True
            )
        return found["input_ids"], found["offset_mapping"]

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens), clean_up_tokenization_spaces=False)

    def goes_on_word(self, token: int) -> bool:
        # Twice, since some tokenizers drop the space that a text begins with.
        return self.decode([token, token]).isalnum()

    def tree(self, lesson: Turns) -> TokenTree:
        """One that has read the lesson: an instruction and its examples, which are read once for many texts."""
        with progress.holding(self._lock):
            return TokenTree(self._net, self._stem(self._opening(lesson)))

    def rest(self, lesson: Turns, ask: Turns) -> list[int]:
        """What such a tree has yet to read of an ask, which ends in a reply just begun."""
        with progress.holding(self._lock):
            return self._prompt([*lesson, *ask])[len(self._opening(lesson)) :]

    def surprisal(self, opening: str, texts: Sequence[str]) -> list[tuple[float, int]]:
        """Each text's nats behind an opening and no lesson, and its length in tokens."""
        start, rows = self.encode(opening)[0], [self.encode(f" {text}")[0] for text in texts]
        tree = TokenTree(self._net)
        tree.read([(start + row, len(row) + 1) for row in rows])
        return [
            (-sum(float(tree.chances(start + row[:at])[token]) for at, token in enumerate(row)), len(row))
            for row in rows
        ]

    def replies(self, lesson: Turns, asks: Sequence[Turns], most_tokens: int) -> list[str]:
        """The likeliest first line for each ask, all in the same passes."""
        tree, prompts = self.tree(lesson), [self.rest(lesson, ask) for ask in asks]
        written = [list[int]() for _ in asks]
        unfinished = list(zip(prompts, written, strict=True))
        while unfinished:
            tree.read([(prompt + own, 1) for prompt, own in unfinished])
            for prompt, own in unfinished:
                own.append(int(tree.chances(prompt + own).argmax()))
            unfinished = [
                (prompt, own)
                for prompt, own in unfinished
                if own[-1] not in self.ends and "\n" not in self.decode(own[-1:]) and len(own) < most_tokens
            ]
        return [self.decode(own[:-1]).strip() for own in written]

    def _opening(self, lesson: Turns) -> tuple[int, ...]:
        first, second = (self._prompt([*lesson, ("human", word), ("ai", word)]) for word in ("A", "1"))
        # Less one token, which might merge with the start of the ask.
        return tuple(first[: next(at for at, token in enumerate(first) if token != second[at]) - 1])

    def _read_stem(self, tokens: tuple[int, ...]) -> TokenTree:
        stem = TokenTree(self._net)
        with progress.loading():
            for end in range(_TOKENS_A_PASS, len(tokens) + _TOKENS_A_PASS, _TOKENS_A_PASS):
                progress.report("The editor is reading its instructions")
                stem.read([(tokens[:end], 0)])
        return stem

    def _prompt(self, turns: Turns) -> list[int]:
        messages = [
            {"role": _ROLES.get(role, role), "content": unmarked(content, self._tokenizer)} for role, content in turns
        ]
        text = chat_text(self._tokenizer, messages, continue_final_message=True, enable_thinking=False)
        return self._tokenizer(text, add_special_tokens=False, split_special_tokens=False)["input_ids"]


def local_editor(name: str, trust_remote_code: bool = False) -> LocalEditor:
    return hub.shared_model("editor", name, lambda: LocalEditor(name, trust_remote_code))


def _build(name: str, local: bool, trust_remote_code: bool) -> tuple[Any, Any]:
    common: dict[str, Any] = {"local_files_only": local, "trust_remote_code": trust_remote_code}
    # The weights are only mapped here. They take memory as they are read.
    net = AutoModelForCausalLM.from_pretrained(name, dtype="auto", use_safetensors=True, **common)
    tokenizer = AutoTokenizer.from_pretrained(name, **common)
    if not tokenizer.chat_template:
        raise ExplainerError(f"{name} has no chat template, so it cannot edit. Choose an instruction-tuned model.")
    if devices.current().type != "cpu" and net.dtype == torch.bfloat16:
        net.to(devices.half_precision())
    devices.place(net.eval().requires_grad_(False))
    if net.device.type == "cpu":
        is_small = quantized.is_available()
        _check_room(name, net.num_parameters() * (1 if is_small else net.dtype.itemsize))
        if is_small:
            _quantize(name, net)
    _read_as_trees(name, net)
    return_freed_memory()
    return net, tokenizer


def _check_room(name: str, needed: int) -> None:
    if needed > (free := psutil.virtual_memory().available):
        raise ExplainerError(f"{name} needs {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB are free.")


def _quantize(name: str, net: Any) -> None:
    read = hub.weight_reader(name, net)
    layers = [(path, layer) for path, layer in net.named_modules() if quantized.suits(layer)]
    for done, (path, layer) in enumerate(layers):
        progress.report(f"Loading {name}", done, len(layers))
        net.set_submodule(path, quantized.Int8Linear(read(layer.weight), layer.bias))
    table = net.get_input_embeddings()
    table.register_forward_hook(lambda _, __, rows: rows.float())
    for weight in net.parameters():
        if weight is not table.weight:
            weight.data = weight.data.float()


@torch.inference_mode()
def _read_as_trees(name: str, net: Any) -> None:
    """Tried rather than looked up, since some architectures attend in ways of their own."""
    expected = net(torch.tensor([_PROBE]).to(net.device), use_cache=False).logits[0, -1].float().cpu()
    net.set_attn_implementation(ATTENTION)
    tree = TokenTree(net)
    try:
        tree.read([(_PROBE[:2], 0), (_PROBE[::-1], 0)])
        tree.read([(_PROBE, 1)])
        likeness = float(torch.corrcoef(torch.stack([expected, tree.chances(_PROBE)]))[0, 1])
    except (TypeError, AttributeError, RuntimeError):
        likeness = 0.0
    if not likeness >= _LEAST_LIKENESS:
        raise ExplainerError(f"{name} has layers that the editor cannot drive. Use it with --llm huggingface:{name}.")
