"""A hub on loopback: gated, updated and offline models. And folders that are retrained."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub
import pytest
import transformers
from fakes import byte_tokenizer, tiny_checkpoint

from explainer import Explainer, ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.methods.judges.judge import Judge
from explainer.models.classifiers.lineage import lineage
from explainer.models.llm.client import LLM, Prompt
from explainer.models.runtime import hub
from explainer.models.task import Task

NAMES = {"id2label": {0: "negative", 1: "positive"}}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """`latest` names the commit that main is at. A repository called gated refuses its files."""
    state = {"latest": "a" * 40}
    for letter, bias in (("a", [2.0, 0.0]), ("b", [0.0, 2.0])):
        Path(tiny_checkpoint(tmp_path / (letter * 40), bias=bias, **NAMES), "README.md").write_text("A card.")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts, status, headers = self.path.partition("?")[0].split("/"), 200, {}
            if refusal := next((int(part[7:]) for part in parts if part.startswith("refused")), None):
                status, body = refusal, b""
            elif "resolve" not in parts:
                files = [
                    {"type": "file", "path": path.name, "size": 1, "oid": "0"}
                    for path in (tmp_path / state["latest"]).iterdir()
                ]
                about = {"id": "/".join(parts[3:5]), "sha": state["latest"]}
                body = json.dumps(files * (len(parts) == 7) if "tree" in parts else about).encode()
            else:
                commit = state["latest"] if parts[4] == "main" else parts[4]
                path, headers = tmp_path / commit / parts[-1], {"X-Repo-Commit": commit}
                body = path.read_bytes() if path.is_file() else b""
                headers["ETag"] = hashlib.sha1(body).hexdigest()
                if "gated" in parts or not body:
                    status, headers["X-Error-Code"] = (403, "GatedRepo") if "gated" in parts else (404, "EntryNotFound")
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body * (self.command == "GET"))

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address, constants = f"http://127.0.0.1:{server.server_port}", huggingface_hub.constants
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}")
    for owner, name, value in (
        (constants, "ENDPOINT", address),
        (constants, "HF_HUB_CACHE", str(tmp_path / "cache")),
        (constants, "HF_HUB_OFFLINE", False),
        (huggingface_hub.hf_api.api, "endpoint", address),
    ):
        monkeypatch.setattr(owner, name, value)
    yield state
    server.shutdown()


def test_an_update_is_told_of_and_never_taken_unasked(served):
    def label():
        return Explainer("own/moving", judges=[]).run("predict", text="fine")["label"]

    assert label() == "negative"
    served["latest"] = "b" * 40
    assert lineage("own/moving").architecture == "bert" and label() == "negative"
    assert "The hub has a newer own/moving" in Explainer("own/moving", judges=[]).describe()


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_name_that_the_hub_refuses_gets_plain_words(served, status):
    with pytest.raises(ExplainerError, match=f"^Hugging Face has no model “own/refused{status}” that you may read"):
        Explainer(f"own/refused{status}", judges=[])


def test_a_half_downloaded_model_is_finished_at_its_own_commit(served, tmp_path):
    (tmp_path / served["latest"] / "model_head.pkl").write_bytes(b"head")
    huggingface_hub.hf_hub_download("own/half", "config.json")
    assert (hub.folder_of("own/half") / "model_head.pkl").read_bytes() == b"head"


def test_gated_and_offline_models_name_their_cause(served, monkeypatch):
    with pytest.raises(ExplainerError, match="Accept its terms"):
        hub.load_config("own/gated")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ExplainerError, match="HF_HUB_OFFLINE forbids"):
        hub.load_config("own/absent")


def test_a_retrained_judge_gives_new_votes_in_the_same_process(tmp_path):
    judge = Judge(tiny_checkpoint(tmp_path, bias=[3.0, 0.0], **NAMES), Settings())
    task, text = Task(("negative", "positive")), Input("fine")
    assert judge.vote(task, text).label == "negative"
    tiny_checkpoint(tmp_path, bias=[0.0, 3.0], **NAMES)
    assert judge.vote(task, text).label == "positive"


def test_a_local_llm_with_a_sliding_window_and_no_system_turn(tmp_path):
    tokenizer = byte_tokenizer(decoder=True)
    refusal = "{% if m.role == 'system' %}{{ raise_exception('no') }}{% endif %}"
    tokenizer.chat_template = "{% for m in messages %}" + refusal + "{{ m.content }} {% endfor %}"
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 2}
    config = transformers.MistralConfig(vocab_size=len(tokenizer), sliding_window=8, intermediate_size=16, **sizes)
    transformers.MistralForCausalLM(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    llm = LLM(Settings(llm=f"huggingface:{tmp_path}", cache=False))
    prompts = [Prompt([("system", "copy copy copy"), ("human", text)], max_tokens=12) for text in ("one one", "two")]
    assert llm.write(prompts[0]) == (llm.write(prompts[1]) and llm.write(prompts[0]))
