"""Places where a text can be edited, and the stretch of text that a model needs to see around one."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from explainer.core.resources import prompt_file
from explainer.core.text import Edit, Input, Span, apply_edits, is_word, sentence_spans, word_spans
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.english.grammar import article_before, fitted
from explainer.models.helpers.filler import Blank

Edits = tuple[Edit, ...]

# A longer text is screened in stretches, which is cheaper and keeps the classifier out of saturation.
SHORT_TEXT = 34
_REACH = 9
# A private-use character marks the blank while a template is filled in.
_BLANK = "\ue000"


@dataclass(frozen=True)
class Move:
    """One change, with the edits that grammar adds to it."""

    slot: Span
    edits: Edits
    size: int
    """Words changed."""
    plausibility: float
    """The filler's log-probability of the new words."""
    words: str = ""


class Layout:
    def __init__(self, request: EditRequest) -> None:
        self.request = request
        self.source = request.source
        self.tokens = word_spans(self.source)
        self.is_short = len(self.tokens) <= SHORT_TEXT * len(self.source.fields)
        self._starts = [(span.field, span.start) for span in self.tokens]

    @cached_property
    def words(self) -> list[Span]:
        """The editable words. A hyphenated compound is one word, since half of one is seldom a word."""
        joined: list[Span] = []
        for span in self.request.editable:
            if not is_word(span.of(self.source)):
                continue
            last = joined[-1] if joined else None
            if last and last.field == span.field and self.source[span.field][last.end : span.start] == "-":
                joined[-1] = last._replace(end=span.end)
            else:
                joined.append(span)
        return joined

    @cached_property
    def content_words(self) -> list[Span]:
        """The words worth testing. Between a pair, even "in" or "his" can decide the label."""
        skipped = set() if self.source.text_pair else set(prompt_file("wording")["function_words"].split())
        return [word for word in self.words if word.of(self.source).lower() not in skipped] or self.words

    def neighbour(self, word: Span, step: int) -> Span | None:
        """The editable word before (-1) or after (1) this one, when only a space lies between."""
        at = self.words.index(word) + step
        if 0 <= at < len(self.words):
            left, right = sorted([word, self.words[at]])
            if left.field == right.field and self.source[word.field][left.end : right.start] in (" ", ""):
                return self.words[at]
        return None

    def move(self, slot: Span, words: str, plausibility: float) -> Move | None:
        """None when the change, or the grammar around it, would touch what must stay."""
        edits = fitted(self.source, slot, words)
        if any(edit.span.overlaps(span) for edit in edits for span in self.request.frozen):
            return None
        replaced = sum(token.overlaps(slot) for token in self.tokens) if slot.start < slot.end else 0
        return Move(slot, edits, max(replaced, len(words.split())) + len(edits) - 1, plausibility, words)

    def stretch(self, slot: Span) -> Span:
        """The sentence around a slot, cut to a few words each side. In a short text, the whole field."""
        if self.is_short:
            return Span(0, len(self.source[slot.field]), slot.field)
        at = bisect_left(self._starts, (slot.field, slot.start))
        near = [span for span in self.tokens[max(0, at - _REACH) : at + _REACH] if span.field == slot.field]
        sentence = next(s for s in self._sentences if s.field == slot.field and s.end > slot.start)
        return Span(max(near[0].start, sentence.start), max(slot.end, min(near[-1].end, sentence.end)), slot.field)

    @cached_property
    def _sentences(self) -> list[Span]:
        return sentence_spans(self.source)

    def view(self, slot: Span, edits: Iterable[Edit]) -> Input:
        """The edited input, with the slot's field cut to its stretch."""
        start, end, field = self.stretch(slot)
        inside = [e for e in edits if e.span.field != field or (e.span.end > start - 1 and e.span.start <= end)]
        cuts = [Edit(Span(0, start, field), ""), Edit(Span(end, len(self.source[field]), field), "")]
        return apply_edits(self.source, [*inside, *(cut for cut in cuts if cut.span.start < cut.span.end)])

    def blank(self, slot: Span, edits: Edits, label: int | None, words: str = "_") -> Blank:
        """What the filler reads: the view, with a mask for each "_" in `words`, behind a label when one is given."""
        marked = [Edit(slot, words.replace("_", _BLANK) + ("" if slot.start < slot.end else " "))]
        if article := article_before(self.source, slot):
            # "an" would rule out most words; grammar.py mends the article afterwards.
            marked.append(Edit(article, article.of(self.source)[0]))
        view = self.view(slot, [*(edit for edit in edits if not clash([edit], marked)), *marked])
        task = self.request.task
        if label is None or not task.has_names:
            return view.prose.split(_BLANK)
        wording = task.wording(view.text_pair is not None)
        word = wording.get("links", {}).get(task.words[label], task.words[label])
        return wording["context"].format(task=task.preamble, label=word, **view.as_json()).split(_BLANK)


def clash(first: Iterable[Edit], second: Iterable[Edit]) -> bool:
    """Whether two sets of edits overlap or touch. Each was fitted to its neighbours as they stood."""
    spans = [edit.span for edit in second]
    return any(
        a.span.field == b.field and a.span.start <= b.end and b.start <= a.span.end for a in first for b in spans
    )
