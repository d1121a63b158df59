"""Patterns over many rows: templates mined from perturbations, and invariance checks."""

from dataclasses import replace
from typing import Any

from explainer.answers.display import diff, intervals
from explainer.answers.editing import EditArguments, edit_request
from explainer.core import progress
from explainer.core.blocks import Block, Diff, Text, heading, note
from explainer.core.stats import share_of
from explainer.core.text import Input, counted, is_word
from explainer.core.turns import option
from explainer.engine.memory import Subject
from explainer.engine.operation import Context
from explainer.engine.result import Result
from explainer.methods.audit import invariance
from explainer.methods.audit.templates import LEAST_SOURCES, templates
from explainer.methods.counterfactuals.editor.variants import variants

ROWS = 20
CHECKED_ROWS = 100
_TITLES = {
    "should_flip": "Changes that should flip the label: how often the model flips (low is a fault)",
    "should_stay": "Changes that should not flip it: how often the model flips (high is a fault)",
    "unjudged": "Changes that no judge has read: how often the model flips",
}
Pair = tuple[Input, Input]


def mined(context: Context, sample: int, count: int) -> Result:
    workspace, classifier = context.workspace, context.workspace.classifier
    rows = context.rows.sample(sample, workspace.settings.seed)
    edits: list[Pair] = []
    for at, source in enumerate(rows.inputs):
        progress.report("Editing rows", at, len(rows))
        if is_word(source.joined):
            with progress.quietly():
                request = edit_request(replace(context, one=Subject(source=source)), EditArguments(), None)
                edits += [(source, edit) for edit in variants(request)]
    edits = list(dict.fromkeys(edits))
    texts = list(dict.fromkeys(text for pair in edits for text in pair))
    said = dict(zip(texts, (classifier.labels[at] for at in classifier.labels_of(texts)), strict=True))
    flips = {pair: said[pair[0]] != said[pair[1]] for pair in edits}
    kinds = _kinds(context, flips)
    records, blocks = list[dict[str, Any]](), list[Block]()
    for kind, title in _TITLES.items():
        own = [pair for pair in edits if kinds[pair] == kind]
        groups = {one.text: [own[at] for at in one.edits] for one in templates(own, count)} | (
            {"all such edits": own} if own else {}
        )
        rates = {text: share_of([flips[pair] for pair in pairs]) for text, pairs in groups.items()}
        records += [
            {
                "template": text,
                "kind": kind,
                "edits": len(groups[text]),
                "flip_rate": rate.value,
                "interval": rate.interval,
            }
            | {
                "examples": [
                    {"before": a.as_json(), "after": b.as_json(), "flips": flips[a, b]} for a, b in groups[text][:3]
                ]
            }
            for text, rate in rates.items()
        ]
        blocks += (
            [intervals(title, {f"{text} ({len(groups[text])})": rate for text, rate in rates.items()}, ".0%")]
            if own
            else []
        )
        faults = [pair for pair in own if flips[pair] != (kind == "should_flip")]
        blocks += [Diff(pieces=diff(a, b), caption=f"The model: {said[a]} → {said[b]}") for a, b in faults[:2]]
    unsure = sum(kind == "unsure" for kind in kinds.values())
    lead = f"From {counted(len(edits), 'edit')} of {counted(len(rows), 'row')}" + (
        f", leaving out {unsure} that split the judges." if unsure else "."
    )
    remark = (
        f"A template needs {LEAST_SOURCES} different rows. ∅ is nothing, capitals are word classes, and brackets "
        "count edits. The judges decide what should flip. "
        "A second judge reads only the edits that the first finds fault with, which errs in the model's favour."
    )
    return Result(data={"patterns": records}, blocks=[Text(text=lead), *blocks, note(remark)])


def _kinds(context: Context, flips: dict[Pair, bool]) -> dict[Pair, str]:
    """One judge reads every edit. Where it differs from the model, which would be a finding, the whole panel does."""
    workspace = context.workspace
    judges = context.memory.judges_on
    if not judges:
        return dict.fromkeys(flips, "unjudged")

    def judged(pairs: list[Pair], names: list[str]) -> dict[Pair, str]:
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        ballots = workspace.panel(names, of_edits=True).poll_all(texts)
        read = {text: ballot.label for text, ballot in zip(texts, ballots, strict=True)}
        return {
            (a, b): "unsure" if None in (read[a], read[b]) else "should_stay" if read[a] == read[b] else "should_flip"
            for a, b in pairs
        }

    # The steering model is the quicker of the default judges.
    first = next((name for name in judges if workspace.steer and name == workspace.steer.name), judges[0])
    kinds = judged(list(flips), [first])
    return kinds | judged(
        [pair for pair, kind in kinds.items() if kind != ("should_flip" if flips[pair] else "should_stay")], judges
    )


def invariance_trials(context: Context, sample: int) -> list[invariance.Trial]:
    workspace = context.workspace
    return invariance.trials(
        workspace.classifier,
        context.rows.sample(len(context.rows), workspace.settings.seed).inputs,
        sample,
        workspace.settings.seed,
    )


def invariances(context: Context, sample: int) -> Result:
    found, classifier = invariance_trials(context, sample), context.workspace.classifier
    ids = context.rows.sample(len(context.rows), context.workspace.settings.seed).ids
    checks = {name: [trial for trial in found if trial.check == name] for name in invariance.CHECKS}
    rates = {name: share_of([not trial.holds for trial in own]) for name, own in checks.items()}
    failures = [trial for own in checks.values() for trial in [one for one in own if not one.holds][:1]]
    blocks: list[Block] = [
        intervals(
            "Invariance checks: how often the label changes, though it should not",
            {f"{n} ({counted(len(checks[n]), 'row')})": r for n, r in rates.items()},
            ".0%",
        )
    ]
    blocks += [heading("For example")] * bool(failures)
    for trial in failures:
        before, after = (classifier.labels[at] for at in classifier.labels_of([trial.source, trial.edit]))
        blocks.append(
            Diff(
                pieces=diff(trial.source, trial.edit), caption=f"Row {ids[trial.at]}, {trial.check}: {before} → {after}"
            )
        )
    blocks += [note(f"No row could be checked for {name}.") for name, own in checks.items() if not own]
    records = {
        name: {
            "rows": len(own),
            "flip_rate": rates[name].value,
            "interval": rates[name].interval,
            "ids": [ids[t.at] for t in own if not t.holds],
        }
        for name, own in checks.items()
    }
    return Result(
        data={"invariance": records},
        blocks=blocks,
        listed=[ids[trial.at] for trial in failures],
        options=[option("Save the cases", "save_cases")],
    )
