"""Cutting a long text into passages, and turning one of them alone."""

from bisect import bisect_right
from dataclasses import replace

from explainer.counterfactuals.drafts import MARGIN_CAP, PER_NAT, Draft
from explainer.counterfactuals.search import FIRST_FILLS, JUDGED, Search, spread
from explainer.counterfactuals.slots import SHORT_TEXT, Layout, Move
from explainer.text import Edit, Input, Span, sentence_spans

# A word left unturned contradicts the rest of a long text, and changing it adds little to the edit's size or oddness.
THRIFT = 0.15
SHARE_OF_NATS = 0.4
MOST_NATS = 9.0
# The classifier often misreads a passage alone, so its margin counts for less than in a whole text.
SHARE_OF_MARGIN = 0.3
MOST_GAIN = 4.5
# A saturated passage does not feel one change, so a move only has to do no harm and to bring a word of the target.
LEAST_GAIN = -0.1
LEAST_POLARITY = 0.4


def passages(layout: Layout) -> list[Span]:
    """The sentences that can be edited, the long ones cut at the mark nearest their middle."""

    def parts(words: list[Span]) -> list[Span]:
        gaps = [
            at
            for at in range(5, len(words) - 5)
            if not any(word.overlaps(words[at - 1]) and word.overlaps(words[at]) for word in compounds)
        ]
        if len(words) <= SHORT_TEXT or not gaps:
            return [Span(words[0].start, words[-1].end)] if words else []
        marks = [at for at in gaps if words[at - 1].of(layout.source) in ",;:.)，；、"]
        cut = min(marks or gaps, key=lambda at: abs(2 * at - len(words)))
        return parts(words[:cut]) + parts(words[cut:])

    compounds = [word for word in layout.words if "-" in word.of(layout.source)]
    return [part for span in sentences(layout) for part in parts([t for t in read(layout) if t.overlaps(span)])]


def read(layout: Layout) -> list[Span]:
    """The tokens up to the last editable one, which leaves out what the model does not read."""
    return layout.tokens[: bisect_right(layout.tokens, layout.request.editable[-1])]


def sentences(layout: Layout) -> list[Span]:
    return [span for span in sentence_spans(layout.source) if span.start < layout.request.editable[-1].end]


def turn(whole: Search, passage: Span, words: list[Span]) -> list[Move]:
    """The best change of these words, or of the passage's negation, placed back in the whole text."""

    def inside(spans: list[Span]) -> list[Span]:
        return [shifted(span, -passage.start) for span in spans if span.overlaps(passage)]

    request = whole.request
    alone = Input(passage.of(request.source))
    part = replace(request, source=alone, editable=inside(request.editable), frozen=inside(request.frozen))
    search = _PassageSearch(part, whole.polarity, THRIFT)
    search.readers.steering = whole.readers.steering
    return [
        replace(
            move,
            slot=shifted(move.slot, passage.start),
            edits=tuple(Edit(shifted(span, passage.start), new) for span, new in move.edits),
        )
        for move in search.best(inside(words)).moves
    ]


def shifted(span: Span, by: int) -> Span:
    return span._replace(start=span.start + by, end=span.end + by)


class _PassageSearch(Search):
    def best(self, words: list[Span]) -> Draft:
        """One round. The passage need not flip alone, and may stay as it is."""
        drafts = self._drafted(self._proposer.swaps(words, FIRST_FILLS) + self._proposer.negations(self.layout.words))
        most_thorough = sorted(drafts, key=lambda draft: -draft.margin)[:1]
        finalists = [*sorted(drafts, key=_worth, reverse=True)[:JUDGED], *most_thorough, self._start]
        self._ask_about(finalists)
        return max(finalists, key=_worth)

    def _drafted(self, moves: list[Move]) -> list[Draft]:
        gains = zip(moves, self.readers.gains((), moves), strict=True)
        promise = {move: min(gain, MOST_GAIN) + self._merit(move) for move, gain in gains if gain > LEAST_GAIN}
        ranked = spread(sorted(promise, key=lambda move: PER_NAT * (move.nats or 0) - promise[move]), 1)
        kept = [m for m in ranked if promise[m] > 0 and (not m.words or self.polarity(m.words) > LEAST_POLARITY)]
        costs = zip(kept, self.readers.fluency_costs((), kept), strict=True)
        return self._combine(self._start, promise, {m: SHARE_OF_NATS * nats for m, nats in costs if nats <= MOST_NATS})


def _worth(draft: Draft) -> float:
    return draft.judged_worth - (1 - SHARE_OF_MARGIN) * min(draft.margin, MARGIN_CAP)
