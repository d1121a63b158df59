"""A synthetic dataset with structural counterfactuals, as three tables in a folder."""

import json
import random
from os import PathLike
from pathlib import Path
from typing import Any

import yaml

from explainer.core.errors import ExplainerError
from explainer.data.writers import table_bytes
from explainer.methods.concepts.causal_model import CausalModel, load_causal_model
from explainer.methods.concepts.writing import Case, Writer
from explainer.store.files import write_whole

FORMAT = 1
CHANGES_A_TEXT = 3
RECORD, MODEL_FILE = "dataset.json", "causal-model.yaml"
TRAIN, POOL, TEST = "train.jsonl", "pool.jsonl", "test.jsonl"


def generate(model: CausalModel, folder: Path, size: int, seed: int, write: Writer, written_by: str) -> None:
    """`size` texts for the classifier, a third as many for the explainers, and a fifth as many to test on."""
    record = {
        "format": FORMAT,
        "name": model.name,
        "synthetic": True,
        "written_by": written_by,
        "seed": seed,
        "size": size,
    }
    declared = yaml.safe_dump(model.model_dump(mode="json", exclude_defaults=True), allow_unicode=True, sort_keys=False)
    if folder.is_file() or (folder.is_dir() and any(not own.name.startswith(".") for own in folder.iterdir())):
        if (
            _read(folder / RECORD) == record
            and load_causal_model(folder / MODEL_FILE).model_dump() == model.model_dump()
        ):
            return
        raise ExplainerError(f"{folder} holds something else already, which is left as it is. Choose another --out.")
    shuffler = random.Random(seed)
    sizes = {TRAIN: size, POOL: max(size // 3, 1), TEST: max(size // 5, 1)}
    tables = {name: _table(model, n, shuffler, write, written_by, name == TEST) for name, n in sizes.items()}
    for name, rows in tables.items():
        write_whole(folder / name, table_bytes(rows, "jsonl"))
    write_whole(folder / MODEL_FILE, declared.encode())
    write_whole(folder / RECORD, json.dumps(record, indent=2).encode())


def _table(
    model: CausalModel, size: int, shuffler: random.Random, write: Writer, written_by: str, with_changes: bool
) -> list[dict[str, Any]]:
    cases: list[Case] = []
    links: list[dict[str, Any]] = []
    for _ in range(size):
        unit, first = model.draw(shuffler), len(cases)
        values = model.solve(unit)
        cases.append((unit, values))
        links.append({"original_id": first, "is_original": True, "edit_type": "", "edit_goal": ""})
        options = [(n, v) for n in model.concepts for v in range(len(model.variables[n].values)) if v != values[n]]
        for name, value in shuffler.sample(options, min(CHANGES_A_TEXT, len(options))) if with_changes else ():
            cases.append((unit, model.solve(unit, {name: value})))
            goal = model.variables[name].values[value]
            links.append({"original_id": first, "is_original": False, "edit_type": name, "edit_goal": goal})
    return [
        {"id": at, "text": text, "label": model.variables[model.outcome].values[values[model.outcome]]}
        | {name: model.variables[name].values[values[name]] for name in model.concepts}
        | (links[at] if with_changes else {})
        | {"written_by": written_by, "synthetic": True}
        for at, (text, (_, values)) in enumerate(zip(write(model, cases), cases, strict=True))
    ]


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None


def causal_model_beside(data: str | PathLike[str] | None) -> CausalModel | None:
    """The model that generated a table, when it lies in a generated folder."""
    if data is None or Path(data).name not in (TRAIN, POOL, TEST) or not Path(data).with_name(MODEL_FILE).is_file():
        return None
    return load_causal_model(Path(data).with_name(MODEL_FILE))
