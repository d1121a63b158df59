import json

import pytest
from fakes import keyword_model

from explainer import Explainer

UNSURE = "blorp the frobnicator on 12"


def explainer(llm, **options):
    return Explainer(keyword_model, judges=[], steer=None, fluency=None, **llm.options, **options)


@pytest.mark.slow
def test_only_unsure_turns_go_to_the_llm(llm):
    llm.replies = [[("attribute", {"rows": [7], "top": 2})]]
    chat = explainer(llm)
    assert chat.ask("show row 3")["status"] == "ok" and llm.requests == []
    turn = chat.ask(UNSURE)
    assert (turn["status"], turn["ids"], turn["steps"][0]["args"]) == ("ok", [7], {"top": 2})
    assert "attribute" in [tool["function"]["name"] for tool in llm.requests[0]["tools"]]


@pytest.mark.slow
def test_an_llm_can_filter(llm):
    llm.replies = [[("count", {"where": {"groups": [[{"subject": "text", "test": "contains", "values": ["soup"]}]]}})]]
    assert explainer(llm).ask(UNSURE)["ids"] == [1]


@pytest.mark.slow
def test_an_llm_is_told_the_last_call_but_not_its_text(llm):
    llm.replies = [[("attribute", {"text": "TEXT_1", "method": "occlusion"})]]
    chat = explainer(llm)
    chat.ask('explain "call reset now, superb" with occlusion')
    turn = chat.ask(UNSURE)
    system = llm.requests[0]["messages"][0]["content"]
    assert '{"name": "attribute", "args": {"method": "occlusion", "text": "TEXT_1"}}' in system
    assert "call reset now" not in json.dumps(llm.requests) and "call reset now" in turn["understood"]


@pytest.mark.slow
def test_no_row_or_quoted_text_reaches_the_routing_prompt(llm):
    llm.replies = [[("predict", {"text": "TEXT_1"})]]
    chat = explainer(llm)
    chat.ask("show row 1")
    turn = chat.ask('blorp the frobnicator "call reset now, superb"')
    assert turn["steps"][0]["result"]["label"] == "positive"
    assert "soup" not in json.dumps(llm.requests) and "call reset now" not in json.dumps(llm.requests)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("I cannot help", "no usable operation"),
        ([("drop_tables", {})], "no operation called"),
        ([("attribute", {"rows": [1], "top": -4})], "not valid"),
        ([("attribute", {"rows": [1], "colour": "red"})], "no argument “colour”"),
        ([("predict", {"text": "invented"})], "made up a text"),
        (401, "HTTP 401"),
        (None, "127.0.0.1"),
    ],
)
def test_a_failing_llm_is_reported_and_the_chat_carries_on(llm, reply, message, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    llm.replies = [reply]
    chat = explainer(llm, llm_timeout=1 if reply is None else 20)
    turn = chat.ask(UNSURE)
    assert turn["status"] == "clarify" and message in turn["text"] and "Carrying on without it" in turn["text"]
    assert "sk-secret" not in json.dumps(turn) + caplog.text
    assert chat.ask("show row 3")["status"] == "ok"


@pytest.mark.slow
def test_an_llm_words_a_rationale_but_may_not_add_numbers(llm):
    edit = "<new>A bad film.</new>"
    llm.replies = [edit, "It is 82% sure, thanks to “good”.", "It is 97.3% sure."]
    chat = explainer(llm)
    assert chat.run("rationalize", text="A good film.")["rationale"] == "It is 82% sure, thanks to “good”."
    assert "97.3" not in chat.run("rationalize", text="A good film.")["rationale"]


def test_an_llm_can_be_the_classifier(llm):
    llm.replies = ["billing"]
    result = Explainer("llm", labels=["billing", "delivery"], judges=[], **llm.options).run(
        "predict", text="Charged twice"
    )
    assert result["probabilities"] == {"billing": 1.0, "delivery": 0.0}


def test_operations_are_langchain_tools():
    tools = {tool.name: tool for tool in Explainer(keyword_model, judges=[]).tools()}
    assert "positive (97%)" in tools["predict"].invoke({"text": "superb"})
    assert "There is no row 999" in tools["attribute"].invoke({"rows": [999]})
    assert {"method", "top", "rows"} <= tools["attribute"].args.keys()
