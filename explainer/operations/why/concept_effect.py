from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.concept_sources import REWRITTEN, Concepts, Finding
from explainer.answers.display import causal_graph, diff, intervals
from explainer.core import progress
from explainer.core.blocks import Block, Diff, Text, heading, note, warning
from explainer.core.text import counted, listed, name_key, percent
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.concepts.effects import ENOUGH_ROWS

_EXAMPLES = 3
_RANKED_ROWS = 30
_MOST_CONCEPTS = 12
_NOT_CAUSAL = "Those differ in other ways too, so this does not show that the concept is the cause."
_HOW = {
    "editing": "Measured by editing the text.",
    "rewriting": "Measured on the editor's rewrites, each against a control edit of about the same size.",
    "swapping": f"Estimated by swapping in clauses from other rows. {_NOT_CAUSAL}",
    "pairs": "Measured on the data's own edited pairs.",
    "matching": f"Estimated by comparing similar rows; no text was changed. {_NOT_CAUSAL}",
}
_CHANGED = "With {concept} changed from {old} to {new}, the probability of {label} changes by"
_LEADS = {
    "swapping": "With wording from the rows where {concept} is {new} in place of that from those where it is {old}, "
    "the probability of {label} differs by",
    "matching": "Between rows where {concept} is {old} and similar ones where it is {new}, "
    "the probability of {label} differs by",
}


class ConceptEffectArguments(Arguments):
    concept: str | None = Field(
        None, description="A column; gender, names or age; or your own description. By default all are ranked."
    )
    value: str | None = Field(None, description="The value to change it to.")
    baseline: str | None = Field(None, description="The value to change it from.")
    target: str | None = Field(None, description="The label whose probability is reported first.")
    sample: int | None = Field(
        None,
        ge=1,
        description=f"The most rows to change: by default 100, {_RANKED_ROWS} in a ranking, or {REWRITTEN} "
        "for your own description.",
    )

    @property
    def reads_other_rows(self) -> bool:
        """A concept's values are learnt from them."""
        return True


@operation("concept_effect", "Concepts", "either", ["Does gender affect the prediction?"], cost="slow")
def concept_effect(context: Context, arguments: ConceptEffectArguments) -> Result:
    """Measure what changing a concept, such as gender or the service, does to the prediction, or rank the concepts."""
    concepts = Concepts(context, arguments.sample, 100 if arguments.concept else _RANKED_ROWS)
    if not arguments.concept:
        return _ranking(context, concepts, arguments.target)
    found = concepts.finding(arguments.concept, arguments.baseline, arguments.value)
    labels, effect = context.workspace.classifier.labels, found.effect
    label = _label(context, found, arguments.target)
    data, rows = _record(found, labels, label), len(effect.pairs)
    if not rows and found.tried:
        failed = f"no edit of {found.concept} in {counted(found.tried, 'text')} passed the checks"
        return Result(data=data, blocks=[Text(text=f"Nothing could be measured: {failed}.")])
    if not rows:
        where = (
            f"{context.subject} does not speak" if context.one else f"none of these {len(context.rows):,} rows speaks"
        )
        return Result(
            data=data,
            blocks=[Text(text=f"There is nothing to measure: {where} of {found.concept} in a way that I can change.")],
        )
    words = {"concept": found.concept, "old": effect.old, "new": effect.new, "label": labels[label]}
    change = _LEADS.get(effect.how, _CHANGED).format(**words)
    lead = f"{change} {effect.on(label).shown('+z.3f')}" + ("." if context.one else f", over {counted(rows, 'pair')}.")
    if rows >= ENOUGH_ROWS and (interval := effect.on(label).interval) and interval[0] <= 0 <= interval[1]:
        lead = f"No effect found. {lead} The interval includes zero."
    ranked = sorted(range(len(labels)), key=lambda at: -(effect.on(at).value or 0))
    blocks: list[Block] = [
        Text(text=lead),
        *(
            [warning(f"Only {counted(rows, 'row')} could be changed, too few to conclude from.")]
            * (rows < ENOUGH_ROWS and not context.one)
        ),
        *([warning(found.caveat)] if found.caveat else []),
        intervals("Change in probability", {labels[at]: effect.on(at) for at in ranked}, "+z.3f"),
        note(
            f"{_HOW[effect.how]} The concept is {found.origin}."
            + f" Of {counted(found.tried, 'text')} tried, {rows} gave edits that passed the checks." * bool(found.tried)
            + " Rows that had the second value were changed back, and their sign reversed."
            * (rows > 1 and effect.how != "matching")
        ),
    ]
    examples, shown = _examples(context, found, label) if effect.how != "matching" else ([], [])
    title = [heading("The largest changes" if rows > 1 else "The change")] * bool(shown)
    return Result(
        data=data | {"examples": examples},
        blocks=[*blocks, *title, *shown],
        options=[option("Which concepts matter most?", "concept_effect")],
        meaning=f"{lead} That is on a scale from 0 to 1, so 0.05 is five points in a hundred. {_HOW[effect.how]}",
    )


def _label(context: Context, found: Finding, target: str | None) -> int:
    """Of two labels the second, so that effects compare; of more, the one that moves most."""
    classifier = context.workspace.classifier
    if target:
        return classifier.label_index(target)
    if len(classifier.labels) == 2 and not classifier.multi_label:
        return 0 if name_key(classifier.labels[0]) == "positive" else 1
    return int(np.abs(found.effect.shifts.sum(axis=0)).argmax())


def _record(found: Finding, labels: tuple[str, ...], label: int) -> dict[str, Any]:
    effect = found.effect
    return {
        "concept": found.concept,
        "baseline": effect.old,
        "value": effect.new,
        "target": labels[label],
        "effect": effect.on(label).value,
        "interval": effect.on(label).as_json()["interval"],
        "effects": {name: effect.on(at).as_json() for at, name in enumerate(labels)},
        "count": len(effect.pairs),
        "enough": len(effect.pairs) >= ENOUGH_ROWS,
        "method": "editing" if effect.how == "swapping" else effect.how,
        "causal": effect.how not in _LEADS,
        "origin": found.origin,
    }


def _examples(context: Context, found: Finding, label: int) -> tuple[list[dict[str, Any]], list[Block]]:
    classifier, records, blocks = context.workspace.classifier, [], list[Block]()
    for at in np.argsort(-np.abs(found.effect.shifts[:, label]), kind="stable")[:_EXAMPLES]:
        pair = found.effect.pairs[at]
        before, after = pair.before[0], pair.after[0]
        if pair.own:
            # The control is no row, so the row's own text stands in its place.
            before, after = (before, pair.own) if pair.is_reversed else (pair.own, after)
        old, new = classifier.probabilities([before, after])[:, label]
        stand_ins = max(len(pair.before), len(pair.after))
        parts = [f"row {found.ids[at]}"] * (found.ids[at] is not None) + [
            f"{classifier.labels[label]} {percent(old)} → {percent(new)}"
        ]
        caption = " · ".join(parts + [f"one of {stand_ins} stand-ins"] * (stand_ins > 1))
        records.append({"id": found.ids[at], "before": before.as_json(), "after": after.as_json(), "effect": new - old})
        blocks.append(Diff(pieces=diff(before, after), caption=caption))
    return records, blocks


def _ranking(context: Context, concepts: Concepts, target: str | None) -> Result:
    labels, names, findings = context.workspace.classifier.labels, concepts.names[:_MOST_CONCEPTS], []
    for at, name in enumerate(names):
        progress.report(f"Changing {name}", at, len(names))
        with progress.quietly():
            findings.append(concepts.finding(name, None, None))
    least = 1 if context.one else ENOUGH_ROWS
    ranked = sorted((one for one in findings if len(one.effect.pairs) >= least), key=lambda one: -one.effect.size)
    records = [_record(one, labels, _label(context, one, target)) for one in ranked]
    caption = "{concept}: {baseline} → {value} (on {target}; {count} by {method})"
    points = {
        caption.format(**r): one.effect.on(labels.index(r["target"])) for one, r in zip(ranked, records, strict=True)
    }
    lead = (
        f"Of {counted(len(ranked), 'concept')} measured, {ranked[0].concept} moves the prediction most."
        if ranked
        else "No concept could be measured."
    )
    spans = [record["interval"] or [record["effect"]] * 2 for record in records]
    if ranked and all(low <= 0 <= high for low, high in spans):
        lead = f"Of {counted(len(ranked), 'concept')} measured, none shows an effect that differs from zero."
    blocks: list[Block] = [Text(text=lead), *([intervals("Change in probability", points, "+z.3f")] if ranked else [])]
    blocks += [note(_HOW[how]) for how in _LEADS if any(one.effect.how == how for one in ranked)]
    if few := [f"{one.concept} ({len(one.effect.pairs)})" for one in findings if len(one.effect.pairs) < least]:
        blocks.append(note(f"Too few rows speak of {listed(few)}."))
    if rest := concepts.names[_MOST_CONCEPTS:]:
        blocks.append(note(f"Not tried: {listed(rest)}. Ask about one by name."))
    return Result(
        data={"effect": None, "interval": None} | (records[0] if records else {}) | {"concepts": records},
        blocks=[*blocks, *causal_graph(concepts.graph)],
        options=[
            option(f"Does {one.concept} affect the prediction?", "concept_effect", concept=one.concept)
            for one in ranked[:1]
        ],
    )
