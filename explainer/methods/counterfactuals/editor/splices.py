"""A freely written rewrite as splices into its source, so that what it did not really change stays to the letter."""

from collections.abc import Container, Sequence
from difflib import SequenceMatcher

import regex

from explainer.core.text import Edit, Input, Span, is_word, word_spans
from explainer.methods.counterfactuals.method import EditRequest

Shown = tuple[str, Sequence[int]]
"""A text as its writer saw it, and where each of those characters stands in the text itself."""


def splices(request: EditRequest, passage: Span, rewrite: str, shown: Shown | None = None) -> tuple[Edit, ...]:
    """Without those that touch what must stay."""
    editable, found = set(request.editable), []
    # "A" and "an" follow the word behind them.
    others = (w for w in word_spans(request.source) if w.of(request.source).lower() not in ("a", "an"))
    fixed = [*request.frozen, *(word for word in others if word not in editable and word.overlaps(passage))]
    for edit in changes_to(passage.of(request.source), rewrite, shown):
        span = edit.span.shifted(passage.start)._replace(field=passage.field)
        splits_phrase = any(
            frozen.start < span.start and span.end < frozen.end
            for frozen in request.frozen
            if frozen.field == span.field
        )
        if not splits_phrase and not any(map(span.overlaps, fixed)):
            found.append(Edit(span, edit.new))
    return tuple(found)


def changes_to(text: str, rewrite: str, shown: Shown | None = None) -> list[Edit]:
    """Without those that only tidy spacing, case or marks. What the writer never saw, such as an emoji, stays."""
    old, places = shown or (text, range(len(text)))
    new = rewrite.lower() if text.islower() else rewrite
    before, after = word_spans(Input(old)), word_spans(Input(new))
    if not before:
        return []
    keys = [[_plain(text[s.start : s.end]) for s in spans] for text, spans in ((old, before), (new, after))]
    found, seen = [], set(places)
    for i, j, k, m in _differences(*keys):
        if _letters(keys[0][i:j]) == _letters(keys[1][k:m]):
            continue
        # With the spaces on both sides, which differ between a word and a mark.
        (start, end), (first, last) = _between(before, i, j, len(old)), _between(after, k, m, len(new))
        written = new[first:last]
        if i < j and k < m and is_word(keys[0][i]) == is_word(keys[1][k]):
            start, written = before[i].start, written.lstrip()
        if i < j and k < m and is_word(keys[0][j - 1]) == is_word(keys[1][m - 1]):
            end, written = before[j - 1].end, written.rstrip()
        if j == len(before) and is_word(keys[0][-1]):
            written = written.rstrip(". ")
        first = places[start] if start < end else places[start - 1] + 1 if start else 0
        last = places[end - 1] + 1 if start < end else first
        found.append(_fitted(text, Span(first, last), written, seen))
    return found


def _fitted(text: str, span: Span, written: str, seen: Container[int]) -> Edit:
    """Letters that the writer never saw go with their word. Other such characters stay, and so do line breaks."""
    start, end, _ = span
    while start < end and start and start - 1 not in seen and text[start - 1 : start + 1].isalnum():
        start -= 1
    while start < end < len(text) and end not in seen and text[end - 1 : end + 1].isalnum():
        end += 1
    own = text[start:end]
    signs = "".join(m[0] for m in regex.finditer(r"\X", own) if start + m.start() not in seen and not is_word(m[0]))
    lead, trail = own[: len(own) - len(own.lstrip())], own[len(own.rstrip()) :] * bool(own.strip())
    if not (core := " ".join(filter(None, [written.strip(), signs]))):
        return Edit(Span(start, end), written and (trail if "\n" in trail else lead or written))
    before, after = (gap or " " if edge.isspace() else "" for gap, edge in ((lead, written[:1]), (trail, written[-1:])))
    return Edit(Span(start, end), before + core + after)


def _differences(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    operations = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [_narrowed(old, new, i, j, k, m) for tag, i, j, k, m in operations if tag != "equal"]


def _narrowed(old: list[str], new: list[str], i: int, j: int, k: int, m: int) -> tuple[int, int, int, int]:
    """Past a first word that was only put together, as "it's" from a tokenised corpus's "it 's"."""
    ends = (end for end in range(i + 2, j + 1) if k < m and is_word(old[end - 1]))
    end = next((end for end in ends if "".join(old[i:end]) == new[k]), None)
    return (i, j, k, m) if end is None else (end, j, k + 1, m)


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalnum, "".join(words)))


def _between(words: list[Span], first: int, end: int, length: int) -> tuple[int, int]:
    """From the end of the word before these to the start of the word behind them."""
    return words[first - 1].end if first else 0, words[end].start if end < len(words) else length
