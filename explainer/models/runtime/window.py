"""Which of a text's tokens a network reads."""

import threading
import unicodedata
from collections.abc import Sequence
from typing import Any

import torch

from explainer.core.text import Input, Span
from explainer.models.runtime.offsets import aligned_spans

_UNSET = 10**6
USUAL_WINDOW = 512
_MOST_MARKERS = 8


class Window:
    def __init__(self, tokenizer: Any, max_tokens: int) -> None:
        self.tokenizer, self.max_tokens = tokenizer, max_tokens
        # Each call of the tokenizer rewrites its truncation settings.
        self.lock = threading.RLock()

    def encode(self, source: Input, truncate: bool = True) -> Any:
        """The one truncation rule: the tokenizer's own, at the model's window."""
        with self.lock:
            return self.tokenizer(
                [source.text],
                None if source.text_pair is None else [source.text_pair],
                truncation=truncate,
                max_length=self.max_tokens if truncate else None,
                **{"return_offsets_mapping" if self.tokenizer.is_fast else "return_special_tokens_mask": True},
            )

    def token_spans(self, source: Input, encoded: Any) -> list[Span | None]:
        if not self.tokenizer.is_fast:
            with self.lock:
                return aligned_spans(self.tokenizer, source, encoded["input_ids"][0], encoded["special_tokens_mask"][0])
        return [
            None if sequence is None else Span(start, end, source.fields[sequence])
            for sequence, (start, end) in zip(encoded.sequence_ids(0), encoded["offset_mapping"][0], strict=True)
        ]

    def unread(self, source: Input) -> list[Span]:
        if not may_overflow(source, self.max_tokens):
            return []
        kept = self.encode(source)
        if len(kept["input_ids"][0]) < self.max_tokens:
            return []
        read = [span for span in self.token_spans(source, kept) if span]
        whole = [span for span in self.token_spans(source, self.encode(source, truncate=False)) if span]
        parts = []
        for field in source.fields:
            mine = [span for span in read if span.field == field]
            if len(mine) < sum(span.field == field for span in whole):
                from_left = self.tokenizer.truncation_side == "left" and mine
                end = mine[-1].end if mine else 0
                parts.append(Span(0, mine[0].start, field) if from_left else Span(end, len(source[field]), field))
        return parts


def may_overflow(source: Input, window: int) -> bool:
    """No token is shorter than a byte, so most texts need no tokenising to tell."""
    return len(unicodedata.normalize("NFKD", source.joined).encode()) + _MOST_MARKERS > window


def token_rows(tokenizer: Any, inputs: Sequence[Input], window: int) -> tuple[list[list[int]], list[list[int]]]:
    """Each input's token ids, and its token types where the tokenizer gives them."""
    if not inputs:
        return [], []
    texts = [source.text if source.text_pair is None else (source.text, source.text_pair) for source in inputs]
    encoded = tokenizer(texts, truncation=True, max_length=window)
    # With every word deleted, a decoder's tokenizer leaves no token at all.
    blank = [tokenizer.eos_token_id or tokenizer.unk_token_id or 0]
    return [row or blank for row in encoded["input_ids"]], [row or [0] for row in encoded.get("token_type_ids", [])]


def window_of(net: Any, tokenizer: Any) -> int:
    """The most tokens that a network can read."""
    table = getattr(getattr(net.base_model, "embeddings", None), "position_embeddings", None)
    # The RoBERTa family starts counting positions after its padding index.
    if isinstance(table, torch.nn.Embedding) and table.padding_idx is not None:
        return window_from(tokenizer, net.config, table.num_embeddings - table.padding_idx - 1)
    return window_from(tokenizer, net.config, None)


def window_from(tokenizer: Any, config: Any, most: int | None) -> int:
    sizes = [tokenizer.model_max_length, getattr(config, "max_position_embeddings", None), most]
    return min((int(size) for size in sizes if size and 0 < size < _UNSET), default=USUAL_WINDOW)
