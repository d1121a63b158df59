"""What commit 10f4c9f stored opens whole. record.py had that commit write the files in stored/."""

import json
import shutil
from pathlib import Path

import pytest
from release import record

from explainer import Explainer

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "stored"
EXPORTED = json.loads((STORED / "conversation.json").read_text())


@pytest.fixture(autouse=True)
def stored(tmp_path, own_store, own_home):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    for database in STORED.glob("*.sqlite3"):
        shutil.copy(database, own_home)
    with record.in_copy(tmp_path):
        yield


def test_the_history_exports_as_it_did():
    assert json.loads(record.command("history", "export", EXPORTED["id"]).stdout) == EXPORTED


def test_a_conversation_goes_on_with_its_selection_and_its_edit():
    done = record.command("ask", *record.FLAGS, "--json", "--resume", EXPORTED["id"], "count", "turn all judges on")
    count, judged = (json.loads(line)["steps"][0]["result"] for line in done.stdout.splitlines())
    assert count["count"] == 12
    assert [(edit["text"], edit["verdict"]) for edit in judged["edits"]] == [
        ("The soup was great when he came.", "confirmed")
    ]


def test_a_corrected_label_still_holds():
    assert Explainer("models.py:classifier", "rows.csv").run("show", rows=[5])["rows"][0]["gold"] == "negative"


def test_saved_cases_replay():
    count = len(Path("cases.jsonl").read_text().splitlines())
    same = record.command("check", "cases.jsonl", "--model", "models.py:classifier")
    assert same.returncode == 0 and same.stdout.startswith(f"{count} cases:")


def test_exported_data_loads():
    rows = len(Path("exported.csv").read_text().splitlines()) - 1
    assert Explainer("models.py:classifier", "exported.csv").run("score")["count"] == rows


def test_a_tuned_copy_loads_and_knows_what_it_saw():
    assert "fine-tuned on 4 of these rows" in Explainer("tuned", "rows.csv", judges=[]).describe()


def test_an_unfinished_run_is_read_and_kept():
    lines = Path("predictions.jsonl").read_text().splitlines(keepends=True)
    Path("predictions.jsonl").write_text("".join(lines[:10]))
    done = record.command("run", "predict", *record.FLAGS, "--out", "predictions.jsonl")
    assert "holds 10 of the 24 rows of a run that differs in" in done.stderr
    assert Path("predictions.jsonl").read_text() == "".join(lines[:10])


def test_a_finished_run_is_made_again_with_the_same_rows():
    def rows():
        return [json.loads(line) | {"seconds": 0} for line in Path("predictions.jsonl").read_text().splitlines()]

    before = rows()
    assert record.command("run", "predict", *record.FLAGS, "--out", "predictions.jsonl").returncode == 0
    assert all(old.items() <= new.items() for old, new in zip(before, rows(), strict=True))
