import json
import os
import re
import shlex
import threading
from html import unescape
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest.mock import Mock

import fakes
import pandas as pd
import pytest
from browsing import TUTORIAL

from explainer import Explainer
from explainer.apps.cli.main import main
from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.engine.memory import Subject
from explainer.engine.tools import to_call
from explainer.engine.workspace import load_workspace
from explainer.models.llm.client import LLM
from explainer.session.conversation import Conversation
from explainer.store import cache
from explainer.store.cache import Key
from explainer.store.history import History
from explainer.store.reviews import Decision, Item

MODEL = f"{fakes.__file__}:keyword_model"
pytestmark = pytest.mark.usefixtures("own_home")


def test_pins_and_notes_from_two_places_are_all_kept(keyword):
    first, second = Conversation(keyword, History()), Conversation(keyword, History())
    first.do("count", to_call("count", {}))
    second.resume(History().load(first.id))
    first.do("keep", to_call("pin", {}), to_call("note", {"words": "one"}))
    second.do("note", to_call("note", {"words": "two"}))
    memory = History().load(first.id).state["memory"]
    assert memory["pinned"] == [first.turns[0].uid] and [note["words"] for note in memory["notes"]] == ["one", "two"]
    first.do("unpin", to_call("pin", {"remove": True}))
    second.do("count", to_call("count", {}))
    assert History().load(first.id).state["memory"]["pinned"] == []


def test_a_deleted_conversation_leaves_nothing_in_the_cache(keyword, own_home):
    chat = Conversation(keyword, History())
    chat.do("count", to_call("count", {}))
    cache.keep(Key("other", 1, ()), b"kept")
    with cache.owned_by(chat.id):
        cache.keep(Key("own", 1, ()), b"my private text")
    History().delete(chat.id)
    assert cache.recall(Key("other", 1, ()), bytes) == b"kept"
    assert not any(b"private" in path.read_bytes() for path in own_home.rglob("*") if path.is_file())


def test_a_finished_run_is_not_replaced_by_another(tmp_path):
    (tmp_path / "a.csv").write_text("text,label\ngood,positive\nbad,negative\n")
    flags = ["--model", MODEL, "--data", str(tmp_path / "a.csv"), "--out", str(out := tmp_path / "out.jsonl")]
    assert main(["run", "predict", *flags]) == 0
    before = out.read_bytes()
    assert main(["run", "score", *flags]) == 2 and out.read_bytes() == before
    assert main(["run", "score", *flags, "--overwrite"]) == 0 and main(["run", "predict", *flags]) == 2


def test_a_reports_command_gives_its_figures_and_holds_no_other_text(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(
        "text,label,shop\ngood,positive,a\nbad,positive,a\ngood,negative,a\nbad,negative,b\n"
    )
    explainer = Explainer(MODEL, tmp_path / "a.csv", judges=[])
    explainer.run("predict", text="my private text")
    explainer.run("relabel", rows=[1], target="negative")
    where = {"groups": [[{"subject": "column", "column": "shop", "values": ["a"]}]]}
    figure = explainer.run("score", metric="accuracy", where=where)["value"]
    explainer.run("pin")
    page = unescape(Path(explainer.run("report")["path"]).read_text("utf-8"))
    explainer.run("relabel", undo=True)
    _, ask, *command = shlex.split(re.search("<pre>(.*)</pre>", page, re.S)[1].replace("\\\n", ""))
    assert "private" not in page and main([ask, "--json", *command]) == 0
    steps = [step for line in capsys.readouterr().out.splitlines() for step in json.loads(line)["steps"]]
    assert [step["result"]["value"] for step in steps if step["operation"] == "score"] == [figure] == [2 / 3]


@pytest.fixture
def listener():
    """Another server on loopback, which notes what reaches it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.paths.append(self.path)
            self.send_response(204)
            self.end_headers()

        do_GET = do_POST

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.paths = []
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.slow
@pytest.mark.parametrize("variable", ["HTTP_PROXY", "LANGSMITH_ENDPOINT"])
def test_a_text_for_a_local_llm_reaches_nobody_else(llm, listener, monkeypatch, variable):
    from langchain_core.tracers.langchain import wait_for_all_tracers
    from langsmith.utils import get_env_var

    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv(variable, f"http://127.0.0.1:{listener.server_port}")
    monkeypatch.setenv("LANGSMITH_TRACING", str(variable == "LANGSMITH_ENDPOINT").lower())
    get_env_var.cache_clear()
    llm.replies = ["fine"]
    assert LLM(Settings(**llm.options)).text([("human", "private")]) == "fine"
    wait_for_all_tracers()
    get_env_var.cache_clear()
    assert listener.paths == []


@pytest.mark.slow
def test_ollamas_cloud_models_are_announced(llm):
    names = ("ollama:gpt-oss:120b-cloud", "ollama:gpt-oss:20b")
    assert [LLM(Settings(llm=name, llm_url=llm.options["llm_url"])).is_remote for name in names] == [True, False]


def replayed(page, capsys):
    _, ask, *command = shlex.split(re.search("<pre>(.*)</pre>", page, re.S)[1].replace("\\\n", ""))
    assert main([ask, "--json", *command]) == 0
    path = json.loads(capsys.readouterr().out.splitlines()[-1])["steps"][-1]["result"]["path"]
    return unescape(Path(path).read_text("utf-8"))


@pytest.mark.slow
def test_a_report_with_clicks_corrections_and_a_fine_tune_is_replayed(tmp_path, own_home, monkeypatch, capsys):
    model = fakes.tiny_checkpoint(tmp_path / "tiny", id2label={0: "negative", 1: "positive"})
    files = {"data": TUTORIAL / "reviews.csv", "train": TUTORIAL / "training.csv"}
    chat = Conversation(load_workspace(Settings(model=model, judges=[], **files)))

    def do(name, **arguments):
        turn = chat.do(name, to_call(name, arguments))
        assert turn.status == "ok", turn.text
        return turn

    def press(turn, say):
        return chat.press(next(one for one in turn.options if one.say == say))

    before = do("score", metric="accuracy").steps[0].result["value"]
    do("pin")
    row = chat.workspace.rows[~chat.workspace.rows.correct][:1]
    item = Item(source=row.inputs[0], text=row.inputs[0], split="data", row_id=row.ids[0])
    chat.workspace.reviews.decide(Decision(item=item, label=row.label_names[0], text=item.text))
    press(do("export", words=["cheap"]), "Fine-tune on the augmented data")
    press(press(chat.turns[-1], "Yes"), "Compare the two models")
    do("pin")
    page = unescape(Path(do("report").steps[0].result["path"]).read_text("utf-8"))
    assert set(re.findall(r"The model is right on (\d+) of 60", page)) == {str(round(before * 60) + 1)}
    assert "“tuned” is a copy that was fine-tuned" in page and str(own_home) not in page
    monkeypatch.setenv("EXPLAINER_HOME", str(tmp_path / "reader"))
    figures = re.compile(r"\d\.\d{3}|\d+(?:\.\d)?%|fixes \d+ and breaks \d+")
    assert figures.findall(replayed(page, capsys)) == figures.findall(page)


@pytest.mark.slow
def test_fine_tuning_takes_a_label_that_was_corrected_after_the_export(tmp_path):
    model = fakes.tiny_checkpoint(tmp_path / "tiny", id2label={0: "negative", 1: "positive"})
    explainer = Explainer(model, TUTORIAL / "reviews.csv", train=TUTORIAL / "training.csv", judges=[])
    explainer.run("export", words=["cheap"])
    text, old = pd.read_csv(TUTORIAL / "training.csv").loc[0, ["text", "label"]]
    new = "negative" if old == "positive" else "positive"
    explainer.run("relabel", rows=[0], split="train", target=new)
    explainer.run("learn", using="augmented", confirm=True, epochs=1)
    learnt = pd.read_csv(explainer.run("export_model", what="data")["path"])
    assert learnt[learnt.text == text].label.tolist() == [new]


def test_a_correction_outlasts_a_change_of_ids_and_a_result_says_that_it_was_used(tmp_path):
    (tmp_path / "a.csv").write_text("code,text,label\nx,good,positive\ny,bad,negative\n")
    Explainer(MODEL, tmp_path / "a.csv", judges=[]).run("relabel", rows=[1], target="positive")
    score = Explainer(MODEL, tmp_path / "a.csv", judges=[], id_column="code").run("score")
    assert score["value"] == 0.5 and "--no-corrections" in score["corrections"]["note"]
    assert Explainer(MODEL, tmp_path / "a.csv", judges=[], corrections=False).run("score")["value"] == 1


def test_a_read_only_data_folder_can_be_read(keyword, own_home, monkeypatch):
    chat = Conversation(keyword, History())
    chat.do("mend", to_call("relabel", {"rows": [1], "target": "positive"}))
    # The superuser may write anywhere, so the refusals are imitated.
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr(Path, "touch", Mock(side_effect=PermissionError(13, "Permission denied")))
    assert [one.title for one in History().summaries()] == ["mend"] and len(keyword.reviews.decisions()) == 1
    with pytest.raises(ExplainerError, match="Permission denied"):
        History().rename(chat.id, "other")


def test_a_click_does_not_wait_for_an_answer_and_outlasts_it():
    asked, go = threading.Event(), threading.Event()

    def model(texts):
        if "held" in texts:
            asked.set()
            go.wait(10)
        return fakes.keyword_model(texts)

    chat = Conversation(load_workspace(Settings(model=model, judges=[])), History())
    answering = progress.started(lambda: chat.do("wait", to_call("predict", {"text": "held"})))
    asked.wait(10)
    chat.point_at(Subject.first_of(chat.workspace.data.named([3])))
    assert not answering.done() and History().load(chat.id).unanswered == "wait"
    go.set()
    assert "your text" in answering.result().text and chat.state.focus.row_id == 3


def test_stop_leaves_a_hanging_model_behind_and_frees_it_for_others():
    asked, never = threading.Event(), threading.Event()

    def model(texts):
        if "hang" in texts:
            asked.set()
            never.wait(30)
        return fakes.keyword_model(texts)

    explainer, job = Explainer(model, judges=[]), progress.Job()
    with progress.running(job):
        answering = progress.started(lambda: explainer.run("predict", text="hang"))
    asked.wait(10)
    job.stop.set()
    assert "Stopped" in str(answering.exception(10)) and explainer.run("predict", text="good")["label"] == "positive"
    never.set()
