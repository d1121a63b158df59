"""Each provider's protocol, against a server on loopback."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from explainer import ExplainerError
from explainer.core.settings import Settings
from explainer.models.llm.client import LLM, Prompt
from explainer.models.llm.prompts import new_text

PROMPT = Prompt([("human", "Edit it.")])


def completion(text, reason="stop", model="m"):
    return {
        "id": "1",
        "model": model,
        "choices": [{"index": 0, "finish_reason": reason, "message": {"role": "assistant", "content": text}}],
    }


def response(block, status="completed"):
    message = {"type": "message", "id": "m", "role": "assistant", "status": status, "content": [block]}
    details = {"reason": "max_output_tokens"} if status == "incomplete" else None
    return {
        "id": "r",
        "object": "response",
        "model": "m",
        "status": status,
        "incomplete_details": details,
        "output": [message],
    }


def anthropic(text, reason="end_turn"):
    usage = {"input_tokens": 1, "output_tokens": 1}
    content = [{"type": "text", "text": text}]
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": reason,
        "usage": usage,
    }


def ollama(text, reason="stop"):
    return {"model": "m", "message": {"role": "assistant", "content": text}, "done": True, "done_reason": reason}


def error(status, headers=None, **fields):
    return status, headers or {}, {"error": {"message": "no", **fields}}


@pytest.fixture
def server(monkeypatch):
    """`connect(name, *replies)` gives an LLM. A reply is a body, (status, headers, body), or None to stall."""
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    monkeypatch.setattr("explainer.models.remote.requests.FIRST_PAUSE", 0.001)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            own.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            reply = own.replies.pop(0) if len(own.replies) > 1 else own.replies[0]
            if reply is None:
                time.sleep(1.5)
            else:
                self.send(*(reply if isinstance(reply, tuple) else (200, {}, reply)))

        def do_GET(self):
            self.send(200, {}, {"models": [{"model": "m:latest", "digest": own.digest}]})

        def send(self, status, headers, body):
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    own = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    address, own.digest = f"http://127.0.0.1:{own.server_port}/{uuid.uuid4().hex}", "1"

    def connect(name, *replies, **options):
        own.replies, own.requests = list(replies), []
        return LLM(Settings(llm=name, llm_url=address, **options))

    own.connect = connect
    threading.Thread(target=own.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    yield own
    own.shutdown()


@pytest.mark.parametrize(
    ("name", "reply", "fault"),
    [
        ("openai:m", completion("<new>half a", "length"), "cut off"),
        ("openai:m", completion("<new>half a", "content_filter"), "a refusal"),
        ("openai:m", completion(None), "not in <new> tags"),
        (
            "openai:gpt-5-pro",
            response({"type": "output_text", "text": "<new>half a", "annotations": []}, "incomplete"),
            "cut off",
        ),
        ("openai:gpt-5-pro", response({"type": "refusal", "refusal": "No."}), "a refusal"),
        ("anthropic:m", anthropic("<new>half a", "model_context_window_exceeded"), "cut off"),
        ("anthropic:m", anthropic("<new>half a", "refusal"), "a refusal"),
        ("ollama:m", ollama("<new>half a", "length"), "cut off"),
    ],
)
def test_a_partial_reply_is_no_edit_no_text_and_not_cached(server, name, reply, fault):
    llm = server.connect(name, reply)
    assert new_text(llm.write(PROMPT)) == new_text(llm.write(PROMPT)) == (None, fault)
    assert llm.text([("human", "a")]) == "" and len(server.requests) == 3


def test_labels_are_asked_at_no_temperature_unless_that_is_refused(server):
    llm = server.connect("openai:m", error(400), completion("a"))
    assert llm.text([("human", "a")]) == llm.text([("human", "b")]) == "a"
    assert [request.get("temperature") for request in server.requests] == [0, None, None]
    assert server.connect("anthropic:claude-sonnet-5-5", anthropic("a")).write(PROMPT).text == "a"


@pytest.mark.parametrize("first", [error(524), error(429, {"retry-after-ms": "300"}), None])
def test_what_passes_is_tried_again_after_the_wait_asked_for(server, first):
    llm, start = server.connect("openai:m", first, completion("a"), llm_timeout=1), time.monotonic()
    assert llm.write(PROMPT).text == "a" and len(server.requests) == 2
    assert not (first and first[1]) or time.monotonic() - start > 0.3


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error(429, code="insufficient_quota"), "quota or credit is used up"),
        (error(400, code="context_length_exceeded"), "too long for it"),
        (error(429, {"retry-after": "3600"}), "left for 3,600 s"),
        (error(401), "its key was refused"),
    ],
)
def test_what_will_not_pass_is_named_at_once(server, reply, cause):
    with pytest.raises(ExplainerError, match=cause):
        server.connect("openai:m", reply).write(PROMPT)
    assert len(server.requests) == 1


def test_an_error_inside_ollamas_stream_has_no_status(server):
    with pytest.raises(ExplainerError, match="in the middle of its reply"):
        server.connect("ollama:m", {"error": "the runner stopped"}).write(PROMPT)


def test_another_model_behind_the_same_name_gets_no_old_replies(server):
    versions = [("one", "m-1"), ("two", "m-1"), ("three", "m-2")]
    assert [server.connect("openai:m", completion(t, model=m)).write(PROMPT).text for t, m in versions] == [
        "one",
        "one",
        "three",
    ]
    assert server.connect("ollama:m", ollama("one")).write(PROMPT).text == "one"
    server.digest = "2"
    assert server.connect("ollama:m", ollama("two")).write(PROMPT).text == "two"


def test_the_right_package_and_the_right_server_are_named(monkeypatch):
    with pytest.raises(ExplainerError, match="pip install langchain-aws"):
        LLM(Settings(llm="bedrock:m"))
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:9/v1")
    assert (llm := LLM(Settings(llm="anthropic:m"))).server == "127.0.0.1:9" and not llm.is_remote
