"""Many small edits of one text, for finding patterns: some aimed at another label, and some at the same."""

from collections.abc import Sequence
from contextlib import suppress

from explainer.core.errors import ExplainerError
from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Input, Span, apply_edits
from explainer.methods.counterfactuals.editor.splices import splices
from explainer.methods.counterfactuals.method import Code, EditRequest
from explainer.methods.counterfactuals.passages import other_text, passages
from explainer.methods.counterfactuals.polyjuice.pipeline import perturb
from explainer.models.helpers.editor import RewriteRequest, editor
from explainer.models.helpers.languages import is_english

_CODES: tuple[Code, ...] = ("negation", "lexical", "delete", "restructure")
_EDITS_A_KIND, _MOST_CHANGES = 3, 2


def variants(request: EditRequest) -> list[Input]:
    """Without our editor, Polyjuice's way with the filler stands in."""
    source = request.source
    texts, codes = list[Input](), _CODES
    if (
        request.settings.editor == DEFAULT_EDITOR
        and request.task.has_names
        and is_english(source.prose, request.settings)
    ):
        with suppress(ExplainerError):
            # The editor prefers an opposite to a negation.
            texts, codes = _by_editor(request), ("negation",)
    found = perturb(request, codes, wanted=lambda texts: texts[:_EDITS_A_KIND])
    return [*texts, *(edit.text for edit in found.edits)]


def _by_editor(request: EditRequest) -> list[Input]:
    if not (passage := max(passages(request), key=lambda span: span.end - span.start, default=None)):
        return []
    source, shown, texts = request.source, editor().script.shown(passage.of(request.source)), []
    for rewrites in editor().rewrites(_orders(request, passage), _EDITS_A_KIND):
        own = (splices(request, passage, rewrite.text, shown) for rewrite in rewrites)
        texts += [apply_edits(source, edits) for edits in own if 0 < len(edits) <= _MOST_CHANGES]
    return list(dict.fromkeys(texts))


def _orders(request: EditRequest, passage: Span) -> Sequence[RewriteRequest]:
    text, context = passage.of(request.source), other_text(request.source, passage)
    old, new = request.label_name(request.label), request.label_name(request.target)
    aimed = RewriteRequest(text, old, new, request.typical(request.target), context=context, style=["small"])
    return [aimed, RewriteRequest(text, old, old, context=context, style=["lexical"])]
