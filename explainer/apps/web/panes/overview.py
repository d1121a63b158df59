"""What to know first about the model on this data. Each figure leads to the answer behind it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from explainer.apps.web.controls import among, button, call
from explainer.apps.web.workbench import Workbench
from explainer.core import progress
from explainer.core.blocks import heading, note
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.text import counted, percent
from explainer.engine.execute import execute
from explainer.engine.tools import to_call
from explainer.engine.workspace import Workspace
from explainer.methods.audit.metrics import title_of
from explainer.models.rows import Rows

# Measured unasked, so it must stay short on a laptop.
_ROWS, _CHARACTERS = (60, 1_000), 50_000
_MOST_ROWS, _SECONDS = 5_000, 5
_LABELS, _SLICES, _ACTIONS = 12, 3, 3


def draw(bench: Workbench) -> Iterator[str]:
    """What needs no model first, then the scores, the advice and the slices."""
    workspace = bench.ready().workspace
    if not len(workspace.rows):
        yield html.blocks([note("No data is loaded. Load a file, or type a text in the chat.")])
        return
    if (key := ("overview", workspace)) not in bench.drawn:
        yield (shown := _facts(workspace))
        if not workspace.rows.has_gold.any():
            shown += _list([_link("How are the predictions distributed?", "predict")])
        elif workspace.classifier.is_costly:
            shown += _list([_link("How accurate is it?", "score"), _link("What should I fix first?", "advise")])
        elif bench.is_paused:
            yield shown + button("Measure the scores and slices", {"do": "measure"}, "button")
            return
        else:
            rows = _sample(workspace)
            about: dict[str, Any] = {"rows": rows.ids} if len(rows) < workspace.rows.has_gold.sum() else {}
            scores = _scores(workspace, about)
            yield scores + shown
            scores = _advice(workspace, about) + scores
            yield scores + shown
            shown = scores + _slices(workspace, about) + shown
        bench.drawn[key] = shown
    yield bench.drawn[key]


def _sample(workspace: Workspace) -> Rows:
    """All of the rows, where the model is quick enough."""
    labelled = workspace.rows[workspace.rows.has_gold]
    rows = labelled.sample(_ROWS[1], workspace.settings.seed).first_within(_CHARACTERS, at_least=_ROWS[0])
    was_known, stopwatch = rows.are_predicted, progress.Stopwatch()
    workspace.data.probabilities(rows.positions)
    is_quick = not was_known and stopwatch.seconds * len(labelled) < _SECONDS * len(rows)
    return labelled if len(labelled) <= _MOST_ROWS and (is_quick or labelled.are_predicted) else rows


def _advice(workspace: Workspace, about: dict[str, Any]) -> str:
    found = execute(workspace, to_call("advise", {"count": _ACTIONS, **about})).data["actions"]
    say = "What should I fix first?"
    lines = [
        _link(say, "advise", one["title"], **about) + literal(f" {counted(one['errors'], 'error')}") for one in found
    ]
    sampled = [note(f"On a random sample of {len(about['rows']):,} rows.")] if about else []
    return html.blocks([heading("What to fix first"), *sampled]) + _list(lines) if lines else ""


def _link(say: str, operation: str, shown: str | None = None, **values: Any) -> str:
    return button(literal(shown or say), call(say, operation, **values))


def _list(lines: list[str]) -> str:
    return tag("ul", "".join(tag("li", line) for line in lines), "list")


def _facts(workspace: Workspace) -> str:
    rows, labels = workspace.rows, workspace.classifier.labels
    counts, labelled = rows.gold.sum(axis=0), int(rows.has_gold.sum())
    size = _link("Describe the data", "about_data", f"{counted(len(rows), 'row')}, {labelled:,} with a label")
    lines = [
        _link(
            f"Show the {labels[at]} rows", "show", labels[at], where=among({"subject": "gold", "values": [labels[at]]})
        )
        + literal(f" {counts[at]:,} ({percent(counts[at] / labelled)})")
        if labelled
        else literal(labels[at])
        for at in np.argsort(-counts, kind="stable")[:_LABELS]
    ]
    lines += [_link("How are the labels distributed?", "labels", f"All {len(labels)} labels")] * (len(labels) > _LABELS)
    return html.blocks([heading("Data")]) + _list([size]) + html.blocks([heading("Labels")]) + _list(lines)


def _scores(workspace: Workspace, about: dict[str, Any]) -> str:
    lines = []
    for metric in ("accuracy", "f1"):
        found = execute(workspace, to_call("score", {"metric": metric, **about})).data
        name = "Accuracy" if metric == "accuracy" else f"Macro {title_of(metric)}"
        interval = " (95% interval {:.2f} to {:.2f})".format(*found["interval"]) if found["interval"] else ""
        value = "undefined" if found["value"] is None else f"{found['value']:.2f}"
        lines.append(_link(f"{name} on all rows", "score", f"{name} {value}", metric=metric) + literal(interval))
    lines.append(_link("Which labels does it confuse?", "confusion", "Which labels it confuses"))
    sampled = (
        [note(f"On a random sample of {len(about['rows']):,} rows. A click gives the figure for all rows in the chat.")]
        if about
        else []
    )
    return html.blocks([heading(f"Scores of {Path(workspace.classifier.name).name}"), *sampled]) + _list(lines)


def _slices(workspace: Workspace, about: dict[str, Any]) -> str:
    found, where = execute(workspace, to_call("slices", about)).data, " of the sample" * bool(about)
    lines = [
        button(
            literal(one["description"]),
            call(f"Show slice {number}{where}", "slices", number=number, **about) | {"opens_table": True},
        )
        + literal(f" {one['error_rate']:.0%} of {one['size']:,} wrong")
        for number, one in enumerate(found["slices"][:_SLICES], 1)
    ]
    remark = f"Overall, {found['error_rate']:.0%} are wrong." if lines else "No group fails more than chance explains."
    lines.append(_link("Where does the model fail?", "slices", "Search all rows" if about else "How they were found"))
    return html.blocks([heading("Worst slices"), note(remark)]) + _list(lines)
