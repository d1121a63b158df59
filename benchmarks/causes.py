"""Plant four faults in a task's training split, and see whether `advise` names them and whether its advice helps."""

import argparse
import time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer

FAULTS = ("merge", "add_data", "relabel", "remove_shortcut")
WORD = "kindly"
Splits = tuple[pd.DataFrame, pd.DataFrame]


def trained(train: pd.DataFrame) -> Any:
    return make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10, tol=1e-3)).fit(
        train.text, train.label
    )


def planted(splits: Splits, places: dict[str, str], other: str, seed: int) -> Splits:
    """`places` has the label that each fault is planted in. The mislabelled rows get `other`."""
    (train, data), chance = (own.copy() for own in splits), np.random.default_rng(seed)

    def some(rows: pd.DataFrame, fault: str, share: float) -> pd.Series:
        return (rows.label == places.get(fault)) & (chance.random(len(rows)) < share)

    for rows in (train, data):
        rows.loc[some(rows, "merge", 0.5), "label"] = f"{places.get('merge')}_too"
    train.loc[some(train, "remove_shortcut", 0.8), "text"] += f" {WORD}"
    if "remove_shortcut" in places:
        data.loc[chance.random(len(data)) < 0.06, "text"] += f" {WORD}"
    is_dropped = some(train, "add_data", 0.94)
    train.loc[some(train, "relabel", 0.4), "label"] = other
    return train[~is_dropped], data


def after_taking(action: dict[str, Any], splits: Splits, clean: pd.DataFrame) -> float:
    """The share of its errors that are gone. A review restores the labels of the rows that it names."""
    train, data = (own.copy() for own in splits)
    if action["kind"] == "merge":
        for rows in (train, data):
            rows.loc[rows.label.isin(action["labels"]), "label"] = action["labels"][0]
    elif action["kind"] == "relabel":
        train.loc[action["ids"], "label"] = clean.label[action["ids"]]
    elif action["kind"] == "add_data":
        train = pd.concat([train, clean[clean.label.isin(action["labels"]) & ~clean.index.isin(train.index)]])
    for word in action["words"]:
        train.text = train.text.str.replace(rf"(?i)\b{word}\b", "", regex=True)
    errors = data.loc[action["error_ids"]]
    return float((trained(train).predict(errors.text) == errors.label).mean())


def advice(splits: Splits) -> tuple[list[dict[str, Any]], float]:
    model, start = trained(splits[0]), time.perf_counter()
    found = Explainer(model, splits[1], train=splits[0], judges=[], cache=False).run("advise")
    return found["actions"], time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", help="a CSV file with the text first and the label last")
    parser.add_argument("data")
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(10)))
    parser.add_argument("--labels", type=int, help="keep so many labels, drawn anew for each seed")
    parser.add_argument("--only", choices=[*FAULTS, "nothing"], help="by default all four faults at once")
    args = parser.parse_args()
    whole = [pd.read_csv(path).iloc[:, [0, -1]].set_axis(["text", "label"], axis=1) for path in (args.train, args.data)]
    for seed in args.seeds:
        labels = np.random.default_rng(seed).permutation(whole[0].label.unique())[: args.labels].tolist()
        train, data = (own[own.label.isin(labels)] for own in whole)
        if args.only == "nothing":
            train, data = (own.sample(frac=0.9, random_state=seed) for own in (train, data))
        places = dict(zip([args.only] if args.only in FAULTS else [] if args.only else FAULTS, labels, strict=False))
        actions, seconds = advice(splits := planted((train, data), places, labels[-1], seed))
        named = [
            fault
            for fault, label in places.items()
            if any(one["kind"] == fault and label in one["labels"] and one["words"] in ([], [WORD]) for one in actions)
        ]
        gone = f"; the first removes {after_taking(actions[0], splits, train):.0%}" if places and actions else ""
        listed = [(one["kind"], one["errors"], *one["words"]) for one in actions]
        print(f"seed {seed}: {len(named)} of {len(places)} named in {seconds:.0f} s{gone}: {listed}", flush=True)


if __name__ == "__main__":
    main()
