"""Shuffle methods' edits into one sheet for a reader who cannot tell whose they are, then count the marks.

The reader is told what benchmarks/readings/instructions.md says, and nothing else.
"""

import argparse
import json
import random
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

MARKS = ("grammatical", "coherent", "new_label")
Row = dict[str, Any]


class Item(NamedTuple):
    file: Path
    row: int
    shown: Row


def rows_of(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def written(row: Row) -> str:
    # Capitals would give an LLM's edits of a lower-case corpus away.
    return " || ".join(filter(None, [row["text"], row.get("text_pair")])).lower()


def shuffled(files: list[Path], rows: list[Row]) -> list[Item]:
    items = []
    for file in files:
        edits = {written(row): row["counterfactuals"][0] for row in rows_of(file) if row.get("counterfactuals")}
        for at, row in enumerate(rows):
            if edit := edits.get(written(row)):
                shown = {"source": written(row), "label": row["label"], "edit": written(edit), "target": row["target"]}
                items.append(Item(file, at, shown))
    random.Random(0).shuffle(items)
    return items


def changes(shown: Row) -> list[str]:
    old, new = shown["source"].split(), shown["edit"].split()
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [f"{' '.join(old[i:j])} → {' '.join(new[k:m])}" for tag, i, j, k, m in steps if tag != "equal"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, help="from `explainer run counterfactual`; it gives the rows and labels")
    parser.add_argument("peers", type=Path, nargs="*", help="other methods' edits of the same texts")
    parser.add_argument("--rows", type=int, default=100)
    parser.add_argument("--marks", type=Path, help=f"JSON Lines of id and {', '.join(MARKS)}, each true or false")
    parser.add_argument("--keep", type=Path, help="where to write the marked sheet, without the data's own texts")
    args = parser.parse_args()
    files, rows = [args.ours, *args.peers], rows_of(args.ours)[: args.rows]
    items = shuffled(files, rows)
    if not args.marks:
        for number, item in enumerate(items):
            print(json.dumps({"id": number, **item.shown}, ensure_ascii=False))
        return
    marks = {row["id"]: {mark: row[mark] for mark in MARKS} for row in rows_of(args.marks)}
    for file in files:
        own = [marks[number] for number, item in enumerate(items) if item.file == file]
        counts = {mark: sum(row[mark] for row in own) for mark in MARKS}
        print(file.stem, f"of {len(rows)} rows:", counts, "good:", sum(all(row.values()) for row in own))
    if args.keep:
        with args.keep.open("w", encoding="utf-8") as sheet:
            for number, (file, row, shown) in sorted(enumerate(items), key=lambda pair: pair[1][:2]):
                ours = {"changes": changes(shown)} if file == args.ours else {}
                line = {"method": file.stem, "row": row, **marks[number], **ours}
                print(json.dumps(line, ensure_ascii=False), file=sheet)


if __name__ == "__main__":
    main()
