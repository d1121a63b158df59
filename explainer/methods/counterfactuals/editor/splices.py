"""A freely written rewrite as splices into its source, so that what it did not really change stays to the letter."""

from difflib import SequenceMatcher

from explainer.core.text import Edit, Input, Span, is_word, word_spans
from explainer.methods.counterfactuals.method import EditRequest


def splices(request: EditRequest, passage: Span, rewrite: str) -> tuple[Edit, ...]:
    """Without those that only tidy spacing, case or marks, and those that touch what must stay."""
    old = passage.of(request.source)
    new = rewrite.lower() if old.islower() else rewrite
    before, after = word_spans(Input(old)), word_spans(Input(new))
    keys = [[_plain(text[s.start : s.end]) for s in spans] for text, spans in ((old, before), (new, after))]
    editable = set(request.editable)
    fixed = [*request.frozen, *(w for w in word_spans(request.source) if w not in editable and w.overlaps(passage))]
    found = []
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
        changed = [word.shifted(passage.start)._replace(field=passage.field) for word in before[i:j]]
        span = Span(passage.start + start, passage.start + end, passage.field)
        splits_phrase = any(frozen.start <= span.start and span.end <= frozen.end for frozen in request.frozen)
        if not splits_phrase and not any(word.overlaps(other) for word in changed for other in fixed):
            found.append(Edit(span, written))
    return tuple(found)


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
