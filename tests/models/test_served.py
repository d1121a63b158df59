"""Served models: an imitation of Text Embeddings Inference 1.9.3, and MLflow's own scoring server."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import numpy as np
import pandas as pd
import psutil
import pytest
from manual import command_under
from scipy.special import expit, softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main
from explainer.core.settings import Settings
from explainer.engine.workspace import DEMO_DATA
from explainer.models.classifiers.loading import load_classifier
from explainer.models.remote.protocols import MLflow

QUIET = {"judges": [], "steer": None, "editor": None}


def logits(text):
    return [0.5 * text.count("bad"), 3.0 * text.count("good") - 0.2]


class Imitation:
    def __init__(self):
        self.labels, self.limit, self.token, self.busy, self.pause = ["angry", "glad"], 8, None, 0, 0.0
        self.texts, self.open, self.most_open = [], 0, 0
        served = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                head = {"classifier": {"id2label": dict(enumerate(served.labels))}}
                self.answer(
                    200, {"model_id": "m", "model_type": head, "max_client_batch_size": 8, "max_input_length": 512}
                )

            def do_POST(self):
                self.answer(*served.predict(json.loads(self.rfile.read(int(self.headers["Content-Length"])))))

            def answer(self, status, body):
                is_refused = served.token and self.headers["Authorization"] != f"Bearer {served.token}"
                self.send_response(401 if is_refused else status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server.server_port}"

    def predict(self, request):
        texts = [" ".join(parts) for parts in request["inputs"]]
        self.busy -= 1
        if self.busy >= 0:
            return 429, {}
        if len(texts) > self.limit:
            return 413, {}
        if any(not text or "poison" in text for text in texts):
            return 422, {}
        self.open += 1
        self.most_open = max(self.most_open, self.open)
        time.sleep(self.pause)
        self.open -= 1
        self.texts += texts
        scores = [logits(text) if request["raw_scores"] else softmax(logits(text)) for text in texts]
        ranked = [sorted(zip(row, self.labels, strict=True), reverse=True) for row in scores]
        return 200, [[{"label": label, "score": score} for score, label in row] for row in ranked]


@pytest.fixture
def tei(monkeypatch):
    monkeypatch.setattr("explainer.models.remote.requests.FIRST_PAUSE", 0.001)
    served = Imitation()
    threading.Thread(target=served.server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    yield served
    served.server.shutdown()
    served.server.server_close()


def rows(count):
    return pd.DataFrame({"text": [f"{'good' if at % 3 else 'bad'} day {at}" for at in range(count)], "label": "glad"})


@pytest.mark.parametrize("multi_label", [False, True])
def test_probabilities_are_the_servers_and_rows_are_sent_once_a_few_batches_at_a_time(tei, multi_label):
    explainer = Explainer(tei.address, data := rows(100), multi_label=multi_label, **QUIET)
    assert "served by Text Embeddings Inference" in explainer.describe() and len(tei.texts) == 2
    tei.pause = 0.02
    assert explainer.run("score")["sent"] == {tei.address.removeprefix("http://"): 100}
    assert "sent" not in explainer.run("score") and len(tei.texts) == 102 and 1 < tei.most_open <= 4
    expected = [expit(logits(text)) if multi_label else softmax(logits(text)) for text in data.text]
    assert explainer.frame().filter(regex="^p_").to_numpy() == pytest.approx(np.array(expected))


def test_why_works_down_to_the_empty_text_and_says_what_it_sent(tei, capsys):
    call = {"calls": [{"operation": "attribute", "arguments": {"text": "a good day"}}]}
    assert main(["ask", "--model", tei.address, "--calls", json.dumps(call)]) == 0
    said = capsys.readouterr().out
    assert "“good”" in said and f"This sent {len(tei.texts) - 2} texts to 127.0.0.1:" in said


def test_thousands_are_sent_only_after_a_yes(tei):
    explainer = Explainer(tei.address, rows(2_100), **QUIET)
    with pytest.raises(ExplainerError, match="would send 2,100 texts to 127"):
        explainer.run("score")
    assert len(tei.texts) == 2
    assert explainer.run("score", confirm=True)["value"] == pytest.approx(2 / 3)


def test_a_busy_server_is_waited_for_and_a_smaller_limit_is_kept_to(tei):
    explainer = Explainer(tei.address, rows(30), **QUIET)
    tei.busy, tei.limit = 3, 3
    assert explainer.run("score")["value"] == pytest.approx(2 / 3)


def test_the_token_comes_from_the_environment_and_never_from_the_address(tei, monkeypatch):
    tei.token = "s3cret"
    with pytest.raises(ExplainerError, match="EXPLAINER_MODEL_TOKEN"):
        Explainer(tei.address, **QUIET)
    with pytest.raises(ExplainerError, match="without a password") as refusal:
        Explainer(tei.address.replace("//", "//me:s3cret@"), **QUIET)
    monkeypatch.setenv("EXPLAINER_MODEL_TOKEN", "s3cret")
    assert "s3cret" not in Explainer(tei.address, **QUIET).describe() + str(refusal.value)


def test_each_fault_is_named_and_the_next_question_is_answered(tei):
    data = rows(20)
    data.loc[7, "text"] = "some poison"
    explainer = Explainer(tei.address, data, llm_timeout=0.3, **QUIET)
    with pytest.raises(ExplainerError, match=r"Row 7: The model at 127.*HTTP 422.*some poison"):
        explainer.run("score")
    tei.labels = ["cat", "dog"]
    with pytest.raises(ExplainerError, match="answered with cat and dog, but its labels were angry and glad"):
        explainer.run("predict", text="bad")
    tei.labels, tei.pause = ["angry", "glad"], 1
    with pytest.raises(ExplainerError, match=r"did not answer in 0\.3 s"):
        explainer.run("predict", text="bad")
    tei.pause = 0
    assert explainer.run("predict", text="bad")["label"] == "angry"
    tei.server.shutdown()
    tei.server.server_close()
    with pytest.raises(ExplainerError, match=r"The model at 127.*Connect"):
        explainer.run("predict", text="good")


def test_the_page_cannot_name_an_address(tei):
    with pytest.raises(ExplainerError, match="Hugging Face name"):
        load_classifier(Settings(model=tei.address), False, trusted=False)
    assert not tei.texts


@pytest.mark.parametrize(
    ("answer", "chances"),
    [
        ([0.2, 0.8], [0.2, 0.8]),
        (0.8, [0.2, 0.8]),
        ({"ham": 0.2, "spam": 0.8}, [0.2, 0.8]),
        ({"label": "spam", "score": 0.8}, [0.2, 0.8]),
        ([{"label": "spam", "score": 0.8}, {"label": "ham", "score": 0.2}], [0.2, 0.8]),
        ("ham", [1, 0]),
        ({"0": 1}, [0, 1]),
    ],
)
def test_the_forms_that_mlflow_models_answer_in(answer, chances):
    class Answering:
        def ask(self, path, body):
            return {"predictions": [answer]}

    protocol = MLflow(Answering(), Settings(labels=["ham", "spam"]), ())
    assert protocol(["a text"]) == [pytest.approx(dict(zip(["ham", "spam"], chances, strict=True)))]
    assert protocol.has_probabilities == (0 not in chances)


@pytest.mark.slow
def test_a_real_mlflow_server_gives_the_pipelines_own_probabilities(tmp_path):
    import mlflow.sklearn

    data = pd.read_csv(DEMO_DATA)
    pipeline = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(data.text, data.label)
    saving = {"pyfunc_predict_fn": "predict_proba", "serialization_format": "cloudpickle", "pip_requirements": []}
    mlflow.sklearn.save_model(pipeline, tmp_path / "model", **saving)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    tools = Path(sys.executable).parent
    server = subprocess.Popen(
        [tools / "mlflow", "models", "serve", "-m", tmp_path / "model", "--env-manager", "local", "--port", str(port)],
        env=os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}", "MLFLOW_DISABLE_TELEMETRY": "true"},
        cwd=tmp_path,
    )
    try:
        with httpx.Client(transport=httpx.HTTPTransport(retries=9)) as client:
            client.get(f"http://127.0.0.1:{port}/ping")
        explainer = Explainer(f"http://127.0.0.1:{port}", DEMO_DATA, labels=list(pipeline.classes_), **QUIET)
        assert explainer.frame().filter(regex="^p_").to_numpy() == pytest.approx(pipeline.predict_proba(data.text))
        assert explainer.run("attribute", rows=[0])["sent"]
    finally:
        for process in [*psutil.Process(server.pid).children(recursive=True), server]:
            process.kill()
        server.wait()


@pytest.mark.slow
def test_the_manuals_command(tei, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows(30).to_csv("tickets.csv", index=False)
    assert (
        main([word.replace("http://127.0.0.1:8080", tei.address) for word in command_under("A model behind a server")])
        == 0
    )
    assert "right on 20 of 30" in capsys.readouterr().out


def test_many_small_requests_of_one_answer_add_up_to_a_question(tei, monkeypatch):
    monkeypatch.setattr("explainer.models.remote.traffic.WITHOUT_ASKING", 40)
    explainer = Explainer(tei.address, rows(20), **QUIET)
    with pytest.raises(ExplainerError, match=r"has sent \d+ texts and would send at least"):
        explainer.run("attribute", rows=list(range(20)))
    assert len(tei.texts) <= 42
