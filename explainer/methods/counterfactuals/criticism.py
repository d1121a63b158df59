"""The critic's view of whole edits, by any method."""

from collections.abc import Sequence
from statistics import fmean

from explainer.core.errors import ExplainerError
from explainer.core.text import Input, Span, sentence_spans, word_spans
from explainer.methods.counterfactuals.changes import changes
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.passages import WHOLE_TEXT, other_text
from explainer.models.helpers.critic import Case, Review, critic
from explainer.models.helpers.languages import is_english
from explainer.models.hints import described

GOOD = 0.5
"""The critic's chance from which an answer calls an edit good."""
SOUND = 0.35
"""Under this chance of making sense, no vote of the judges confirms an edit."""


def can_criticise(request: EditRequest) -> bool:
    has_meaning = request.task.has_names or bool(request.typical(request.target))
    return bool(request.settings.editor) and has_meaning and is_english(request.source.prose, request.settings)


def reviews(request: EditRequest, texts: Sequence[Input]) -> list[Review]:
    """A long text is as sound as its worst sentence. Raises ExplainerError where the critic cannot be loaded."""
    old, new = (described(request.label_name(at), request.typical(at)) for at in (request.label, request.target))
    source = request.source
    own = [
        [Case(span.of(source), edit, old, new, other_text(source, span)) for span, edit in _parts(source, text)]
        for text in texts
    ]
    cases = list(dict.fromkeys(case for some in own for case in some))
    found = dict(zip(cases, critic().reviews(cases), strict=True))
    if not all(own):
        raise ExplainerError("That edit changes no word.")
    return [Review(min(found[case].sound for case in some), fmean(found[case].meant for case in some)) for some in own]


def _parts(source: Input, text: Input) -> list[tuple[Span, str]]:
    """Each text of the source, or sentence of a long one, that was changed, and what it became."""
    parts = []
    for field in (field for field in source.fields if source[field] != text[field]):
        if len(word_spans(Input(source[field]))) <= WHOLE_TEXT:
            parts.append((Span(0, len(source[field]), field), text[field]))
            continue
        left = [change for change in changes(source, text) if change.old.field == field]
        for sentence in (span for span in sentence_spans(source) if span.field == field):
            own, left = (
                [c for c in left if c.old.start <= sentence.end],
                [c for c in left if c.old.start > sentence.end],
            )
            if own:
                span = Span(min(sentence.start, own[0].old.start), max(sentence.end, own[-1].old.end), field)
                start, end = (
                    own[0].new.start - (own[0].old.start - span.start),
                    own[-1].new.end + span.end - own[-1].old.end,
                )
                parts.append((span, text[field][max(start, 0) : end]))
    return parts
