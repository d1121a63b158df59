import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import joblib
import numpy as np
import pytest
import torch
import transformers
from fakes import keyword_model, tags, tiny_checkpoint
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer, ExplainerError
from explainer.core import progress
from explainer.core.errors import Stopped
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.methods.attribution.explain import explain
from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.models.classifiers.loading import load_classifier
from explainer.models.helpers.fluency import Fluency
from explainer.models.runtime import hub
from explainer.models.runtime.batching import batches
from explainer.models.task import Task

UNCACHED = Settings(cache=False)
FAMILIES = ["bert", "roberta", "deberta-v2", "gpt2", "llama"]


def load(model, **options):
    return load_classifier(Settings(model=model, **options), paired=False)


@pytest.fixture(scope="module", params=FAMILIES)
def tiny(request, tmp_path_factory):
    return load(tiny_checkpoint(tmp_path_factory.mktemp("model"), request.param, num_labels=3))


def plain_call(folder, source):
    net = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()
    encoded = transformers.AutoTokenizer.from_pretrained(folder)(source.text, source.text_pair, return_tensors="pt")
    return net(**encoded).logits.softmax(dim=1)[0].detach().numpy()


@pytest.mark.parametrize("source", [Input("the shop is fine"), Input("The shop is shut.", "The shop is open.")])
def test_probabilities_are_the_models_own(tiny, source):
    assert tiny.probabilities([source])[0] == pytest.approx(plain_call(tiny.name, source), abs=1e-5)


@settings(max_examples=15)
@given(st.lists(st.text("ab fine😀.", max_size=30), min_size=2, max_size=6))
def test_batched_equals_single(tiny, texts):
    inputs = [Input(text) for text in texts]
    assert tiny._predict(inputs) == pytest.approx(np.concatenate([tiny._predict([one]) for one in inputs]), abs=1e-5)


@pytest.mark.parametrize("source", [Input("ok 😀 好吃"), Input("The shop is shut.", "The shop is open.")])
def test_the_explained_score_equals_the_prediction(tiny, source):
    embedded = tiny.embed(source)
    assert float(embedded.log_odds(embedded.embeddings)[0, 1]) == pytest.approx(tiny.log_odds([source], 1)[0], abs=1e-3)


@pytest.mark.parametrize("method", ATTRIBUTORS.all)
def test_every_method_scores_whole_words_of_both_fields(tiny, method):
    source = Input("Zbigniew's memoir 😀", "好吃!")
    scored = explain(tiny, source, 0, UNCACHED, method).scored
    assert [span.of(source) for span, _ in scored] == ["Zbigniew's", "memoir", "😀", "好吃", "!"]
    assert [span.field for span, _ in scored] == ["text"] * 3 + ["text_pair"] * 2
    assert any(score != 0 for _, score in scored)


def test_text_past_the_window_is_unread_for_prediction_and_attribution(tiny):
    source = Input("fine " * 700 + "awful")
    (unread,) = tiny.unread(source)
    assert unread.end == len(source.text)
    read = Input(source.text[: unread.start])
    assert tiny.probabilities([source]) == pytest.approx(tiny.probabilities([read]), abs=1e-6)
    assert tiny.unread(read) == []
    for method in ("integrated_gradients", "occlusion"):
        assert max(span.end for span, _ in explain(tiny, source, 0, UNCACHED, method).scored) <= unread.start


@pytest.mark.slow
def test_unread_text_is_marked_and_cannot_be_edited(tmp_path):
    explainer = Explainer(tiny_checkpoint(tmp_path), judges=[])
    text = "fine " * 700 + "awful"
    assert "575 of 701 words are unread" in explainer.ask(f'predict "{text}"')["text"]
    with pytest.raises(ExplainerError, match="unread by the model"):
        explainer.run("counterfactual", text=text, change=["awful"])


def test_the_baseline_is_a_token_that_the_model_has(tmp_path):
    names = [
        load(tiny_checkpoint(tmp_path / f, f)).embed(Input("a")).baseline_name for f in ("bert", "roberta", "gpt2")
    ]
    assert names == ["mask token", "pad token", "zero vector"]


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_is_attributed_in_float32(tmp_path, dtype):
    classifier = load(tiny_checkpoint(tmp_path, dtype=dtype))
    assert classifier.embed(Input("fine")).embeddings.dtype == torch.float32
    assert np.isfinite(
        explain(classifier, Input("the shop is fine"), 0, UNCACHED, "integrated_gradients").scores.values
    ).all()


def test_independent_labels_get_a_sigmoid_each(tmp_path):
    folder = tiny_checkpoint(tmp_path, num_labels=3, problem_type="multi_label_classification", bias=[4.0, 4.0, -4.0])
    assert load(folder).probabilities([Input("fine")])[0] == pytest.approx([0.982, 0.982, 0.018], abs=1e-3)


def test_regression_is_declined_and_one_logit_is_asked_about(tmp_path):
    with pytest.raises(ExplainerError, match="regression model"):
        load(tiny_checkpoint(tmp_path / "a", num_labels=1, problem_type="regression", bias=[3.7]))
    folder = tiny_checkpoint(tmp_path / "b", num_labels=1, bias=[3.7])
    with pytest.raises(ExplainerError, match="--labels no,yes"):
        load(folder)
    classifier = load(folder, labels=["ham", "spam"])
    assert classifier.named(classifier.probabilities([Input("a")])[0])["spam"] == pytest.approx(0.9759, abs=1e-4)


def test_label_names_must_match_the_head(tmp_path):
    folder = tiny_checkpoint(tmp_path)
    assert load(folder, labels=["no", "yes"]).labels == ("no", "yes")
    with pytest.raises(ExplainerError, match=r"has 2 labels .* names 3"):
        load(folder, labels=["a", "b", "c"])


def test_an_incomplete_checkpoint_is_refused(tmp_path):
    folder = Path(tiny_checkpoint(tmp_path / "whole"))
    transformers.AutoModel.from_pretrained(folder).save_pretrained(tmp_path / "headless")
    with pytest.raises(ExplainerError, match="would be random"):
        load(tmp_path / "headless")
    for file in folder.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(ExplainerError, match="tokenizer"):
        load(folder)


def test_a_models_own_code_does_not_run_without_the_flag(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "mine", "auto_map": {"AutoConfig": "mine.Config"}}))
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(ExplainerError, match="--trust-remote-code"):
        load(tmp_path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["/etc", "../x", "tests", "a.py:predict", "model.joblib", "llm:openai:x", "~/m"])
def test_the_page_can_name_only_hub_models(name, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    with pytest.raises(ExplainerError, match="by their Hugging Face name"):
        load_classifier(Settings(model=name), paired=False, trusted=False)


def test_a_model_that_cannot_be_downloaded_is_named(monkeypatch):
    def offline(_name, revision):
        raise ConnectionError("no route")

    monkeypatch.setattr(hub.huggingface_hub, "list_repo_files", offline)
    with pytest.raises(ExplainerError, match=r"nobody/nothing could not be downloaded \(no route\)"):
        load("nobody/nothing")


def test_a_download_reports_progress_and_stops(monkeypatch):
    def download(_name, _file, revision, tqdm_class):
        with tqdm_class(total=9 * 10**6) as bar:
            for _ in range(9):
                bar.update(10**6)

    monkeypatch.setattr(hub.huggingface_hub, "list_repo_files", lambda _name, revision: ["model.safetensors"])
    monkeypatch.setattr(hub.huggingface_hub, "hf_hub_download", download)
    job = progress.Job(lambda update: update.done == 3 and job.stop.set())
    with progress.running(job), pytest.raises(Stopped):
        load("nobody/nothing")
    assert str(job.latest) == "Downloading nobody/nothing, in MB (3 of 9)"


def test_threads_get_the_results_of_serial_runs(tmp_path):
    folder = tiny_checkpoint(tmp_path, "roberta")
    work = [
        (Input("fine " * n + "awful"), method)
        for n in (2, 9, 300)
        for method in ("attention", "integrated_gradients", "occlusion")
    ]
    serial, shared = load(folder), load(folder)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda job: explain(shared, job[0], 0, UNCACHED, job[1]).scores.values, work))
    for (source, method), scores in zip(work, together, strict=True):
        assert scores == pytest.approx(explain(serial, source, 0, UNCACHED, method).scores.values, abs=1e-4)


@given(st.lists(st.integers(1, 512), max_size=50))
def test_batches_hold_every_input_once_within_the_token_budget(lengths):
    groups = list(batches(lengths, 1024))
    assert sorted(i for group in groups for i in group) == list(range(len(lengths)))
    assert all(len(group) * max(lengths[i] for i in group) <= 1024 for group in groups)


def test_a_scikit_learn_pipeline_keeps_its_probabilities(tmp_path):
    pipeline = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(["good day", "bad day"], ["up", "down"])
    joblib.dump(pipeline, tmp_path / "model.joblib")
    classifier = load(tmp_path / "model.joblib")
    assert classifier.labels == ("down", "up")
    assert classifier.probabilities([Input("good")]) == pytest.approx(pipeline.predict_proba(["good"]))


def test_a_function_with_independent_scores_is_multi_label():
    assert load(tags).multi_label
    assert not load(keyword_model).multi_label


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda texts: [0.5 for _ in texts], "one {label: probability} for each text"),
        (lambda texts: [{"a": 3.0, "b": -2.0} for _ in texts], "between 0 and 1"),
        (lambda texts: [{text: 1.0} for text in texts], "two or more"),
        (lambda texts: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_faulty_function_is_named(function, message):
    with pytest.raises(ExplainerError, match=message):
        load(function)


@pytest.mark.slow
@pytest.mark.parametrize(
    "model",
    [
        "zero-shot:facebook/bart-large-mnli",
        "instruct:google/flan-t5-base",
    ],
)
def test_real_prompted_models_classify_by_label_names(model):
    classifier = load(model, labels=["cooking", "football"])
    football = classifier.probabilities(
        [Input("The striker scored a late goal."), Input("Simmer the soup with salt.")]
    )[:, 1]
    assert football[0] > football[1]
    assert classifier.unread(Input("word " * 9000))[0].end == 45_000


@pytest.mark.slow
def test_a_multi_label_model_reports_unread_text_in_an_edit(tmp_path):
    explainer = Explainer(tiny_checkpoint(tmp_path, problem_type="multi_label_classification"), judges=[])
    assert "so 75 of 201 words are unread" in explainer.ask(f'what if I add "awful" to "{"fine " * 200}"')["text"]


@pytest.mark.slow
def test_a_real_decoder_scores_labels_by_their_likelihood():
    name, source = "HuggingFaceTB/SmolLM2-135M-Instruct", Input("A lovely day.")
    classifier = load(f"instruct:{name}", labels=["good", "bad"])
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    messages = [{"role": "user", "content": Task(("good", "bad")).question(source)}]
    prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt", return_dict=True)
    logits = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)(**prompt).logits[0, -1]
    expected = logits[tokenizer.convert_tokens_to_ids(["good", "bad"])].softmax(dim=0).tolist()
    assert classifier.probabilities([source])[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.slow
def test_texts_read_the_same_together_as_alone():
    model = Fluency(Settings().fluency, False)
    texts = ["It was a very good film.", "It was a very bad film.", "It was", "It was a very good film, too.", ""]
    alone = [model.surprisal([text])[0] for text in texts]
    assert np.array(model.surprisal(texts)) == pytest.approx(np.array(alone), abs=1e-3)
