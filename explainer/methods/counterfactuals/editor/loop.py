"""The editing loop: rewrite, ask the classifier and the critic, and ask again in other ways until an edit is good."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.text import Edit, Input, Span, apply_edits, share_changed
from explainer.methods.attribution.method import ATTRIBUTORS, AttributionRequest
from explainer.methods.counterfactuals.criticism import GOOD, SOUND, can_criticise, reviews
from explainer.methods.counterfactuals.editor.writers import Brief, Drafts, Writer
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.passages import passages
from explainer.methods.counterfactuals.polyjuice.codes import tag
from explainer.methods.counterfactuals.verifier import distinct
from explainer.models.helpers.critic import Review

GOOD_ENOUGH = (0.75, 0.5, 0.0, 0.0)
"""For each round, the critic's chance of a good edit that ends the search there."""
_CRITICISED, _CRITICISED_OF_A_PART = 8, 2
_MOST_PASSAGES, _FORCED = 40, 4
_PER_SHARE, _PER_NAT = 1.0, 0.04
_POINTED_AT = 0.3
_NEAR = 3
"""Changes within so many words of one clause may depend on each other."""


@dataclass
class Candidate:
    """One passage rewritten."""

    edits: tuple[Edit, ...]
    text: str
    margin: float
    """Of the passage read alone, where a change is not drowned out."""
    nats: float
    share: float
    review: Review | None = None

    @property
    def worth(self) -> float:
        good = math.log(max(self.review.good, 1e-6)) if self.review else -math.inf
        return good - _PER_SHARE * self.share - _PER_NAT * self.nats


class Loop:
    def __init__(self, request: EditRequest, writer: Writer) -> None:
        self._request, self._writer = request, writer
        self._passages = passages(request, writer.most_words)
        if len(self._passages) > _MOST_PASSAGES:
            opposed = request.margins([self._alone(span) for span in self._passages]).argsort()[:_MOST_PASSAGES]
            self._passages = [self._passages[at] for at in sorted(opposed)]
        self._wanted = request.count + len(request.avoid)
        self._candidates: dict[Span, dict[tuple[Edit, ...], Candidate]] = {span: {} for span in self._passages}
        self._pointed: dict[Span, list[Span]] = {}
        self._has_critic = can_criticise(request)
        self.lost_critic = False

    @property
    def is_piecemeal(self) -> bool:
        return len(self._passages) > 1

    def run(self) -> list[Input]:
        """The edits, best first."""
        request = self._request
        for round_, bar in enumerate([*GOOD_ENOUGH, *[0.0] * (self._wanted - 1)]):
            progress.report(f"Editing with {self._writer.name}" + f", round {round_ + 1}" * bool(round_))
            briefs = self._briefs(round_)
            for brief, drafts in zip(briefs, self._writer.rewrite(briefs, round_), strict=True):
                is_left = brief.is_part and min(drafts, key=drafts.__getitem__, default=()) == ()
                self._add(brief.passage, {} if is_left else drafts)
            self._show()
            self._criticise()
            self._show()
            good = [text for text, chance in self._flips() if chance >= bar or self.is_piecemeal]
            if len(distinct(request.source, good, request.avoid)) >= request.count:
                break
        return [text for text, _ in self._flips()] or [text for text, _ in self._wholes()]

    def _briefs(self, round_: int) -> list[Brief]:
        spans, is_part = self._passages, self.is_piecemeal and not round_
        if self.is_piecemeal and (round_ or self._writer.needs_pointing):
            # The sentences that still speak most for the old label.
            texts = [next((one.text for one in self._best(span)), None) for span in spans]
            margins = self._request.margins([self._alone(span, text) for span, text in zip(spans, texts, strict=True)])
            opposed = [at for at in margins.argsort() if margins[at] < 0] or [margins.argmin()]
            spans = [spans[at] for at in sorted(opposed[: _FORCED * round_ or None])]
        is_pointed = round_ or self._writer.needs_pointing
        return [
            Brief(span, self._point(span) if is_pointed else (), [one.text for one in self._best(span)], is_part)
            for span in spans
        ]

    def _alone(self, passage: Span, text: str | None = None) -> Input:
        """A passage, or its rewrite, as an input of its own. The other text of a pair stays with it."""
        source = self._request.source
        return source.with_field(passage.field, passage.of(source) if text is None else text)

    def _point(self, passage: Span) -> list[Span]:
        if passage not in self._pointed:
            request, classifier = self._request, self._request.classifier
            words = [word for word in request.editable if word.overlaps(passage)]
            units, seed = [word.shifted(-passage.start) for word in words], request.settings.seed
            probe = AttributionRequest(
                classifier, self._alone(passage), units, [], request.label, seed, against=request.target
            )
            # An LLM may give a word alone no label at all.
            scores = ATTRIBUTORS["both_ends" if classifier.has_probabilities else "occlusion"].score(probe).values
            self._pointed[passage] = [
                words[at] for at in np.argsort(-scores) if scores[at] >= min(_POINTED_AT * scores.max(), scores.max())
            ]
        return self._pointed[passage]

    def _add(self, passage: Span, drafts: Drafts) -> None:
        request, known, code = self._request, self._candidates[passage], self._request.options.code
        drafts = drafts | {
            edits: nats for own, nats in drafts.items() if (edits := self._trimmed(passage, own)) not in drafts
        }
        texts = {
            edits: text
            for edits in drafts
            if edits and edits not in known and (text := _rewritten(request.source, passage, edits)).strip()
            if code is None or tag(request.source, apply_edits(request.source, edits)).code == code
        }
        margins, old = (
            request.margins([self._alone(passage, text) for text in texts.values()]),
            Input(passage.of(request.source)),
        )
        for (edits, text), margin in zip(texts.items(), margins, strict=True):
            known[edits] = Candidate(edits, text, float(margin), drafts[edits], share_changed(old, Input(text)))

    def _trimmed(self, passage: Span, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
        """Without the changes that stand apart, at words that did not speak for the old label. An LLM makes many."""
        pointed = self._pointed.get(passage)
        needed = [edit for edit in edits if any(map(edit.span.overlaps, pointed or []))]
        return tuple(edit for edit in edits if not needed or any(self._are_near(edit.span, one.span) for one in needed))

    def _are_near(self, first: Span, second: Span) -> bool:
        gap = self._request.source[first.field][min(first.end, second.end) : max(first.start, second.start)]
        return len(gap.split()) <= _NEAR and not set(gap) & set(";:.!?()")

    def _criticise(self) -> None:
        """The likeliest of those that it has not read. Alone, a passage has to flip to be worth its time."""
        chosen = []
        for own in self._candidates.values():
            fresh = [one for one in own.values() if not one.review and (one.margin > 0 or self.is_piecemeal)]
            fresh.sort(key=lambda one: (one.margin <= 0, one.nats))
            chosen += fresh[: _CRITICISED_OF_A_PART if self.is_piecemeal else _CRITICISED + 2 * (self._wanted - 1)]
        found: Sequence[Review] = [Review(1.0, 1.0)] * len(chosen)
        if self._has_critic and chosen:
            try:
                found = reviews(self._request, [apply_edits(self._request.source, one.edits) for one in chosen])
            except ExplainerError:
                # The verifier meets the same fault, and names it.
                self._has_critic, self.lost_critic = False, True
        for one, review in zip(chosen, found, strict=True):
            one.review = review

    def _best(self, passage: Span) -> list[Candidate]:
        """Flips first, and of the others those that come nearest."""

        def rank(one: Candidate) -> tuple[bool, bool, float, float]:
            is_good = bool(one.review and one.review.good >= GOOD)
            return one.margin > 0, is_good, one.worth, -one.nats if one.margin > 0 else one.margin

        return sorted(self._candidates[passage].values(), key=rank, reverse=True)

    def _wholes(self) -> list[tuple[Input, float]]:
        """Each with the critic's chance that it is good."""
        ranked = [best for span in self._passages if (best := self._best(span))]
        groups = [[one] for best in ranked for one in best]
        if self.is_piecemeal:
            # The passages' best rewrites together, then their second best, and so on.
            groups = [[best[min(place, len(best) - 1)] for best in ranked] for place in range(self._wanted) if ranked]
            # Better still without those that make no sense, if the flip holds.
            sound = [[one for one in group if one.review and one.review.sound >= SOUND] for group in groups]
            groups = [*filter(None, sound), *groups]
        return [
            (
                apply_edits(self._request.source, [edit for one in group for edit in one.edits]),
                min(one.review.good if one.review else 0 for one in group),
            )
            for group in groups
        ]

    def _flips(self) -> list[tuple[Input, float]]:
        wholes = self._wholes()
        margins = self._request.margins([text for text, _ in wholes])
        return [whole for whole, margin in zip(wholes, margins, strict=True) if margin > 0]

    def _show(self) -> None:
        request = self._request
        if request.on_found and (
            leader := next((text for text, _ in self._flips() if text not in request.avoid), None)
        ):
            request.on_found(leader)


def _rewritten(source: Input, passage: Span, edits: Sequence[Edit]) -> str:
    text = apply_edits(source, edits)[passage.field]
    return text[passage.start : len(text) - (len(source[passage.field]) - passage.end)]
