"""What a report holds besides its findings: what was tested, how reliable the judges are, and how to repeat it."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import fields, replace
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from explainer.answers.kinships import kinships, latest_authors, overview
from explainer.answers.report.first_page import first_page, weakness
from explainer.core.blocks import Block, Table, Text, Verdict, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.render.markup import literal
from explainer.core.render.report import Section, page
from explainer.core.settings import Settings
from explainer.core.stats import share_of
from explainer.core.text import Input, counted, sentence_spans
from explainer.core.turns import Turn
from explainer.data.filters import Filter
from explainer.engine.checks import loading_report, tuned_on_warning
from explainer.engine.execute import execute
from explainer.engine.memory import Memory, Note
from explainer.engine.models import TUNED, models, name_of, reported_name, with_model
from explainer.engine.operation import OPERATIONS, Context
from explainer.engine.tools import restored, to_call
from explainer.engine.workspace import FIRST, Workspace
from explainer.methods.audit.calibration import calibration
from explainer.methods.repair.finetune import seen_by
from explainer.models.rows import Rows, Split
from explainer.store.files import user_folder

_SCORED_ROWS, _SCORED_CHARACTERS = (60, 2_000), 20_000


def findings(turns: Sequence[Turn]) -> list[Turn]:
    return [
        turn
        for turn in turns
        if turn.status == "ok" and any(OPERATIONS[own.operation].is_finding for own in turn.steps)
    ]


def document(
    context: Context, turns: Sequence[Turn], command: str, scored: Rows | None = None, remarks: Sequence[Block] = ()
) -> str:
    """`scored` holds the rows that the overall figures are about, by default all that are predicted already."""
    context = replace(context, turns=[_under_todays_labels(turn, context) for turn in context.turns])
    workspace, turns = context.workspace, [turn for turn in context.turns if turn.uid in {own.uid for own in turns}]
    rows = _at_hand(workspace) if scored is None else scored
    ranking = _ranking(context)
    own = [turn for turn in turns if turn is not ranking]
    compared, notes = _comparisons(context, rows), context.memory.notes
    loose = [one for one in notes if one.turn not in [turn.uid for turn in own]]

    judges = _judges(context, turns)

    def answer(turn: Turn) -> Section:
        beside = _noted([one for one in notes if one.turn == turn.uid])
        # A choice from a menu says nothing by itself.
        says_nothing = turn.question.strip().isdecimal() or turn.question in OPERATIONS.all
        title = turn.understood if says_nothing and turn.understood else turn.question
        asked = (
            title if title == turn.understood else f"Asked: {title}" + f" ({turn.understood})" * bool(turn.understood)
        )
        return Section(_headline(turn) or title, [*_other_model(turn, context), *turn.blocks, *beside], asked)

    sections = [
        Section("Overall", [*remarks, *_overall(workspace, rows)]),
        *(
            Section(_headline(turn) or turn.question, turn.blocks, turn.question)
            for turn in compared
            if turn not in own
        ),
        *map(answer, own),
        *([Section("Notes", _noted(loose))] if loose else []),
        *[Section("The judges, and how far to trust them", judges)] * bool(judges),
        Section("What was tested", [_provenance(workspace, context.memory), *loading_report(workspace)[1:]]),
    ]
    title = f"{Path(workspace.classifier.name).name} on {workspace.data.dataset.name}"
    opening = [*first_page(context, rows, compared), *_models_explained(context)]
    # Where this machine keeps a user's files is of no use to a reader.
    return page(title, opening, sections, command).replace(literal(f"{user_folder(workspace.user or '')}{os.sep}"), "")


def _at_hand(workspace: Workspace) -> Rows:
    """Writing a report should not start long work."""
    rows = workspace.rows
    if rows[rows.has_gold].are_predicted:
        return rows
    sample = rows.sample(_SCORED_ROWS[1], workspace.settings.seed).first_within(
        _SCORED_CHARACTERS, at_least=_SCORED_ROWS[0]
    )
    return sample if len(sample) < len(rows) else rows


def _headline(turn: Turn) -> str:
    """The finding, which is mostly the answer's first sentence."""
    opening = next((block.text for block in turn.blocks if isinstance(block, Text) and block.tone == "plain"), "")
    found = next((said for step in turn.steps if "slices" in (step.result or {}) and (said := weakness(step))), opening)
    sentences = [span.of(Input(found)) for span in sentence_spans(Input(found))] or [""]
    by = next((step.result["by"] for step in turn.steps if step.result and "by" in step.result), None)
    is_of_scores = any("scores" in (step.result or {}) for step in turn.steps)
    return (next((own for own in sentences if by and is_of_scores and by in own), sentences[0])).rstrip(".:")


def _comparisons(context: Context, rows: Rows) -> list[Turn]:
    """Each other model of this conversation against the first."""
    workspace, memory, turns = context.workspace, context.memory, []
    chosen = Filter.of_ids(rows.ids) if len(rows) < len(workspace.rows) else None
    for other in [*workspace.versus, *memory.adjustments.models, *memory.tuned_models[-1:]] if len(rows) else ():
        call = replace(to_call("compare", {"other": other, "model": FIRST}), filter=chosen)
        try:
            result = execute(workspace, call, memory)
        except ExplainerError as error:
            turns.append(Turn(question=f"{other} against the original", status="error", blocks=[warning(str(error))]))
            continue
        given = (turn for turn in context.turns if [step.result for step in turn.steps] == [result.data])
        turns.append(next(given, None) or call.answered("{1} against {0}".format(*result.data["models"]), result))
    return turns


def _under_todays_labels(turn: Turn, context: Context) -> Turn:
    """A figure from before a label was corrected would contradict those from after."""
    results = [step.result or {} for step in turn.steps]
    is_touched = context.workspace.data.corrected or any("corrections" in result for result in results)
    operations = [OPERATIONS[call.operation] for call in turn.calls]
    is_of_labels = all(one.cost == "quick" for one in operations) and any("model" in own for own in results)
    if not (is_touched and is_of_labels and turn.status == "ok" and any(one.scope != "text" for one in operations)):
        return turn
    fresh = []
    for plain, old in zip(turn.calls, results, strict=False):
        call = replace(restored(plain), model=plain.arguments.get("model") or old.get("model"))
        try:
            fresh.append(call.answered("", execute(context.workspace, call, context.memory)))
        except ExplainerError:
            return turn.model_copy(
                update={"blocks": [warning("Labels were corrected after this answer."), *turn.blocks]}
            )
    parts = {name: [part for own in fresh for part in getattr(own, name)] for name in ("steps", "blocks")}
    return turn.model_copy(update=parts)


def _models_explained(context: Context) -> list[Block]:
    workspace, memory, lines = context.workspace, context.memory, []
    for name, key in models(workspace, memory).items():
        if key in memory.tuned_models or (key == workspace.model_name and seen_by(key)):
            earlier = "" if name == TUNED else f" Answers from before the next copy was made call it “{TUNED}”."
            lines.append(
                f"“{name}” is a copy that was fine-tuned here on {counted(len(seen_by(key)), 'text')}.{earlier}"
            )
        elif key is None or key in (*workspace.versus, *memory.adjustments.models):
            lines.append(f"“{name}” is {Path(with_model(workspace, memory, name).classifier.name).name}.")
    return [note(" ".join(lines))] if len(lines) > 1 else []


def _noted(notes: Sequence[Note]) -> list[Block]:
    return [Text(text=f"The author's note: {one.words}", tone="quote") for one in notes]


def _other_model(turn: Turn, context: Context) -> list[Block]:
    names = {step.result["model"] for step in turn.steps if step.result and "model" in step.result}
    names -= {(step.result or {}).get("model") for step in turn.steps if "models" in (step.result or {})}
    called = {key: name for name, key in models(context.workspace, context.memory).items()}
    others = [called.get(name, Path(name).name) for name in sorted(names - {reported_name(context.workspace)})]
    return [warning(f"This answer is about another model: “{name}”.") for name in others]


def _ranking(context: Context) -> Turn | None:
    """The latest answer that measured just the judges that are on."""
    for turn in reversed(context.turns):
        results = [step.result or {} for step in turn.steps if "origin" in (step.result or {})]
        if len(turn.steps) == len(results) == 1 and set(results[0].get("judges", ())) == set(context.memory.judges_on):
            return turn
    return None


def _overall(workspace: Workspace, rows: Rows) -> list[Block]:
    if not rows.has_gold.any():
        return [Text(text="The data has no gold labels, so accuracy and calibration could not be measured.")]
    is_sample, rows = len(rows) < len(workspace.rows), rows[rows.has_gold]
    size = "a sample of " * is_sample + counted(len(rows), "labelled row")
    lead = f"Accuracy is {share_of(rows.correct).shown('.1%')} on {size}."
    blocks: list[Block] = [Text(text=lead), note("Every range in brackets is a 95% interval.")]
    blocks += tuned_on_warning(workspace, rows)
    if workspace.classifier.multi_label or not workspace.classifier.has_probabilities:
        return [*blocks, note("Calibration is not drawn: this model gives no single probability for its answer.")]
    return [*blocks, calibration(rows.confidence, rows.correct)]


def _judges(context: Context, turns: Sequence[Turn]) -> list[Block]:
    """Only where an answer in the report rests on them."""
    workspace, memory, ranking = context.workspace, context.memory, _ranking(context)
    has_verdict = any(isinstance(block, Verdict) for turn in turns for block in turn.blocks)
    if not (
        ranking
        or has_verdict
        or any({"disagreements", "patterns"} & set(s.result or ()) for t in turns for s in t.steps)
    ):
        return []
    if not memory.judges_on:
        return [Text(text="No judge is on, so no edit here is known to change the meaning.")]
    generators = latest_authors(workspace, memory)
    blocks = overview(workspace, kinships(workspace, memory.judges_on, generators), generators, memory.judges_on)
    return [*blocks, *(ranking.blocks if ranking else [note("They were not ranked. “Rank the judges” measures them.")])]


def _provenance(workspace: Workspace, memory: Memory) -> Table:
    settings, rows = workspace.settings, []
    names = [FIRST, *workspace.versus, *memory.adjustments.models, *memory.tuned_models[-1:], workspace.model_name]
    for view in (with_model(workspace, memory, name) for name in dict.fromkeys(names)):
        model = view.classifier
        hashed = "hash of its name and " + ("its answers to two fixed texts" if model.signature else "labels only")
        role = f"model “{name_of(view, memory)}”" if len(set(names)) > 1 else "model"
        rows += [
            [role, f"{model.name} ({model.kind})"],
            ["SHA-256 of its weights" if model.network else hashed, model.fingerprint],
        ]
    for role, split in (("data", workspace.data), ("training data", workspace.train)):
        rows += (
            [[f"SHA-256 of the {role}'s ids, texts and labels", _hash(split)]] if split and len(split.dataset) else []
        )
    helpers = ", ".join(
        f"{name} {value}"
        for name in ("editor", "filler", "steer", "fluency", "embedder", "llm")
        if (value := getattr(settings, name))
    )
    versions = ", ".join(f"{name} {version(name)}" for name in ("explainer-chat", "torch", "transformers"))
    return Table(
        columns=["", ""], rows=[*rows, ["seed", str(settings.seed)], ["helper models", helpers], ["versions", versions]]
    )


def _hash(split: Split) -> str:
    return hashlib.sha256(split.dataset.fingerprint.encode() + split.gold.matrix.tobytes()).hexdigest()[:16]


def flags(workspace: Workspace) -> list[str]:
    """The settings as the command line takes them."""
    words = []
    for field in fields(Settings):
        value, flag = getattr(workspace.settings, field.name), f"--{field.name.replace('_', '-')}"
        if (
            value == field.default or (field.name == "judges" and tuple(value) == field.default)
        ) and field.name not in ("model", "seed"):
            continue
        if isinstance(value, bool):
            words += [flag] if value else ["--no-corrections"] * (field.name == "corrections")
        elif field.name in ("data", "train") and not workspace.is_trusted:
            # A reader has the file that was uploaded, and not the server's copy of it.
            is_upload = Path(value).is_relative_to(user_folder(workspace.user or ""))
            words += [flag, Path(value).name if is_upload else os.fspath(value)]
        elif field.name in ("descriptions", "versus"):
            flag = "--describe" if field.name == "descriptions" else flag
            words += [word for name, one in value.items() for word in (flag, f"{name}={_as_typed(one)}")]
        elif field.name == "llm_url":
            address = urlsplit(value)
            words += [flag, f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"]
        elif isinstance(value, dict | list | tuple):
            parts = [f"{a}={b}" for a, b in value.items()] if isinstance(value, dict) else list(value)
            words += [flag, ",".join(parts) or "none"] if parts or field.name == "judges" else []
        else:
            words += [flag, "none" if value is None else _as_typed(value)]
    return words


def _as_typed(value: object) -> str:
    return str(value) if isinstance(value, str | int | float | os.PathLike) else "FILE.py:FUNCTION"
