"""The default search: find the words behind the label, change them toward the target, keep what reads well.

Each round ranks the unedited words, asks the filler for changes at the top ones, screens those with the classifier
and the fluency model, and combines the best. It ends at a flip that the steering model also reads as the target.
"""

import math
from dataclasses import dataclass

import numpy as np

from explainer import progress
from explainer.counterfactuals.method import GENERATORS, Proposals, Request
from explainer.counterfactuals.moves import Proposer
from explainer.counterfactuals.readers import Readers
from explainer.counterfactuals.slots import Edits, Layout, Move, clash
from explainer.counterfactuals.verifier import distinct
from explainer.text import Edit, Input, Span, apply_edits

ROUNDS = 8
ROUNDS_AFTER_FLIP = 2
WORDS = 3
SHORTLIST = 6
JUDGED = 3
SURE = 0.8
MARGIN_CAP = 4.0
W_FLUENCY = 0.5
W_SIZE = 1.0
W_JUDGE = 1.5
W_LEAN = 1.0
W_PLAUSIBLE = 0.5
GOOD_COST = 7.0


@dataclass
class Draft:
    edits: Edits
    text: Input
    size: int
    cost: float
    """How much less fluent it is than the source, in nats."""
    margin: float
    belief: float | None = None
    """The steering model's probability of the target, once asked."""

    @property
    def worth(self) -> float:
        return min(self.margin, MARGIN_CAP) - W_FLUENCY * max(self.cost, -2) - W_SIZE * self.size

    @property
    def judged_worth(self) -> float:
        belief = min(max(0.1 if self.belief is None else self.belief, 0.02), 0.9)
        return self.worth + W_JUDGE * math.log(belief / (1 - belief))


class Search:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._layout = Layout(request)
        self._readers = Readers(request, self._layout)
        self._proposer = Proposer(self._layout)
        self._drafts: dict[Input, Draft] = {}

    def run(self) -> Proposals:
        request = self._request
        start = current = Draft((), request.source, 0, 0.0, float(self._readers.margins([request.source])[0]))
        wanted = request.count + len(request.avoid)
        rounds_left = ROUNDS
        breadth = 1 if wanted == 1 else 2
        for number in range(1, ROUNDS + 1):
            progress.report(f"Searching for an edit, round {number}")
            fresh = self._extend(current, breadth)
            self._consult(fresh, JUDGED + wanted - 1)
            good = [draft for draft in self._best_first() if self._is_good(draft)]
            if len(distinct(request.source, [draft.text for draft in good], request.avoid)) >= request.count:
                break
            if any(draft.margin > 0 for draft in fresh):
                rounds_left = min(rounds_left, ROUNDS_AFTER_FLIP + wanted)
            rounds_left -= 1
            if not rounds_left:
                break
            unfinished = [d for d in fresh if d not in good and (d.margin <= 0 or (d.belief or 0) < SURE)]
            if good or not unfinished:
                current, breadth = start, breadth + 1
            else:
                current = max(unfinished, key=lambda draft: draft.judged_worth)
        return Proposals([draft.text for draft in self._best_first()], self._readers.steered_by, self._readers.notes)

    def _best_first(self) -> list[Draft]:
        return sorted(self._drafts.values(), key=lambda draft: -draft.judged_worth)

    def _is_good(self, draft: Draft) -> bool:
        return draft.margin > 0 and (draft.belief or 0) >= SURE and draft.cost <= GOOD_COST * math.sqrt(draft.size)

    def _extend(self, draft: Draft, breadth: int) -> list[Draft]:
        """New drafts that add one or more moves to this one."""
        words = self._telling_words(draft, breadth)
        if not words:
            return []
        moves = self._proposer.propose(draft.edits, words, breadth)
        gains = self._readers.gains(draft.edits, moves)
        needed = MARGIN_CAP - draft.margin if self._layout.is_short else math.inf
        useful = {move: min(gain, max(needed, 2.0)) for move, gain in zip(moves, gains, strict=True) if gain > 0}
        moves = _spread(sorted(useful, key=lambda m: -(useful[m] + W_PLAUSIBLE * m.plausibility - m.size)), breadth)
        costs = dict(zip(moves, self._readers.fluency_costs(draft.edits, moves), strict=True))
        moves.sort(key=lambda move: -(useful[move] - W_FLUENCY * max(costs[move], -2) - W_SIZE * move.size))
        chain: list[Move] = []
        groups = [[move] for move in moves] if self._layout.is_short else [moves[:1]] * bool(moves)
        for move in moves:
            if not any(_adjoin(move, other) for other in chain):
                chain.append(move)
                groups += [chain[:]] * (len(chain) > 1)
        edits = [draft.edits + tuple(edit for move in group for edit in move.edits) for group in groups]
        texts = [apply_edits(self._request.source, some) for some in edits]
        fresh = [
            Draft(
                some, text, draft.size + sum(m.size for m in group), draft.cost + sum(costs[m] for m in group), margin
            )
            for some, text, group, margin in zip(edits, texts, groups, self._readers.margins(texts), strict=True)
            if text not in self._drafts
        ]
        self._drafts |= {new.text: new for new in fresh}
        return fresh

    def _telling_words(self, draft: Draft, breadth: int) -> list[Span]:
        free = [word for word in self._layout.words if not clash([Edit(word, "")], draft.edits)]
        pulls = self._readers.pulls(draft.edits, free)
        leans = np.array([-self._proposer.lean_of(word) for word in free])
        scale = max(float(np.max(pulls, initial=0)), 1e-6)
        scores = 3 * pulls / scale + W_LEAN * leans.clip(0, 3)
        count = WORDS + breadth - 1 + min(len(free) // 25, 8)
        return [free[i] for i in np.argsort(-scores, kind="stable")[:count]]

    def _consult(self, drafts: list[Draft], most: int) -> None:
        flips = sorted((draft for draft in drafts if draft.margin > 0), key=lambda draft: -draft.worth)
        chosen = flips[: most - 1] + sorted(flips[most - 1 :], key=lambda draft: -draft.margin)[:1]
        for draft, belief in zip(chosen, self._readers.beliefs([draft.text for draft in chosen]), strict=True):
            draft.belief = belief


def _spread(moves: list[Move], breadth: int) -> list[Move]:
    """The first few moves, with no slot taking more than its share."""
    kept: list[Move] = []
    for move in moves:
        if sum(other.slot == move.slot for other in kept) < 2 + breadth:
            kept.append(move)
    return kept[: max(SHORTLIST * breadth, len({move.slot for move in moves}))]


def _adjoin(first: Move, second: Move) -> bool:
    """Neighbouring fills were each chosen beside the other's old word, so they are not combined unseen."""
    widened = first.slot._replace(start=first.slot.start - 1, end=first.slot.end + 1)
    return clash([*first.edits, Edit(widened, "")], second.edits)


def guided(request: Request) -> Proposals:
    return Search(request).run()


GENERATORS.add("guided", guided)
