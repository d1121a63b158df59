"""`explainer run`: streaming, bad rows, a kill, and Ray."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import fakes
import pandas as pd
import pytest

from explainer import ExplainerError
from explainer.apps.batch.cluster import without_usage_reporter
from explainer.apps.batch.destinations import claimed
from explainer.apps.batch.row_runner import RunPlan
from explainer.apps.batch.run import run_to_file
from explainer.apps.cli.main import main
from explainer.core import progress
from explainer.core.settings import Settings
from explainer.data import loading

# Each process that loads this model says so. A "fatal" row ends a process, once; a "stuck" row waits while told to.
MODEL = """
import os, pathlib, sys, time
sys.path.append({tests!r})
from fakes import keyword_model

HERE = pathlib.Path(__file__).parent
open(HERE / "loads", "a").write(f"{{os.getpid()}}\\n")

def predict(texts):
    if any("fatal" in text for text in texts) and (HERE / "armed").exists():
        (HERE / "armed").unlink()
        os._exit(9)
    while any("stuck" in text for text in texts) and (HERE / "hold").exists():
        time.sleep(0.05)
    if any("cursed" in text for text in texts) and not (HERE / "mended").exists():
        raise ValueError("cannot read this")
    return keyword_model(texts)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model.py").write_text(MODEL.format(tests=str(Path(fakes.__file__).parent)))
    texts = [f"{['good', 'bad', 'cold'][number % 3]} soup {number}" for number in range(60)]
    texts[5], texts[20], texts[41] = "cursed soup", "fatal soup", "stuck soup"
    pd.DataFrame({"text": texts}).to_csv(tmp_path / "rows.csv", index=False)
    return tmp_path


def command(folder, out, *flags, operation="attribute", data="rows.csv"):
    model = ["--model", f"{folder / 'model.py'}:predict", "--judges", "none"]
    return ["run", operation, *model, "--data", str(folder / data), "--out", str(folder / out), *flags]


def rows(path, timed=False):
    lines = map(json.loads, path.read_text().splitlines())
    return [{name: value for name, value in line.items() if timed or name != "seconds"} for line in lines]


@pytest.mark.slow
def test_a_killed_run_keeps_its_rows_refuses_other_options_and_ends_with_every_row_once(folder, capsys):
    out = folder / "out.jsonl"
    (folder / "hold").touch()
    with subprocess.Popen([sys.executable, "-m", "explainer", *command(folder, "out.jsonl")]) as process:
        while process.poll() is None and not (out.exists() and out.read_text().count("\n") == 40):
            time.sleep(0.05)
        assert main(command(folder, "out.jsonl")) == 2 and "Another run" in capsys.readouterr().err
        process.kill()
    (folder / "hold").unlink()
    finished = rows(out, timed=True)
    out.write_text(out.read_text() + '{"id": 40, "te')

    assert main(command(folder, "out.jsonl", "--method", "shap")) == 2
    assert "holds 40 of the 60 rows of a run that differs in --method" in capsys.readouterr().err
    assert main(command(folder, "out.jsonl")) == main(command(folder, "whole.jsonl")) == 1
    assert "60 rows to" in (said := capsys.readouterr().err) and "39 of them kept" in said and "1 of them hold" in said
    assert rows(out, timed=True)[6:40] == finished[6:] and rows(out) == rows(folder / "whole.jsonl")
    assert [row["id"] for row in rows(out)] == list(range(60))
    assert [row["id"] for row in rows(out) if "error" in row] == [5]


@pytest.mark.parametrize(("file", "cause"), [("rows.csv", "the data"), ("model.py", "the model's weights or code")])
def test_changed_data_or_code_is_not_mixed_in_unless_the_file_is_given_up(folder, capsys, file, cause):
    out = folder / "out.jsonl"
    main(command(folder, "out.jsonl"))
    out.write_text("".join(out.read_text().splitlines(keepends=True)[:9]))
    (folder / file).write_text((folder / file).read_text() + "# more\n")
    assert main(command(folder, "out.jsonl")) == 2 and cause in capsys.readouterr().err
    assert len(rows(out)) == 9
    assert main(command(folder, "out.jsonl", "--overwrite")) == 1 and len(rows(out)) >= 60


def test_a_file_with_rows_taken_out_is_not_taken_up(folder, capsys):
    out = folder / "out.jsonl"
    main(command(folder, "out.jsonl"))
    out.write_text("".join(line for line in out.read_text().splitlines(keepends=True) if '"error"' not in line))
    assert main(command(folder, "out.jsonl")) == 2 and "Line 6 of out.jsonl" in capsys.readouterr().err


def test_a_run_that_cannot_start_leaves_a_finished_file_alone(folder, monkeypatch, capsys):
    (folder / "mended").touch()
    main(command(folder, "out.jsonl"))
    monkeypatch.setitem(sys.modules, "ray", None)
    assert main(command(folder, "out.jsonl", "--ray", "local", "--top", "1", "--overwrite")) == 2
    assert ".[ray]" in capsys.readouterr().err and len(rows(folder / "out.jsonl")) == 60
    assert main(command(folder, "out.jsonl")) == 0 and "all 60 rows already" in capsys.readouterr().err


def test_a_finished_file_is_not_taken_as_done_when_a_judges_code_has_changed(folder, capsys):
    for name, status in (("always_negative", 1), ("keyword_model", 2)):
        (folder / "judge.py").write_text(f"from fakes import {name} as read")
        assert main(command(folder, "out.jsonl", "--judges", f"{folder}/judge.py:read", operation="predict")) == status
    assert "differs in a helper model's files" in capsys.readouterr().err


def test_a_run_needs_no_data_folder(folder, monkeypatch):
    (folder / "file").write_text("")
    monkeypatch.setenv("EXPLAINER_HOME", str(folder / "file" / "home"))
    assert main(command(folder, "out.jsonl", operation="predict")) == 1 and len(rows(folder / "out.jsonl")) == 60


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "good"}\n{"text": "cut sho\n{"text": "bad"}\n'),
        ("a.csv", "text,label\ngood,positive\none, too, many\nbad,negative\n"),
        ("a.csv", 'text,label\ngood,positive\n"Odd" one,positive\nbad,negative\n'),
        ("a.tsv", 'text\tlabel\n"good\nday"\tpositive\none\ttoo\tmany\nbad\tnegative\n'),
    ],
)
def test_a_row_that_cannot_be_read_is_recorded(folder, name, content):
    (folder / name).write_text(content)
    assert main(command(folder, "out.jsonl", operation="predict", data=name)) == 1
    first, broken, last = rows(folder / "out.jsonl")
    assert (first["label"], last["label"], last["id"]) == ("positive", "negative", 2)
    assert any(place in broken["error"] for place in ("Line 2", "Row 3", "line 3"))


def test_a_row_that_cannot_be_read_takes_no_other_rows_id(folder):
    (folder / "a.csv").write_text("text,label,id\ngood,1,1\ngood, fun,1,57\nbad,0,58\n")
    assert main(command(folder, "out.jsonl", operation="predict", data="a.csv")) == 1
    assert [row["id"] for row in rows(folder / "out.jsonl")] == [1, None, 58]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
@pytest.mark.parametrize("last_id", [900, 100, "x"])
def test_parts_hold_the_rows_and_ids_of_the_whole(tmp_path, monkeypatch, suffix, last_id):
    monkeypatch.setattr(loading, "PART_ROWS", 4)
    table = pd.DataFrame({"id": map(str, [*range(100, 109), last_id]), "text": [f"row {n}" for n in range(10)]})
    path = tmp_path / f"rows.{suffix}"
    if suffix == "jsonl":
        table.to_json(path, orient="records", lines=True)
    else:
        {"csv": table.to_csv, "parquet": table.to_parquet, "xlsx": table.to_excel}[suffix](path, index=False)
    whole, parts = loading.load_dataset(path, Settings()), list(loading.stream_dataset(path, Settings()).read())
    assert list(map(len, parts)) == [4, 4, 2]
    assert [row for part in parts for row in zip(part.ids, part.inputs, strict=True)] == list(
        zip(whole.ids, whole.inputs, strict=True)
    )
    assert whole.ids[-1] == (9 if last_id == 100 else last_id)


def test_progress_gives_the_time_left(folder):
    updates = []
    plan = RunPlan(Settings(model=fakes.keyword_model, data=folder / "rows.csv", judges=[]), "predict", {})
    with progress.running(progress.Job(updates.append)):
        run_to_file(plan, folder / "out.jsonl", lambda _: None)
    assert updates[-30].seconds_left > 0 and str(updates[-1]) == "Running predict (60 of 60, 0:00:00 left)"


def test_failed_and_damaged_rows_are_made_again_and_the_good_ones_kept(folder):
    out = folder / "out.jsonl"
    assert main(command(folder, "out.jsonl")) == 1
    before, lines = rows(out, timed=True), out.read_bytes().splitlines(keepends=True)
    lines[10], lines[30] = b"\x00\xff\n{\n", lines[30][:20]
    out.write_bytes(b"".join(lines[:-2]))
    (folder / "mended").touch()
    assert main(command(folder, "out.jsonl")) == main(command(folder, "whole.jsonl")) == 0
    assert rows(out) == rows(folder / "whole.jsonl")
    assert [row["id"] for row in rows(out, timed=True) if row not in before] == [5, 10, 30, 31, 58, 59]


def test_a_judges_outage_fails_the_row_for_a_later_run(folder, llm, monkeypatch):
    monkeypatch.setattr("explainer.models.remote.requests.FIRST_PAUSE", 0)
    (folder / "a.csv").write_text("text\ngood\n")
    flags = ["--judges", "llm", "--llm", llm.options["llm"], "--llm-url", llm.options["llm_url"]]
    for reply, code in ((503, 1), ("positive", 0)):
        llm.replies = [reply]
        assert main(command(folder, "out.jsonl", *flags, operation="judge", data="a.csv")) == code


def test_no_output_replaces_someone_elses_file_or_starts_where_it_cannot_end(folder, capsys):
    theirs = [
        folder / "out.jsonl",
        folder / "audit" / "report.html",
        folder / "bench" / "benchmark.json",
        folder / "notes.xml",
    ]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text('{"mine": 1}\n')
    code, model = (folder / "model.py").read_text(), ["--model", f"{folder / 'model.py'}:predict"]
    cases = str(Path(fakes.__file__).parent / "release" / "stored" / "cases.jsonl")
    for words, cause in (
        (command(folder, "out.jsonl"), "left as it is"),
        (command(folder, "out.jsonl", operation="score"), "left as it is"),
        (command(folder, "rows.csv/out.jsonl"), "could not be written"),
        (["audit", *model, "--out", str(folder / "audit")], "left as it is"),
        (["benchmark", *model, "--out", str(folder / "bench")], "left as it is"),
        (["check", cases, *model, "--junit", str(folder / "notes.xml")], "left as it is"),
        (["check", cases, *model, "--junit", str(folder / "model.py")], "would overwrite a model"),
    ):
        assert main(words) == 2 and cause in capsys.readouterr().err
    assert {path.read_text() for path in theirs} == {'{"mine": 1}\n'} and (folder / "model.py").read_text() == code
    assert not (folder / "loads").exists()


@pytest.mark.parametrize("words", [["audit"], ["benchmark"], ["concepts", "cv"]])
def test_a_second_study_in_one_folder_is_refused_whoever_starts_it(tmp_path, own_home, capsys, words):
    with claimed(tmp_path / "out", {}, Settings()):
        assert main([*words, "--out", str(tmp_path / "out" / ".." / "out")]) == 2
    assert "Another run" in capsys.readouterr().err


# A cluster of one machine, started with the usage reporter kept off. Someone else holds one of its three cores.
HEAD = """
import sys, ray
from explainer.apps.batch.cluster import without_usage_reporter
with without_usage_reporter():
    context = ray.init("local", num_cpus=3, include_dashboard=False, _node_ip_address="127.0.0.1", logging_level=40)
other = ray.remote(num_cpus=1)(type("Other", (), {"ready": lambda self: True})).remote()
ray.get(other.ready.remote())
print(context.address_info["gcs_address"], flush=True)
sys.stdin.read()
ray.shutdown()
"""


@pytest.mark.slow
def test_two_ray_workers_of_which_one_is_killed_give_the_rows_of_one_process(folder):
    assert main(command(folder, "alone.jsonl")) == 1
    (folder / "loads").unlink()
    (folder / "armed").touch()
    on_ray = command(folder, "ray.jsonl", "--ray", "local", "--workers", "2")
    assert subprocess.run([sys.executable, "-m", "explainer", *on_ray], timeout=600).returncode == 1
    assert not (folder / "armed").exists()
    assert rows(folder / "ray.jsonl") == rows(folder / "alone.jsonl")
    loads = Counter((folder / "loads").read_text().split())
    assert set(loads.values()) == {1} and len(loads) >= 3


@pytest.mark.slow
def test_a_busy_cluster_by_its_address_with_a_model_folder_and_a_killed_worker(folder):
    (folder / "judge.py").write_text((folder / "model.py").read_text().replace('"cursed"', 'os.environ["HF_TOKEN"]'))
    model = fakes.tiny_checkpoint(folder / "tiny", id2label={0: "negative", 1: "positive"})
    flags = ["--model", model, "--judges", f"{folder / 'judge.py'}:predict"]
    quiet = os.environ | {"RAY_USAGE_STATS_ENABLED": "0"}
    with subprocess.Popen(
        [sys.executable, "-c", HEAD], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=quiet
    ) as head:
        address = head.stdout.readline().strip()
        (folder / "armed").touch()
        words = command(folder, "ray.jsonl", *flags, "--ray", address, "--workers", "1", operation="judge")
        subprocess.run(
            [sys.executable, "-m", "explainer", *words], check=True, timeout=600, env=quiet | {"HF_TOKEN": "passed"}
        )
    made = rows(folder / "ray.jsonl")
    assert not (folder / "armed").exists() and [row["id"] for row in made] == list(range(60))
    assert [next(iter(row["votes"].values())) for row in made[:3]] == ["positive", "negative", "negative"]


def test_a_ray_that_the_guard_was_not_checked_against_is_not_started(monkeypatch):
    monkeypatch.setattr("ray.__version__", "2.99.0")
    with pytest.raises(ExplainerError, match="usage reporter could not be kept off"):
        without_usage_reporter()
