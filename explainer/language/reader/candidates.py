"""The whole readings of a turn, the rules' among them, and how likely each is to be the one that was meant."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from explainer.language.reader import notation
from explainer.language.reader.notation import Move
from explainer.language.reader.parsing import Unreadable, parsed
from explainer.language.reader.reader import Reader
from explainer.language.reader.spans import Kind, Spans
from explainer.language.request import Request
from explainer.language.scan import QUOTE

# In the order of `evidence`. training/weigh_evidence.py fits them anew.
WEIGHTS = (0.83, -0.26, 0.14, -0.88, 2.11)
SOMETHING_ELSE = -3.81
# Below this the network has no more to say than that it never saw such a reading.
_LEAST_CHANCE = -12.0
# A reading that only leaves out the label to explain, or the words to replace, is no rival of one that has them.
_NEVER_IDLE = {("attribute", "target"), ("what_if", "old")}


@dataclass(frozen=True)
class Candidate:
    requests: list[Request] | None
    """Empty for something that no operation does, and None for something that was not made out."""
    chance: float
    """The network's log-probability."""
    used: frozenset[int]
    """The places in the question that it accounts for."""
    guesses: int = 0
    unknown_name: tuple[Kind, str] | None = None
    is_rules_answer: bool = False
    is_rules_offer: bool = False
    certainty: float = 0.0
    """That of the rules, for their answer."""
    share: float = 0.0

    @property
    def evidence(self) -> list[float]:
        flags = self.is_rules_answer, self.is_rules_offer, self.requests is None
        return [max(self.chance, _LEAST_CHANCE), *flags, self.certainty]


def candidates(
    reader: Reader, answer: list[Request] | None, certainty: float, offers: Sequence[list[Request]]
) -> list[Candidate] | None:
    """The likeliest first. None when the network cannot weigh what the rules found."""
    spans, situation = reader.spans, reader.situation
    found: dict[Hashable, Candidate] = {}
    for moves, chance in reader.likeliest():
        try:
            own = parsed(moves, spans, reader.as_taught)
            key, new = (
                situation.identity(own.requests),
                Candidate(own.requests, chance, _used(moves, spans), own.guesses),
            )
        except Unreadable as error:
            key, new = _outline(moves), Candidate(None, chance, _used(moves, spans), unknown_name=error.name)
        found[key] = replace(found[key], chance=np.logaddexp(found[key].chance, chance)) if key in found else new
    for requests in [*offers, *([] if answer is None else [answer])]:
        moves, weighed = reader.weigh(requests)
        if weighed is None:
            return None
        key = situation.identity(requests)
        # What the rules alone can put a value to, as to "short", is their reading and no rival of it.
        keys = dict.fromkeys([key, _outline(moves), situation.identity(list(map(_with_less_said, requests)))])
        same = [found.pop(one).chance for one in keys if one in found]
        chance = max([weighed, *same])
        is_answer = requests is answer
        found[key] = Candidate(
            requests,
            chance,
            _used(moves, spans),
            is_rules_answer=is_answer,
            is_rules_offer=not is_answer,
            certainty=certainty * is_answer,
        )
    kept = _with_every_quotation(list(found.values()), spans)
    shares = softmax([*(np.dot(WEIGHTS, one.evidence) for one in kept), SOMETHING_ELSE])
    ranked = [replace(one, share=float(share)) for one, share in zip(kept, shares, strict=False)]
    return sorted(ranked, key=lambda one: -one.share)


def _with_every_quotation(found: list[Candidate], spans: Spans) -> list[Candidate]:
    """Nobody quotes words idly, so no reading may pass over a quotation that the rules found a use for."""
    quoted = {at for one in found if one.is_rules_answer for at in one.used if spans.tokens[at].word == QUOTE}
    return [one for one in found if quoted <= one.used]


def _outline(moves: Sequence[Move]) -> Hashable:
    """Of a bound that the question does not give, as in "long texts", only the side counts."""
    return tuple(
        move.removesuffix("=") if before == notation.UNKNOWN and isinstance(move, str) else move
        for before, move in zip([None, *moves], moves, strict=False)
    )


def _with_less_said(request: Request) -> Request:
    args = {name: value for name, value in request.args.items() if (request.operation, name) not in _NEVER_IDLE}
    return request.model_copy(update={"args": args})


def _used(moves: Sequence[Move], spans: Spans) -> frozenset[int]:
    if notation.WHOLE_TURN in moves or moves == [notation.END]:
        return frozenset(range(len(spans.tokens)))
    places = {move for move in moves if isinstance(move, int)}
    for start, joint, end in zip(moves, moves[1:], moves[2:], strict=False):
        if joint == notation.TO and isinstance(start, int) and isinstance(end, int):
            places.update(range(start, end))
    return frozenset(places)
