"""Planted wrong labels in a training split: the precision of `suspects` in its top 5%, and of cleanlab's."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from cleanlab.rank import get_label_quality_scores
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

from explainer import Explainer
from explainer.core.settings import Settings
from explainer.models.helpers.embedder import embedder

SHARE = 0.05


def precisions(table: pd.DataFrame, vectors: np.ndarray, seed: int) -> dict[str, float]:
    """The model under study has learnt the planted labels. cleanlab gets cross-validated probabilities, as it asks."""
    random, (gold, names) = np.random.default_rng(seed), pd.factorize(table["label"], sort=True)
    planted = random.choice(len(table), round(SHARE * len(table)), replace=False)
    gold[planted] = (gold[planted] + random.integers(1, len(names), len(planted))) % len(names)
    noisy = table.assign(label=names[gold])
    model = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10, max_iter=300))
    explainer = Explainer(model.fit(noisy["text"], noisy["label"]), noisy[:10], train=noisy, judges=[])
    tops = {"ours": [row["id"] for row in explainer.run("suspects", split="train", count=len(planted))["suspects"]]}
    for name, reader, inputs in (("TF-IDF", model, noisy["text"]), ("embeddings", model[-1], vectors)):
        chances = cross_val_predict(reader, inputs, gold, cv=5, method="predict_proba")
        tops[f"cleanlab, {name}"] = np.argsort(get_label_quality_scores(gold, chances))[: len(planted)].tolist()
    return {name: float(np.isin(top, planted).sum() / len(planted)) for name, top in tops.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="CSV files with the columns text and label")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    args = parser.parse_args()
    for path in args.data:
        table = pd.read_csv(path, dtype=str)[["text", "label"]]
        vectors = embedder(Settings().embedder)(list(table["text"]))
        runs = pd.DataFrame([precisions(table, vectors, seed) for seed in args.seeds])
        print(path.name, len(table), runs.mean().round(3).to_dict(), flush=True)


if __name__ == "__main__":
    main()
