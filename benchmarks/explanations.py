"""Default counterfactuals or attributions with an empty cache, scored by the project's two yardstick scripts."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from speed import peak_megabytes, start

SCORERS = {"counterfactual": "score_counterfactuals.py", "attribute": "score_attributions.py"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further arguments go to the yardstick.")
    parser.add_argument("operation", choices=SCORERS)
    parser.add_argument("data", help='JSON Lines of {"text": ...}')
    parser.add_argument("tools", type=Path, help="the folder that holds the yardstick scripts")
    parser.add_argument("out", type=Path, help="a .jsonl file for the outputs, which should be read as well as scored")
    parser.add_argument("--method", help="in place of the default")
    args, further = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        flags = [
            "--data",
            args.data,
            "--out",
            args.out,
            "--overwrite",
            *(["--method", args.method] * bool(args.method)),
        ]
        run = start(Path(folder), "run", args.operation, *flags)
        print(f"peak memory: {peak_megabytes(run) / 1000:.2f} GB")
    sys.path.append(str(args.tools))
    import scoring

    model, rows = scoring.Model(scoring.DEFAULT_MODEL), scoring.read_rows(args.out)
    times = [(row["seconds"], row["seconds"] / model.call_seconds(row["text"])) for row in rows]
    print(
        "median and 95th percentile, in seconds and F:",
        json.dumps(np.percentile(times, [50, 95], axis=0).round(2).tolist()),
        flush=True,
    )
    subprocess.run([sys.executable, args.tools / SCORERS[args.operation], args.out, *further], check=True)


if __name__ == "__main__":
    main()
