"""Each kind of model gives what its own library gives, alone and in a mixed batch."""

import shutil
import subprocess
import sys

import fakes
import joblib
import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from fakes import byte_tokenizer, tiny_checkpoint, wordpiece_tokenizer
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder

from explainer import Explainer, ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.models.classifiers.loading import load_classifier

TEXTS = ["fine", "the shop is awful, and it is not fine", "awful shop!", "is the shop fine", "awful", "a fine shop"]
LABELS = ["positive", "negative", "negative", "positive", "negative", "positive"]
NAMES = {"id2label": {0: "negative", 1: "positive"}}
QUICK = {"judges": [], "steer": None, "fluency": None, "editor": None}
SIZES = {
    "bert": {},
    "convbert": {"embedding_size": 16},
    "fnet": {},
    "xlnet": {"d_model": 16, "n_layer": 1, "n_head": 2, "d_inner": 32},
    "gpt2": {},
    "llama": {},
    "bart": {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "encoder_attention_heads": 2,
             "decoder_attention_heads": 2, "encoder_ffn_dim": 16, "decoder_ffn_dim": 16},
}  # fmt: skip


def ours(model, **options):
    return load_classifier(Settings(model=model, **options), False).probabilities(list(map(Input, TEXTS)))


def own(net, tokenizer):
    with torch.no_grad():
        return np.array([net.eval()(**tokenizer(t, return_tensors="pt")).logits[0].softmax(0).numpy() for t in TEXTS])


def saved(folder, family):
    torch.manual_seed(0)
    tokenizer = wordpiece_tokenizer() if "bert" in family else byte_tokenizer()
    tokenizer.padding_side = "left" if family in ("xlnet", "llama") else "right"
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    sizes = SIZES[family] if family in ("xlnet", "bart") else sizes | SIZES[family]
    # This decoder's texts end on its pad token.
    pad = tokenizer.eos_token_id if family == "gpt2" else tokenizer.pad_token_id
    config = transformers.AutoConfig.for_model(
        family, vocab_size=len(tokenizer), pad_token_id=pad, initializer_range=0.3, **sizes, **NAMES
    )
    net = transformers.AutoModelForSequenceClassification.from_config(config)
    net.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return net, tokenizer


@pytest.mark.parametrize("family", SIZES)
def test_each_family_is_predicted_and_differentiated_as_it_is_alone(tmp_path, family):
    expected = own(*saved(tmp_path, family))
    classifier = load_classifier(Settings(model=tmp_path), False)
    assert np.allclose(classifier.probabilities(list(map(Input, TEXTS))), expected, atol=1e-4)
    assert classifier.has_gradients == (family != "bart")
    if classifier.has_gradients:
        embedded = classifier.embed(Input(TEXTS[1]))
        assert np.allclose(embedded.log_odds(embedded.embeddings).sigmoid().detach()[0], expected[1], atol=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("family", ["convbert", "xlnet", "gpt2", "bart"])
def test_each_family_is_explained_and_edited(tmp_path, family):
    net, tokenizer = saved(tmp_path, family)
    explainer = Explainer(tmp_path, **QUICK)
    assert len(explainer.run("attribute", text=TEXTS[3])["words"]) == 4
    result = explainer.run("counterfactual", text=TEXTS[3])
    for edit in result["counterfactuals"]:
        assert (
            NAMES["id2label"][int(net.eval()(**tokenizer(edit["text"], return_tensors="pt")).logits.argmax())]
            == edit["label"]
        )


def test_a_slow_tokenizers_tokens_are_traced_to_their_words(tmp_path):
    (tmp_path / "v.txt").write_text("".join(f"{c} 1\n{c}@@ 1\n" for c in "abcdefghijklmnopqrstuvwxyz"))
    (tmp_path / "m.txt").write_text("a b 1\n")
    tokenizer = transformers.BertweetTokenizer(str(tmp_path / "v.txt"), str(tmp_path / "m.txt"))
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 50}
    net = transformers.RobertaForSequenceClassification(transformers.RobertaConfig(vocab_size=len(tokenizer), **sizes))
    net.save_pretrained(tmp_path / "m")
    tokenizer.save_pretrained(tmp_path / "m")
    classifier = load_classifier(Settings(model=tmp_path / "m"), False)
    assert np.allclose(classifier.probabilities(list(map(Input, TEXTS))), own(net, tokenizer), atol=1e-4)
    spans = classifier.embed(Input("is  fine")).spans
    assert [span and (span.start, span.end) for span in spans] == [None, *[(0, 2)] * 2, *[(4, 8)] * 4, None]
    assert classifier.unread(Input("fine " * 20))[0].start == 59


def test_a_pipeline_object_keeps_its_gradients_and_its_own_function(tmp_path):
    folder = tiny_checkpoint(tmp_path, **NAMES)
    for options, has_gradients in (({}, True), ({"function_to_apply": "sigmoid"}, False)):
        pipeline = transformers.pipeline("text-classification", folder, device="cpu", **options)
        expected = [
            [one["score"] for one in sorted(row, key=lambda one: one["label"])] for row in pipeline(TEXTS, top_k=None)
        ]
        assert np.allclose(ours(pipeline), expected, atol=1e-4)
        assert load_classifier(Settings(model=pipeline), False).has_gradients == has_gradients


def test_an_adapter_with_more_classes_than_its_base(tmp_path):
    import peft

    base = tiny_checkpoint(tmp_path / "base")
    net = transformers.AutoModelForSequenceClassification.from_pretrained(
        base, num_labels=3, ignore_mismatched_sizes=True
    )
    net = peft.get_peft_model(
        net, peft.LoraConfig(task_type="SEQ_CLS", target_modules=["query"], init_lora_weights=False)
    )
    net.save_pretrained(tmp_path / "adapter")
    assert np.allclose(ours(tmp_path / "adapter"), own(net, wordpiece_tokenizer()), atol=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("is_layer", [False, True])
def test_a_real_setfit_model(tmp_path, is_layer):
    from sentence_transformers import SentenceTransformer
    from setfit import SetFitHead, SetFitModel

    body = SentenceTransformer(Settings().embedder, device="cpu")
    head = SetFitHead(384, 2, device="cpu") if is_layer else LogisticRegression().fit(body.encode(TEXTS), [0, 1] * 3)
    model = SetFitModel(body, head, labels=["up", "down"], normalize_embeddings=True)
    model.save_pretrained(tmp_path)
    for given in (tmp_path, model):
        assert np.allclose(ours(given), model.predict_proba(TEXTS, as_numpy=True), atol=1e-4)
        assert load_classifier(Settings(model=given), False).labels == ("up", "down")


@pytest.mark.parametrize("labels", [["Positive", "NEGATIVE"], ["negative", "positive"]])
def test_naming_a_models_own_labels_in_another_order_permutes_nothing(tmp_path, labels):
    folder = tiny_checkpoint(tmp_path, **NAMES)
    assert [name.lower() for name in Explainer(folder, labels=labels, **QUICK).labels] == ["negative", "positive"]
    with pytest.raises(ExplainerError, match="in another place"):
        Explainer(folder, labels=["positive", "other"], **QUICK)


def test_a_trainers_folder_and_a_weights_file_say_what_to_pass(tmp_path):
    tiny_checkpoint(tmp_path / "run" / "checkpoint-80")
    torch.save({}, tmp_path / "model.pt")
    for name, advice in (("run", "checkpoint-80"), ("model.pt", "weights file.*save_pretrained")):
        with pytest.raises(ExplainerError, match=advice):
            ours(tmp_path / name)


def test_a_home_folder_is_expanded(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert np.array_equal(ours(tiny_checkpoint(tmp_path / "m")), ours("~/m"))


def words():
    return make_pipeline(TfidfVectorizer(), LogisticRegression())


@pytest.mark.parametrize(
    "model",
    [
        FixedThresholdClassifier(words(), threshold=0.3),
        FixedThresholdClassifier(words(), threshold=0.4, pos_label="negative"),
        FixedThresholdClassifier(words(), threshold=-0.6, response_method="decision_function"),
        TunedThresholdClassifierCV(words(), cv=2, scoring=make_scorer(f1_score, pos_label="negative")),
    ],
)
def test_a_models_own_threshold_decides_its_labels(model):
    texts = [*TEXTS, "the shop", "it is"]
    explainer = Explainer(model.fit(TEXTS, LABELS), pd.DataFrame({"text": texts}), **QUICK)
    frame = explainer.frame()
    assert list(frame["label"]) == list(model.predict(texts))
    assert np.allclose(frame["p_positive"], model.predict_proba(texts)[:, 1])
    assert [explainer.run("predict", text=text)["label"] for text in texts] == list(frame["label"])


@pytest.mark.parametrize("wrapper", [OneVsRestClassifier, MultiOutputClassifier])
def test_a_multi_label_pipeline_is_known_by_its_predictions_not_its_sums(wrapper):
    flags = np.array([[label == "negative", label == "positive"] for label in LABELS], dtype=int)
    model = make_pipeline(TfidfVectorizer(), wrapper(LogisticRegression())).fit(TEXTS, flags)
    classifier = load_classifier(Settings(model=model), False)
    assert classifier.multi_label and np.array_equal(classifier.decisions(ours(model)), model.predict(TEXTS))


def test_a_pipeline_on_a_frame_is_given_its_column_or_says_what_it_lacks():
    frame = pd.DataFrame({"id": range(6), "body": TEXTS})
    steps = [("words", TfidfVectorizer(), "body")]
    model = make_pipeline(ColumnTransformer(steps), LogisticRegression()).fit(frame, LABELS)
    assert np.allclose(ours(model), model.predict_proba(frame))
    with pytest.raises(ExplainerError, match="“body” and “id”"):
        ours(make_pipeline(ColumnTransformer(steps, remainder="passthrough"), LogisticRegression()).fit(frame, LABELS))


def test_a_vectorizer_saved_apart(tmp_path):
    vectorizer, encoder = TfidfVectorizer().fit(TEXTS), LabelEncoder().fit(LABELS)
    model = LogisticRegression().fit(vectorizer.transform(TEXTS), encoder.transform(LABELS))
    joblib.dump(model, tmp_path / "model.joblib")
    with pytest.raises(ExplainerError, match="together with its vectorizer"):
        ours(tmp_path / "model.joblib")
    joblib.dump(vectorizer, tmp_path / "tfidf.pkl")
    joblib.dump({"model": model, "words": vectorizer, "names": encoder}, tmp_path / "all.joblib")
    for name in ("model.joblib", "all.joblib"):
        assert np.allclose(ours(tmp_path / name), model.predict_proba(vectorizer.transform(TEXTS)))
    assert Explainer(tmp_path / "all.joblib", **QUICK).labels == ("negative", "positive")


@pytest.mark.slow
def test_a_pickle_that_needs_its_authors_function(tmp_path):
    (tmp_path / "own_features.py").write_text("def pieces(text): return text.split()")
    script = f"""
import joblib, own_features
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
def here(text): return text.split()
for name, split in (("beside", own_features.pieces), ("main", here)):
    joblib.dump(make_pipeline(CountVectorizer(analyzer=split), MultinomialNB()).fit({TEXTS}, {LABELS}), name + ".pkl")
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert ours(tmp_path / "beside.pkl")[0, 1] > 0.5
    with pytest.raises(ExplainerError, match=r"needs “here”.*module beside"):
        ours(tmp_path / "main.pkl")


def test_a_model_that_exits_fails_only_its_request(tmp_path):
    explainer = Explainer(lambda texts: sys.exit(0) if "quit" in texts else [{"a": 1, "b": 0}] * len(texts), **QUICK)
    with pytest.raises(ExplainerError, match="called sys"):
        explainer.run("predict", text="quit")
    assert explainer.run("predict", text="stay")["label"] == "a"
    (tmp_path / "script.py").write_text("raise SystemExit(0)")
    with pytest.raises(ExplainerError, match="called sys"):
        ours(f"{tmp_path / 'script.py'}:predict")


@pytest.mark.parametrize("kind", ["subclass", "short window", "plain"])
def test_a_pipelines_probabilities_are_its_own(tmp_path, kind):
    class Cleaning(transformers.TextClassificationPipeline):
        def preprocess(self, inputs, **options):
            return super().preprocess(inputs.replace("awful", ""), **options)

    options = {"subclass": {"pipeline_class": Cleaning}, "short window": {"truncation": True, "max_length": 40}}
    own = transformers.pipeline("text-classification", tiny_checkpoint(tmp_path), **options.get(kind, {}))
    text = "the shop is fine " * 12 + "awful " * 20
    expected = {one["label"]: one["score"] for one in own([text], top_k=None)[0]}
    assert Explainer(own, judges=[]).run("predict", text=text)["probabilities"] == pytest.approx(expected, abs=1e-5)


def test_a_zip_gives_the_final_model_and_not_a_checkpoint_inside_it(tmp_path, own_home):
    tiny_checkpoint(tmp_path / "model", bias=[0.0, 9.0])
    tiny_checkpoint(tmp_path / "model" / "checkpoint-500", bias=[9.0, 0.0])
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "model")
    assert Explainer(archive, judges=[]).run("predict", text="fine")["label"] == "LABEL_1"


def checkpoint(folder):
    return folder, own(*saved(folder, "bert"))


def zipped(folder):
    _, expected = checkpoint(folder / "model")
    return shutil.make_archive(str(folder / "model"), "zip", folder / "model"), expected


def pipeline_object(folder):
    net, tokenizer = saved(folder, "llama")
    model = transformers.pipeline("text-classification", model=net.eval(), tokenizer=tokenizer)
    return model, [[one["score"] for one in sorted(model(text, top_k=None), key=str)] for text in TEXTS]


def adapter(folder):
    import peft

    net, tokenizer = saved(folder / "base", "bert")
    net = peft.get_peft_model(net, peft.LoraConfig(task_type="SEQ_CLS", init_lora_weights=False))
    net.peft_config["default"].base_model_name_or_path = str(folder / "base")
    net.save_pretrained(folder / "adapter")
    return folder / "adapter", own(net, tokenizer)


def estimator(folder):
    model = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(TEXTS, LABELS)
    return model, model.predict_proba(TEXTS)


def pickle(folder):
    model, expected = estimator(folder)
    return joblib.dump(model, folder / "model.joblib")[0], expected


def function(folder):
    return f"{fakes.__file__}:keyword_model", [list(row.values()) for row in fakes.keyword_model(TEXTS)]


@pytest.mark.parametrize("kind", [checkpoint, zipped, pipeline_object, adapter, estimator, pickle, function])
def test_every_kind_shows_the_probabilities_of_its_own_public_call(tmp_path, kind):
    model, expected = kind(tmp_path)
    explainer = Explainer(model, pd.DataFrame({"text": TEXTS}), **QUICK)
    alone = [list(explainer.run("predict", text=text)["probabilities"].values()) for text in TEXTS]
    together = Explainer(model, pd.DataFrame({"text": TEXTS}), cache=False, **QUICK).frame().filter(like="p_")
    assert np.allclose(alone, expected, atol=1e-4) and np.allclose(together, expected, atol=1e-4)
