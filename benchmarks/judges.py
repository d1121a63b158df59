"""The default panel against people's labels, and six judges by their relationship to the generator."""

import argparse
import json
from pathlib import Path
from typing import Any

from explainer import Explainer
from explainer.core.settings import DEFAULT_JUDGES, DEFAULT_MODEL

STUDIED = [*DEFAULT_JUDGES, "google/flan-t5-small", "HuggingFaceTB/SmolLM2-360M-Instruct", DEFAULT_MODEL]
STARS = {"1": "negative", "2": "negative", "4": "positive", "5": "positive"}
CEBAB = {"label_column": "review_majority", "label_map": STARS}
EDITS_ONLY = {"groups": [[{"subject": "column", "column": "is_original", "values": ["False"]}]]}


def undecided(*labels: str) -> Any:
    """The judges never see the classifier, so one that only names the labels will do."""
    return lambda texts: [dict.fromkeys(labels, 1 / len(labels)) for _ in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["cebab", "imdb", "snli", "agnews", "kin"])
    parser.add_argument("data", type=Path, help="that dataset's file; for kin, CEBaB or edits with an original_label")
    parser.add_argument("--sample", type=int, default=2_000)
    parser.add_argument("--also", nargs="*", default=[], help="for kin, more judges")
    args = parser.parse_args()
    is_cebab = "cebab" in args.data.name
    models = {
        "imdb": undecided("negative", "positive"),
        "snli": undecided("entailment", "neutral", "contradiction"),
        "agnews": undecided("World", "Sports", "Business", "Sci/Tech"),
    }
    options: dict[str, Any] = {"judges": [*STUDIED, *args.also]} if args.study == "kin" else {}
    explainer = Explainer(models.get(args.study, DEFAULT_MODEL), args.data, **options, **(CEBAB if is_cebab else {}))
    ranking = explainer.run("rank_judges", sample=args.sample, where=EDITS_ONLY if is_cebab else None)
    print(f"{args.study}: {ranking['rows']} labels from {ranking['origin']}")
    for name, measures in {**ranking["judges"], "the panel": ranking["panel"]}.items():
        print(name, json.dumps(measures))


if __name__ == "__main__":
    main()
