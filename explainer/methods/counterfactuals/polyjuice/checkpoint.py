"""The checkpoint back end: uw-hai/polyjuice, a GPT-2 that fills blanks, in its own prompt format."""

import threading
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from explainer.core import progress
from explainer.core.text import Input, Span, apply_edits
from explainer.methods.counterfactuals.method import Code, EditRequest
from explainer.methods.counterfactuals.polyjuice.blanks import BLANK, blanked
from explainer.methods.counterfactuals.word_search.slots import Layout
from explainer.models.helpers.languages import needs_to_read
from explainer.models.runtime import devices, hub

SAMPLES = 3
_MARKERS = ("<|perturb|>", "[SEP]", "[ANSWER]", "[EMPTY]", BLANK)
_NEW_TOKENS = 20


def prompt(original: str, code: Code, with_blanks: str) -> str:
    return f"{original} <|perturb|> [{code}] {with_blanks} [SEP]"


def answers(continuation: str, blanks: int) -> list[str] | None:
    """One fill a blank, or None when the model did not give that many."""
    fills = [fill.strip() for fill in continuation.split("[ANSWER]")[:-1]][:blanks]
    fills = ["" if fill == "[EMPTY]" else fill for fill in fills]
    is_usable = len(fills) == blanks and not any(marker in fill for fill in fills for marker in _MARKERS)
    return fills if is_usable else None


def _load(name: str, trust_remote_code: bool) -> tuple[Any, Any, Any]:
    return *hub.load_network(name, AutoModelForCausalLM, trust_remote_code), threading.RLock()


def edits(request: EditRequest, code: Code, variants: Sequence[list[Span]], seed: int) -> list[Input]:
    settings, layout, found = request.settings, Layout(request), []
    needs_to_read(settings.polyjuice, request.source.prose, settings, "--polyjuice")
    net, tokenizer, lock = hub.shared_model(
        "polyjuice", settings.polyjuice, lambda: _load(settings.polyjuice, settings.trust_remote_code)
    )
    for spans in variants:
        # It was trained on single sentences, so a long text is cut to the stretch around the blanks.
        field, stretches = spans[0].field, [layout.stretch(span) for span in spans]
        start = min(span.start for span in [*stretches, *spans])
        original = request.source[field][start : max(span.end for span in [*stretches, *spans])]
        with_blanks = blanked(Input(original), [Span(span.start - start, span.end - start) for span in spans]).text
        with progress.holding(lock), devices.seeded(seed), torch.inference_mode():
            encoded = tokenizer(prompt(original, code, with_blanks), return_tensors="pt").to(net.device)
            rows = net.generate(
                **encoded,
                do_sample=True,
                temperature=1.0,
                num_return_sequences=SAMPLES,
                max_new_tokens=_NEW_TOKENS * len(spans),
                pad_token_id=tokenizer.eos_token_id,
            )
            written = tokenizer.batch_decode(rows[:, encoded["input_ids"].shape[1] :].tolist())
        for fills in filter(None, (answers(text.partition(tokenizer.eos_token)[0], len(spans)) for text in written)):
            moves = [layout.move(s, fill, 0.0) for s, fill in zip(spans, fills, strict=True) if fill or s.start < s.end]
            if all(moves):
                found.append(apply_edits(request.source, [edit for move in moves if move for edit in move.edits]))
    return found
