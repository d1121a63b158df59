import io
import json
import subprocess
import sys

import fakes
import pytest

from explainer.apps.cli import options
from explainer.apps.cli.main import main
from explainer.core.turns import Turn
from explainer.store.history import History

FAKE = ["--model", f"{fakes.__file__}:keyword_model", "--judges", "none"]


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.slow
def test_ask_answers_every_turn_and_then_exits_with_2(capsys):
    assert main(["ask", "--json", *FAKE, "explain row 5000", "top 2 words of row 1"]) == 2
    failed, answered = lines(capsys.readouterr().out)
    assert (failed["status"], answered["status"], answered["ids"]) == ("error", "ok", [1])
    assert answered["steps"][0]["args"] == {"top": 2} and "Without “rude” and “cold”" in answered["text"]


@pytest.mark.slow
def test_flags_may_stand_before_the_command_and_rows_cannot_steer_the_terminal(capsys):
    assert main([*FAKE, "ask", 'predict "good \x1b[2J"']) == 0
    printed = capsys.readouterr().out
    assert "positive (82%)" in printed and "\x1b" not in printed


@pytest.mark.slow
def test_route_prints_a_line_a_question_without_history(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfexplain 99999\r\n\nexplain it\n")))
    assert main(["route", *FAKE]) == 0
    routed = lines(capsys.readouterr().out)
    assert [(line["status"], line["ids"]) for line in routed] == [("ok", [99999]), ("clarify", None), ("clarify", None)]
    assert "text" not in routed[0] and routed[0]["steps"] == [{"operation": "attribute", "args": {}}]


@pytest.mark.slow
def test_run_writes_every_row_and_records_a_bad_one(tmp_path):
    (tmp_path / "a.csv").write_text("id,premise,hypothesis\na,so good,yes\nb,,empty\n")
    flags = ["--data", str(tmp_path / "a.csv"), "--out", str(tmp_path / "out.jsonl"), "--method", "shap"]
    assert main(["run", "attribute", *FAKE, *flags]) == 1
    good, bad = lines((tmp_path / "out.jsonl").read_text())
    assert (
        good.items()
        >= {"id": "a", "text": "so good", "text_pair": "yes", "label": "positive", "method": "shap"}.items()
    )
    assert good["words"][1] == {"text": "good", "start": 3, "end": 7, "score": pytest.approx(2), "field": "text"}
    assert good["seconds"] > 0 and "empty" in bad["error"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", "hi", "--data", "missing.csv"], "no such file"),
        (["ask", "hi", "--model", "missing.py:f"], "no Python file"),
        (["ask", "hi", "--colour"], "unrecognized"),
        (["ask", "hi", "--label-map", "x"], "--label-map"),
        (["run", "score", "--out", "o.jsonl"], "no rows to run on"),
        (["run", "attribute", "--out", "o.jsonl", "--top", "many"], "cannot take “many” as top"),
        (["run", "attribute", "--out", "o.jsonl", "--method", "magic", *FAKE], "no attribution method called"),
        (["run", "counterfactual", "--out", "o.jsonl", "--target", "neutral", *FAKE], "no label “neutral”"),
        (["run", "predict", "--out", "no/folder/o.jsonl", *FAKE], "could not be written"),
        (["run", "predict", "--out", "d.jsonl", "--data", "d.jsonl", *FAKE], "would overwrite the data"),
        (["history", "export", "nothing"], "no stored conversation"),
        (["--host", "192.0.2.1"], "--auth FILE"),
    ],
)
def test_a_mendable_fault_is_one_message_and_exit_2(capsys, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "d.jsonl").write_text('{"text": "good"}\n')
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and message in printed.err.splitlines()[-1]
    assert not (tmp_path / "o.jsonl").exists()


@pytest.mark.slow
def test_turns_survive_a_kill_and_can_be_resumed(capsys):
    command = [
        sys.executable,
        "-m",
        "explainer",
        "ask",
        "--json",
        *FAKE,
        "show row 77",
        *["explain row 77 with lime"] * 500,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.kill()
    main(["history"])
    conversation = next(line for line in capsys.readouterr().out.splitlines() if "show row 77" in line).split()[0]
    assert main(["ask", "--json", *FAKE, "--resume", conversation, "predict it"]) == 0
    assert lines(capsys.readouterr().out)[0]["ids"] == [77]


def test_importing_loads_no_model_library():
    code = "import sys, explainer, explainer.apps.cli.main; print('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_a_label_map_may_start_with_a_minus():
    words = options.with_leading_minuses(["ask", "--label-map", "-1=negative,1=positive", "hello"])
    assert options.parser().parse_args(words).label_map == {"-1": "negative", "1": "positive"}


def test_output_in_a_windows_code_page_takes_any_character(own_home, monkeypatch):
    History().save("c", "w", {}, [Turn(question="好 → bad", status="ok")])
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["history"]) == 0
    out.flush()
    assert "好 → bad" in out.buffer.getvalue().decode()
