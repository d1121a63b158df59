"""How often the local back end writes a fluent edit of each control code. GPT-2, which it does not use, checks."""

import argparse
import json
from pathlib import Path
from typing import get_args

from explainer import Explainer
from explainer.core.text import Input
from explainer.methods.counterfactuals.method import Code
from explainer.methods.counterfactuals.polyjuice.selection import fluency_costs
from explainer.models.helpers.fluency import fluency


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help='JSON Lines of {"text": ...}')
    parser.add_argument("out", type=Path, help="a file for the edits, which should be read as well as counted")
    args = parser.parse_args()
    texts = [json.loads(line)["text"] for line in args.data.read_text(encoding="utf-8").splitlines()]
    explainer, referee = Explainer(judges=[]), fluency("openai-community/gpt2")
    with args.out.open("w", encoding="utf-8") as file:
        for code in get_args(Code):
            found = fluent = 0
            for text in texts:
                edits = [edit["text"] for edit in explainer.run("perturb", text=text, code=code, count=1)["edits"]]
                print(json.dumps({"code": code, "text": text, "edits": edits}), file=file, flush=True)
                found += bool(edits)
                fluent += bool(edits) and fluency_costs(referee, Input(text), [Input(edits[0])])[0] is not None
            print(f"{code}: written for {found} of {len(texts)}, fluent by GPT-2 too for {fluent}", flush=True)


if __name__ == "__main__":
    main()
