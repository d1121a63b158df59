import json
import os
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from fakes import keyword_model
from hypothesis import HealthCheck, settings

from explainer.core.settings import Settings
from explainer.engine.workspace import load_workspace
from explainer.session.conversation import Conversation

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None,
                          suppress_health_check=list(HealthCheck))  # fmt: skip
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """One folder for the whole run, so that the router's cache is filled once."""
    os.environ["EXPLAINER_HOME"] = str(tmp_path_factory.mktemp("home"))
    return Path(os.environ["EXPLAINER_HOME"])


@pytest.fixture
def own_store(home, own_home):
    """Its own reviews and files, and the whole run's caches."""
    (home / "cache").mkdir(exist_ok=True)
    own_home.mkdir()
    (own_home / "cache").symlink_to(home / "cache")


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("EXPLAINER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real(home):
    """The default classifier, judges and demo data. The word search is quicker, so the editor has its own tests."""
    return load_workspace(Settings(editor=None))


@pytest.fixture(scope="session")
def keyword(home):
    """The demo data under a model whose every answer is known."""
    return load_workspace(Settings(model=keyword_model, judges=[], steer=None, fluency=None, editor=None))


@pytest.fixture
def chat(keyword):
    return Conversation(keyword)


class MockLLM:
    """An OpenAI-compatible server on loopback. A reply is a text, a message's fields, tool calls, an HTTP status,
    None to stall, or a function from the request to one of these."""

    def __init__(self):
        self.replies, self.requests = [], []
        self.released = threading.Event()
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                mock.requests.append(request)
                reply = mock.replies.pop(0) if len(mock.replies) > 1 else mock.replies[0]
                reply = reply(request) if callable(reply) else reply
                if reply is None:
                    mock.released.wait(20)
                    return
                body = json.dumps(mock.body(reply, self.headers["Authorization"])).encode()
                self.send_response(reply if isinstance(reply, int) else 200)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.options = {
            "llm": "openai:mock",
            "llm_url": f"http://127.0.0.1:{self.server.server_port}/{uuid.uuid4().hex}",
        }

    def body(self, reply, authorization):
        if isinstance(reply, int):
            return {"error": {"message": f"Incorrect key: {authorization}"}}
        message = {"role": "assistant", **(reply if isinstance(reply, dict) else {"content": reply})}
        if isinstance(reply, list):
            functions = [{"name": name, "arguments": json.dumps(args)} for name, args in reply]
            calls = [{"id": f"c{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
            message = {"role": "assistant", "content": None, "tool_calls": calls}
        choice = {"index": 0, "finish_reason": message.pop("finish_reason", "stop"), "message": message}
        choice["logprobs"] = message.pop("logprobs", None)
        usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
        return {"id": "1", "model": "mock", "choices": [choice], "usage": usage}


@pytest.fixture
def llm():
    mock = MockLLM()
    threading.Thread(target=mock.server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    yield mock
    mock.released.set()
    mock.server.shutdown()
    mock.server.server_close()
