"""A beam search for the rewrite that the editor finds likeliest, less a price for each word that it changes.

Most tokens are copied, so the source is also the guess of what comes next, and only new words cost a pass each.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import torch

from explainer.core.text import Span
from explainer.models.helpers.editor import LocalEditor, Turns
from explainer.models.helpers.token_tree import TokenTree
from explainer.models.runtime.packing import return_freed_memory

# Costs are in nats.
_LOCKED = 100.0
_USUAL_REPLACEMENT = 1.5
_DROPPED = 2.2
_BEAM_SPREAD = 3.0
_WORTH_FINISHING = 1.0
_LIKELY_TOKENS = 5
_GUESSED = 8
_GUESSED_AFTER_CHANGE = 2
_MERGED_AFTER = 3
_MOST_ADDED = 8
_MOST_KEPT = 300


@dataclass(frozen=True)
class Order:
    """One text to rewrite. Spans are in `source`."""

    ask: Turns
    source: str
    price: float
    """Of changing or adding a word."""
    stakes: Mapping[Span, float]
    """From 0 to 1. A word at 1 changes for free."""
    push: float
    """The price of copying such a word."""
    locked: Sequence[Span] = ()
    banned: frozenset[str] = frozenset()
    """Words that may not be written."""
    width: int = 3


@dataclass(frozen=True)
class Rewrite:
    text: str
    nats: float
    """How unlikely its writer finds it."""


class Copier:
    def __init__(self, editor: LocalEditor, lesson: Turns) -> None:
        self._editor, self._lesson = editor, lesson
        self._tree = editor.tree(lesson)

    def rewrites(self, orders: Sequence[Order]) -> list[list[Rewrite]]:
        """Some for each order, all in the same passes."""
        if len(self._tree) > _MOST_KEPT:
            self._tree = self._editor.tree(self._lesson)
        beams = [_Beam(self._editor, order, self._editor.rest(self._lesson, order.ask)) for order in orders]
        while readings := [reading for beam in beams for reading in beam.advance(self._tree)]:
            self._tree.read(readings)
        return_freed_memory()
        return [beam.rewrites() for beam in beams]


@dataclass(frozen=True, order=True)
class _Draft:
    outlook: float
    """Its cost so far, and a guess at what the rest of the source will cost."""
    tokens: tuple[int, ...]
    nats: float = field(compare=False)
    distances: np.ndarray = field(compare=False)
    """The price of its changes to each beginning of the source."""
    cursor: int = field(compare=False, default=0)
    """The source's next token."""
    copied: int = field(compare=False, default=1)
    """How many tokens in a row."""
    twins: tuple[tuple[tuple[int, ...], int, float], ...] = field(compare=False, default=())
    """Drafts that were merged into it: their tokens, its length then, and their further nats."""


class _Prices:
    """A weighted edit distance to the source, a token at a time."""

    def __init__(self, editor: LocalEditor, order: Order) -> None:
        self._editor, self._price = editor, order.price
        self.source, offsets = editor.encode(f" {order.source}")
        spans = [Span(start - 1, end - 1) for start, end in offsets]
        self.stakes = np.array([max((s for w, s in order.stakes.items() if w.overlaps(t)), default=0.0) for t in spans])
        locked = np.array([any(map(span.overlaps, order.locked)) for span in spans])
        self.starts = np.array([not editor.goes_on_word(token) for token in self.source])
        self._replaced = _LOCKED * locked + self.starts * (1 - self.stakes) * order.price
        self._copied = self.starts * self.stakes * order.push
        expected = self.starts * self.stakes * _USUAL_REPLACEMENT
        # Writing a word costs nats and dropping one costs none, so without this the text would be cut short.
        self.start = np.cumsum([0, *np.maximum(self._replaced, self.starts * _DROPPED)])
        self._ahead = expected.sum() - np.cumsum([0, *expected])
        self._shut = _LOCKED * (np.append(locked, True) & np.insert(locked, 0, True))

    def after(self, draft: _Draft, token: int, nats: float) -> _Draft:
        same, before = np.equal(self.source, token), draft.distances
        is_word = draft.copied > 0 or not self._editor.goes_on_word(token)
        distances = before + self._shut + is_word * self._price
        stepped = before[:-1] + np.where(same, self._copied, self._replaced + (is_word & ~self.starts) * self._price)
        distances[1:] = np.minimum(distances[1:], stepped)
        distances = np.minimum.accumulate(distances - self.start) + self.start
        at = int((distances + self._ahead).argmin())
        copied = draft.copied + 1 if at and same[at - 1] else 0
        outlook = draft.nats + nats + distances[at] + self._ahead[at]
        return _Draft(outlook, (*draft.tokens, token), draft.nats + nats, distances, at, copied, draft.twins)

    def next_word(self, at: int) -> int:
        return next((place for place in range(at, len(self.source)) if self.starts[place]), len(self.source))


class _Beam:
    def __init__(self, editor: LocalEditor, order: Order, prompt: list[int]) -> None:
        self._editor, self._order, self._prompt = editor, order, prompt
        self._prices = _Prices(editor, order)
        self._source = self._prices.source
        self._banned = {editor.encode(f" {word}")[0][0] for word in order.banned}
        self._banned = {token for token in self._banned if editor.decode([token]).strip() in order.banned}
        self._drafts = [_Draft(0.0, (), 0.0, self._prices.start)]
        self._finished: list[_Draft] = []

    def advance(self, tree: TokenTree) -> list[tuple[list[int], int]]:
        """Write as far as the tree has been read, and say what it has to read next."""
        queue, self._drafts = sorted(self._drafts), []
        while queue and len(self._drafts) < self._order.width and queue[0].outlook <= self._limit():
            draft = heapq.heappop(queue)
            if (chances := tree.after([*self._prompt, *draft.tokens])) is None:
                self._keep(draft)
            else:
                for child in self._children(draft, chances):
                    heapq.heappush(queue, child)
        return [self._reading(draft) for draft in self._drafts]

    def _limit(self) -> float:
        best = [draft.outlook + _BEAM_SPREAD for draft in self._drafts[:1]]
        return min([*best, *(draft.outlook + _WORTH_FINISHING for draft in self._finished)], default=_LOCKED)

    def _keep(self, draft: _Draft) -> None:
        """Drafts that have been copying the same words for a while will go on alike, so only the best is read on."""
        for at, kept in enumerate(self._drafts):
            if kept.cursor == draft.cursor and min(kept.copied, draft.copied) >= _MERGED_AFTER:
                twin = draft.tokens, len(kept.tokens), draft.nats - kept.nats
                self._drafts[at] = replace(kept, twins=(*kept.twins, twin))
                return
        self._drafts.append(draft)

    def _children(self, draft: _Draft, chances: torch.Tensor) -> Iterator[_Draft]:
        editor = self._editor
        likely = chances.topk(_LIKELY_TOKENS).indices.tolist()
        nats = {token: -float(chances[token]) for token in likely if token not in self._banned}
        for copy in {*self._source[draft.cursor :][:1], *self._source[self._prices.next_word(draft.cursor) :][:1]}:
            # The editor would like to tidy the source's spacing and capitals, which is no reason to change a word.
            piece = editor.decode([copy]).strip().lower()
            alike = {copy, *(token for token in nats if piece and editor.decode([token]).strip().lower() == piece)}
            if editor.goes_on_word(copy) or not draft.copied:
                # Beside new words, a space does matter: "revis" goes on with "its", and not with " its".
                alike = {token for token in alike if editor.goes_on_word(token) == editor.goes_on_word(copy)}
            nats = {token: cost for token, cost in nats.items() if token not in alike}
            nats[copy] = -float(chances[list(alike)].logsumexp(dim=0))
        ends = {*editor.ends, *(t for t in nats if t not in self._source and "\n" in editor.decode([t]))}
        stops = {token for token in nats if editor.decode([token]).strip() == "." and token not in self._source[-1:]}
        is_at_end = self._prices.next_word(draft.cursor) == len(self._source)
        if draft.tokens and list(draft.tokens) != self._source:
            ending = draft.nats - float(chances[[*ends, *(stops if is_at_end else ())]].logsumexp(dim=0))
            self._finished.append(replace(draft, outlook=ending + draft.distances[-1], nats=ending))
        if len(draft.tokens) <= 1.5 * len(self._source) + _MOST_ADDED:
            skipped = ends | stops if is_at_end else ends
            yield from (self._prices.after(draft, token, cost) for token, cost in nats.items() if token not in skipped)

    def _reading(self, draft: _Draft) -> tuple[list[int], int]:
        """The draft, and the source up to the next word that is likely to change as a guess at what follows."""
        start = draft.cursor if draft.copied else self._prices.next_word(draft.cursor)
        ahead = range(start, min(start + (_GUESSED if draft.copied else _GUESSED_AFTER_CHANGE), len(self._source)))
        guess = self._source[start : next((at for at in ahead if self._prices.stakes[at] == 1), ahead.stop)]
        return [*self._prompt, *draft.tokens, *guess], len(guess) + 1

    def rewrites(self) -> list[Rewrite]:
        found = {}
        best = sorted(self._finished)[: self._order.width]
        for draft in best:
            if draft.outlook <= min(best[0].outlook + _BEAM_SPREAD, _LOCKED):
                found[draft.tokens] = draft.nats
                for tokens, length, further in draft.twins:
                    found.setdefault((*tokens, *draft.tokens[length:]), draft.nats + further)
        return [Rewrite(self._editor.decode(tokens).strip(), nats) for tokens, nats in found.items()]
