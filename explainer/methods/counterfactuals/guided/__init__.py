"""The word search, which swaps single words and needs no editor.

Each round ranks the unedited words, screens changes of the top ones with the classifier and the fluency model, and
combines the best. It ends at a flip that the steering model also reads as the target.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from explainer.core import progress
from explainer.core.text import Edit, Input, Span, apply_edits
from explainer.methods.counterfactuals.guided.moves import Proposer
from explainer.methods.counterfactuals.method import EditRequest, Proposals, generator
from explainer.methods.counterfactuals.verifier import distinct
from explainer.methods.counterfactuals.word_search.probes import Probes
from explainer.methods.counterfactuals.word_search.slots import Edits, Layout, Move, clash

ROUNDS = 8
_ROUNDS_AFTER_FLIP = 2
_WORDS_A_ROUND = 4
_TELLING = 0.35
_JUDGED = 3
_SURE = 0.85
# Worth is in units of the classifier's margin.
_CLEAR_MARGIN = 4.0
_PER_NAT = 0.6
_PER_WORD = 2.0
_PER_BELIEF = 1.5


@dataclass(frozen=True)
class _Draft:
    edits: Edits
    merit: float
    """Of its changes, whatever the classifier makes of them."""
    margin: float
    belief: float = 0.0
    """The steering model's probability of the target, once asked."""

    @property
    def worth(self) -> float:
        belief = min(max(self.belief, 0.02), 0.98)
        return min(self.margin, _CLEAR_MARGIN) + self.merit + _PER_BELIEF * math.log(belief / (1 - belief))

    @property
    def is_good(self) -> bool:
        return self.margin > 0 and self.belief >= _SURE


@generator("guided")
def guided(request: EditRequest) -> Proposals:
    return _Search(request).run()


class _Search:
    def __init__(self, request: EditRequest) -> None:
        self._request, self._layout = request, Layout(request)
        self._probes = Probes(request, self._layout)
        self._proposer = Proposer(self._layout)
        self._wanted = request.count + len(request.avoid)
        self._drafts: dict[Input, _Draft] = {}

    def run(self) -> Proposals:
        request, left = self._request, ROUNDS
        current = start = _Draft((), 0.0, float(request.margins([request.source])[0]))
        for number in range(1, ROUNDS + 1):
            progress.report("Searching for an edit" + f", round {number}" * (number > 1))
            fresh = self._extended(current, number)
            best = self._best_first()
            flips = [text for text in best if self._drafts[text].margin > 0 and text not in request.avoid]
            if flips and request.on_found:
                request.on_found(flips[0])
            left = min(left - 1, _ROUNDS_AFTER_FLIP + self._wanted - 1 if flips else ROUNDS)
            good = distinct(request.source, [text for text in best if self._drafts[text].is_good], request.avoid)
            if len(good) >= request.count or not left:
                break
            onward = [draft for draft in fresh if not draft.is_good]
            current = start if good else max(onward, key=lambda draft: draft.worth + draft.margin, default=current)
        return self._probes.steering.proposals(self._best_first())

    def _best_first(self) -> list[Input]:
        return sorted(self._drafts, key=lambda text: (not self._drafts[text].is_good, -self._drafts[text].worth))

    def _extended(self, draft: _Draft, number: int) -> list[_Draft]:
        """The draft with each of the best moves, and with the first two that fit together, three and so on."""
        words = self._telling_words(draft, _TELLING / number**2)[
            : _WORDS_A_ROUND + number - 1 + len(self._layout.words) // 16
        ]
        merits = self._screened(draft, self._proposer.moves(draft.edits, words))
        chain: list[Move] = []
        for move in merits:
            if not any(_are_at_odds(move, other) for other in chain):
                chain.append(move)
        groups = [[move] for move in merits if self._layout.is_short] + [chain[: n + 1] for n in range(len(chain))]
        edits = [(*draft.edits, *(edit for move in group for edit in move.edits)) for group in groups]
        texts = [apply_edits(self._request.source, own) for own in edits]
        fresh = {
            text: _Draft(own, draft.merit + sum(merits[move] for move in group), float(margin))
            for text, own, group, margin in zip(texts, edits, groups, self._request.margins(texts), strict=True)
        }
        flips = sorted((text for text in fresh if fresh[text].margin > 0), key=lambda text: -fresh[text].worth)
        most_thorough = sorted(flips, key=lambda text: -fresh[text].margin)[:1]
        asked = [*flips[: _JUDGED * self._wanted], *most_thorough]
        for text, belief in zip(asked, self._probes.steering.beliefs(asked), strict=True):
            fresh[text] = replace(fresh[text], belief=belief)
        self._drafts = fresh | self._drafts
        return list(fresh.values())

    def _telling_words(self, draft: _Draft, least: float) -> list[Span]:
        """The unedited words that hold the text back, by at least this share of the strongest."""
        free = [word for word in self._layout.content_words if not clash([Edit(word, "")], draft.edits)]
        pulls = self._probes.pulls(draft.edits, free)
        # Where many words say the same, deleting one shows nothing, and its leaning decides.
        against = np.array([-self._proposer.lean(word.of(self._request.source)) for word in free]).clip(0)
        scores = 3 * pulls / np.max(pulls, initial=1.0) + against
        return [free[at] for at in np.argsort(-scores, kind="stable") if scores[at] >= least * max(scores.max(), 0)]

    def _screened(self, draft: _Draft, offered: dict[Move, float]) -> dict[Move, float]:
        """The merits of the moves that help, the most promising first, and no more than a few for each word."""
        gains = dict(zip(offered, self._probes.gains(draft.edits, list(offered)).clip(max=_CLEAR_MARGIN), strict=True))
        moves: list[Move] = []
        for move in sorted(offered, key=lambda move: -gains[move] - offered[move]):
            if gains[move] > 0 and sum(other.slot == move.slot for other in moves) <= self._wanted:
                moves.append(move)
        # A word is a smaller share of a long text, and left as it is would contradict the rest.
        price = _PER_WORD if self._layout.is_short else 0.0
        merits = {
            move: offered[move] - price * move.size - _PER_NAT * max(nats, 0)
            for move, nats in zip(moves, self._probes.fluency_costs(draft.edits, moves), strict=True)
        }
        return {move: merits[move] for move in sorted(moves, key=lambda move: -gains[move] - merits[move])}


def _are_at_odds(first: Move, second: Move) -> bool:
    """Neighbouring fills were each chosen beside the other's old word, and one new word should not come twice."""
    widened = first.slot._replace(start=first.slot.start - 1, end=first.slot.end + 1)
    is_repeat = bool(first.words) and first.words == second.words
    return is_repeat or clash([*first.edits, Edit(widened, "")], [*second.edits, Edit(second.slot, "")])
