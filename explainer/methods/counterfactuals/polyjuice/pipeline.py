"""From codes and blanks to fluent edits that really have those codes."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from explainer.core import progress
from explainer.core.text import Input, Span
from explainer.methods.counterfactuals.changes import is_allowed
from explainer.methods.counterfactuals.method import Code, EditRequest
from explainer.methods.counterfactuals.polyjuice import checkpoint, prompted
from explainer.methods.counterfactuals.polyjuice.blanks import drawn
from explainer.methods.counterfactuals.polyjuice.codes import Tagged, tag
from explainer.methods.counterfactuals.polyjuice.infill import Infiller
from explainer.methods.counterfactuals.polyjuice.selection import fluency_costs
from explainer.methods.counterfactuals.prompting import Editor
from explainer.models.helpers.fluency import fluency

DEFAULT_CODES: tuple[Code, ...] = ("lexical", "resemantic", "negation", "insert", "delete")
_VARIANTS = 3
_DRAWS = 2


@dataclass
class Perturbations:
    edits: list[Tagged] = field(default_factory=list)
    """The most fluent first."""
    written: int = 0
    wrong_code: int = 0
    disfluent: int = 0
    notes: list[str] = field(default_factory=list)
    author: str | None = None
    """The LLM, when one wrote them."""


def perturb(
    request: EditRequest,
    codes: Sequence[Code],
    blanks: Sequence[Span] = (),
    breadth: int = 1,
    wanted: Callable[[list[Input]], list[Input]] = list,
) -> Perturbations:
    """`wanted` thins the candidates before the fluency model, which is the slowest step."""
    settings, result = request.settings, Perturbations()
    editor = Editor(request) if request.options.backend == "llm" else None
    costs: dict[Tagged, float] = {}
    seen = {request.source, *request.avoid}
    for number, code in enumerate(codes):
        shuffler = random.Random(repr((settings.seed, request.source, code, len(request.avoid))))
        for draw in range(_DRAWS):
            progress.report(f"Writing {code} edits", number, len(codes))
            texts = _write(request, editor, code, blanks, breadth + draw, shuffler)
            fresh = [text for text in dict.fromkeys(texts) if text not in seen and is_allowed(request, text)]
            coded = {edit.text: edit for text in fresh if (edit := tag(request.source, text)).code in codes}
            kept = wanted(list(coded))
            measured: Sequence[float | None] = range(len(kept))
            if settings.fluency:
                measured = fluency_costs(fluency(settings.fluency, settings.trust_remote_code), request.source, kept)
            fluent = {coded[text]: cost for text, cost in zip(kept, measured, strict=True) if cost is not None}
            seen.update(fresh)
            costs |= fluent
            result.written += len(fresh)
            result.wrong_code += len(fresh) - len(coded)
            result.disfluent += len(kept) - len(fluent)
            # Only a code that was asked for alone is worth a second, wider draw.
            if len(costs) >= request.count or len(codes) > 1 or editor:
                break
    result.edits = sorted(costs, key=lambda edit: costs[edit])
    result.notes = [] if settings.fluency else ["With --fluency none, no edit was checked for fluency."]
    if editor:
        result.notes, result.author = result.notes + editor.notes, editor.llm.name
    return result


def _write(
    request: EditRequest,
    editor: Editor | None,
    code: Code,
    blanks: Sequence[Span],
    breadth: int,
    shuffler: random.Random,
) -> list[Input]:
    if request.options.backend == "local":
        return Infiller(request, shuffler, breadth).edits(code, blanks)
    places = drawn(request, 2 * _VARIANTS * breadth, shuffler)
    places = [span for span in places if editor is None or span.field == editor.span.field]
    size = 2 if code == "shuffle" else 1
    groups = [sorted(places[at : at + size]) for at in range(0, len(places), size)]
    apart = [g for g in groups if len(g) == 1 or (g[0].field == g[1].field and g[0].end < g[1].start)]
    variants = [list(blanks)] * (_VARIANTS if editor else breadth) if blanks else apart[: _VARIANTS * breadth]
    if editor:
        return prompted.edits(editor, code, variants)
    return checkpoint.edits(request, code, variants, shuffler.randrange(2**31))
