"""What a report says first, to someone who has to decide. Each sentence rests on an answer further down."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from explainer.core.blocks import Block, Text, heading, warning
from explainer.core.stats import share_of
from explainer.core.text import counted, listed, percent, some_of
from explainer.core.turns import Step, Turn
from explainer.engine.frames import is_of_training_rows
from explainer.engine.models import name_of, reported_name
from explainer.engine.operation import Context
from explainer.methods.audit.calibration import in_words
from explainer.methods.audit.comparison import LEVEL, gain
from explainer.methods.audit.metrics import scorer_of, title_of
from explainer.models.rows import Rows

_FAULTS = ("remove_shortcut", "relabel", "merge", "add_data")
_MOST_STEPS = 4
Data = dict[str, Any]


def first_page(context: Context, rows: Rows, compared: Sequence[Turn]) -> list[Block]:
    """It draws on every answer, pinned or not, so that a report cannot leave a weakness out."""
    workspace, rows = context.workspace, rows[rows.has_gold]
    steps = [(step, turn.filter) for turn in [*context.turns, *compared] for step in turn.steps if step.result]
    results = [step.result or {} for step, _ in steps if not is_of_training_rows(step) and step.result]
    own = [data for data in results if data.get("model") == reported_name(workspace)]
    actions = next((data["actions"] for data in reversed(own) if "actions" in data), None)
    # A threshold that was pinned is the chosen one, whatever was tried after it.
    pinned = [step.result for turn in context.turns if turn.uid in context.memory.pinned for step in turn.steps]
    cuts = sorted((data for data in own if data.get("threshold") is not None), key=pinned.__contains__)
    cut = cuts[-1] if cuts else None
    even = [data["by"] for data in own if _is_of_groups(data) and data["p"] >= LEVEL]
    risks = [
        said + f" That is among rows where {among}." * bool(among) for step, among in steps if (said := weakness(step))
    ]
    if len(rows) and workspace.classifier.has_probabilities and not workspace.classifier.multi_label:
        sureness = in_words(rows.confidence, rows.correct, workspace.settings.seed)
    else:
        sureness = ""
    unchecked = [
        *["whether some group of texts fares worse than the rest"]
        * all(not {"groups", "slices"} & set(d) or "curve" in d for d in results),
        *["what causes its errors"] * (actions is None),
    ]
    risks = list(dict.fromkeys(line for said in risks for line in said.split("\n")))
    return [
        heading(_decision(rows, compared, results, actions or [], cut)),
        *(Text(text=f"The author's note: {one.words}", tone="quote") for one in context.memory.notes),
        *map(_comparison, compared),
        *_accuracy(context, rows, bool(compared)),
        heading(f"{counted(len(risks), 'risk')} found" if risks else "No weakness was found in what was checked"),
        *map(warning, risks),
        *[Text(text=f"No difference beyond chance was found by {listed(list(dict.fromkeys(even)), 'or')}.")]
        * bool(even),
        *[Text(text=sureness)] * bool(sureness),
        *[Text(text=f"It was not checked {listed(unchecked, 'or')}.")] * bool(unchecked),
        *_threshold(cut),
        heading("What to do next"),
        *(Text(text=f"{number}. {step}") for number, step in enumerate(_next_steps(own, actions, cut, len(rows)), 1)),
    ]


def _decision(rows: Rows, compared: Sequence[Turn], results: list[Data], actions: list[Data], cut: Data | None) -> str:
    pairs = [data for turn in compared for step in turn.steps if (data := step.result or {}).get("p") is not None]
    if pairs:
        data = max(pairs, key=lambda own: own["difference"] or 0)
        old, new = data["models"]
        if data["p"] >= LEVEL or len(data["fixed"]) < len(data["broken"]):
            return f"Keep “{old}”: “{new}” is {'worse' if data['p'] < LEVEL else 'not shown to be better'}"
        if any(own.get("models") == [old, new] and _worse_groups(own) for own in results):
            return f"Hold “{new}” back: it is better than “{old}” overall, but worse for some"
        return f"“{new}” can replace “{old}”, going by these texts"
    if not len(rows):
        return "No decision can be made: the data has no labels to check against"
    if (share_of(rows.correct).interval or (0, 1))[0] <= scorer_of(rows, 0).baseline:
        return "Do not ship it: it is not shown to beat always giving the commonest label"
    if faults := [one for one in actions if one["clear"]]:
        return f"Mend it before shipping: {counted(sum(one['errors'] for one in faults), 'error')} have a known cause"
    if cut and cut.get("held_out", cut)["precision"] is not None:
        return f"It can be used with people checking {percent(1 - cut['coverage'])} of the texts"
    return f"Ship it only if a mistake on {percent(1 - rows.correct.mean())} of texts is acceptable"


def _accuracy(context: Context, rows: Rows, has_others: bool) -> list[Block]:
    if not len(rows):
        return []
    who = f"The model “{name_of(context.workspace, context.memory)}”" if has_others else "The model"
    low, high = share_of(rows.correct).interval or (0, 1)
    said = f"{who} is right on {rows.correct.mean():.1%} of the {counted(len(rows), 'text')} tested. "
    said += f"On more texts like these, expect {low:.0%} to {high:.0%}. "
    said += f"Always giving the commonest label would get {scorer_of(rows, 0).baseline:.0%}."
    return [Text(text=said)]


def _threshold(cut: Data | None) -> list[Block]:
    if cut is None:
        return [
            heading("No threshold was chosen"),
            Text(text="So these figures are for a model that answers every text."),
        ]
    checked, flags = cut.get("held_out", cut), "recall" in cut
    # Rounded down, as in the answer itself, so that it keeps the same texts.
    least = math.floor(1000 * cut["threshold"]) / 10
    title = f"Let it {'flag a text' if flags else 'answer alone'} when it is at least {least:g}% sure"
    said = f"That is {percent(cut['coverage'])} of the texts" + ("." if flags else ", and people get the rest.")
    if checked["precision"] is not None:
        said += f" Expect it to be right on {checked['precision']:.1%} of those."
    said += f" It then finds {percent(cut['recall'])} of the real cases." if flags else ""
    said += f" Errors and checks together then cost {checked['cost']:.4g} a text." if "cost" in checked else ""
    if "held_out" in cut:
        said += " These expectations come from texts that the threshold was not chosen on."
    return [heading(title), Text(text=said)]


def _next_steps(results: list[Data], actions: list[Data] | None, cut: Data | None, size: int) -> list[str]:
    steps = [
        f"{one['title']}. That concerns {counted(one['errors'], 'error')}."
        for one in actions or ()
        if one["kind"] in _FAULTS or not cut
    ]
    suspects = max((data["count"] for data in results if "suspects" in data), default=0)
    steps += [f"Have a person check the {counted(suspects, 'label')} that may be wrong."] * bool(suspects)
    steps += ["Label a few hundred texts, so that the model can be measured."] * (not size)
    steps += ["Look for the causes of its errors, by asking “what should I fix first?”"] * bool(
        size and actions is None
    )
    steps += ["Decide what an error and a check cost, and choose a threshold by that."] * bool(size and not cut)
    return steps[:_MOST_STEPS] or ["Measure it again on new texts once it is in use."]


def _comparison(turn: Turn) -> Block:
    if not turn.steps or (data := turn.steps[0].result or {})["p"] is None:
        return turn.blocks[0]
    (old, new), fixed, broken = data["models"], len(data["fixed"]), len(data["broken"])
    counts = f"On {counted(data['rows'], 'text')}, it corrects {fixed:,} of its mistakes and makes {broken:,} new ones."
    if data["p"] >= LEVEL:
        return Text(text=f"These texts do not show that “{new}” is better or worse than “{old}”. {counts}")
    said = f"Overall, “{new}” is {'better' if fixed > broken else 'worse'} than “{old}”. {counts}"
    return Text(text=said) if fixed > broken else warning(said)


def _worse_groups(data: Data) -> list[str]:
    groups = data.get("groups", [])
    return [one["group"] for one in groups if one.get("p", 1) < LEVEL and gain(data["metric"], one["value"]) < 0]


def _is_of_groups(data: Data) -> bool:
    """That labels differ in how hard they are is no unequal treatment."""
    return "scores" in data and data.get("p") is not None and data["by"] not in ("gold", "predicted", "confidence")


def weakness(step: Step) -> str | None:
    data = step.result or {}
    who = f"“{Path(data.get('model', '')).name}”"
    if "models" in data:
        worse, (old, new) = _worse_groups(data), data["models"]
        return f"“{new}” is worse than “{old}” where {data['by']} is {some_of(worse, 'or')}." if worse else None
    if slices := [one for one in data.get("slices", []) if one["kind"] != "confidence"][:3]:
        parts = [f"{one['description']} ({one['error_rate']:.0%} of {one['size']:,} wrong)" for one in slices]
        return f"{who} fails most on these texts: {'; '.join(parts)}."
    if faults := [one["why"] for one in data.get("actions", [data.get("action")]) if one and one["clear"]]:
        return "\n".join(faults)
    if _is_of_groups(data) and data["p"] < LEVEL:
        known = [one for one in data["groups"] if one["value"] is not None]
        large = [one for one in known if not one["small"]]
        best, *_, worst = sorted(
            large if len(large) > 1 else known, key=lambda one: -gain(data["metric"], one["value"])
        )
        return (
            f"{who} treats groups unequally: its {title_of(data['metric'])} is {worst['value']:.0%} where {data['by']} "
            f"is {worst['group']}, against {best['value']:.0%} for {best['group']}."
        )
    return None
