"""Time and memory to load generated tables of 10,000 and 100,000 rows, each in a fresh process."""

import multiprocessing
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd
import psutil

from explainer.core.resources import ASSETS


def even_odds(texts: list[str]) -> list[dict[str, float]]:
    """Stands in for a model, so that only the data's share of the work is measured."""
    return [{"negative": 0.5, "positive": 0.5} for _ in texts]


def measure(path: Path) -> str:
    from explainer import Explainer

    memory, start = psutil.Process().memory_info().rss, time.perf_counter()
    explainer = Explainer(even_odds, path, judges=[])
    explainer.describe()
    loaded = time.perf_counter()
    explainer.run("confusion")
    grown = (psutil.Process().memory_info().rss - memory) / 2**20
    return f"load {loaded - start:.1f} s, predict {time.perf_counter() - loaded:.1f} s, memory +{grown:.0f} MB"


def main() -> None:
    words = " ".join(pd.read_csv(ASSETS / "demo-reviews.csv")["text"]).split()
    chooser = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        for size in (10_000, 100_000):
            texts = [" ".join(chooser.choices(words, k=30)) for _ in range(size)]
            table = pd.DataFrame({"text": texts, "label": chooser.choices(["negative", "positive"], k=size)})
            table.to_csv(Path(folder, "rows.csv"), index=False)
            table.to_parquet(Path(folder, "rows.parquet"))
            table.to_excel(Path(folder, "rows.xlsx"), index=False)
            for path in sorted(Path(folder).iterdir()):
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                    print(f"{size:,} rows, {path.suffix}: {pool.submit(measure, path).result()}", flush=True)


if __name__ == "__main__":
    main()
