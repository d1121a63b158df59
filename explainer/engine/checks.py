"""What was understood on loading, and what looks wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from scipy.optimize import linear_sum_assignment

from explainer.core import limits
from explainer.core.blocks import Text, note, warning
from explainer.core.settings import DEFAULT_EDITOR, DEFAULT_JUDGES
from explainer.core.stats import wilson
from explainer.core.text import counted, listed, name_key, percent, plain_key, quoted, shortened, some_of
from explainer.data.dataset import Dataset
from explainer.data.numbers import AmbiguousNumber, column_numbers
from explainer.engine.workspace import DEMO_DATA, FIRST, Workspace
from explainer.methods.judges.kinship import KIN, relationship
from explainer.methods.repair.finetune import text_hash
from explainer.models.classifiers.lineage import lineage
from explainer.models.helpers.languages import language_name
from explainer.models.rows import Rows, Split
from explainer.models.runtime import hub
from explainer.models.runtime.window import may_overflow

_PREDICTED_ROWS = (24, 100)
_PREDICTED_CHARACTERS = 8_000
_TOKENISED_ROWS = 1_000
_NEARLY_ALL = 0.99


def loading_report(workspace: Workspace, *, predicting: bool = True) -> list[Text]:
    classifier, data = workspace.classifier, workspace.data
    kind = f"multi-label {classifier.kind}" if classifier.multi_label else classifier.kind
    report = [Text(text=f"Model: {classifier.name} ({kind}), with the labels {some_of(classifier.labels)}.")]
    report += [Text(text=f"Also loaded, as {name}: {one.name} ({one.kind}).") for name, one in workspace.versus.items()]
    report += [note(f"The first model is called “{FIRST}”, and answers unless you name another.")] * bool(
        workspace.versus
    )
    report += remote_warnings(workspace)
    report += [note(line) for one in (classifier, *workspace.versus.values()) for line in one.remarks()]
    report += [
        note(f"The hub has a newer {name}. This is the copy on this machine; `hf download {name}` updates it.")
        for name in (one.name for one in (classifier, *workspace.versus.values()))
        if hub.has_newer(name)
    ]
    if not workspace.task.has_names:
        report.append(warning("The labels have no names, which judges and edits need. Give them with --labels."))
    usual = set(DEFAULT_JUDGES) - {classifier.name}
    report += kin_warnings(workspace, [name for name in workspace.default_judges if name not in usual])
    if not len(data.dataset):
        return [*report, note("No data is loaded. Type a text, or load a file.")]
    report += describe(data, "Data") + language_notes(workspace)
    if workspace.train:
        report += describe(workspace.train, "Training data")
    return report + data_warnings(workspace, predicting=predicting)


def language_notes(workspace: Workspace) -> list[Text]:
    if not (language := (settings := workspace.settings).language):
        return []
    name, standing = language_name(language), {True: "reads", False: "abstains on", None: "does not say if it reads"}
    said = [f"The texts are in {name}; --language says otherwise. Similarity comes from {settings.embedder}."]
    said += [
        f"The judge {own} {standing[workspace.judges[own].reads(language)]} {name}." for own in workspace.default_judges
    ]
    if not settings.llm and settings.editor == DEFAULT_EDITOR:
        said.append(
            "The editor writes only English, so edits come from a rougher word search. --llm writes better ones."
        )
    return [note(" ".join(said))]


def remote_warnings(workspace: Workspace) -> list[Text]:
    servers = workspace.remote_servers
    return [warning(f"Text that {name} reads leaves this machine, for {server}.") for name, server in servers.items()]


def kin_warnings(workspace: Workspace, judges: Sequence[str]) -> list[Text]:
    kin = {name: relationship(lineage(name), lineage(workspace.classifier.name)) for name in judges}
    return [
        warning(f"The judge {name} is {KIN[kind]}, so it is likely to share the classifier's mistakes.")
        for name, kind in kin.items()
        if kind in KIN
    ]


def data_warnings(workspace: Workspace, *, predicting: bool = True) -> list[Text]:
    checks = [_truncation(workspace.rows), _duplicates(workspace.rows), _leaks(workspace)]
    checks += [_accuracy(workspace), _own_labels(workspace.rows)] if predicting else []
    return [*(warning(text) for text in checks if text), *tuned_on_warning(workspace, workspace.rows)]


def tuned_on_warning(workspace: Workspace, rows: Rows) -> list[Text]:
    count = sum(text_hash(source) in workspace.seen for source in rows.inputs) if workspace.seen else 0
    return [warning(f"The model was fine-tuned on {count:,} of these rows, so scores on them flatter it.")] * bool(
        count
    )


def overlap_warning(workspace: Workspace, rows: Rows) -> list[Text]:
    trained, rows = workspace.training_texts, rows[rows.has_gold]
    others = rows.where([plain_key(source) not in trained for source in rows.inputs]) if trained else rows
    if len(others) == len(rows):
        return []
    said = (
        f"This counts {counted(len(rows) - len(others), 'row')} that the training split holds too, which flatters it."
    )
    if len(others):
        said += f" On the other {len(others):,}, as a comparison counts them, accuracy is {others.correct.mean():.3f}."
    return [warning(said) if len(others) < _NEARLY_ALL * len(rows) else note(said)]


def doubts_about_labels(workspace: Workspace, rows: Rows) -> list[Text]:
    """For each figure that rests on gold labels, since few people read the loading report."""
    doubts = []
    if count := int(rows.has_foreign_label.sum()):
        doubts.append(
            f"This leaves out {counted(count, 'row')} whose label the model lacks. If those are other classes, it is "
            "wrong on all of them, and does worse than this. If they are other spellings, use --label-map."
        )
    if (
        workspace.data.gold.notes
        and rows.split is workspace.data
        and "--label-map" in (doubt := _accuracy(workspace) or "")
    ):
        doubts.append(f"The labels may have been misread. {doubt}")
    return list(map(warning, doubts))


def describe(split: Split, role: str) -> list[Text]:
    data, gold = split.dataset, split.gold
    texts = f"“{data.columns.text}”" + (f" paired with “{data.columns.pair}”" if data.columns.pair else "")
    labelled = int(gold.known.sum())
    labels = f"labels from “{gold.column}”" if gold.column else "labels" if labelled else "no labels"
    labels += f" on {counted(labelled, 'row')}" if (labelled or gold.column) and labelled < len(data) else ""
    ids = f"ids from “{data.columns.id}”" if data.columns.id else "ids from 0"
    summary = (
        f"{role}: {data.name} ({data.table.format}), {counted(len(data), 'row')}; text from {texts}, {labels}, {ids}."
    )
    notes = list(gold.notes) or ["Its labels are matched to the model's by name."] * bool(labelled and role == "Data")
    if {"synthetic", "written_by"} <= data.table.columns.keys():
        notes.append(
            f"These texts are synthetic, written by: {listed(sorted(set(data.table.columns['written_by']))[:3])}."
        )
    if role == "Data" and not data.columns.id and (codes := next(iter(data.code_columns), None)):
        notes.append(f"You can name a row by its “{codes}”. Make that the id column to see it in answers too.")
    if data.name == DEMO_DATA.name:
        notes.append("The demo reviews are model-written and model-labelled.")
    if split.corrected:
        notes.append(f"Your corrections replace the labels of {counted(len(split.corrected), 'row')}.")
    warnings = [*data.warnings, *gold.warnings, *_unsure_readings(data)]
    if unusable := sorted(set(range(len(data))) - set(data.usable)):
        warnings.append(
            f"Left out of counts and scores: {counted(len(unusable), 'row')} with no text or with more than "
            f"{limits.TEXT_CHARACTERS:,} characters, such as row {data.ids[unusable[0]]}."
        )
    return [Text(text=summary), *map(note, notes), *map(warning, warnings)]


def _unsure_readings(data: Dataset) -> Iterator[str]:
    if encoding := data.table.guessed_encoding:
        words = (word for source in data.inputs for word in source.joined.split() if not word.isascii())
        if examples := [shortened(word, 20) for word in islice(words, 3)]:
            yield f"Read as {encoding}, the file has {quoted(examples)}. If that is wrong, name its --encoding."
    for name, cells in data.other_columns.items():
        filled = [cell for cell in cells[:_TOKENISED_ROWS] if cell.strip()]
        if 2 * sum(len(cell) < 25 and any(map(str.isdigit, cell)) for cell in filled) <= len(filled):
            continue
        try:
            is_number = column_numbers(data, name).notna()
        except AmbiguousNumber as error:
            yield str(error)
            continue
        if 0 < len(others := [cells[at] for at in np.flatnonzero(~is_number) if cells[at].strip()]) < is_number.sum():
            yield (
                f"In the column “{name}”, comparisons leave out {counted(len(others), 'cell')} without a number, "
                f"such as “{shortened(others[0], 30)}”."
            )


def _truncation(rows: Rows) -> str | None:
    classifier = rows.split.classifier
    if classifier.max_tokens is None:
        return None
    rows = rows.where([may_overflow(source, classifier.max_tokens) for source in rows.inputs])
    sample = rows.sample(_TOKENISED_ROWS, 0)
    cut = [row_id for row_id, source in zip(sample.ids, sample.inputs, strict=True) if classifier.unread(source)]
    if not cut:
        return None
    estimate = counted(round(len(cut) * len(rows) / len(sample)), "row")
    amount = estimate if len(sample) == len(rows) else f"about {estimate} (from a sample of {len(sample):,})"
    return f"Truncated at the model's window of {classifier.max_tokens:,} tokens: {amount}, such as row {cut[0]}."


def _duplicates(rows: Rows) -> str | None:
    keys = [plain_key(source) for source in rows.inputs]
    counts = Counter(keys)
    if len(counts) == len(keys):
        return None
    repeated = counts.most_common(1)[0][0]
    ids = [str(row_id) for row_id, key in zip(rows.ids, keys, strict=True) if key == repeated][:3]
    return (
        f"Duplicates: {counted(len(keys) - len(counts), 'row')} with an earlier row's text, as in rows {listed(ids)}."
    )


def _leaks(workspace: Workspace) -> str | None:
    if not (trained := workspace.training_texts):
        return None
    rows = workspace.rows
    shared = [row_id for row_id, source in zip(rows.ids, rows.inputs, strict=True) if plain_key(source) in trained]
    if not shared:
        return None
    return f"Also in the training split, so scores flatter: {counted(len(shared), 'row')}, such as row {shared[0]}."


def _own_labels(rows: Rows) -> str | None:
    sample = rows[: _PREDICTED_ROWS[1]]
    own = rows.split.classifier.own_decisions(sample.inputs) if len(sample) else None
    if own is None or not (count := int((own != sample.predicted).any(axis=1).sum())):
        return None
    return (
        f"The model's own predict differs from its probabilities on {count} of the first {len(sample)} rows. "
        "Answers here follow the probabilities."
    )


def _accuracy(workspace: Workspace) -> str | None:
    """On a sample: is the model worse than chance, and would another reading of the labels mend that?"""
    classifier, split = workspace.classifier, workspace.data
    if classifier.is_costly or classifier.multi_label or not split.gold.column:
        return None
    cells = split.dataset.table.columns[split.gold.column]
    is_matched = bool(split.gold.known.any())
    rows = split.rows[split.rows.has_gold] if is_matched else split.rows
    sample = rows.sample(_PREDICTED_ROWS[1], 0).first_within(_PREDICTED_CHARACTERS, at_least=_PREDICTED_ROWS[0])
    spelling = {name_key(cells[at]): cells[at].strip() for at in sample.positions}
    values = [spelling[name_key(cells[at])] for at in sample.positions]
    names = sorted(set(values))
    if len(sample) < 4 or len(names) > len(classifier.labels) or not all(names):
        return None
    counts = np.array([[value == name for value in values] for name in names], dtype=int) @ sample.predicted
    pairs = list(zip(*linear_sum_assignment(-counts), strict=True))
    best, now = sum(int(counts[pair]) for pair in pairs), int(sample.correct.sum())
    mapping = ",".join(f"{names[value]}={classifier.labels[label]}" for value, label in pairs)
    mend = f"With --label-map “{mapping}” it would be right on {percent(best / len(sample))}"
    if not is_matched:
        if not workspace.task.has_names and len(names) == len(classifier.labels):
            order = ",".join(names[value] for value, _ in sorted(pairs, key=lambda pair: pair[1]))
            mend = f"With --labels “{order}” it would be right on {percent(best / len(sample))}"
        return f"No label matches the model's. {mend} of {len(sample)} sampled rows."
    is_below_chance = now / len(sample) < 1 / len(classifier.labels)
    is_mendable = best / len(sample) > wilson(now, len(sample))[1]
    if not is_below_chance and not is_mendable:
        return None
    found = f"The model is right on {percent(now / len(sample))} of {len(sample)} sampled rows"
    return found + (", which is below chance." if is_below_chance else ".") + (f" {mend}." if best > now else "")
