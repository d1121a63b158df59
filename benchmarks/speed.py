"""Rows a second beside a transformers pipeline, start-up, repeated questions, and the memory of a long run."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from explainer.core.settings import DEFAULT_MODEL, Settings
from explainer.data.loading import load_dataset

BATCH_SIZES = (1, 4, 8, 16, 32, 64)
QUESTIONS = ("why row 3?", "flip row 3", "accuracy")
EVEN_ODDS = "def predict(texts):\n    return [{'negative': 0.4, 'positive': 0.6} for _ in texts]\n"


def start(folder: Path, *arguments: object) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "explainer", *map(str, arguments)]
    environment = os.environ | {"EXPLAINER_HOME": str(folder / "home")}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)


def peak_megabytes(process: subprocess.Popen[str]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{process.args!r} failed")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def predicting(data: str, folder: Path) -> None:
    from transformers import pipeline

    out = folder / "predictions.jsonl"
    peak_megabytes(start(folder, "run", "predict", "--data", data, "--out", out))
    seconds = [json.loads(line)["seconds"] for line in out.read_text(encoding="utf-8").splitlines()]
    print(f"explainer run: {len(seconds) / sum(seconds):.1f} rows a second", flush=True)
    texts = [source.text for source in load_dataset(data, Settings()).inputs]
    classify = pipeline("text-classification", DEFAULT_MODEL, device="cpu", truncation=True)
    classify(texts[:4])
    for size in BATCH_SIZES:
        begun = time.perf_counter()
        classify(texts, batch_size=size)
        print(
            f"pipeline, batches of {size}: {len(texts) / (time.perf_counter() - begun):.1f} rows a second", flush=True
        )


def starting(_data: str, folder: Path) -> None:
    """The second start has the first one's cache, and is asked the same."""
    for name in ("first", "second"):
        begun = time.perf_counter()
        with start(folder, "--no-browser") as server:
            next(iter(server.stdout or ()))
            print(f"{name} start, until the page is served: {time.perf_counter() - begun:.1f} s", flush=True)
            server.kill()
        begun, chat = time.perf_counter(), start(folder, "ask", "--json", "show row 3", *QUESTIONS)
        for line in chat.stdout or ():
            print(f"{name} start, {json.loads(line)['question']}: {time.perf_counter() - begun:.2f} s", flush=True)
            begun = time.perf_counter()
        print(f"{name} start, peak: {peak_megabytes(chat):.0f} MB", flush=True)


def memory(data: str, folder: Path) -> None:
    """With a model that costs nothing, so that any growth is Explainer's own."""
    words = [word for source in load_dataset(data, Settings()).inputs for word in source.text.split()]
    chooser = random.Random(0)
    (folder / "model.py").write_text(EVEN_ODDS)
    for size in (10_000, 100_000):
        with (folder / "rows.jsonl").open("w", encoding="utf-8") as file:
            for number in range(size):
                print(json.dumps({"id": number, "text": " ".join(chooser.choices(words, k=30))}), file=file)
        flags = ["--model", folder / "model.py:predict", "--data", folder / "rows.jsonl", "--out", folder / "out.jsonl"]
        begun, peak = time.perf_counter(), peak_megabytes(start(folder, "run", "predict", *flags))
        print(f"{size:,} rows: {peak:.0f} MB, {time.perf_counter() - begun:.0f} s", flush=True)


def main() -> None:
    parts = {"predicting": predicting, "starting": starting, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("data", nargs="?", help="a table of texts, for predicting and memory")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[args.part](args.data, Path(folder))


if __name__ == "__main__":
    main()
