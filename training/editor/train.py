"""Rebuild the editor's and the critic's adapters from the examples in this folder."""

import argparse
from pathlib import Path

import torch

from explainer.core.resources import ASSETS
from training.editor import critic, writer
from training.editor.edits import FOLDER

TRAINERS = {"editor": writer.train, "critic": critic.train}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TRAINERS)
    parser.add_argument("--examples", type=Path, default=FOLDER, help="the folder that holds edits/ and marks/")
    parser.add_argument("--out", type=Path, default=ASSETS, help="the folder for the adapters")
    parser.add_argument("--epochs", type=int, default=1)
    args = parser.parse_args()
    for name, train in TRAINERS.items():
        if args.only in (None, name):
            torch.manual_seed(0)
            train(args.examples, args.out / f"{name}.safetensors", args.epochs)


if __name__ == "__main__":
    main()
