import json
from dataclasses import replace

import fakes
import pytest

from explainer import Explainer
from explainer.apps.cli.main import main
from explainer.core.errors import ExplainerError
from explainer.engine.execute import execute
from explainer.engine.memory import Memory
from explainer.engine.tools import to_call


def test_a_call_needs_no_conversation(keyword):
    result = execute(keyword, to_call("attribute", {"text": "superb but cold", "method": "occlusion"}))
    assert [word["score"] for word in result.data["words"]] == pytest.approx([4, 0, -2])


def test_effects_are_returned_and_the_callers_memory_is_left_alone(keyword):
    memory = Memory(judges_on=[])
    call = to_call("show", {"random": True, "count": 3})
    first, again = execute(keyword, call, memory), execute(keyword, call, memory)
    assert (first.effects, memory.draws, first.listed) == ({"draws": 1}, 0, again.listed)
    assert execute(keyword, call, memory.after(first.effects)).listed != first.listed


def test_an_operation_on_one_text_is_paged_only_when_the_call_says_so(keyword):
    call = to_call("attribute", {"rows": list(range(7)), "method": "occlusion"})
    whole, page = execute(keyword, call), execute(keyword, replace(call, most_texts=3, skip=3))
    assert (whole.listed, whole.next_skip) == (list(range(7)), None)
    assert (page.listed, page.next_skip) == ([3, 4, 5], 6)


def test_arguments_are_checked_before_anything_runs(keyword):
    with pytest.raises(ExplainerError, match="no label “purple”"):
        execute(keyword, to_call("attribute", {"rows": [1, 2], "target": "purple"}))


def test_python_and_a_batch_run_give_the_same_result_and_see_the_same_correction(tmp_path, own_home):
    model, data, out = f"{fakes.__file__}:keyword_model", tmp_path / "rows.csv", tmp_path / "out.jsonl"
    data.write_text("text,label\nA good day,negative\nA bad day,negative\n")
    explainer = Explainer(model, data)
    explainer.run("relabel", rows=[0], target="positive")
    assert main(["run", "show", "--model", model, "--data", str(data), "--out", str(out)]) == 0
    line, result = json.loads(out.read_text().splitlines()[0]), explainer.run("show", rows=[0])
    assert result.items() <= line.items() and line["rows"][0]["gold"] == "positive"


@pytest.mark.slow
def test_a_question_can_follow_up_a_call_from_python(own_store):
    explainer = Explainer(fakes.keyword_model, judges=[])
    explainer.run("predict", rows=[8])
    assert explainer.ask("why?")["ids"] == [8]
    with pytest.raises(ExplainerError, match="Shall I go on"):
        explainer.run("relabel", rows=list(range(6)), target="positive")
    assert explainer.ask("yes")["steps"][0]["result"]["relabelled"] == list(range(6))
