"""Two models on one text: what each rests its label on, and an edit that only one of them follows."""

from dataclasses import replace
from typing import Any

from explainer.answers.comparison.sides import Side
from explainer.answers.display import prediction
from explainer.answers.editing import EditArguments, edit_request, present
from explainer.core.blocks import Block, Text, heading
from explainer.core.text import Input, is_word, name_key, without
from explainer.core.turns import option
from explainer.engine.operation import Context
from explainer.engine.result import Result
from explainer.methods.attribution.explain import explain
from explainer.methods.counterfactuals.method import GENERATORS, EditRequest, usual_method
from explainer.methods.counterfactuals.verifier import Measured, generate, measure

_EDITS_TRIED = 3
_DELETIONS_TRIED = 5


def on_one_text(context: Context, old: Side, new: Side, with_edit: bool) -> Result:
    about = context.subject.as_arguments() | {"split": context.split_name if len(old.rows) else None}
    results = {side.name: _for(context, side).execute("attribute", **about) for side in (old, new)}
    was, now = (results[side.name].data["label"] for side in (old, new))
    lead = f"{old.name} labels {context.subject} {was}, and {new.name} labels it {now}."
    if name_key(was) == name_key(now):
        lead = f"{old.name} and {new.name} both label {context.subject} {was}."
    if len(old.rows) and (gold := old.rows.gold_names[0]):
        lead += f" The gold label is {gold}."
    blocks: list[Block] = [Text(text=lead)]
    for name, result in results.items():
        # Its opening sentence and its highlights.
        blocks += [heading(name), *result.blocks[:2]]
    data: dict[str, Any] = {"labels": {old.name: was, new.name: now}}
    data["attributions"] = {name: result.data for name, result in results.items()}
    if with_edit:
        data["edit"], found = _telling_edit(context, old, new)
        blocks = [blocks[0], *found, *blocks[1:]]
    say = f"Find an edit of it that flips only one of {old.name} and {new.name}"
    wanted = option(say, "compare", model=old.name, other=new.name, edit=True)
    return Result(data=data, blocks=blocks, options=[] if with_edit else [wanted])


def _for(context: Context, side: Side) -> Context:
    return replace(context, workspace=side.workspace, rows=side.rows)


def _label(side: Side, text: Input) -> str:
    """As the first model spells it."""
    classifier, first = side.workspace.classifier, side.workspace.original
    return first.labels[first.label_index(classifier.labels[prediction(classifier, text)[0]])]


def _telling_edit(context: Context, old: Side, new: Side) -> tuple[dict[str, Any] | None, list[Block]]:
    """Each model's own edits are tried on the other, and so is deleting a word."""
    context.workspace.needs_one_label("An edit that tells two models apart")
    methods = [usual_method(context.workspace.settings), "deletion"]
    # Where they differ, any large edit would bring one over. A single word shows what the difference rests on.
    for method in methods if _label(old, context.source) == _label(new, context.source) else methods[::-1]:
        for one, other in ((new, old), (old, new)):
            target, held = _label(other, context.source), _label(one, context.source)
            wanted = None if target == held else target
            request = edit_request(_for(context, one), EditArguments(count=_EDITS_TRIED), wanted)
            edits, steered_by = _deletions(request) if method == "deletion" else _edits(request, method)
            if edit := next(
                (e for e in edits if _label(one, e.text) != held and _label(other, e.text) == target), None
            ):
                records, blocks = present(_for(context, one), request, [edit], method, steered_by)
                lead = f"This edit turns {one.name} from {held} to {_label(one, edit.text)}, "
                lead += f"while {other.name} stays at {target}."
                return records[0] | {"flips": one.name, "stays": other.name}, [Text(text=lead), *blocks]
    return None, [Text(text="No edit was found that flips only one of them. One may still exist.")]


def _edits(request: EditRequest, method: str) -> tuple[list[Measured], str | None]:
    outcome = generate(GENERATORS[method], request)
    return outcome.found, outcome.proposals.steered_by


def _deletions(request: EditRequest) -> tuple[list[Measured], None]:
    run = explain(request.classifier, request.source, request.label, request.settings)
    texts = [without(request.source, [span]) for span in run.supporters(_DELETIONS_TRIED)]
    return [measure(request, text) for text in texts if all(is_word(text[field]) for field in text.fields)], None
