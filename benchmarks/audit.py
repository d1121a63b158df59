"""Slice finding on planted and on random errors, and suspect labels against the model's own confidence."""

import argparse
import random
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from explainer import Explainer
from explainer.core.settings import Settings
from explainer.engine.workspace import load_workspace
from explainer.methods.audit.groups import groups
from explainer.methods.audit.slices import find_slices
from explainer.models.helpers.embedder import embedder

SEEDS = range(10)


def slices(table: pd.DataFrame, folder: Path) -> None:
    """Errors fall on 10% of rows at random, and on 70% of a planted slice: the 3% of rows that hold some word."""
    table.to_csv(folder / "data.csv", index=False)
    settings = Settings(data=folder / "data.csv", judges=[])
    tried = groups(load_workspace(settings).rows, embedder(settings.embedder), 0)
    size, first, quiet = round(0.03 * len(table)), 0, 0
    for seed in SEEDS:
        shuffler = random.Random(seed)
        planted = shuffler.choice([g for g in tried if g.kind == "words" and abs(len(g.members) - size) <= 3])
        draws, is_planted = np.array([shuffler.random() for _ in table.index]), np.isin(table.index, planted.members)
        found = find_slices(tried, draws < np.where(is_planted, 0.7, 0.1))
        first += bool(found) and found[0].group is planted
        quiet += not find_slices(tried, draws < 0.1)
    print(f"Of {len(tried)} groups, the planted one ranked first in {first} of {len(SEEDS)} seeds.")
    print(f"With random errors alone, nothing was reported in {quiet}.")


def suspects(table: pd.DataFrame, folder: Path) -> None:
    for seed in range(4):
        flipped = set(random.Random(seed).sample(range(len(table)), round(0.05 * len(table))))
        data = folder / f"data-{seed}.csv"
        table.assign(label=table["label"] ^ np.isin(table.index, list(flipped))).to_csv(data, index=False)
        explainer = Explainer(data=data)
        for operation, key in (("suspects", "suspects"), ("mistakes", "rows")):
            top = [row["id"] for row in explainer.run(operation, count=len(flipped))[key]]
            print(f"seed {seed}, {operation}: {len(flipped & set(top))} of the top {len(top)} are flipped", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["slices", "suspects"])
    parser.add_argument("data", type=Path, help="SST-2's development set")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        {"slices": slices, "suspects": suspects}[args.study](pd.read_csv(args.data, sep="\t", quoting=3), Path(folder))


if __name__ == "__main__":
    main()
