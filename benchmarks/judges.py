"""The default panel against people's labels, and six judges by their relationship to the generator."""

import argparse
from pathlib import Path
from typing import Any

from explainer import Explainer
from explainer.core.settings import DEFAULT_JUDGES, DEFAULT_MODEL

STUDIED = [*DEFAULT_JUDGES, "google/flan-t5-small", "HuggingFaceTB/SmolLM2-360M-Instruct", DEFAULT_MODEL]
STARS = {"1": "negative", "2": "negative", "4": "positive", "5": "positive"}
CEBAB = {"label_column": "review_majority", "label_map": STARS}


def undecided(*labels: str) -> Any:
    """The judges never see the classifier, so one that only names the labels will do."""
    return lambda texts: [dict.fromkeys(labels, 1 / len(labels)) for _ in texts]


def ranked(explainer: Explainer, title: str, question: str) -> None:
    turn = explainer.ask(question)
    panel = turn["steps"][0]["result"]["panel"]
    print(f"\n{title}\n{turn['text']}\nPanel: decides {panel['decided']}, agrees {panel['accuracy']}", flush=True)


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
    edits_only = " where is_original is False" * is_cebab
    ranked(explainer, args.study, f"rank the judges on a sample of {args.sample}{edits_only}")


if __name__ == "__main__":
    main()
