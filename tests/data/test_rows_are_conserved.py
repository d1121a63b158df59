"""Every line of a file is a row, or is named on loading, and every cell keeps its value."""

import csv
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from fakes import keyword_model, tags
from hypothesis import given
from hypothesis import strategies as st

from explainer import Explainer, ExplainerError
from explainer.core import limits
from explainer.core.settings import Settings
from explainer.data.loading import load_dataset
from explainer.data.writers import table_bytes

PIECES = st.sampled_from(["Dear team", ",", "\n", '"', "it leaks", "'", "-", "=", "5", " ", "@"])
TEXTS = st.lists(st.lists(PIECES, max_size=6).map(lambda own: f"{''.join(own)} a b c".strip()), min_size=1, max_size=6)


def loaded(path):
    data = load_dataset(path, Settings())
    return [source.text for source in data.inputs], " ".join(data.warnings)


def opened(model, data):
    return Explainer(model, data, judges=[])


@given(TEXTS)
def test_valid_csv_is_read_as_pandas_reads_it(tmp_path, texts):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *((text, "good") for text in texts)])
    assert loaded(tmp_path / "a.csv")[0] == pd.read_csv(tmp_path / "a.csv")["text"].tolist() == texts


def test_letters_with_a_comma_on_every_line_stay_whole(tmp_path):
    (tmp_path / "a.csv").write_text('text,label\n"Dear all,\nit leaks",bad\nFine,good\n"Hi,\nit works",good\n')
    assert loaded(tmp_path / "a.csv")[0] == ["Dear all,\nit leaks", "Fine", "Hi,\nit works"]


@given(TEXTS)
def test_our_own_export_loads_as_it_was_and_its_numbers_stay_numbers(tmp_path, texts):
    (tmp_path / "a.csv").write_bytes(table_bytes([{"text": text, "change": "-5"} for text in texts], "csv"))
    assert loaded(tmp_path / "a.csv")[0] == texts
    as_a_spreadsheet = pd.read_csv(tmp_path / "a.csv")
    assert set(as_a_spreadsheet["change"]) == {-5} and not any(text[0] in "=-@" for text in as_a_spreadsheet["text"])


def test_nothing_outside_a_fence_is_dropped_in_silence(tmp_path):
    (tmp_path / "a.csv").write_text("```csv\ntext,label\na b,x\n```\nThe rest:\n```\nc d,y\n```\n```py\nx\n```")
    texts, warnings = loaded(tmp_path / "a.csv")
    assert texts == ["a b", "c d"] and "“The rest:”" in warnings
    (tmp_path / "a.txt").write_text("It fails\n```\nrun()\n```\n" + "".join(f"text {n}\n" for n in range(100)))
    with pytest.raises(ExplainerError, match="Markdown fence"):
        loaded(tmp_path / "a.txt")


def test_a_workbook_passes_over_a_cover_and_hidden_sheets_and_names_them(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Survey of 2024"])
    (hidden := workbook.create_sheet("Old")).append(["text"])
    hidden.sheet_state = "hidden"
    sheet = workbook.create_sheet("March")
    for row in (["What they said", "n"], ["it was_x000D_\nvery good", 1], ["it was very bad", 2]):
        sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    texts, warnings = loaded(tmp_path / "a.xlsx")
    assert texts == ["it was\nvery good", "it was very bad"] and "“March” was read, and not “Sheet”" in warnings


def test_a_line_of_totals_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("id,text,n\n1,a b,2\n2,c d,3\nTotal,,5\n")
    assert "Not read as rows: 1 line" in loaded(tmp_path / "a.csv")[1]


def test_bytes_in_parquet_are_text(tmp_path):
    pd.DataFrame({"text": ["café was good".encode()]}).to_parquet(tmp_path / "a.parquet")
    assert loaded(tmp_path / "a.parquet")[0] == ["café was good"]


def test_a_frame_is_held_to_the_limit_on_rows(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 2)
    with pytest.raises(ExplainerError, match="rows"):
        opened(keyword_model, pd.DataFrame({"text": ["a", "b", "c"]}))


def test_a_question_that_some_tasks_skip_does_not_become_the_label(tmp_path):
    def task(text, **answers):
        results = [{"from_name": name, "value": {"choices": [own]}} for name, own in answers.items()]
        return {"data": {"text": text}, "annotations": [{"result": results}]}

    tasks = [task("good", sentiment="positive"), task("bad", sentiment=["all", "negative"], urgent="yes")]
    (tmp_path / "a.json").write_text(json.dumps(tasks))
    assert opened(keyword_model, tmp_path / "a.json").frame()["gold"].tolist() == ["positive", "negative"]


@pytest.mark.parametrize(
    "labels",
    [
        [[1, 0], [0, 1], [1, 1], [0, 0]],
        ["[1 0]", "[0 1]", "[1 1]", "[0 0]"],
        ["[0]", "[1]", "[0 1]", "[]"],
        [np.array(own) for own in ([0], [1], [0, 1], [])],
        ["['food']", "['staff']", "['food' 'staff']", "none"],
    ],
)
def test_every_way_to_list_labels(labels):
    rows = pd.DataFrame({"text": ["soup", "waiter", "soup and waiter", "rain"], "labels": labels})
    result = opened(tags, rows).run("score", metric="accuracy")
    assert (result["value"], result["count"]) == (1, 4)


def test_a_query_and_its_document_are_a_pair():
    frame = opened(keyword_model, pd.DataFrame({"query": ["a b c"], "document": ["d e f"]})).frame()
    assert (frame["text"][0], frame["text_pair"][0]) == ("a b c", "d e f")


@pytest.mark.parametrize(("value", "ids"), [(2**62 + 1, [0]), (str(2**62 + 2), [1]), ("02116", [2]), (2116, [3, 4])])
def test_a_code_matches_only_itself(value, ids):
    codes = [str(2**62 + 1), str(2**62 + 2), "02116", "2116", "2116.0"]
    explainer = opened(keyword_model, pd.DataFrame({"text": list("abcde"), "code": codes}))
    where = {"groups": [[{"subject": "column", "column": "code", "values": [value]}]]}
    assert [row["id"] for row in explainer.run("show", where=where)["rows"]] == ids


def test_bands_of_long_numbers_can_be_told_apart():
    rows = pd.DataFrame({"text": [f"a {n}" for n in range(28)], "day": range(20240301, 20240329)})
    groups = opened(keyword_model, rows).run("count", by="day")["groups"]
    assert [one["count"] for one in groups] == [7] * 4 and groups[0]["group"] == "20240301 to 20240307"


def test_a_column_of_the_models_labels_is_the_label_and_a_tickets_id_the_id(tmp_path):
    (tmp_path / "a.csv").write_text(
        "ticket_id,user_id,text,mood,predicted,desk\n7,1,good,Positive,negative,a\n9,1,bad,negative,negative,b\n"
    )
    frame = Explainer(keyword_model, tmp_path / "a.csv", judges=[]).frame()
    assert frame.id.tolist() == [7, 9] and frame.gold.tolist() == ["positive", "negative"]
    assert Explainer(keyword_model, tmp_path / "a.csv", judges=[], id_column="none").frame().id.tolist() == [0, 1]


def test_a_rejection_in_a_yes_or_no_task_is_the_other_label(tmp_path):
    tasks = [{"text": "good", "label": "positive", "answer": answer} for answer in ("accept", "reject", "ignore")]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    assert Explainer(keyword_model, tmp_path / "a.jsonl", judges=[]).run("labels")["counts"] == {
        "negative": 1,
        "positive": 1,
    }


@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_an_export_in_parts_holds_every_row(tmp_path, format):
    rows = pd.DataFrame({"text": [f"good {n}" for n in range(2_003)], "label": [None] * 2_002 + ["positive"]})
    Explainer(keyword_model, rows, judges=[]).run("export_table", of="rows", out=str(out := tmp_path / f"a.{format}"))
    frame = Explainer(keyword_model, out, judges=[], label_column="gold").frame()
    assert frame.text.tolist() == rows.text.tolist() and frame.gold.count() == 1
