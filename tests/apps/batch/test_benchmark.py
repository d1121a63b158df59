import json

import fakes
import pytest

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main
from explainer.data.edit_files import read_attempts

MODEL = f"{fakes.__file__}:keyword_model"
QUICK = ["--model", MODEL, "--judges", MODEL, "--steer", "none", "--perplexity-model", "HuggingFaceTB/SmolLM2-135M"]


@pytest.mark.slow
def test_methods_and_a_file_are_scored_alike(tmp_path, capsys):
    (tmp_path / "data.txt").write_text("It was a good day.\nThe soup was awful.\n")
    rows = [
        {"text": "It was a good day.", "counterfactuals": [{"text": "It was a bad day."}, "It was a cold night."]},
        {"text": "The soup was awful.", "counterfactuals": [{"text": "The soup was cold.", "label": "positive"}]},
    ]
    (tmp_path / "theirs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    flags = [
        "--data",
        str(tmp_path / "data.txt"),
        "--score",
        str(tmp_path / "theirs.jsonl"),
        "--out",
        str(tmp_path / "out"),
    ]
    assert main(["benchmark", "--methods", "polyjuice:code=delete", *QUICK, *flags]) == 0
    scores = json.loads((tmp_path / "out" / "benchmark.json").read_text())["scores"]
    theirs = {metric: score["value"] for metric, score in scores["theirs"].items()}
    expected = {"flipped": 0.5, "confirmed": 0.5, "words_changed": 1 / 6, "diversity": 2 / 6, "queries": None}
    assert theirs.items() >= expected.items() and theirs["perplexity"] > 1 > theirs["similarity"]
    assert scores["polyjuice:code=delete"]["queries"]["value"] >= 1
    assert "0.50 (0.09 to 0.91)" in capsys.readouterr().out
    assert (tmp_path / "out" / "benchmark.png").read_bytes().startswith(b"\x89PNG")
    assert len(read_attempts(tmp_path / "out" / "polyjuice-code=delete.jsonl")) == 2


def test_a_table_of_edits_is_grouped_by_source(tmp_path):
    (tmp_path / "a.csv").write_text("Original,Counterfactual\ngood,bad\ngood,awful\nfine,\n")
    assert [(a.text, [e.text for e in a.counterfactuals]) for a in read_attempts(tmp_path / "a.csv")] == [
        ("good", ["bad", "awful"]),
        ("fine", []),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a", "counterfactuals": []}\n{"text": "b", "count', "record 2, is not JSON"),
        ("a.jsonl", '{"counterfactuals": []}', "record 1: text"),
        ("a.csv", "text,label\ngood,1\n", "needs a column called “counterfactual”"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(ExplainerError, match=message):
        read_attempts(tmp_path / name)


@pytest.mark.slow
def test_methods_stand_side_by_side_and_one_fault_hides_no_other(llm):
    llm.replies = ["<new>The soup was superb.</new>"]
    chat = Explainer(fakes.keyword_model, judges=[], **llm.options)
    turn = chat.ask('compare fizle and closs on "The soup was awful."')
    methods = turn["steps"][0]["result"]["methods"]
    assert methods["fizle_naive"]["counterfactuals"][0]["text"] == "The soup was superb."
    assert "gradients" in methods["closs"]["error"] and "1 of 2 methods flip" in turn["text"]
