"""Concept explainers against true counterfactuals, from a generated dataset or from paired data such as CEBaB."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from explainer.answers.display import intervals
from explainer.apps.batch import findings
from explainer.core import progress
from explainer.core.blocks import Block, Text, note
from explainer.core.errors import ExplainerError
from explainer.core.settings import DEFAULT_LLM, DEFAULT_MODEL, Settings
from explainer.core.stats import Estimate
from explainer.core.text import counted, listed
from explainer.data.loading import load_dataset
from explainer.data.pairs import column
from explainer.engine.workspace import Workspace
from explainer.methods.concepts import measures
from explainer.methods.concepts.causal_model import CausalModel
from explainer.methods.concepts.generation import POOL, TEST, TRAIN, causal_model_beside, generate
from explainer.methods.concepts.method import EXPLAINERS
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.table import Change, concept_columns, true_edits
from explainer.methods.concepts.writing import GRAMMAR, by_grammar, by_llm
from explainer.methods.repair.finetune import Recipe, train_new

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_STYLES = {"order_faithfulness": ".2f", "error_distance": ".2f", "global_order_faithfulness": ".2f", "changes": ".0f"}


def prepared(model: CausalModel, folder: Path, size: int, use_llm: bool, settings: Settings) -> dict[str, str]:
    """Generate the data and, without --model, train a classifier on it. Returns the settings that open both."""
    writer = (by_llm(settings), settings.llm or DEFAULT_LLM) if use_llm else (by_grammar, GRAMMAR)
    generate(model, folder, size, settings.seed, *writer)
    opened = {"data": str(folder / TEST), "train": str(folder / POOL)}
    if settings.model != DEFAULT_MODEL:
        return opened
    if not (folder / "classifier").is_dir():
        rows, labels = load_dataset(folder / TRAIN, Settings()), model.variables[model.outcome].values
        examples = list(zip(rows.inputs, map(labels.index, rows.table.columns["label"]), strict=True))
        train_new(SMALL_ENCODER, labels, examples, Recipe(2, 2e-4, settings.seed), folder / "classifier")
    return opened | {"model": str(folder / "classifier")}


def benchmark(workspace: Workspace, names: Sequence[str], limit: int | None, out: Path) -> list[Block]:
    """`limit` counts source texts."""
    pool, edits = _pool(workspace), true_edits(workspace.data.dataset)
    sources = set(list(dict.fromkeys(first for _, _, first in edits))[:limit])
    edits = [edit for edit in edits if edit[2] in sources and edit[0].concept in pool.concepts]
    if not edits:
        raise ExplainerError(
            "The data holds no edits of a concept. It needs the columns original_id, is_original and edit_type, and a "
            "column for each concept, here and in --train. docs/concepts.md has the layout."
        )
    changes, seed = [change for change, _, _ in edits], workspace.settings.seed
    true = pool.probabilities([text for _, text, _ in edits]) - pool.probabilities([c.source for c in changes])
    chosen, skipped = _chosen(names, workspace)
    scores = {name: _scores(name, pool, changes, true, seed) for name in chosen}
    skipped += [f"{name} (it has no estimate for these changes)" for name in chosen if not scores[name]]
    scores = dict(
        sorted(((n, s) for n, s in scores.items() if s), key=lambda pair: -(pair[1]["order_faithfulness"].value or 0))
    )
    sensitivity = dict(sorted(measures.sensitivity(changes, true).items(), key=lambda pair: -(pair[1].value or 0)))
    titles = {
        "order_faithfulness": "RewriteRequest-faithfulness (higher is better)",
        "error_distance": "Error distance (lower is better)",
    }
    titles["global_order_faithfulness"] = "Global order-faithfulness"
    panels = [intervals(title, {name: own[metric] for name, own in scores.items()}) for metric, title in titles.items()]
    panels.append(intervals("The model's true sensitivity to each concept", sensitivity))
    writers = sorted(set(column(workspace.data.dataset, "written_by") or ()))
    about = {
        "model": workspace.classifier.name,
        "data": workspace.data.dataset.name,
        "seed": seed,
        "written_by": writers,
    }
    truth = {
        "sensitivity": {concept: size.as_json() for concept, size in sensitivity.items()},
        "importance": measures.importance(changes, true),
        "cace": [
            {"concept": concept, "old": old, "new": new, "effect": workspace.classifier.named(effect)}
            for (concept, old, new), effect in measures.cace(changes, true).items()
        ],
    }
    findings.save(out, "concepts", scores, about | truth, panels)
    lead = f"{counted(len(changes), 'change')} to {counted(len(sources), 'text')}, matched from {len(pool.texts):,}."
    remarks = [f"Intervals are 95%, over texts. The figures and the plot are in {out}."]
    remarks += [f"Not run: {listed(skipped)}."] if skipped else []
    remarks += [
        "The texts are synthetic and written by a grammar, so these figures are not comparable with the paper's."
    ] * (GRAMMAR in writers)
    return [Text(text=lead), findings.table(scores, _STYLES), panels[-1], *map(note, remarks)]


def _pool(workspace: Workspace) -> Pool:
    if workspace.train is None:
        raise ExplainerError("The explainers need concept-labelled texts to match from. Give them with --train.")
    dataset, tested = workspace.train.dataset, set(workspace.data.dataset.inputs)
    # A true counterfactual in the pool would be matched with itself.
    kept = [at for at in dataset.usable if dataset.inputs[at] not in tested]
    edited = set(column(workspace.data.dataset, "edit_type") or ())
    concepts = {
        name: [values[at] for at in kept] for name, values in concept_columns(dataset).items() if name in edited
    }
    concepts = {name: values for name, values in concepts.items() if len(set(values) - {None}) > 1}
    texts, settings = [dataset.inputs[at] for at in kept], workspace.settings
    return Pool(texts, concepts, workspace.classifier, settings, causal_model_beside(settings.data))


def _chosen(names: Sequence[str], workspace: Workspace) -> tuple[list[str], list[str]]:
    chosen, skipped = [], []
    for name in names or EXPLAINERS.all:
        if EXPLAINERS[name].needs_layers and workspace.classifier.network is None:
            skipped.append(f"{name} (it needs the classifier's layers)")
        elif EXPLAINERS[name].needs_llm and not names:
            skipped.append(f"{name} (it asks an LLM for each change; name it in --methods)")
        else:
            chosen.append(name)
    return chosen, skipped


def _scores(name: str, pool: Pool, changes: list[Change], true: np.ndarray, seed: int) -> dict[str, Estimate]:
    progress.report(f"Running {name}")
    method, truth = EXPLAINERS[name], measures.importance(changes, true)
    if method.overall:
        order = measures.global_order_faithfulness(truth, method.overall(pool))
        return dict.fromkeys(_STYLES, Estimate(None)) | {"global_order_faithfulness": order}
    assert method.local is not None
    estimated = method.local(pool, changes)
    has = np.isfinite(estimated.sum(axis=1))
    own = [change for change, is_estimated in zip(changes, has, strict=True) if is_estimated]
    return (
        {
            "order_faithfulness": measures.order_faithfulness(own, true[has], estimated[has], seed),
            "error_distance": measures.error_distance(own, true[has], estimated[has], seed),
            "global_order_faithfulness": measures.global_order_faithfulness(
                truth, measures.importance(own, estimated[has])
            ),
            "changes": Estimate(len(own)),
        }
        if own
        else {}
    )
