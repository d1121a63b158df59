import csv
import io
import json
import zipfile

import datasets
import openpyxl
import pandas as pd
import pytest
from fakes import keyword_model, tags, tiny_checkpoint
from hypothesis import given
from hypothesis import strategies as st

from explainer import Explainer, ExplainerError
from explainer.core import limits
from explainer.core.settings import Settings
from explainer.data.gold import match_gold
from explainer.data.loading import load_dataset

ROWS = [
    ("A cosy café, but good; really", "positive"),
    ('They said "awful"\nand left', "negative"),
    ("None", "negative"),
    ("N/A", "negative"),
    ("It’s a great – and cheap – place", "positive"),
]
FRAME = pd.DataFrame(ROWS, columns=["text", "label"])


def read(path, labels=("negative", "positive"), **options):
    data = load_dataset(path, Settings(**options), options.get("split"))
    gold = match_gold(data, labels, False, options.get("label_map"))
    names = [labels[row.argmax()] if known else None for row, known in zip(gold.matrix, gold.known, strict=True)]
    return list(zip((source.joined for source in data.inputs), names, strict=True))


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def written(tmp_path, text, name="data.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    return tmp_path / name


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(tmp_path, separator, encoding):
    (tmp_path / "a.csv").write_bytes(as_csv([("text", "label"), *ROWS], separator).encode(encoding))
    assert read(tmp_path / "a.csv") == ROWS


def test_titles_empty_rows_case_and_stray_spaces(tmp_path):
    untidy = [(text, f" {label.upper()} ") for text, label in ROWS]
    rows = [
        ("Reviews, spring",),
        ("Exported", "Monday"),
        (),
        (" TEXT", "Label "),
        *untidy[:2],
        ("", ""),
        (),
        *untidy[2:],
    ]
    assert read(written(tmp_path, as_csv(rows))) == ROWS
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me"])
    sheet = workbook.create_sheet("Data")
    for row in rows:
        sheet.append([None, *row])
    workbook.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == ROWS


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.parquet", FRAME.to_parquet),
        ("a.json", FRAME.to_json),
        ("a.json", lambda path: FRAME.to_json(path, orient="records")),
        ("a.json", lambda path: FRAME.to_json(path, orient="split")),
        ("a.json", lambda path: path.write_text(json.dumps({"data": FRAME.to_dict("records")}))),
        ("a.jsonl", lambda path: FRAME.to_json(path, orient="records", lines=True)),
        ("a.txt", lambda path: FRAME.to_csv(path, sep="\t", index=False)),
    ],
)
def test_formats(tmp_path, name, save):
    save(tmp_path / name)
    assert read(tmp_path / name) == ROWS


def test_hugging_face_folders_match_classes_by_name(tmp_path):
    features = datasets.Features(
        {"text": datasets.Value("string"), "label": datasets.ClassLabel(names=["positive", "negative"])}
    )
    split = datasets.Dataset.from_dict({"text": ["good", "bad", "hm"], "label": [0, 1, -1]}, features=features)
    datasets.DatasetDict(train=split.select([0]), validation=split).save_to_disk(tmp_path / "d")
    assert read(tmp_path / "d") == [("good", "positive"), ("bad", "negative"), ("hm", None)]
    assert read(tmp_path / "d", split="train") == [("good", "positive")]


def test_a_hub_dataset_is_asked_for_by_name_and_configuration(monkeypatch):
    splits = {("owner/reviews", "small"): datasets.DatasetDict(test=datasets.Dataset.from_pandas(FRAME))}
    monkeypatch.setattr(datasets, "load_dataset", lambda *name: splits[name])
    assert read("owner/reviews:small") == ROWS


def test_plain_text_one_column_and_raw_quotes(tmp_path):
    lines = ["Good, and cheap", '"Awful" he said', "None"]
    assert read(written(tmp_path, "\n".join(lines) + "\n\n", "a.txt")) == [(line, None) for line in lines]
    assert read(written(tmp_path, "text\nGood, and cheap\nNone\n")) == [("Good, and cheap", None), ("None", None)]
    assert read(written(tmp_path, 'sentence\tlabel\n"Awful he said\t0\n"So" good\t1\n', "a.tsv")) == [
        ('"Awful he said', "negative"),
        ('"So" good', "positive"),
    ]


def test_a_file_without_a_header_keeps_its_first_row(tmp_path):
    text = "it was a very good day,positive\nit was a very bad day,negative\n"
    assert read(written(tmp_path, text)) == [
        ("it was a very good day", "positive"),
        ("it was a very bad day", "negative"),
    ]


@given(st.lists(st.text("ab ,;\"|\t\n'é", min_size=1, max_size=12).map(lambda t: f"x{t}x"), min_size=1, max_size=5))
def test_any_texts_survive_a_csv(tmp_path, texts):
    rows = [(text, "positive") for text in texts]
    assert read(written(tmp_path, as_csv([("text", "label"), *rows]))) == rows


def test_pairs_and_ids(tmp_path):
    data = load_dataset(written(tmp_path, "ID,premise,hypothesis\n007_1,a b,c d\n9,e,f\n"), Settings())
    assert (data.ids, data.inputs[0].text_pair) == (["007_1", "9"], "c d")
    assert load_dataset(written(tmp_path, "id,text\n5,a\n3,b\n"), Settings()).ids == [5, 3]
    assert list(load_dataset(written(tmp_path, "id,text\n5,a\n5,b\n"), Settings()).ids) == [0, 1]


def test_an_ambiguous_text_column_lists_the_candidates(tmp_path):
    path = written(tmp_path, "pros,cons,n\nvery good food,very slow service,1\nso so cheap,far too loud,2\n")
    with pytest.raises(ExplainerError, match=r"“pros” or “cons”.*--text-column"):
        read(path)
    assert read(path, text_column="CONS")[0][0] == "very slow service"


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("0 1 -1", ["negative", "positive", None]),
        ("0.0 1.0 1.0", ["negative", "positive", "positive"]),
        ("FALSE TRUE true", ["negative", "positive", "positive"]),
        ("neg pos neutral", ["negative", "positive", None]),
        ("1 3 5", [None, None, None]),
    ],
)
def test_label_spellings(tmp_path, values, expected):
    path = written(tmp_path, "text,label\n" + "".join(f"a b,{value}\n" for value in values.split()))
    assert [label for _, label in read(path)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "text,label\nsoup and waiter,food;staff\nsoup,food\nnothing,\n",
        "text,food,staff\nsoup and waiter,1,1\nsoup,1,0\nnothing,0,0\n",
    ],
)
def test_multi_label_gold(tmp_path, text):
    result = Explainer(tags, written(tmp_path, text), judges=[]).run("score", metric="accuracy")
    assert (result["value"], result["count"]) == (1, 3)


def test_swapped_labels_are_noticed_and_the_suggested_mapping_mends_them(tmp_path):
    path = written(tmp_path, "text,label\n" + "".join(f"good {n},0\nbad {n},1\n" for n in range(10)) + "hm,-1\n")
    report = Explainer(keyword_model, path, judges=[]).describe()
    assert "below chance" in report and "--label-map “0=positive,1=negative”" in report
    mended = Explainer(keyword_model, path, judges=[], label_map={"0": "positive", "1": "negative"})
    assert "below chance" not in mended.describe()
    assert (mended.run("score")["value"], mended.run("score")["count"]) == (1, 20)


def test_loading_warns_of_strangers_truncation_duplicates_and_leaks(tmp_path):
    data = written(tmp_path, f"text,label\nfine,yes\nFine ,no\n{'fine ' * 200},maybe\n,yes\n")
    train = written(tmp_path, "text,label\nfine,yes\n", "train.csv")
    report = Explainer(tiny_checkpoint(tmp_path / "m"), data, train=train, labels=["no", "yes"], judges=[]).describe()
    for expected in (
        "such as “maybe”",
        "128 tokens: 1 row, such as row 2",
        "rows 0 and 1",
        "flatter: 2 rows",
        "no text",
    ):
        assert expected in report


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.csv", "text,label\ngood, cheap,positive\nbad,negative\n", "Row 2 of the file has 3 cells"),
        ("a.csv", 'text,label\n"good,positive\nbad,negative\n', "line 2 has an unmatched quotation mark"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "Line 3 is not valid JSON"),
        ("a.json", "[" * 100_000, "nesting is too large"),
        ("a.xlsx", "not a workbook", "a.xlsx could not be loaded"),
        ("a.parquet", "not parquet", "a.parquet could not be loaded"),
        ("a.pkl", "x", "Save it as one of"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_name_their_fault(tmp_path, name, content, message):
    with pytest.raises(ExplainerError, match=message):
        read(written(tmp_path, content, name))


def test_limits(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 2_000_000)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    with pytest.raises(ExplainerError, match="unpacked workbook is too large"):
        read(tmp_path / "a.xlsx")
    monkeypatch.setattr(limits, "ROWS", 3)
    with pytest.raises(ExplainerError, match="the limit is 3"):
        read(written(tmp_path, as_csv([("text", "label"), *ROWS])))
    monkeypatch.undo()
    with pytest.raises(ExplainerError, match="100,001 characters"):
        Explainer(keyword_model, judges=[]).run("predict", text="a" * 100_001)


def test_loading_predicts_only_a_sample(tmp_path):
    seen = []
    path = written(tmp_path, "text,label\n" + "".join(f"good {n},positive\n" for n in range(20_000)))
    explainer = Explainer(lambda texts: seen.extend(texts) or keyword_model(texts), path, judges=[])
    assert "20,000 rows" in explainer.describe()
    assert explainer.run("count")["count"] == 20_000 and len(seen) < 110


def test_a_class_called_review_is_not_taken_for_the_header(tmp_path):
    text = "feedback,kind\nit was cold,praise\nwhat a very fine day it was,review\nso so so,comment\nno,comment\n"
    assert len(read(written(tmp_path, text))) == 4


def test_numbers_from_one_do_not_shift_when_a_class_is_absent(tmp_path):
    assert read(written(tmp_path, "text,label\na,3\nb,4\n"), labels=tuple("wxyz")) == [("a", "y"), ("b", "z")]


def test_a_spreadsheets_totals_and_decimal_points_leave_the_ids_alone(tmp_path):
    path = written(tmp_path, "id,text,label\n,,(1-5)\n7.0,good,Positive.\n8.0,bad,ｎｅｇａｔｉｖｅ\nTotal,,\n")
    assert load_dataset(path, Settings()).ids == [7, 8]
    assert read(path) == [("good", "positive"), ("bad", "negative")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_decides_its_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(("A plain line of text.\n" * 60_000 + "A crème brûlée.").encode(encoding))
    assert load_dataset(tmp_path / "a.txt", Settings()).inputs[-1].text == "A crème brûlée."


def test_a_file_in_two_encodings_is_refused_with_the_cause(tmp_path):
    (tmp_path / "a.txt").write_bytes("Un café.\n".encode() + "Un café.".encode("cp1252"))
    with pytest.raises(ExplainerError, match="Not all of it is utf-8"):
        load_dataset(tmp_path / "a.txt", Settings(encoding="utf-8"))
