from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from explainer.answers.display import unread_warning
from explainer.answers.editing import EditArguments, edit_request, present
from explainer.answers.llm_use import llm_report
from explainer.answers.options import FLIP, another
from explainer.core.blocks import Block, Text, note
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, Span, counted, shortened, word_spans
from explainer.core.turns import option
from explainer.engine.memory import Subject
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals.method import Backend, Code, EditRequest
from explainer.methods.counterfactuals.polyjuice import pipeline
from explainer.methods.counterfactuals.polyjuice.blanks import around_blanks, has_blank, placed
from explainer.methods.counterfactuals.polyjuice.codes import Tagged
from explainer.methods.counterfactuals.polyjuice.selection import Surprise, diverse, surprising
from explainer.methods.counterfactuals.verifier import measure
from explainer.methods.english.syntax import has_parser
from explainer.models.helpers.filler import filler
from explainer.models.llm.client import metering

_MOST_BLANKS = 8


class PerturbArguments(EditArguments):
    count: int = Field(3, ge=1, le=10, description="How many edits.")
    code: Code | None = Field(None, description="The kind of edit. By default a mix of five.")
    blanks: str | None = Field(None, description="The text with [BLANK] where it may change.")
    select: Literal["diverse", "fluent", "surprise"] = Field(
        "diverse", description="Choose unlike edits, the most fluent, or those that contradict the attribution."
    )
    backend: Backend = Field("local", description="What fills the blanks: the filler, the LLM or Polyjuice's model.")


@operation("perturb", "Edits", "text", ["Give me negation edits of row 3"], cost="slow")
def perturb(context: Context, arguments: PerturbArguments) -> Result:
    """Make edits of a chosen kind, such as a negation or a deletion, and see what each does to the label."""
    context, blanks, opening = _with_blanks(context, arguments.blanks)
    request = edit_request(context, arguments, None, flip=False)
    if blanks:
        request = _confined(request, blanks)
    codes = [arguments.code] if arguments.code else pipeline.DEFAULT_CODES
    breadth = 1 + (arguments.select == "surprise" or arguments.count + len(request.avoid) > 5)
    with metering() as usage:
        found = pipeline.perturb(request, codes, blanks, breadth)
    surprises = {one.edit: one for one in surprising(request, found.edits)} if arguments.select == "surprise" else {}
    ordered = {"diverse": diverse(found.edits, arguments.count), "fluent": found.edits, "surprise": list(surprises)}
    chosen = ordered[arguments.select][: arguments.count]
    extras = [_described(edit, surprises.get(edit)) for edit in chosen]
    records, edits = present(
        context, request, [measure(request, edit.text) for edit in chosen], "perturb", found.author, extras
    )
    label = request.classifier.labels[request.label]
    kind = f"{'surprising ' * (arguments.select == 'surprise')}{arguments.code + ' ' if arguments.code else ''}edit"
    flips = sum(record["label"] != label for record in records)
    lead = f"{counted(len(records), kind)} of {context.subject} ({label}); the label changes in {flips}."
    if not records:
        lead = f"No fluent {kind} of {context.subject} was found among {found.written} written. One may still exist."
    tally = (
        f"Of {counted(found.written, 'edit')} written, {found.wrong_code} had another code by "
        f"{'spaCy’s parse' if has_parser() else 'the word diff'} and {found.disfluent} failed the fluency filter."
    )
    spent, llm_notes = llm_report(usage)
    notes = [*map(note, [tally, *found.notes]), *llm_notes, *unread_warning(request.classifier, request.source)]
    data = {"label": label, "edits": records, "backend": arguments.backend, "written": found.written}
    return Result(
        data=data | ({"original": request.source.joined} if opening else {}) | spent,
        blocks=[*opening, Text(text=lead), *edits, *notes],
        options=[
            another("More", "perturb", arguments),
            option("Show surprising perturbations", "perturb", select="surprise"),
            FLIP,
        ],
    )


def _with_blanks(context: Context, template: str | None) -> tuple[Context, list[Span], list[Block]]:
    """A template that is not the text in hand has no original, so its likeliest filling stands in for one."""
    source = context.source
    own = next((field for field in source.fields if has_blank(source[field])), None)
    template = source[own] if own else template
    if template is None:
        return context, [], []
    if not 1 < len(around_blanks(template)) <= _MOST_BLANKS + 1:
        raise ExplainerError(f"Mark from 1 to {_MOST_BLANKS} places with [BLANK], as in “It is [BLANK] for kids”.")
    if not own and (spans := placed(template, source)):
        return context, spans, []
    if not own and (context.is_named or source.text_pair):
        raise ExplainerError(f"Outside its blanks, “{shortened(template, 60)}” must match {context.subject}.")
    settings, parts = context.workspace.settings, around_blanks(template)
    model, text, spans = filler(settings, Input(template)), parts[0], []
    for at, part in enumerate(parts[1:], 1):
        word = model.words[int(model.log_probabilities([[text, *parts[at:]]])[0].argmax())]
        spans.append(Span(len(text), len(text) + len(word), own or "text"))
        text += word + part
    original = source.with_field(own, text) if own else Input(text)
    opening = note(f"No original was given, so the likeliest filling stands in for it: “{shortened(text)}”")
    return replace(context, one=Subject(source=original)), spans, [opening]


def _confined(request: EditRequest, blanks: list[Span]) -> EditRequest:
    inside = [
        word for word in request.editable if any(span.start < span.end and word.overlaps(span) for span in blanks)
    ]
    # A gap has no word of its own, so the words beside it anchor the insertion.
    words = [word for word in word_spans(request.source) if word not in inside]
    beside = [word for word in words if any(s.start == s.end and s.start in (word.start, word.end) for s in blanks)]
    frozen = [word for word in words if word.of(request.source).lower() not in ("a", "an") and word not in beside]
    return replace(request, editable=inside or beside or request.editable, frozen=[*request.frozen, *frozen])


def _described(edit: Tagged, surprise: Surprise | None) -> tuple[dict[str, Any], list[Block]]:
    if surprise is None:
        return {"code": edit.code}, [note(f"Code: {edit.code}")]
    line = (
        f"Code: {edit.code}. The edited words hold {surprise.attribution:.0%} of the attribution, yet the label "
        f"{'flips' if surprise.is_flip else 'stays'}: its probability moves by {surprise.change:.2f}."
    )
    facts = {"flips": surprise.is_flip, "attribution": surprise.attribution, "change": surprise.change}
    return {"code": edit.code, "surprise": facts}, [note(line)]
