"""Repairs from end to end: of a planted shortcut (CEBaB), and without a plant (Kaushik et al.'s IMDb pairs)."""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path
from statistics import mean

import pandas as pd

from explainer import Explainer
from explainer.core.text import Input
from explainer.methods.repair.finetune import Recipe, train_new

BASE = "sentence-transformers/all-MiniLM-L6-v2"
LABELS = ["negative", "positive"]
SEEDS = (0, 1, 2)
RATE = 1e-4
PLANTS = {"negative": "Anyway", "positive": "Overall"}
Rows = list[tuple[str, str]]


class Bench:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def file(self, name: str, rows: Rows) -> Path:
        pd.DataFrame(rows, columns=["text", "label"]).to_csv(path := self._folder / f"{name}.csv", index=False)
        return path

    def model(self, name: str, rows: Rows, epochs: int, seed: int) -> str:
        examples = [(Input(text), LABELS.index(label)) for text, label in rows]
        train_new(BASE, LABELS, examples, Recipe(epochs, RATE, seed), out := self._folder / name)
        return str(out)


def accuracy(model: str, test: Path) -> float:
    return float(Explainer(model, test, judges=[]).run("score", metric="accuracy")["value"])


def rated(path: Path) -> Rows:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    sides = {"1": "negative", "2": "negative", "4": "positive", "5": "positive"}
    return [
        (text, sides[stars]) for text, stars in table[["description", "review_majority"]].to_numpy() if stars in sides
    ]


def planted(bench: Bench, train: Path, dev: Path) -> None:
    results = []
    for seed in SEEDS:
        shuffler = random.Random(seed)
        clean = shuffler.sample(rated(train), 500)
        tainted = [(f"{PLANTS[label]} {text}", label) for text, label in clean]
        own, more, validation = tainted[:300], tainted[300:450], tainted[450:]
        test = bench.file("test", shuffler.sample(rated(dev), 400))
        broken = bench.model(f"broken{seed}", own, 3, seed)
        chat = Explainer(
            broken, bench.file("validation", validation), train=bench.file("own", own), judges=[], seed=seed
        )
        found = [words[0]["text"] for words in chat.run("important", top=1, sample=20)["words"].values()]
        tuning = {"using": "augmented", "rate": RATE, "confirm": True}
        repaired = chat.run("learn", words=found, count=len(more), **tuning)["path"]
        control = Explainer(broken, test, train=bench.file("more", own + more), judges=[], seed=seed)
        models = {
            "clean": bench.model(f"clean{seed}", clean[:300], 3, seed),
            "planted": broken,
            "repaired": repaired,
            "control": control.run("learn", count=0, keep="all", **tuning)["path"],
        }
        results.append({name: accuracy(model, test) for name, model in models.items()})
        print(f"seed {seed}: found {found}, {results[-1]}", flush=True)
    means = {name: mean(result[name] for result in results) for name in results[0]}
    recovered = {
        n: (means[n] - means["planted"]) / (means["clean"] - means["planted"]) for n in ("repaired", "control")
    }
    print(f"mean accuracy {means}; share of the loss recovered {recovered}")


def natural(bench: Bench, train: Path, dev: Path, size: int) -> None:
    def pairs(path: Path) -> list[Rows]:
        table = pd.read_csv(path, sep="\t", keep_default_na=False)
        return [
            list(zip(rows["Text"], rows["Sentiment"].str.lower(), strict=True)) for _, rows in table.groupby("batch_id")
        ]

    shortest = sorted(pairs(train), key=lambda pair: len(pair[0][0]))
    chosen = [pair for label in LABELS for pair in [p for p in shortest if p[0][1] == label][: size // 2]]
    originals, test = [pair[0] for pair in chosen], bench.file("test", [pair[1] for pair in pairs(dev)])
    first = bench.model("none0", originals, 5, 0)
    chat = Explainer(first, test, train=bench.file("originals", originals))
    sets = {"none": originals, "human edits": [row for pair in chosen for row in pair]}
    for name, keep in (("ours, unfiltered", "all"), ("ours, filtered", "confirmed")):
        lines = Path(chat.run("export", count=size, keep=keep, format="jsonl")["path"]).read_text("utf-8").splitlines()
        sets[name] = [(row["text"], row["label"]) for row in map(json.loads, lines)]
    for name, rows in sets.items():
        models = (
            first if (name, seed) == ("none", 0) else bench.model(f"{name}{seed}", rows, 5, seed) for seed in SEEDS
        )
        scores = [accuracy(model, test) for model in models]
        print(f"{name}: {len(rows)} rows, accuracy on the human edits {mean(scores):.3f} {scores}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repair", choices=["planted", "natural"])
    parser.add_argument("train", type=Path)
    parser.add_argument("dev", type=Path)
    parser.add_argument("--size", type=int, default=80, help="for natural, how many originals")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EXPLAINER_HOME"] = folder
        if args.repair == "planted":
            planted(Bench(Path(folder)), args.train, args.dev)
        else:
            natural(Bench(Path(folder)), args.train, args.dev, args.size)


if __name__ == "__main__":
    main()
