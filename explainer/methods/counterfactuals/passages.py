"""The parts of a text that are rewritten, and criticised, one at a time."""

import regex

from explainer.core.text import Input, Span, is_word, read_parts, sentence_spans, word_spans
from explainer.methods.counterfactuals.method import EditRequest

WHOLE_TEXT = 72
"""Up to this many words and marks are rewritten at once."""
_LINE_BREAKS = regex.compile(r"(?:<br\s*/?>)+")


def passages(request: EditRequest, most_words: int = WHOLE_TEXT) -> list[Span]:
    """Of a pair the second text, unless only the first may change. A long text comes sentence by sentence."""
    source, field = request.source, request.editable[-1].field
    read = read_parts([Span(0, len(source[field]), field)], request.classifier.unread(source))[0]
    breaks = [Span(found.start(), found.end(), field) for found in _LINE_BREAKS.finditer(source[field])]
    words = [word for word in word_spans(source) if word.overlaps(read) and not any(map(word.overlaps, breaks))]
    if len(words) <= most_words and not (breaks and most_words == WHOLE_TEXT):
        groups = [words]
    else:
        groups = [part for span in sentence_spans(source) for part in _cut(source, [*filter(span.overlaps, words)])]
    editable = {word for word in request.editable if is_word(word.of(source))}
    return [Span(group[0].start, group[-1].end, field) for group in groups if editable.intersection(group)]


def _cut(source: Input, words: list[Span]) -> list[list[Span]]:
    """A sentence that is too long is halved at the mark nearest its middle."""
    if len(words) <= WHOLE_TEXT:
        return [words]
    middle = range(len(words) // 4, 3 * len(words) // 4)
    marks = [at for at in middle if words[at - 1].of(source) in ",;:.)，；、"]
    at = min(marks or middle, key=lambda at: abs(2 * at - len(words)))
    return _cut(source, words[:at]) + _cut(source, words[at:])


def other_text(source: Input, passage: Span) -> str:
    """Of a pair."""
    return "" if source.text_pair is None else source.text_pair if passage.field == "text" else source.text
