"""Where the blanks go: where the user put them, or as Polyjuice draws them."""

import random

import regex

from explainer.core.text import Edit, Input, Span, apply_edits, is_word
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.english.syntax import Word, parse

BLANK = "[BLANK]"
_MARK = regex.compile(r"\[blank\]", regex.IGNORECASE)
# The paper's chances of blanking a word, its subtree, or the gap before it.
_CHANCES = (0.40, 0.35, 0.25)


def has_blank(text: str) -> bool:
    return _MARK.search(text) is not None


def around_blanks(template: str) -> list[str]:
    return _MARK.split(template)


def placed(template: str, source: Input) -> list[Span] | None:
    """What each blank covers in the source. None when the template is not that text."""
    parts = [r"\s*".join(map(regex.escape, part.split())) for part in around_blanks(template)]
    pattern = regex.compile(r"\s*" + r"\s*(.*?)\s*".join(parts) + r"[\s.!?]*", regex.IGNORECASE | regex.DOTALL)
    for field in reversed(source.fields):
        try:
            if match := pattern.fullmatch(source[field], timeout=1):
                return [Span(match.start(n), match.end(n), field) for n in range(1, len(parts))]
        except TimeoutError:
            return None
    return None


def editable_words(request: EditRequest) -> list[Word]:
    editable = set(request.editable)
    words = [word for field in request.source.fields for word in parse(request.source, field)]
    return [word for word in words if word.span in editable and is_word(word.text)]


def drawn(request: EditRequest, count: int, shuffler: random.Random) -> list[Span]:
    words, spans = editable_words(request), []
    for word in shuffler.sample(words, min(count, len(words))):
        (span,) = shuffler.choices([word.span, word.phrase, word.span._replace(end=word.span.start)], _CHANCES)
        spans.append(word.span if any(map(span.overlaps, request.frozen)) else span)
    return spans


def blanked(source: Input, spans: list[Span]) -> Input:
    return apply_edits(source, [Edit(span, BLANK + " " * (span.start == span.end)) for span in spans])
