import json
import re
import shlex
import threading
from html import unescape
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import fakes
import pytest

from explainer import Explainer
from explainer.apps.cli.main import main
from explainer.core.settings import Settings
from explainer.engine.tools import to_call
from explainer.models.llm.client import LLM
from explainer.session.conversation import Conversation
from explainer.store import cache
from explainer.store.history import History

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
    cache.put("other", b"kept")
    with cache.owned_by(chat.id):
        cache.put("own", b"my private text")
    History().delete(chat.id)
    assert cache.get("other") == b"kept"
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
    assert LLM(Settings(**llm.options)).text("system", "private") == "fine"
    wait_for_all_tracers()
    get_env_var.cache_clear()
    assert listener.paths == []


@pytest.mark.slow
def test_ollamas_cloud_models_are_announced(llm):
    names = ("ollama:gpt-oss:120b-cloud", "ollama:gpt-oss:20b")
    assert [LLM(Settings(llm=name, llm_url=llm.options["llm_url"])).is_remote for name in names] == [True, False]
