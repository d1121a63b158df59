"""The default counterfactual, toward the runner-up label, on a seeded sample of rows for your own models."""

import argparse
import random
from statistics import mean

from explainer import Explainer

REFEREE = "facebook/bart-large-mnli"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("model")
    parser.add_argument("--rows", type=int, default=50)
    parser.add_argument("--no-referee-accuracy", action="store_true", help="when it is known for this data already")
    args = parser.parse_args()
    explainer = Explainer(args.model, args.data, judges=[REFEREE])
    ids = random.Random(0).sample(range(explainer.run("count")["count"]), args.rows)
    edits = []
    for row in ids:
        turn = explainer.ask(f"flip row {row}")
        print(turn["text"], end="\n\n", flush=True)
        edits += turn["steps"][0]["result"]["counterfactuals"]
    print(f"model's accuracy: {explainer.run('score', rows=ids, metric='accuracy')['value']:.2f}")
    print(f"flipped: {len(edits) / len(ids):.2f}")
    print(f"words changed: {mean(edit['words_changed'] for edit in edits):.3f}")
    print(
        f"confirmed by the referee: {sum(edit['verdict'] == 'confirmed' for edit in edits) / len(ids):.2f}", flush=True
    )
    if not args.no_referee_accuracy:
        golds = [row["gold"] for row in explainer.run("show", rows=ids, count=len(ids))["rows"]]
        votes = [explainer.run("judge", rows=[row])["panel"] for row in ids]
        print(f"referee's accuracy: {mean(vote == gold for vote, gold in zip(votes, golds, strict=True)):.2f}")


if __name__ == "__main__":
    main()
