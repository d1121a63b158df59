import json
import random
import shlex
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import fakes
import numpy as np
import pandas as pd
import pytest

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main
from explainer.core.text import Input
from explainer.methods.audit.calibration import calibration, in_words
from explainer.methods.audit.cases import read_cases
from explainer.methods.audit.groups import Group
from explainer.methods.audit.slices import find_slices
from explainer.methods.audit.templates import templates

pytestmark = pytest.mark.usefixtures("own_store")
MODEL, FAIR = (f"{fakes.__file__}:{name}" for name in ("keyword_model", "ignores_cold"))
THINGS = ["soup", "room", "film", "bed", "song", "book", "trip", "cake"]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The model takes "cold" for bad, and is wrong on every cold beer. Row 0 is mislabelled."""
    shuffler, rows = random.Random(0), [("Superb <b>stay</b>.", "negative")]
    for n in range(110):
        word, label = shuffler.choice([("great", "positive"), ("awful", "negative")])
        rows.append((f"The {shuffler.choice(THINGS)} was {word} on day {n}.", label))
    rows += [(f"A good cold beer at {n}.", "positive") for n in range(9)]
    table = pd.DataFrame(rows, columns=["text", "label"]).assign(shop=[shuffler.choice("ab") for _ in rows])
    table.to_csv(path := tmp_path_factory.mktemp("audit") / "data.csv", index=False)
    return path


def opened(data, **options):
    return Explainer(MODEL, data, **{"judges": [FAIR], "steer": None, "fluency": None} | options)


@pytest.mark.slow
def test_a_failing_slice_is_found_merged_and_pointed_back_at(data):
    chat = opened(data)
    found = chat.ask("where does the model fail?")["steps"][0]["result"]["slices"]
    # Row 0 is wrong too, and a group that takes it in is as good.
    assert (
        set(found[0]["ids"]) - {0} == set(range(111, 120))
        and found[0]["error_rate"] == 1
        and found[0]["interval"][0] > 0.6
    )
    assert [one["kind"] for one in found[1:]] in ([], ["confidence"])
    assert sorted(chat.ask("show those")["ids"]) == found[0]["ids"]
    assert chat.ask("what is the accuracy on those?")["steps"][0]["result"]["count"] == found[0]["size"]
    assert chat.ask("show slice 1")["steps"][0]["result"]["total"] == found[0]["size"]


def test_random_errors_are_not_reported_however_many_groups_are_tried():
    generator = np.random.default_rng(0)
    groups = [Group("words", str(n), np.sort(generator.choice(800, 24, replace=False))) for n in range(1000)]
    assert sum(bool(find_slices(groups, generator.random(800) < 0.1)) for _ in range(10)) <= 1


def test_separate_slices_both_stand_and_a_part_is_merged():
    wrong = np.isin(np.arange(400), [*range(20), *range(100, 115), 200, 300])
    groups = [
        Group("words", name, np.arange(*span)) for name, span in (("part", (12,)), ("a", (22,)), ("b", (100, 125)))
    ]
    assert [(one.group.description, [g.description for g in one.merged]) for one in find_slices(groups, wrong)] == [
        ("a", ["part"]),
        ("b", []),
    ]


@pytest.mark.slow
def test_suspects_tell_a_wrong_label_from_a_wrong_model(data):
    result = opened(data).ask("is it the model or the label?")["steps"][0]["result"]
    assert result["disagreements"] == 10 and [(row["id"], row["panel"]) for row in result["suspects"]] == [
        (0, "positive")
    ]


def test_templates_are_literal_where_they_can_be():
    edits = [(Input(f"the {thing} is good"), Input(f"the {thing} is not good")) for thing in THINGS[:4]]
    edits += [(Input(f"a {word} day"), Input("a day")) for word in ("lovely", "rainy", "noisy")]
    edits += [(Input("one odd change"), Input("one odd chance"))]
    found = [(one.text.partition(",")[0], one.edits) for one in templates(edits, 5)]
    assert found == [("∅ → not", [0, 1, 2, 3]), ("ADJ → ∅", [4, 5, 6])]


@pytest.mark.slow
def test_patterns_separate_what_should_flip_from_what_should_not(data):
    result = opened(data).run("patterns", rows=list(range(109, 115)), of="templates")
    rates = {(one["kind"], one["template"]): one["flip_rate"] for one in result["patterns"]}
    assert rates["should_stay", "all such edits"] > 0 and any("→" in template for _, template in rates)
    assert {kind for kind, _ in rates} == {"should_flip", "should_stay"}


@pytest.mark.slow
def test_the_last_edit_is_tried_elsewhere_against_a_control(data):
    chat = opened(data, train=data)
    assert chat.ask("is that a pattern?")["status"] == "error"
    chat.run("what_if", text="It was awful on Monday.", old="awful", new="superb")
    (found,) = chat.ask("is that a pattern?")["steps"][0]["result"]["patterns"]
    assert (found["template"], found["flip_rate"], found["is_pattern"]) == ("“awful” → “superb”", 1, True)
    assert found["control_rate"] < 0.5 and found["training"]["awful"] == {"negative": len(found["ids"]), "positive": 0}


@pytest.mark.slow
def test_invariances_need_no_labels_and_the_rest_says_what_is_missing(tmp_path):
    (tmp_path / "a.txt").write_text("superb\nMary had a cup.\n")
    chat = opened(tmp_path / "a.txt")
    checks = chat.ask("check invariances")["steps"][0]["result"]["invariance"]
    assert {name: (own["rows"], own["ids"]) for name, own in checks.items()} == {
        "typos": (1, [0]),
        "case": (2, []),
        "punctuation": (2, []),
        "names": (1, []),
    }
    for operation in ("slices", "suspects"):
        with pytest.raises(ExplainerError, match="needs gold labels"):
            chat.run(operation)
    assert "no gold labels" in Path(chat.run("report")["path"]).read_text("utf-8")


def test_calibration_on_a_known_answer():
    block = calibration(np.array([0.65] * 10 + [0.95] * 10), np.array([True] * 6 + [False] * 9 + [True] * 5))
    assert [(band.accuracy, band.rows) for band in block.bands] == [(0.6, 10), (0.5, 10)] and "0.250" in block.title


@pytest.mark.parametrize(("rows", "said"), [(10, "too few to tell"), (1000, "no further off than chance")])
def test_few_rows_are_no_evidence_of_good_calibration(rows, said):
    assert said in in_words(np.full(rows, 0.8), np.arange(rows) < 0.8 * rows, seed=0)


@pytest.mark.slow
def test_the_report_holds_what_was_pinned_as_text_and_its_command_repeats_it(data, capsys):
    chat = opened(data, seed=3)
    for question in ("why row 0?", "pin that", "count the rows", "show the confusion matrix, then pin that"):
        assert chat.ask(question)["status"] == "ok"
    page = Path(chat.ask("write the report")["steps"][0]["result"]["path"]).read_text("utf-8")
    text = unescape(page)
    assert "<b>" not in page and "<script" not in page and "://" not in page
    assert all(part in text for part in ("Asked: why row 0?", "What to do next", "SHA-256 of the data"))
    assert "count the rows" not in text and "Asked: show the confusion matrix" in text
    _, *command = shlex.split(text.partition("<pre>")[2].partition("</pre>")[0].replace("\\\n", ""))
    assert (
        command[command.index("--seed") + 1] == "3" and main(command) == 0 and "> why row 0?" in capsys.readouterr().out
    )


@pytest.mark.slow
def test_an_audit_writes_a_report_and_cases_that_catch_a_regression(data, tmp_path, capsys):
    flags = [
        "--data",
        str(data),
        "--judges",
        FAIR,
        "--steer",
        "none",
        "--editor",
        "none",
        "--fluency",
        "none",
        "--out",
        str(tmp_path),
    ]
    assert main(["audit", "--model", MODEL, "--budget", "2", *flags]) == 0
    assert "It fails most on these rows" in unescape((tmp_path / "report.html").read_text("utf-8"))
    cases, results = str(tmp_path / "cases.jsonl"), tmp_path / "junit.xml"
    assert {"counterfactual", "typos", "case"} <= {case.kind for case in read_cases(Path(cases))}
    assert main(["check", cases, "--model", MODEL, "--junit", str(results)]) == 0
    assert int(ElementTree.parse(results).find("testsuite").get("skipped")) > 0
    assert main(["check", cases, "--model", f"{fakes.__file__}:always_positive", "--junit", str(results)]) == 1
    assert "Regressed, counterfactual" in capsys.readouterr().out and ElementTree.parse(results).findall(".//failure")


def test_a_spent_budget_still_gives_a_report_that_says_so(data, tmp_path):
    assert (
        main(
            [
                "audit",
                "--editor=none",
                "--model",
                MODEL,
                "--data",
                str(data),
                "--judges",
                FAIR,
                "--budget",
                "0.00001",
                "--out",
                str(tmp_path),
            ]
        )
        == 0
    )
    assert "did not finish within its part of the budget" in unescape((tmp_path / "report.html").read_text("utf-8"))


def test_cases_of_format_1_replay_and_faults_are_named(tmp_path, capsys):
    case = {"format": 1, "kind": "counterfactual", "source": {"text": "good\x07"}, "edit": {"text": "bad\x07 <&>"}}
    case |= {"expected": "negative", "source_expected": "positive", "labelled_by": "judges", "passed": True}
    path = tmp_path / "cases.jsonl"
    path.write_text(json.dumps(case))
    assert main(["check", str(path), "--model", MODEL, "--junit", str(tmp_path / "a.xml")]) == 0
    assert ElementTree.parse(tmp_path / "a.xml").find(".//testcase").get("name").endswith("<&>")
    faults = {"": "holds no cases", "{": "line 1, is not JSON", json.dumps(case | {"format": 2}): "newer Explainer"}
    for content, message in (faults | {json.dumps(case | {"expected": "neutral"}): "no label “neutral”"}).items():
        path.write_text(content)
        assert main(["check", str(path), "--model", MODEL]) == 2 and message in capsys.readouterr().err
