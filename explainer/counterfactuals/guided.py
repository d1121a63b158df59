"""The default search: find the words behind the label, change them toward the target, keep what reads well.

Each round ranks the unedited words, asks the filler for changes at the top ones, screens those with the classifier
and the fluency model, and combines the best. It ends at a flip that the steering model also reads as the target.
"""

import math
from dataclasses import dataclass

import numpy as np

from explainer import progress
from explainer.counterfactuals.method import Proposals, Request, generator
from explainer.counterfactuals.moves import Proposer
from explainer.counterfactuals.readers import Readers
from explainer.counterfactuals.slots import Edits, Layout, Move, clash
from explainer.counterfactuals.verifier import distinct
from explainer.text import Edit, Input, Span, apply_edits

ROUNDS = 8
ROUNDS_AFTER_FLIP = 2
WORDS_A_ROUND = 3
SHORTLIST = 6
JUDGED = 3
SURE = 0.75

# A draft's worth is in units of the classifier's margin. The weights were tuned on SST-2's development set.
MARGIN_CAP = 4.0
PER_NAT = 0.5
PER_WORD = 1.5
PER_TURN = 0.7
PER_BELIEF = 1.5
PER_IMPLAUSIBILITY = 0.4
PLAUSIBLE = -5.0
FLUENT_NATS = 8.0
USUAL_LENGTH = 16


@dataclass
class Draft:
    moves: tuple[Move, ...]
    text: Input
    merit: float
    """Its moves' turn toward the target, less their size."""
    cost: float
    """How much less fluent it is than the source, in nats."""
    margin: float
    belief: float | None = None
    """The steering model's probability of the target, once asked."""

    @property
    def edits(self) -> Edits:
        return _edits(self.moves)

    @property
    def worth(self) -> float:
        return min(self.margin, MARGIN_CAP) + self.merit - PER_NAT * max(self.cost, 0)

    @property
    def judged_worth(self) -> float:
        belief = min(max(0.1 if self.belief is None else self.belief, 0.02), 0.95)
        return self.worth + PER_BELIEF * math.log(belief / (1 - belief))

    @property
    def is_turned(self) -> bool:
        return self.margin > 0 and (self.belief or 0) >= SURE

    @property
    def is_good(self) -> bool:
        return self.is_turned and self.cost <= FLUENT_NATS * math.sqrt(len(self.moves))


class Search:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._layout = Layout(request)
        self._readers = Readers(request, self._layout)
        self._proposer = Proposer(self._layout)
        self._drafts: dict[Input, Draft] = {}
        self._costs: dict[Move, float] = {}
        # One word is a larger share of a short text.
        self._word_price = PER_WORD * math.sqrt(USUAL_LENGTH / max(len(self._layout.tokens), 1))

    def run(self) -> Proposals:
        request = self._request
        start = current = Draft((), request.source, 0.0, 0.0, float(self._readers.margins([request.source])[0]))
        wanted = request.count + len(request.avoid)
        breadth, rounds_left = min(wanted, 2), ROUNDS
        for number in range(1, ROUNDS + 1):
            progress.report(f"Searching for an edit, round {number}")
            fresh = self._extend(current, breadth, longer=number > 1 and not self._proposer.pressure)
            self._consult(fresh, JUDGED + wanted - 1)
            good = [draft.text for draft in self._best_first() if draft.is_good]
            if any(draft.margin > 0 for draft in fresh):
                rounds_left = min(rounds_left, ROUNDS_AFTER_FLIP + wanted)
            rounds_left -= 1
            if not rounds_left or len(distinct(request.source, good, request.avoid)) >= request.count:
                break
            unfinished = [draft for draft in fresh if not draft.is_turned]
            if good or not unfinished:
                current, breadth = start, min(breadth + 1, 3)
            elif self._is_stuck(current, unfinished):
                self._proposer.press(self._readers.margins)
                # The first press changes which words are tried, so that round's moves are not kept.
                current = max(unfinished, key=self._reach) if self._proposer.pressure > 1 else current
            else:
                current = max(unfinished, key=lambda draft: draft.judged_worth + (draft.margin < 0) * draft.margin / 2)
        if number > 1:
            self._trim()
        return Proposals([draft.text for draft in self._best_first()], self._readers.steered_by, self._readers.notes)

    def _best_first(self) -> list[Draft]:
        return sorted(self._drafts.values(), key=lambda draft: -draft.judged_worth)

    def _merit(self, move: Move) -> float:
        unlikely = PER_IMPLAUSIBILITY * max(PLAUSIBLE - move.plausibility, 0)
        return PER_TURN * self._proposer.turn(move) - self._word_price * move.size - unlikely

    def _extend(self, draft: Draft, breadth: int, *, longer: bool) -> list[Draft]:
        """New drafts that add one or more moves to this one."""
        words = self._telling_words(draft, breadth)
        moves = self._proposer.propose(draft.edits, words, breadth, longer=longer) if words else []
        needed = max(MARGIN_CAP - draft.margin, 1.0) if self._layout.is_short else math.inf
        gains = zip(moves, self._readers.gains(draft.edits, moves), strict=True)
        promise = {move: min(gain, needed) + self._merit(move) for move, gain in gains if gain > 0}
        moves = _spread(sorted(promise, key=lambda move: -promise[move]), breadth)
        costs = dict(zip(moves, self._readers.fluency_costs(draft.edits, moves), strict=True))
        self._costs |= costs
        prices = {move: PER_NAT * max(costs[move], 0) for move in moves}
        moves = [move for move in moves if costs[move] <= (1.5 + self._proposer.pressure / 4) * FLUENT_NATS] or moves
        by_promise = sorted(moves, key=lambda move: prices[move] - promise[move])
        groups = [[move] for move in by_promise[: None if self._layout.is_short else 1]] + _chains(by_promise)
        if self._layout.is_short:
            # A saturated classifier barely feels one change, so moves are also chained by their wording alone.
            groups += _chains(sorted(moves, key=lambda move: prices[move] - self._merit(move)))[:2]
        return self._add({(*draft.moves, *group): draft.cost + sum(costs[move] for move in group) for group in groups})

    def _add(self, costs: dict[tuple[Move, ...], float]) -> list[Draft]:
        texts = {apply_edits(self._request.source, _edits(moves)): moves for moves in costs}
        fresh = {
            text: Draft(moves, text, sum(map(self._merit, moves)), costs[moves], float(margin))
            for (text, moves), margin in zip(texts.items(), self._readers.margins(list(texts)), strict=True)
            if text not in self._drafts or self._drafts[text].belief is None
        }
        self._drafts |= fresh
        return list(fresh.values())

    def _is_stuck(self, current: Draft, fresh: list[Draft]) -> bool:
        """Whether a round covered less than a third of the way to a flip."""
        return current.margin < 0 and max(draft.margin for draft in fresh) < current.margin * 2 / 3

    def _reach(self, draft: Draft) -> float:
        """How far a draft has come, whatever its size."""
        return draft.margin + PER_TURN * sum(map(self._proposer.turn, draft.moves)) - PER_NAT * max(draft.cost, 0) / 2

    def _trim(self) -> None:
        """Try the best flip without the moves that it needs least, since an early one is often spare in the end."""
        best = next((draft for draft in self._best_first() if draft.margin > 0), None)
        if best is None or len(best.moves) < 2:
            return
        alone = [tuple(move for move in best.moves if move != dropped) for dropped in best.moves]
        margins = self._margins(alone)
        spare = [best.moves[i] for i in np.argsort(-margins, kind="stable") if margins[i] > 0]
        together = [tuple(move for move in best.moves if move not in spare[:n]) for n in range(2, len(spare) + 1)]
        shorter = alone + together
        flips = [moves for moves, margin in zip(shorter, self._margins(shorter), strict=True) if margin > 0 and moves]
        costs = [sum(self._costs[move] for move in moves) for moves in flips]
        if self._layout.is_short:
            # A later move was fitted to the earlier ones, so the grammar is read again.
            costs = self._readers.fluency_costs((), [_as_one(moves) for moves in flips])
        self._consult(self._add(dict(zip(flips, costs, strict=True))), JUDGED)

    def _margins(self, drafts: list[tuple[Move, ...]]) -> np.ndarray:
        return self._readers.margins([apply_edits(self._request.source, _edits(moves)) for moves in drafts])

    def _telling_words(self, draft: Draft, breadth: int) -> list[Span]:
        free = [word for word in self._layout.content_words if not clash([Edit(word, "")], draft.edits)]
        pulls = self._readers.pulls(draft.edits, free)
        leans = np.array([-self._proposer.lean_of(word.of(self._request.source)) for word in free])
        scores = 3 * pulls / max(float(np.max(pulls, initial=0)), 1e-6) + leans.clip(0, None)
        count = WORDS_A_ROUND + breadth - 1 + min(len(free) // 16 + self._proposer.pressure, 8)
        return [free[i] for i in np.argsort(-scores, kind="stable")[:count]]

    def _consult(self, drafts: list[Draft], most: int) -> None:
        """Ask the steering model about the best flips, and about the most thorough one."""
        flips = sorted((draft for draft in drafts if draft.margin > 0), key=lambda draft: -draft.worth)
        chosen = flips[: most - 1] + sorted(flips[most - 1 :], key=lambda draft: -draft.margin)[:1]
        for draft, belief in zip(chosen, self._readers.beliefs([draft.text for draft in chosen]), strict=True):
            draft.belief = belief


def _edits(moves: tuple[Move, ...]) -> Edits:
    return tuple(edit for move in moves for edit in move.edits)


def _as_one(moves: tuple[Move, ...]) -> Move:
    return Move(moves[0].slot, _edits(moves), sum(m.size for m in moves), sum(m.plausibility for m in moves))


def _chains(moves: list[Move]) -> list[list[Move]]:
    """The first two moves that fit together, the first three, and so on."""
    chain: list[Move] = []
    for move in moves:
        if not any(_adjoin(move, other) or (move.words and move.words == other.words) for other in chain):
            chain.append(move)
    return [chain[:size] for size in range(2, len(chain) + 1)]


def _spread(moves: list[Move], breadth: int) -> list[Move]:
    """The first few moves, with no slot taking more than its share."""
    kept: list[Move] = []
    for move in moves:
        if sum(other.slot == move.slot for other in kept) < 1 + breadth:
            kept.append(move)
    return kept[: max(SHORTLIST * breadth, 3 * len({move.slot for move in moves}) // 2 - 4)]


def _adjoin(first: Move, second: Move) -> bool:
    """Neighbouring fills were each chosen beside the other's old word, so they are not combined unseen."""
    widened = first.slot._replace(start=first.slot.start - 1, end=first.slot.end + 1)
    return clash([*first.edits, Edit(widened, "")], second.edits)


@generator("guided")
def guided(request: Request) -> Proposals:
    return Search(request).run()
