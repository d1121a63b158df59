import math
import shutil
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd
import pytest
import torch
import transformers
from fakes import tiny_checkpoint
from manual import command_under
from onnxruntime.quantization import quantize_dynamic
from scipy.special import softmax

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main
from explainer.core.settings import DEFAULT_MODEL
from explainer.models.classifiers.prompt_file import label_chances

QUIET = {"judges": [], "steer": None, "editor": None}
TEXTS = ["the shop is fine", "awful", "a fine shop, awful staff. " * 200]


def exported(checkpoint, folder, quantised):
    net = transformers.AutoModelForSequenceClassification.from_pretrained(checkpoint, attn_implementation="eager")
    tokenizer, names = transformers.AutoTokenizer.from_pretrained(checkpoint), ["input_ids", "attention_mask"]
    tokenizer.save_pretrained(folder)
    net.config.save_pretrained(folder)
    example, file = tokenizer(TEXTS[:2], padding=True, return_tensors="pt"), folder / "model.onnx"
    axes = {name: {0: "batch", 1: "length"} for name in names}
    torch.onnx.export(
        net, tuple(example[name] for name in names), file, input_names=names, dynamic_axes=axes, dynamo=False
    )
    if quantised:
        quantize_dynamic(file, folder / "model_quantized.onnx")
        file.unlink()
    session = onnxruntime.InferenceSession(next(folder.glob("*.onnx")))
    encoded = [
        tokenizer(text, truncation=True, max_length=net.config.max_position_embeddings, return_tensors="np")
        for text in TEXTS
    ]
    return softmax([session.run(None, {name: one[name] for name in names})[0][0] for one in encoded], axis=1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("model", "quantised"), [(None, False), (None, True), pytest.param(DEFAULT_MODEL, True, marks=pytest.mark.slow)]
)
def test_an_export_gives_onnx_runtimes_own_probabilities(tmp_path, model, quantised):
    expected = exported(model or tiny_checkpoint(tmp_path / "torch"), tmp_path / "export", quantised)
    explainer = Explainer(tmp_path / "export", pd.DataFrame({"text": TEXTS}), labels=["negative", "positive"], **QUIET)
    assert explainer.frame().filter(regex="^p_").to_numpy() == pytest.approx(expected, abs=1e-6)
    assert "ONNX" in explainer.describe() and "window" in explainer.describe()
    assert explainer.run("attribute", rows=[0])["label"] == explainer.labels[expected[0].argmax()]


@pytest.mark.filterwarnings("ignore")
def test_what_is_wrong_with_an_export_is_named(tmp_path, monkeypatch):
    exported(tiny_checkpoint(tmp_path / "torch"), folder := tmp_path / "export", False)
    shutil.copy(folder / "model.onnx", folder / "other.onnx")
    with pytest.raises(ExplainerError, match="several exports"):
        Explainer(folder)
    (folder / "other.onnx").write_bytes(b"cut short")
    with pytest.raises(ExplainerError, match="could not load"):
        Explainer(folder / "other.onnx")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ExplainerError, match=r'pip install "\.\[onnx\]"'):
        Explainer(folder / "model.onnx")


def token(taken, **others):
    chances = {taken: 1 - sum(others.values()), **others}
    top = [{"token": word, "logprob": math.log(chance)} for word, chance in chances.items()]
    return top[0] | {"top_logprobs": top}


@pytest.mark.parametrize(
    ("tokens", "labels", "expected"),
    [
        ([token("spam", ham=0.2, Spam=0.1, The=0.2)], ["spam", "ham"], [0.75, 0.25]),
        ([token("Label"), token(": **"), token("sp", h=0.3), token("am", ort=0.4)], ["spam", "ham"], [0.7, 0.3]),
        (
            [token("card", top=0.2), token("_"), token("lost", late=0.25)],
            ["card_lost", "card_late", "top_up"],
            [0.6, 0.2, 0.2],
        ),
        ([token("not", toxic=0.1), token(" toxic")], ["not toxic", "toxic"], [0.9, 0.1]),
    ],
)
def test_label_probabilities_follow_the_tokens(tokens, labels, expected):
    assert label_chances(tokens, labels, 0) == pytest.approx(expected)


def test_prose_is_read_at_its_first_word_or_not_at_all():
    assert label_chances([token("The", ham=0.3, spam=0.1), token(" spam")], ["spam", "ham"], None) == pytest.approx(
        [0.25, 0.75]
    )
    assert label_chances([token("Sorry", I=0.3)], ["spam", "ham"], None) is None


def answering(request):
    said = request["messages"][-1]["content"]
    word, other = ("spam", "ham") if "prize" in said and "lenient" not in said else ("ham", "spam")
    return {"content": word} | (
        {"logprobs": {"content": [token(word, **{other: 0.1})]}} if request.get("logprobs") else {}
    )


def prompts(tmp_path):
    (tmp_path / "a.txt").write_text('Reply as in {"label": "ham"}.\r\nMessage: {text}\r\n', encoding="utf-8-sig")
    (tmp_path / "b.txt").write_text("Be lenient. {{ text }}")
    return f"prompt:{tmp_path / 'a.txt'}", f"prompt:{tmp_path / 'b.txt'}"


def test_two_prompts_are_explained_and_compared_as_models_are(llm, tmp_path):
    llm.replies, (first, second) = [answering], prompts(tmp_path)
    data = pd.DataFrame(
        {"text": [f"a prize {{text}} {at}" for at in range(12)] + ["hi"], "label": ["spam"] * 12 + ["ham"]}
    )
    explainer = Explainer(first, data, labels=["ham", "spam"], versus={"b": second}, **llm.options, **QUIET)
    assert explainer.run("predict", rows=[0])["probabilities"] == pytest.approx({"ham": 0.1, "spam": 0.9})
    assert llm.requests[-1]["messages"][0]["content"] == 'Reply as in {"label": "ham"}.\nMessage: a prize {text} 0'
    assert "“prize”" in explainer.run("attribute", rows=[1])._turn.text
    assert explainer.run("calibration")["error"] == pytest.approx(0.1)
    assert explainer.run("compare")["difference"] == pytest.approx(-12 / 13)


def test_a_provider_that_refuses_log_probabilities_still_names_labels(llm, tmp_path):
    llm.replies = [lambda request: 400 if request.get("logprobs") else answering(request)]
    data = pd.DataFrame({"text": ["a prize", "hi"], "label": ["spam", "ham"]})
    explainer = Explainer(prompts(tmp_path)[0], data, labels=["ham", "spam"], **llm.options, **QUIET)
    assert "no log-probabilities" in explainer.describe() and explainer.run("score")["value"] == 1
    with pytest.raises(ExplainerError, match="needs probabilities"):
        explainer.run("calibration")


@pytest.mark.slow
def test_a_real_llm_gives_a_prompt_probabilities(tmp_path):
    prompt = Path(tmp_path, "prompt.txt")
    prompt.write_text("Review: {text}\nIs this review positive or negative? Answer with one word.")
    llm = "huggingface:HuggingFaceTB/SmolLM2-135M-Instruct"
    data = pd.DataFrame({"text": ["A wonderful stay.", "A dreadful stay."]})
    explainer = Explainer(f"prompt:{prompt}", data, labels=["negative", "positive"], llm=llm, **QUIET)
    chances = explainer.frame().filter(regex="^p_").to_numpy()
    assert chances[0, 1] > chances[1, 1] and np.all((chances > 0) & (chances < 1))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_the_manuals_commands(llm, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exported(tiny_checkpoint(tmp_path / "torch", id2label={0: "billing", 1: "delivery"}), tmp_path / "export", False)
    pd.DataFrame({"text": [f"the shop is late {at}" for at in range(9)], "label": "delivery"}).to_csv(
        "tickets.csv", index=False
    )
    assert main(command_under("An ONNX export")) == 0 and "The model labels row 0" in capsys.readouterr().out

    Path("first.txt").write_text("billing {text}")
    Path("second.txt").write_text("delivery {text}")
    llm.replies = [lambda request: request["messages"][-1]["content"].split()[0]]
    assert main([*command_under("A prompt as the classifier"), "--llm-url", llm.options["llm_url"]]) == 0
    assert "v2 is better than original" in capsys.readouterr().out
