"""What differs between a text and its edit, word by word."""

from difflib import SequenceMatcher
from typing import NamedTuple

from explainer.core.text import Input, Span, is_word, word_spans
from explainer.methods.counterfactuals.method import EditRequest

_ARTICLES = ("a", "an")


class Change(NamedTuple):
    old: Span
    """In the source; empty for an insertion."""
    new: Span
    """In the edit; empty for a deletion."""


def changes(source: Input, edit: Input) -> list[Change]:
    """Letter case, and "a" for "an", follow from other changes and are none themselves."""
    found = []
    for field in source.fields:
        (old, before), (new, after) = (_words(text[field]) for text in (source, edit))
        for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if tag != "equal":
                found.append(Change(Span(*_stretch(old, i, j), field), Span(*_stretch(new, k, m), field)))
    return found


def _words(text: str) -> tuple[list[Span], list[str]]:
    spans = word_spans(Input(text))
    words = [text[span.start : span.end].lower().replace("’", "'") for span in spans]
    return spans, [_ARTICLES[0] if word in _ARTICLES else word for word in words]


def _stretch(spans: list[Span], first: int, end: int) -> tuple[int, int]:
    if first < end:
        return spans[first].start, spans[end - 1].end
    at = spans[first].start if first < len(spans) else spans[-1].end if spans else 0
    return at, at


def is_allowed(request: EditRequest, edit: Input) -> bool:
    """Whether a freely written edit changes something, and only what it may."""
    found, source = changes(request.source, edit), request.source
    editable = set(request.editable)
    fixed = [word for word in word_spans(source) if word not in editable and is_word(word.of(source))]
    return bool(found) and not any(change.old.overlaps(span) for change in found for span in [*request.frozen, *fixed])
