"""Shuffle two methods' edits into one sheet for a reader who cannot tell whose they are, then count the marks."""

import argparse
import json
import random
from pathlib import Path
from typing import Any

MARKS = ("grammatical", "coherent", "reversed")


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def shuffled(files: list[Path], first: int, count: int) -> list[tuple[Path, str, str]]:
    """Each edit's file, source and text, for the sources that every file has an edit of."""
    edits = {
        file: {row["text"]: row["counterfactuals"][0]["text"] for row in rows_of(file) if row.get("counterfactuals")}
        for file in files
    }
    sources = [text for text in edits[files[0]] if all(text in own for own in edits.values())][first : first + count]
    # Capitals would give an LLM's edits of a lower-case corpus away.
    items = [(file, text, edits[file][text].lower()) for text in sources for file in files]
    random.Random(0).shuffle(items)
    return items


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs=2, help="outputs of `explainer run counterfactual`, or the like")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--rows", type=int, default=50)
    parser.add_argument("--marks", type=Path, help=f"JSON Lines of id and {', '.join(MARKS)}, each true or false")
    args = parser.parse_args()
    items = shuffled(args.files, args.first, args.rows)
    if not args.marks:
        for number, (_, source, edit) in enumerate(items):
            print(json.dumps({"id": number, "source": source, "edit": edit}))
        return
    marks = {row["id"]: row for row in rows_of(args.marks)}
    for file in args.files:
        own = [marks[number] for number, item in enumerate(items) if item[0] == file]
        counts = {mark: sum(row[mark] for row in own) for mark in MARKS}
        print(file, f"of {len(own)}:", counts, "all three:", sum(all(row[mark] for mark in MARKS) for row in own))


if __name__ == "__main__":
    main()
