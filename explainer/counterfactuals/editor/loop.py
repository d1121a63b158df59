"""The editing loop: point, rewrite, check, feed the misses back, and trim the winner."""

from collections.abc import Sequence

from explainer import progress
from explainer.counterfactuals.editor.briefs import Brief, alone, brief, passages, with_miss
from explainer.counterfactuals.editor.ranking import Assessor, Candidate, rewritten
from explainer.counterfactuals.editor.splices import splices
from explainer.counterfactuals.editor.writers import Attempt, Writer
from explainer.counterfactuals.method import Request
from explainer.counterfactuals.perturbation.codes import tag
from explainer.counterfactuals.verifier import distinct
from explainer.text import Edit, Input, Span, apply_edits

ROUNDS = (
    Attempt(caution=1.0, push=1.5, width=3),
    Attempt(caution=0.4, push=3.0, width=3),
    Attempt(caution=0.1, push=6.0, width=3, is_fresh=True),
)
# The last round is for texts that nothing has flipped.
_ROUNDS_AFTER_FLIP = 2
_MOST_PASSAGES = 24
_OPPOSED = 0.6
_SPARE_STAKE = 0.3


class Loop:
    def __init__(self, request: Request, writer: Writer) -> None:
        self._request, self._writer = request, writer
        self.assessor = Assessor(request)
        self._passages = passages(request, writer.most_words)
        self._briefs: dict[Span, Brief] = {}
        self._candidates: dict[Span, dict[tuple[Edit, ...], Candidate]] = {span: {} for span in self._passages}
        self._wholes: dict[Input, tuple[bool, bool, float]] = {}
        """For each edit of the whole text: whether it flips, whether it is good, and its worth."""

    def run(self) -> list[Input]:
        """The edits, best first."""
        wanted = self._request.count + len(self._request.avoid)
        more = [Attempt(caution=0.7, push=2.0, width=3, is_fresh=True)] * (wanted - 1)
        for number, attempt in enumerate([*ROUNDS, *more], 1):
            progress.report(f"Editing with {self._writer.name}" + f", round {number}" * (number > 1))
            self._rewrite(self._unfinished(number, wanted), attempt)
            self._assemble(wanted)
            if self._has_enough(is_choosy=number < _ROUNDS_AFTER_FLIP):
                break
        return self._best_first()

    def is_good(self, text: Input) -> bool:
        return self._wholes[text][1]

    def _best_first(self) -> list[Input]:
        return sorted(self._wholes, key=lambda text: self._wholes[text][::2], reverse=True)

    def _has_enough(self, *, is_choosy: bool) -> bool:
        usable = [text for text in self._best_first() if self._wholes[text][is_choosy]]
        return len(distinct(self._request.source, usable, self._request.avoid)) >= self._request.count

    def _best(self, passage: Span) -> list[Candidate]:
        return sorted(self._candidates[passage].values(), key=lambda one: (one.margin > 0, one.worth), reverse=True)

    def _unfinished(self, number: int, wanted: int) -> list[Brief]:
        """The passages to rewrite in this round, with what went wrong before."""
        request = self._request
        for span in self._opposed(number):
            if span not in self._briefs:
                self._briefs[span] = brief(request, span)
        for span, before in self._briefs.items():
            for one in self._best(span)[:wanted]:
                if one.text not in before.misses and (wanted > 1 or not one.is_good):
                    self._briefs[span] = with_miss(request, self._briefs[span], one.text)
        return [
            one for span, one in self._briefs.items() if wanted > 1 or not any(c.is_good for c in self._best(span))
        ] or list(self._briefs.values())

    def _opposed(self, number: int) -> list[Span]:
        """The passages that speak for the old label. At first the steering model has to think so too."""
        if len(self._passages) == 1:
            return self._passages
        texts = [alone(self._request, span) for span in self._passages]
        margins = self._request.margins(texts)
        against = [at for at in margins.argsort().tolist() if margins[at] < 0][:_MOST_PASSAGES]
        beliefs = self.assessor.steering.beliefs([texts[at] for at in against], self._request.label)
        agreed = [at for at, belief in zip(against, beliefs, strict=True) if belief >= _OPPOSED or number > 2]
        return [self._passages[at] for at in sorted(agreed or against or [int(margins.argmin())])]

    def _rewrite(self, briefs: Sequence[Brief], attempt: Attempt) -> None:
        for one, rewrites in zip(briefs, self._writer.rewrite(briefs, attempt), strict=True):
            drafts = {splices(self._request, one.passage, rewrite.text): rewrite.nats for rewrite in rewrites}
            for candidate in self._add(one.passage, drafts):
                if candidate.is_turned:
                    self._add(one.passage, dict.fromkeys(self._trimmed(one, candidate), candidate.doubt + 1))

    def _add(self, passage: Span, drafts: dict[tuple[Edit, ...], float]) -> list[Candidate]:
        known, source, code = self._candidates[passage], self._request.source, self._request.options.code
        fresh = {
            edits: doubt
            for edits, doubt in drafts.items()
            if edits and edits not in known and rewritten(source, passage, edits).strip()
            if code is None or tag(source, apply_edits(source, edits)).code == code
        }
        found = self.assessor.assess(passage, fresh)
        known |= {candidate.edits: candidate for candidate in found}
        return found

    def _trimmed(self, one: Brief, candidate: Candidate) -> list[tuple[Edit, ...]]:
        """The rewrite without the changes to words that did not speak for the old label."""
        spare = [
            edit
            for edit in candidate.edits
            if all(stake < _SPARE_STAKE for word, stake in one.stakes.items() if word.overlaps(edit.span))
            and not any(other is not edit and _are_near(other.span, edit.span) for other in candidate.edits)
        ]
        groups = [spare, *([edit] for edit in spare)]
        return [tuple(edit for edit in candidate.edits if edit not in group) for group in groups]

    def _assemble(self, wanted: int) -> None:
        """Put the passages' best rewrites together, then their second best, and so on."""
        request, ranked = self._request, [best for span in self._briefs if (best := self._best(span))]
        if len(self._passages) == 1:
            for one in ranked[0] if ranked else []:
                self._note(apply_edits(request.source, one.edits), one.worth, is_good=one.is_good)
        elif ranked:
            for place in range(wanted):
                chosen = [best[min(place, len(best) - 1)] for best in ranked]
                text = apply_edits(request.source, [edit for one in chosen for edit in one.edits])
                turned = sum(one.is_turned for one in chosen) / len(self._briefs)
                self._note(text, len(chosen) * turned, is_good=turned >= 0.8)
        best = next((text for text in self._best_first() if text not in request.avoid), None)
        if best and self._wholes[best][0] and request.on_found:
            request.on_found(best)

    def _note(self, text: Input, worth: float, *, is_good: bool) -> None:
        flips = bool(self._request.margins([text])[0] > 0)
        self._wholes[text] = flips, flips and is_good, worth


def _are_near(first: Span, second: Span) -> bool:
    return max(first.start, second.start) - min(first.end, second.end) < 20
