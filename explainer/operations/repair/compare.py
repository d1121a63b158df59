from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from explainer.answers.comparison.one_text import on_one_text
from explainer.answers.comparison.sides import Side, first_changes, row_changes, sides, with_outcome
from explainer.answers.display import PAGE, intervals
from explainer.answers.groups import Group, Grouping, Groups, group_blocks, group_records
from explainer.core import progress
from explainer.core.blocks import Block, Table, Text, heading, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.stats import share_of
from explainer.core.text import counted, listed, positive_label
from explainer.core.turns import option
from explainer.engine.memory import Subject
from explainer.engine.models import has_model, reported_name
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.comparison import LEVEL, change, differing, gain, holm
from explainer.methods.audit.grouping import grouped, is_of_dates
from explainer.methods.audit.groups import LEAST_ROWS, groups
from explainer.methods.audit.metrics import ERROR_RATES, Metric, scorer_of, title_of
from explainer.methods.audit.slices import find_slices
from explainer.methods.repair.finetune import text_hash
from explainer.models.helpers.embedder import embedder

_KINDS_SHOWN, _ROWS_SEARCHED, _ROWS_EMBEDDED = 5, 5_000, 1_000

Part = tuple[dict[str, Any], list[Block]]


class CompareArguments(Grouping):
    other: str | None = Field(
        None, description="A loaded model's name, or a model as for --model. By default the second one."
    )
    count: int = Field(5, ge=1, le=200, description="How many fixed and broken rows to list.")
    metric: Metric = Field("accuracy", description="The measure to compare. Labels are macro-averaged.")
    target: str | None = Field(None, description="Score this label against the rest.")
    edit: bool = Field(False, description="For one text, look for an edit that flips one model and not the other.")
    only: Literal["broken", "fixed", "both_wrong"] | None = Field(None, description="List just these rows, in pages.")


@operation("compare", "Repair", "either", ["Compare the two models"], uses_gold=True)
def compare(context: Context, arguments: CompareArguments) -> Result:
    """Set two models side by side: what was fixed and what broke, where they differ, and for one text why."""
    old, new = sides(context, arguments.other)
    if arguments.metric in ERROR_RATES and not arguments.target and len(labels := old.workspace.classifier.labels) == 2:
        arguments = arguments.model_copy(update={"target": labels[positive_label(labels)]})
    named = {"other": reported_name(new.workspace), "models": [old.name, new.name]}
    if context.one or arguments.edit:
        if arguments.by:
            raise ExplainerError("Groups need many rows, and that is about one text. Ask “on all rows”.")
        if not context.one:
            context, old, new = _first_difference(context, old, new)
        result = on_one_text(context, old, new, arguments.edit)
        counts = _overall(old, new, arguments)[0] if old.rows.has_gold.any() else {}
        return result.model_copy(update={"data": named | counts | result.data})
    is_unseen = np.ones(len(old.rows), dtype=bool) if arguments.is_on_training_rows else _unseen(old, new)
    is_used = is_unseen & old.rows.has_gold if (is_unseen & old.rows.has_gold).any() else is_unseen
    old, new, has_gold = old[is_used], new[is_used], bool(old.rows.has_gold[is_used].any())
    where = "overall" if len(context.rows) == len(context.rows.split.rows) else "on these rows"
    where = where if is_unseen.all() else "on the rows that were not trained on"
    data, blocks = _overall(old, new, arguments, where) if has_gold else _disagreement(old, new)
    progress.show_early(blocks)
    if arguments.by or arguments.period:
        fields, (finding, *plot) = _by_group(old, new, arguments)
        data, blocks = data | fields, [blocks[0], finding, *blocks[1:], *plot]
    fields, kinds = _kinds(old, new)
    data, blocks = data | fields, blocks + kinds
    changes = row_changes(old[differ := differing(old.rows, new.rows)], new[differ])
    if arguments.only and has_gold:
        count = arguments.count if "count" in arguments.model_fields_set else PAGE
        listing = with_outcome(old, new, arguments.only, context.skip, count)
        blocks = [] if context.skip else blocks
        blocks = blocks + listing.blocks if arguments.by else listing.blocks + blocks
    else:
        listing = first_changes(old, new, changes, arguments.count)
        blocks += listing.blocks
    is_all_wrong = context.rows.has_gold.all() and not context.rows.correct.any()
    if context.filter and (context.filter.needs_predictions or is_all_wrong):
        blocks.insert(1, warning("These rows follow one model's answers, so they are no fair test of which is better."))
    left_out = {"were trained on": int((~is_unseen).sum()), "have no gold label": int((is_unseen & ~is_used).sum())}
    notes = [note(f"Left out, since they {why}: {counted(n, 'row')}.") for why, n in left_out.items() if n]
    return Result(
        data=named | data | listing.data | {"disagreement": float(differ.mean()), "changes": changes},
        blocks=[*blocks, *notes],
        listed=listing.listed,
        # After "is v2 better on these?", "these" are still the same rows.
        found=listing.found if arguments.only or not context.is_named else None,
        next_skip=listing.next_skip,
        options=[
            option(
                f"Compare {old.name} and {new.name} on row {one}", "compare", rows=[one], model=old.name, other=new.name
            )
            for one in (listing.listed or [])[:1]
        ]
        + [option(f"Switch to {new.name}", "use_model", model=new.name)]
        * (
            context.workspace.model_name != new.workspace.model_name
            and has_model(old.workspace, context.memory, new.name)
        ),
        meaning=f"Both models read the same {counted(len(old.rows), 'row')}. A row is fixed if {old.name} gets "
        "it wrong and "
        f"{new.name} right, and broken the other way round. A p under {LEVEL} means that chance is an unlikely cause.",
        trust=_trust(data),
    )


def _trust(data: dict[str, Any]) -> str:
    if data["p"] is None:
        return "Without gold labels it shows only where the models differ, and not which is right."
    found = (
        "more than chance explains" if data["p"] < LEVEL else "within chance, which does not show that they are equal"
    )
    return (
        f"On these {counted(data['rows'], 'row')} the difference is {found}. It says nothing of other kinds of text, "
        "and a gain overall can hide a loss in one group."
    )


def _first_difference(context: Context, old: Side, new: Side) -> tuple[Context, Side, Side]:
    at = int(differing(old.rows, new.rows).argmax())
    old, new = old[at : at + 1], new[at : at + 1]
    return replace(context, one=Subject.first_of(old.rows)), old, new


def _unseen(old: Side, new: Side) -> np.ndarray:
    train = old.workspace.train
    seen = old.workspace.seen | new.workspace.seen | set(map(text_hash, train.rows.inputs if train else ()))
    is_unseen = np.array([not seen or text_hash(source) not in seen for source in old.rows.inputs])
    if not is_unseen.any():
        raise ExplainerError("Every one of these rows was trained on, so none can show a difference. Load other data.")
    return is_unseen


def _overall(old: Side, new: Side, arguments: CompareArguments, where: str = "overall") -> Part:
    seed, metric, target = old.workspace.settings.seed, arguments.metric, arguments.target
    fixed, broken = (a.rows[a.rows.correct & ~b.rows.correct].ids for a, b in ((new, old), (old, new)))
    found = change(old.rows, new.rows, metric, target, seed)
    title = title_of(metric) + (f" for {target}" if target else "")
    verdict = (
        f"{new.name} is {'better' if gain(metric, found.difference.value) > 0 else 'worse'} than {old.name} {where}."
    )
    if found.p >= LEVEL:
        verdict = (
            f"These rows show no clear difference between {old.name} and {new.name}{' overall' * (where == 'overall')}."
        )
    test = "McNemar's exact test" if metric == "accuracy" else "paired bootstrap"
    lead = (
        f"{verdict} On {counted(len(old.rows), 'row')}, {new.name} fixes {len(fixed):,} and breaks "
        f"{len(broken):,}: {title} changes by {found.difference.shown('+.3f')} ({test}, p = {found.p:.2g})."
    )
    labels = {side.name: side.workspace.classifier.label_index(target) if target else None for side in (old, new)}
    scores = {side.name: scorer_of(side.rows, seed).estimate(metric, "macro", labels[side.name]) for side in (old, new)}
    data: dict[str, Any] = {"rows": len(old.rows), "metric": metric, "difference": found.difference.value}
    data |= {"interval": found.difference.interval, "p": found.p, "fixed": fixed, "broken": broken}
    data["accuracy"] = {"before": float(old.rows.correct.mean()), "after": float(new.rows.correct.mean())}
    return data, [Text(text=lead), intervals(title[0].upper() + title[1:], scores, ".3f")]


def _disagreement(old: Side, new: Side) -> Part:
    differ = differing(old.rows, new.rows)
    lead = f"{old.name} and {new.name} disagree on {differ.sum():,} of {counted(len(differ), 'row')}, "
    lead += f"or {share_of(differ).shown('.1%')}. Without gold labels, which of them is better cannot be measured."
    return {"rows": len(differ), "difference": None, "interval": None, "p": None}, [Text(text=lead)]


def _by_group(old: Side, new: Side, arguments: CompareArguments) -> Part:
    column = arguments.column(old.rows) or ""
    places, is_timeline = grouped(old.rows, column, arguments.period), is_of_dates(old.rows, column)
    if not old.rows.has_gold.any():
        differ = differing(old.rows, new.rows)
        shares = {name: Group(len(own), share_of(differ[own]), len(own)) for name, own in places.items()}
        return {"by": column, "groups": group_records(shares)}, group_blocks(
            f"Disagreement by {column}", shares, ".1%", is_timeline=is_timeline
        )
    metric, seed = arguments.metric, old.workspace.settings.seed
    # Among the rows of one label there is nothing to confuse it with, so it is scored against all the rest.
    is_by_label = column in ("gold", "predicted") and metric != "accuracy" and not arguments.target
    changes = {
        name: change(old.rows, new.rows, metric, name, seed)
        if is_by_label
        else change(old.rows[own], new.rows[own], metric, arguments.target, seed)
        for name, own in places.items()
    }
    target = old.workspace.classifier.label_index(arguments.target) if arguments.target else None
    found = {
        name: Group(len(own), changes[name].difference, scorer_of(old.rows[own], seed).support(metric, target))
        for name, own in places.items()
    }
    chances = holm([one.p for one in changes.values()])
    records = [record | {"p": p} for record, p in zip(group_records(found), chances, strict=True)]
    worse = [
        name
        for name, p in zip(changes, chances, strict=True)
        if p < LEVEL and gain(metric, found[name].figure.value) < 0
    ]
    said = f"{new.name} is worse where {column} is {listed(worse, 'or')}, by more than chance explains."
    lead = warning(said) if worse else Text(text=_no_clear_loss(column, found, metric))
    plot = group_blocks(
        f"Change in {title_of(metric)} by {column}",
        found,
        "+.3f",
        is_timeline=is_timeline,
        is_worst_high=metric in ERROR_RATES,
    )
    method = f"The finding allows for testing {counted(len(found), 'group')} at once (Holm's correction). "
    method += "Each interval stands alone, so one of them may miss zero by chance."
    return {"by": column, "groups": records}, [lead, *plot, note(method)]


def _no_clear_loss(column: str, changes: Groups, metric: Metric) -> str:
    """A test that finds nothing in a small group must not read as an all-clear."""
    said = f"By {column}, no group is worse by more than chance explains."
    name, (size, change, _) = min(changes.items(), key=lambda pair: gain(metric, pair[1][1].value))
    if gain(metric, change.value) >= 0:
        return said
    largest = f"{change.shown('+.3f')}, for {name} ({counted(size, 'row')})"
    return f"{said} That does not rule a loss out: the largest is {largest}."


def _kinds(old: Side, new: Side) -> Part:
    """The kinds of text on which they differ more than chance explains."""
    settings, size = old.workspace.settings, len(old.rows)
    if size > _ROWS_SEARCHED:
        sample = np.sort(np.random.default_rng(settings.seed).permutation(size)[:_ROWS_SEARCHED])
        old, new = old[sample], new[sample]
    differ = differing(old.rows, new.rows)
    # The verdict must not wait for the embedder.
    embed = (
        embedder(settings.embedder)
        if len(old.rows) <= _ROWS_EMBEDDED and min(differ.sum(), (~differ).sum()) >= LEAST_ROWS
        else None
    )
    if differ.sum() < LEAST_ROWS or (~differ).sum() < LEAST_ROWS:
        return {"kinds": []}, []
    tried = [one for one in groups(old.rows, embed, settings.seed) if one.kind != "confidence"]
    gains, records = (new.rows.correct.astype(int) - old.rows.correct) * old.rows.has_gold, []
    # What broke comes first, since a few regressions hide among many fixes.
    found = [
        one for flags in (gains < 0, gains > 0, differ) if tried and flags.any() for one in find_slices(tried, flags)
    ]
    for one in {one.group.description: one for one in found}.values():
        own = one.group.members
        counts = {"size": len(own), "differ": int(differ[own].sum())}
        counts |= {"fixed": int((gains[own] > 0).sum()), "broken": int((gains[own] < 0).sum())}
        records.append({"description": one.group.description, **counts, "p": one.p, "ids": old.rows[own].ids})
    if not records:
        return {"kinds": []}, [
            note(f"Of {len(tried):,} kinds of text tried, none holds more of their differences than chance explains.")
        ]
    names = ["description", "size", "differ", *(["fixed", "broken"] if old.rows.has_gold.any() else [])]
    lines = [[str(record[name]) for name in names] for record in records[:_KINDS_SHOWN]]
    return {"kinds": records}, [
        heading("Where they differ" + f", in a sample of {len(old.rows):,} rows" * (size > len(old.rows))),
        Table(columns=["rows", *names[1:]], rows=lines),
    ]
