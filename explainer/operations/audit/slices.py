import numpy as np
from pydantic import Field

from explainer.answers.display import PAGE, intervals, row_list
from explainer.answers.options import ADVISE, MISTAKES
from explainer.core.blocks import Block, Table, Text, heading, note, page_line
from explainer.core.errors import ExplainerError
from explainer.core.stats import share_of
from explainer.core.text import counted, listed, percent, shortened
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.groups import LEAST_ROWS, groups
from explainer.methods.audit.slices import Slice, find_slices
from explainer.models.helpers.embedder import embedder
from explainer.models.rows import Rows

_WHY = "Why does it get those wrong?"
_EXAMPLES = 2
_NEARLY_ALL = 0.95
_SUSPECTS = option("Is it the model or the label?", "suspects")
_OF_CONFIDENCE = (
    "Most models err more where they are unsure. This group shows that a confidence threshold would catch mistakes, "
    "not that a kind of text is hard."
)


class SlicesArguments(Arguments):
    count: int = Field(5, ge=1, le=50, description="How many slices.")
    number: int | None = Field(None, ge=1, description="List the rows of the slice with this number instead.")

    @property
    def continues(self) -> bool:
        return self.number is not None


@operation("slices", "Audit", "rows", ["Where does the model fail?"], measures_errors=True)
def slices(context: Context, arguments: SlicesArguments) -> Result:
    """Find the groups of rows where the model fails more than chance explains."""
    rows, settings = context.rows.labelled("Finding where the model fails"), context.workspace.settings
    wrong = ~rows.correct
    if wrong.all() and len(rows) < len(rows.split.rows):
        lead = "The model gets every one of these rows wrong, so no group of them can fail more than another."
        return Result(
            data={"slices": [], "tried": 0, "error_rate": 1.0},
            blocks=[Text(text=lead)],
            options=[option("Where does the model fail on all rows?", "slices", where=None)],
        )
    tried = (
        groups(rows, embedder(settings.embedder), settings.seed, settings.language)
        if len(rows) >= 2 * LEAST_ROWS and wrong.any()
        else []
    )
    found = find_slices(tried, wrong) if tried else []
    if arguments.number:
        if arguments.number > len(found):
            raise ExplainerError(f"There is no slice {arguments.number}: {counted(len(found), 'slice')} stood out.")
        own = _errors_first(rows, found[arguments.number - 1])
        lead = f"{_title(found[arguments.number - 1])}: {1 - own.correct.mean():.0%} of {counted(len(own), 'row')} "
        lead += "are wrong. The mistakes come first."
        page_of_rows, why = row_list(context, own, PAGE, lead), option(_WHY, "diagnose", rows=own.ids)
        return page_of_rows.model_copy(
            update={"found": Filter.of_ids(own.ids), "options": [why, *page_of_rows.options]}
        )
    page = list(enumerate(found, 1))[context.skip : context.skip + arguments.count]
    overall = f"The model gets {percent(wrong.mean())} of {counted(len(rows), 'labelled row')} wrong."
    data = {"slices": [_record(rows, one) for _, one in page], "tried": len(tried), "error_rate": float(wrong.mean())}
    if not found:
        lead = f"{overall} None of the {len(tried):,} groups tried has more errors than chance explains."
        lead += " A small or mild weakness may still exist."
        lead = lead if tried else f"{overall} That is too few {'rows' if wrong.any() else 'errors'} to find a group in."
        return Result(data=data, blocks=[Text(text=lead)], options=[ADVISE, MISTAKES, _SUSPECTS])
    rates = {
        f"{n}. {shortened(one.group.description, 70)} ({counted(len(one.group.members), 'row')})": one.error_rate
        for n, one in page
    }
    blocks: list[Block] = [
        Text(text=f"{overall} Of {len(tried):,} groups tried, these fail more than chance explains."),
        intervals("Error rate", rates | {f"all {len(rows):,} rows searched": share_of(wrong)}, ".0%"),
    ]
    shown = []
    for number, one in page:
        examples = _errors_first(rows, one)[:_EXAMPLES]
        lines = zip(examples.ids, examples.inputs, examples.gold_names, examples.names(examples.predicted), strict=True)
        blocks += [
            heading(f"{number}. {_title(one)}"),
            Table(
                columns=["id", "text", "gold", "predicted"],
                rows=[[str(i), shortened(s.joined), g or "", p] for i, s, g, p in lines],
            ),
            *_as_one_label(rows, one),
            *([note(_OF_CONFIDENCE)] if one.group.kind == "confidence" else []),
            *([note(f"Merged into this: {listed([g.description for g in one.merged[:3]])}.")] if one.merged else []),
        ]
        shown += examples.ids
    footer, next_skip = page_line(context.skip, len(page), len(found), "slice")
    return Result(
        data=data,
        blocks=[
            *blocks,
            note("By Fisher's exact test at 5%, with Bonferroni's correction for the groups tried."),
            *footer,
        ],
        listed=shown,
        found=Filter.of_ids(_errors_first(rows, page[0][1]).ids),
        next_skip=next_skip,
        options=[
            option(_WHY, "diagnose", rows=rows[page[0][1].group.members].ids),
            *(option(f"Show slice {number}", "slices", number=number) for number, _ in page[:2]),
            option("Why the first one?", "attribute", rows=shown[:1]),
            _SUSPECTS,
        ],
        meaning=f"A slice is a group of rows with something in common. {_title(found[0])} are wrong "
        f"{percent(found[0].error_rate.value or 0)} of the time, against {percent(wrong.mean())} of all that "
        "were searched.",
        trust=f"Chance alone is unlikely to give such a group, even allowing for the {len(tried):,} that were "
        "tried. But what the rows have in common need not be why they fail: read some, and ask why.",
    )


def _as_one_label(rows: Rows, one: Slice) -> list[Block]:
    own = rows[one.group.members]
    label = int(own.gold.sum(axis=0).argmax())
    if own.gold[:, label].sum() < _NEARLY_ALL * max(len(own), rows.gold[:, label].sum()):
        return []
    which = "exactly" if own.gold[:, label].sum() == len(own) == rows.gold[:, label].sum() else "nearly"
    name = rows.split.classifier.labels[label]
    return [
        note(f"These are {which} the rows whose gold label is {name}, so it is that label that the model fails on.")
    ]


def _title(one: Slice) -> str:
    return f"Rows {'where ' * (one.group.kind in ('column', 'length', 'confidence'))}{one.group.description}"


def _errors_first(rows: Rows, one: Slice) -> Rows:
    own = rows[one.group.members]
    return own[np.lexsort((-own.confidence, own.correct))]


def _record(rows: Rows, one: Slice) -> dict[str, object]:
    return {
        "description": one.group.description,
        "ids": rows[one.group.members].ids,
        "kind": one.group.kind,
        "size": len(one.group.members),
        "error_rate": one.error_rate.value,
        "interval": one.error_rate.interval,
        "p": one.p,
        "merged": [group.description for group in one.merged],
    }
