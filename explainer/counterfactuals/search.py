"""The guided search: find the words behind the label, change them toward the target, keep what reads well.

A first, cheap round swaps the few most telling words, which is enough for most sentences. Each later round ranks the
unedited words, asks the filler for changes at the top ones, screens those with the classifier and the fluency model,
and combines the best. It ends at a flip that the steering model also reads as the target.
"""

import math

import numpy as np

from explainer import progress
from explainer.counterfactuals.drafts import FLUENT_NATS, MARGIN_CAP, PER_NAT, Draft, edits_of
from explainer.counterfactuals.merit import Merit
from explainer.counterfactuals.method import Proposals, Request
from explainer.counterfactuals.moves import Proposer
from explainer.counterfactuals.polarity import Polarity
from explainer.counterfactuals.readers import Readers
from explainer.counterfactuals.slots import Edits, Layout, Move, clash
from explainer.counterfactuals.verifier import distinct
from explainer.models.filler import filler
from explainer.text import Edit, Input, Span, apply_edits

ROUNDS = 8
ROUNDS_AFTER_FLIP = 2
WORDS_A_ROUND = 3
SHORTLIST = 6
JUDGED = 3

FIRST_WORDS = 4
FIRST_FILLS = 3
FIRST_READ = 6
TELLING_SHARE = 0.35


class Search:
    def __init__(self, request: Request, polarity: Polarity | None = None, thrift: float = 1.0) -> None:
        """With less `thrift`, more words are changed for the same gain."""
        self.request = request
        self.layout = Layout(request)
        self.readers = Readers(request, self.layout)
        suggester = filler(request.settings.filler, request.settings.trust_remote_code)
        self.polarity = polarity or Polarity(request, suggester, self.readers.margins)
        self._merit = Merit(self.layout, self.polarity, thrift)
        self._proposer = Proposer(self.layout, suggester, self.polarity, self._merit)
        self._start = Draft((), request.source, 0.0, 0.0, float(self.readers.margins([request.source])[0]))
        self._drafts: dict[Input, Draft] = {}
        self._costs: dict[Move, float] = {}

    def run(self) -> Proposals:
        wanted = self.request.count + len(self.request.avoid)
        progress.report("Searching for an edit")
        if self.layout.is_short and wanted == 1:
            self.consult(self._first_round(), JUDGED)
        if not self._has_enough():
            self._later_rounds(wanted)
            self._trim()
        return self.readers.steering.proposals([draft.text for draft in self._best_first()])

    def _first_round(self) -> list[Draft]:
        scores = self._telling_words(self._start)
        words = [word for word, score in scores.items() if score >= TELLING_SHARE * max(scores.values())][:FIRST_WORDS]
        promise = self._promise(self._start, self._proposer.swaps(words, FIRST_FILLS)) if words else {}
        ranked = sorted(promise, key=lambda move: PER_NAT * (move.nats or 0) - promise[move])
        moves = spread(ranked, 1)[:FIRST_READ]
        costs = dict(zip(moves, self._fluency_costs((), moves), strict=True))
        return self._combine(self._start, promise, costs)

    def _later_rounds(self, wanted: int) -> None:
        current = self._onward(self._start, list(self._drafts.values())) if self._drafts else self._start
        breadth, rounds_left = min(wanted, 2), ROUNDS
        for number in range(1, ROUNDS + 1):
            progress.report(f"Searching for an edit, round {number + 1}")
            fresh = self._extend(current, breadth, longer=number > 1 and not self._proposer.pressure)
            self.consult(fresh, JUDGED + wanted - 1)
            if any(draft.margin > 0 for draft in fresh):
                rounds_left = min(rounds_left, ROUNDS_AFTER_FLIP + wanted)
            rounds_left -= 1
            if not rounds_left or self._has_enough():
                return
            current = self._onward(current, fresh)
            if current is self._start and not self._proposer.pressure:
                breadth = min(breadth + 1, 3)

    def _onward(self, current: Draft, fresh: list[Draft]) -> Draft:
        """The draft that the next round adds to."""
        unfinished = [draft for draft in fresh if not draft.is_turned]
        if not unfinished or any(draft.is_good for draft in self._drafts.values()):
            return self._start
        if self._is_stuck(current, unfinished):
            self._proposer.press()
            # The first press changes which words are tried, so that round's moves are not kept.
            return max(unfinished, key=self._reach) if self._proposer.pressure > 1 else current
        return max(unfinished, key=lambda draft: draft.judged_worth + (draft.margin < 0) * draft.margin / 2)

    def _has_enough(self) -> bool:
        good = [draft.text for draft in self._best_first() if draft.is_good]
        return len(distinct(self.request.source, good, self.request.avoid)) >= self.request.count

    def _best_first(self) -> list[Draft]:
        return sorted(self._drafts.values(), key=lambda draft: (not draft.is_good, -draft.judged_worth))

    def _extend(self, draft: Draft, breadth: int, *, longer: bool) -> list[Draft]:
        """New drafts that add one or more moves to this one."""
        scores, pressure = self._telling_words(draft), self._proposer.pressure
        words = list(scores)[: WORDS_A_ROUND + breadth - 1 + min(len(scores) // 16 + pressure, 8)]
        promise = self._promise(
            draft, self._proposer.propose(draft.edits, words, breadth, longer=longer) if words else []
        )
        moves = spread(sorted(promise, key=lambda move: -promise[move]), breadth)
        costs = dict(zip(moves, self._fluency_costs(draft.edits, moves), strict=True))
        fluent = {move: cost for move, cost in costs.items() if cost <= (1.5 + pressure / 4) * FLUENT_NATS}
        return self._combine(draft, promise, fluent or costs)

    def _fluency_costs(self, draft: Edits, moves: list[Move]) -> list[float]:
        scale = self.layout.brevity if self.layout.is_short else 1.0
        return [scale * cost for cost in self.readers.fluency_costs(draft, moves)]

    def _promise(self, draft: Draft, moves: list[Move]) -> dict[Move, float]:
        """For the moves that help, what the classifier gains by each, and its merit."""
        needed = max(MARGIN_CAP - draft.margin, 1.0) if self.layout.is_short else math.inf
        gains = zip(moves, self.readers.gains(draft.edits, moves), strict=True)
        return {move: min(gain, needed) + self._merit(move) for move, gain in gains if gain > 0}

    def _combine(self, draft: Draft, promise: dict[Move, float], costs: dict[Move, float]) -> list[Draft]:
        self._costs |= costs
        prices = {move: PER_NAT * max(cost, 0) for move, cost in costs.items()}
        by_promise = sorted(costs, key=lambda move: prices[move] - promise[move])
        groups = [[move] for move in by_promise[: None if self.layout.is_short else 1]] + _chains(
            by_promise, self.request.source
        )
        if self.layout.is_short:
            # A saturated classifier barely feels one change, so moves are also chained by their wording alone.
            groups += _chains(sorted(costs, key=lambda move: prices[move] - self._merit(move)), self.request.source)[:2]
        return self._add({(*draft.moves, *group): draft.cost + sum(costs[move] for move in group) for group in groups})

    def adopt(self, moves: tuple[Move, ...]) -> Draft:
        """Take in moves found elsewhere."""
        self._costs |= {move: move.nats or 0.0 for move in moves}
        self._add({moves: sum(self._costs[move] for move in moves)})
        return self._drafts[apply_edits(self.request.source, edits_of(moves))]

    def _add(self, costs: dict[tuple[Move, ...], float]) -> list[Draft]:
        texts = {apply_edits(self.request.source, edits_of(moves)): moves for moves in costs}
        fresh = {
            text: Draft(moves, text, sum(map(self._merit, moves)), costs[moves], float(margin))
            for (text, moves), margin in zip(texts.items(), self.readers.margins(list(texts)), strict=True)
            if text not in self._drafts or self._drafts[text].belief is None
        }
        self._drafts |= fresh
        return list(fresh.values())

    def _is_stuck(self, current: Draft, fresh: list[Draft]) -> bool:
        """Whether a round covered less than a third of the way to a flip."""
        return current.margin < 0 and max(draft.margin for draft in fresh) < current.margin * 2 / 3

    def _reach(self, draft: Draft) -> float:
        """How far a draft has come, whatever its size."""
        return draft.margin + sum(map(self._merit.turn, draft.moves)) - PER_NAT * max(draft.cost, 0) / 2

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
        if self.layout.is_short:
            # A later move was fitted to the earlier ones, so the grammar is read again.
            costs = self._fluency_costs((), [_as_one(moves) for moves in flips])
        self.consult(self._add(dict(zip(flips, costs, strict=True))), JUDGED)

    def _margins(self, drafts: list[tuple[Move, ...]]) -> np.ndarray:
        return self.readers.margins([apply_edits(self.request.source, edits_of(moves)) for moves in drafts])

    def _telling_words(self, draft: Draft) -> dict[Span, float]:
        """The unedited words, from the one that most holds the text back."""
        taken = [*draft.edits, *(Edit(move.slot, "") for move in draft.moves)]
        free = [word for word in self.layout.content_words if not clash([Edit(word, "")], taken)]
        written = [word.of(self.request.source) for word in free]
        self.polarity.learn(written)
        pulls = self.readers.pulls(draft.edits, free)
        # Where many words say the same, deleting one shows nothing, and its polarity decides.
        scores = 3 * pulls / float(np.max(pulls, initial=1.0)) + np.array([-self.polarity(w) for w in written]).clip(0)
        return {free[i]: float(scores[i]) for i in np.argsort(-scores, kind="stable")}

    def consult(self, drafts: list[Draft], most: int) -> None:
        """Ask the steering model about the best flips, and about the most thorough one."""
        flips = sorted((draft for draft in drafts if draft.margin > 0), key=lambda draft: -draft.worth)
        chosen = flips[: most - 1] + sorted(flips[most - 1 :], key=lambda draft: -draft.margin)[:1]
        self._ask_about(chosen)
        if (
            chosen
            and self.request.on_found
            and (best := self._best_first()[0]).is_turned
            and best.text not in self.request.avoid
        ):
            self.request.on_found(best.text)

    def _ask_about(self, drafts: list[Draft]) -> None:
        for draft, belief in zip(drafts, self.readers.steering.beliefs([draft.text for draft in drafts]), strict=True):
            draft.belief = belief


def _as_one(moves: tuple[Move, ...]) -> Move:
    return Move(moves[0].slot, edits_of(moves), sum(m.size for m in moves), sum(m.plausibility for m in moves))


def _chains(moves: list[Move], source: Input) -> list[list[Move]]:
    """The first two moves that fit together, the first three, and so on."""
    chain: list[Move] = []
    for move in moves:
        if not any(_adjoin(move, other) or _echoes(move, other, source) for other in chain):
            chain.append(move)
    return [chain[:size] for size in range(2, len(chain) + 1)]


def _echoes(first: Move, second: Move, source: Input) -> bool:
    """Whether they would repeat a word where the text did not."""
    is_same_old = first.slot.of(source).lower() == second.slot.of(source).lower()
    return bool(first.words) and first.words == second.words and not is_same_old


def spread(moves: list[Move], breadth: int) -> list[Move]:
    """The first few moves, with no slot taking more than its share."""
    kept: list[Move] = []
    for move in moves:
        if sum(other.slot == move.slot for other in kept) < 1 + breadth:
            kept.append(move)
    return kept[: max(SHORTLIST * breadth, 3 * len({move.slot for move in moves}) // 2 - 4)]


def _adjoin(first: Move, second: Move) -> bool:
    """Neighbouring fills were each chosen beside the other's old word, so they are not combined unseen."""
    widened = first.slot._replace(start=first.slot.start - 1, end=first.slot.end + 1)
    return clash([*first.edits, Edit(widened, "")], [*second.edits, Edit(second.slot, "")])
