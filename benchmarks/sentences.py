"""Default counterfactuals and attributions with an empty cache, scored by the project's two yardstick scripts."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SCORERS = {
    "counterfactual": ["score_counterfactuals.py"],
    "attribute": ["score_attributions.py", "--peers", "captum", "--"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help='JSON Lines of {"text": ...}')
    parser.add_argument("tools", type=Path, help="the folder that holds the yardstick scripts")
    parser.add_argument("out", type=Path, help="a folder for the outputs, which should be read as well as scored")
    parser.add_argument("--only", choices=SCORERS)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    operations = [args.only] if args.only else list(SCORERS)
    for operation in operations:
        with tempfile.TemporaryDirectory() as home:
            flags = ["--data", args.data, "--out", str(args.out / f"{operation}.jsonl")]
            command = [sys.executable, "-m", "explainer", "run", operation, *flags]
            subprocess.run(command, env=os.environ | {"EXPLAINER_HOME": home}, check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"peak memory: {peak * (1 if sys.platform == 'darwin' else 1024) / 1e9:.2f} GB", flush=True)
    for operation in operations:
        script, *options = SCORERS[operation]
        subprocess.run([sys.executable, args.tools / script, *options, args.out / f"{operation}.jsonl"], check=True)


if __name__ == "__main__":
    main()
