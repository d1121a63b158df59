"""Where each token came from, for a tokenizer that does not say."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import regex

from explainer.core.text import Input, Span

_UNIT = regex.compile(r"\s*([\w']+|\X)")


def aligned_spans(tokenizer: Any, source: Input, ids: Sequence[int], is_marker: Sequence[int]) -> list[Span | None]:
    """Each word is tokenised alone, and those tokens are lined up with the whole text's."""
    alone = [
        (token, Span(unit.start(1), unit.end(1), field))
        for field in source.fields
        for unit in _UNIT.finditer(source[field].rstrip())
        for token in tokenizer(unit[0], add_special_tokens=False)["input_ids"]
    ]
    places = [at for at, marker in enumerate(is_marker) if not marker]
    spans: list[Span | None] = [None] * len(ids)
    matcher = SequenceMatcher(None, [ids[at] for at in places], [token for token, _ in alone], autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes() if alone else ():
        for at in range(start, end):
            spans[places[at]] = alone[min(first + (at - start) * (last - first) // (end - start), len(alone) - 1)][1]
    return spans
