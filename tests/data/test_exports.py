"""Files as labelling tools, other libraries and spreadsheets save them."""

import json

import datasets
import pytest
from fakes import keyword_model

from explainer import Explainer, ExplainerError
from explainer.core.settings import Settings
from explainer.data.gold import match_gold
from explainer.data.loading import load_dataset
from explainer.data.numbers import numbers_in

TWO, THREE = ("negative", "positive"), ("positive", "negative", "neutral")
ROWS = [("Awful", "negative"), ("the pie was good", "positive"), ("a bad day", "negative"), ("so good", "positive")]


def read(path, content=None, labels=TWO, multi_label=False, codes=(), split=None):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    data = load_dataset(path, Settings(), split)
    gold = match_gold(data, labels, multi_label, None, codes)
    names = ["+".join(label for label, on in zip(labels, row, strict=True) if on) for row in gold.matrix]
    return [(s.text, name if known else None) for s, name, known in zip(data.inputs, names, gold.known, strict=True)]


def lines(shape):
    return "".join(shape.format(text=text, label=label, n=TWO.index(label)) + "\n" for text, label in ROWS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", lines("__label__{label} {text}")),
        ("a.valid", lines("{text} __label__{label}")),
        ("a.txt", lines("__label__{n} , {text}")),
        ("a.txt", lines("{text}\t{n}")),
        ("a.txt", lines("{label}\t{text}")),
        ("a.txt", lines("{text}@{label}")),
        ("a.txt", lines("{text};{label}")),
        ("a.txt", lines("{n} {text}")),
        ("a.csv", lines("{text},{label}")),
        ("a.csv", lines("{n},{text}")),
        ("a.csv", "```csv\ntext,label\n" + lines("{text},{label}") + "```\n"),
        ("a.md", "Here it is:\n\n```\ntext,label\n" + lines("{text},{label}") + "```\nAnything else?\n"),
        ("a.jsonl", "```json\n" + lines('{{"text": "{text}", "label": ["{label}"]}}') + "```"),
    ],
)
def test_the_label_is_never_part_of_the_text(tmp_path, name, content):
    assert read(tmp_path / name, content) == ROWS


def test_two_stray_quotation_marks_swallow_no_rows_unannounced(tmp_path):
    content, texts = 'text,label\n"so good,positive\nbad,negative\nso so",negative\n', ['"so good', "bad", 'so so"']
    assert [text for text, _ in read(tmp_path / "a.tsv", content.replace(",", "\t"))] == texts
    assert [text for text, _ in read(tmp_path / "a.csv", content.replace('so"', 'so" so'))][:2] == texts[:2]
    assert len(read(tmp_path / "a.csv", content)) == 1
    assert "join several lines" in load_dataset(tmp_path / "a.csv", Settings()).warnings[0]


def test_a_folder_a_class_with_splits(tmp_path):
    for name, text in {
        "test/neg/1": "bad\nday",
        "test/pos/2": "good",
        "train/neg/3": "no",
        "train/pos/4": "yes",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / f"{name}.txt").write_text(text)
    (tmp_path / "test" / "urls.txt").write_text("not a row")
    assert read(tmp_path) == read(tmp_path / "test") == [("bad\nday", "negative"), ("good", "positive")]
    assert read(tmp_path, split="train") == [("no", "negative"), ("yes", "positive")]


def test_label_studio_gives_only_what_was_agreed(tmp_path):
    def task(text, *choices, **marks):
        results = [{"result": [{"from_name": "mood", "value": {"choices": [choice]}}]} for choice in choices]
        return {"id": len(text), "data": {"text": text}, "annotations": [*results[:-1], results[-1] | marks]}

    tasks = [
        task("a", "Positive"),
        task("bb", "positive", "negative"),
        task("ccc", "positive", "negative", was_cancelled=True),
        task("dddd", "positive", "negative", ground_truth=True),
    ]
    assert [label for _, label in read(tmp_path / "a.json", json.dumps(tasks))] == [
        "positive",
        None,
        "positive",
        "negative",
    ]


def test_prodigy_gives_only_what_was_accepted(tmp_path):
    tasks = [{"label": "positive", "answer": answer} for answer in ("accept", "reject", "ignore")]
    tasks.append({"accept": ["negative"], "answer": "accept", "options": [{"id": "negative"}]})
    content = "\n".join(json.dumps({"text": "a b", **task}) for task in tasks)
    assert [label for _, label in read(tmp_path / "a.jsonl", content)] == ["positive", None, None, "negative"]


def test_doccano_joins_labels_with_a_mark_that_a_label_may_hold_too(tmp_path):
    found = read(tmp_path / "a.csv", "text,label\na,go#sql\nb,C#\n", ("C#", "go", "sql"), multi_label=True)
    assert found == [("a", "go+sql"), ("b", "C#")]


@pytest.mark.parametrize(
    ("values", "labels", "codes", "expected"),
    [
        ("-1 +1", TWO, (), ["negative", "positive"]),
        ("-1 0 1", THREE, (), ["negative", "neutral", "positive"]),
        ("-1 0 1 2", THREE, (), [None, *THREE]),
        ("1 2", ("1 star", "2 stars", "3 stars"), (), ["1 star", "2 stars"]),
        ("0 4", TWO, ("0", "4"), list(TWO)),
        ("b a", TWO, ("a", "b"), ["positive", "negative"]),
    ],
)
def test_codes(tmp_path, values, labels, codes, expected):
    content = "text,label\n" + "".join(f"a b,{value}\n" for value in values.split())
    assert [label for _, label in read(tmp_path / "a.csv", content, labels, codes=codes)] == expected


def test_short_class_names_in_another_order_hold_in_parquet_too(tmp_path):
    features = datasets.Features({"text": datasets.Value("string"), "label": datasets.ClassLabel(names=["pos", "neg"])})
    datasets.Dataset.from_dict({"text": ["a", "b"], "label": [0, 1]}, features).to_parquet(tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet") == [("a", "positive"), ("b", "negative")]


def test_a_legacy_encoding_is_read_and_shown(tmp_path):
    texts = ["Zupa była świetna, gorąco polecam", "Obsługa była miła i życzliwa"]
    (tmp_path / "a.txt").write_bytes("\n".join(texts).encode("cp1250"))
    assert [text for text, _ in read(tmp_path / "a.txt")] == texts
    assert "“była”" in Explainer(keyword_model, tmp_path / "a.txt", judges=[]).describe()


@pytest.mark.parametrize(
    "cells", [["1,234", "0.5"], ["1.234", "0,5"], ["$1,234.00", "$.50"], ["1 234", "0,50"], ["1234", "5e-1"]]
)
def test_a_column_decides_what_its_commas_mean(cells):
    assert numbers_in(cells, "price").tolist() == [1234, 0.5]


def test_a_comma_that_nothing_decides_is_named(tmp_path):
    (tmp_path / "a.csv").write_text('text,views\ngood,"1,234"\nbad,12\n')
    explainer = Explainer(keyword_model, tmp_path / "a.csv", judges=[])
    assert "the comma in “1,234”" in explainer.describe()
    with pytest.raises(ExplainerError, match="thousands or decimals"):
        explainer.run(
            "count", where={"groups": [[{"subject": "column", "column": "views", "test": ">", "values": [9]}]]}
        )


def test_a_word_among_numbers_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("text,views\ngood,about 5\nbad,12\nso so,3\n")
    assert "such as “about 5”" in Explainer(keyword_model, tmp_path / "a.csv", judges=[]).describe()
