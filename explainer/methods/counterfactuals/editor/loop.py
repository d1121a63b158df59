"""The editing loop: point, rewrite, check, feed the misses back, and trim the winner."""

from collections.abc import Sequence

from explainer.core import progress
from explainer.core.text import Edit, Input, Span, apply_edits
from explainer.methods.counterfactuals.editor.briefs import Brief, alone, brief, passages, with_miss
from explainer.methods.counterfactuals.editor.ranking import Assessor, Candidate, Grade, rewritten
from explainer.methods.counterfactuals.editor.splices import splices
from explainer.methods.counterfactuals.editor.writers import Attempt, Writer
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.polyjuice.codes import tag
from explainer.methods.counterfactuals.verifier import distinct

ROUNDS = (
    (Attempt(caution=1.0, push=1.5), Grade.CLEAR),
    (Attempt(caution=0.4, push=3.0), Grade.MEANT),
    (Attempt(caution=0.1, push=5.0, is_fresh=True), Grade.FLIP),
    (Attempt(caution=0.1, push=15.0, is_fresh=True), Grade.FLIP),
)
"""How each round asks, and the grade of edit that ends the search there."""
_ANOTHER = Attempt(caution=0.7, push=2.0, is_fresh=True), Grade.FLIP
_MOST_PASSAGES = 24
# The steering model's belief in the old label from which a passage is edited, and the classifier overruled.
_OPPOSED = 0.6
_SETTLED = 0.97
_SPARE_STAKE = 0.3
_NEAR = 3
"""Changes within so many words of one clause may depend on each other."""


class Loop:
    def __init__(self, request: EditRequest, writer: Writer) -> None:
        self._request, self._writer = request, writer
        self.assessor = Assessor(request)
        self._passages = passages(request, writer.most_words)
        self._wanted = request.count + len(request.avoid)
        self._briefs: dict[Span, Brief] = {}
        self._candidates: dict[Span, dict[tuple[Edit, ...], Candidate]] = {span: {} for span in self._passages}
        self._wholes: dict[Input, tuple[Grade, float]] = {}
        """The grade and worth of each edit of the whole text."""

    def run(self) -> list[Input]:
        """The edits, best first."""
        request = self._request
        for number, (attempt, enough) in enumerate([*ROUNDS, *[_ANOTHER] * (self._wanted - 1)], 1):
            progress.report(f"Editing with {self._writer.name}" + f", round {number}" * (number > 1))
            self._rewrite(self._unfinished(is_wary=enough > Grade.FLIP), attempt)
            self._assemble()
            usable = [text for text in self._best_first() if self.grade(text) >= enough]
            if len(distinct(request.source, usable, request.avoid)) >= request.count:
                break
        return self._best_first()

    @property
    def is_piecemeal(self) -> bool:
        return len(self._passages) > 1

    def grade(self, text: Input) -> Grade:
        return self._wholes[text][0]

    def _best_first(self) -> list[Input]:
        ranks = {text: (min(grade, Grade.MEANT), worth) for text, (grade, worth) in self._wholes.items()}
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    def _best(self, passage: Span) -> list[Candidate]:
        return sorted(self._candidates[passage].values(), key=lambda one: one.rank, reverse=True)

    def _unfinished(self, *, is_wary: bool) -> list[Brief]:
        """The passages to rewrite in this round, with what went wrong before."""
        for span in self._opposed(is_wary=is_wary):
            if span not in self._briefs:
                self._briefs[span] = brief(self._request, span)
        grades = {span: max((one.grade for one in self._best(span)), default=Grade.MISS) for span in self._briefs}
        unturned = [span for span, grade in grades.items() if grade < Grade.MEANT and self._wanted == 1]
        for span in unturned or grades:
            for one in self._best(span)[: self._wanted]:
                if one.text not in self._briefs[span].misses:
                    self._briefs[span] = with_miss(self._request, self._briefs[span], one.text)
        return [self._briefs[span] for span in unturned or grades]

    def _opposed(self, *, is_wary: bool) -> list[Span]:
        """The passages that speak for the old label. While wary, the steering model has to think so too."""
        if len(self._passages) <= 1:
            return self._passages
        texts, steering = [alone(self._request, span) for span in self._passages], self.assessor.steering
        margins, beliefs = self._request.margins(texts), steering.beliefs(texts, self._request.label)
        against = [
            at
            for at in margins.argsort().tolist()
            if (margins[at] < 0 and (beliefs[at] >= _OPPOSED or not is_wary))
            or (steering.is_on and beliefs[at] >= _SETTLED)
        ]
        return [self._passages[at] for at in sorted(against[:_MOST_PASSAGES] or [int(margins.argmin())])]

    def _rewrite(self, briefs: Sequence[Brief], attempt: Attempt) -> None:
        for one, rewrites in zip(briefs, self._writer.rewrite(briefs, attempt), strict=True):
            drafts = {splices(self._request, one.passage, rewrite.text): rewrite.nats for rewrite in rewrites}
            for candidate in self._add(one.passage, drafts):
                if candidate.grade >= Grade.MEANT:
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
            and not any(other is not edit and self._are_near(other.span, edit.span) for other in candidate.edits)
        ]
        groups = [spare, *([edit] for edit in spare)]
        return [tuple(edit for edit in candidate.edits if edit not in group) for group in groups]

    def _assemble(self) -> None:
        request, ranked = self._request, [best for span in self._briefs if (best := self._best(span))]
        if len(self._passages) == 1:
            groups = [[one] for best in ranked for one in best]
        else:
            # The passages' best rewrites together, then their second best, and so on.
            groups = [[best[min(place, len(best) - 1)] for best in ranked] for place in range(self._wanted) if ranked]
        for group in groups:
            text = apply_edits(request.source, [edit for one in group for edit in one.edits])
            turned = sum(one.grade >= Grade.MEANT for one in group)
            self._wholes[text] = self.assessor.grade(text), group[0].worth if len(self._passages) == 1 else turned
        leader = next((text for text in self._best_first() if text not in request.avoid), None)
        if leader and self.grade(leader) >= Grade.FLIP and request.on_found:
            request.on_found(leader)

    def _are_near(self, first: Span, second: Span) -> bool:
        gap = self._request.source[first.field][min(first.end, second.end) : max(first.start, second.start)]
        return len(gap.split()) <= _NEAR and not set(gap) & set(";:.!?()")
