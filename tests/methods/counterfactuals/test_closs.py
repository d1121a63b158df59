from dataclasses import replace

import fakes
import pytest

from explainer import Explainer, ExplainerError
from explainer.core.text import Input, word_spans
from explainer.methods.counterfactuals import closs
from explainer.methods.counterfactuals.closs import lm_head
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.word_search.slots import Layout
from explainer.models.runtime import hub

TEXT = "An awful film."


@pytest.fixture(scope="module")
def explainer(tmp_path_factory):
    train = tmp_path_factory.mktemp("closs") / "train.txt"
    train.write_text("A lovely film.\nA dull, awful meal.\nWe had a great time.\nIt was bad.\n")
    return Explainer(train=train, judges=[], fluency=None)


@pytest.mark.slow
def test_the_real_method_flips_and_shows_each_substitutions_value(explainer):
    turn = explainer.ask(f'flip "{TEXT}" with CLOSS')
    result = turn["steps"][0]["result"]
    edit = result["counterfactuals"][0]
    (part,) = edit["substitutions"]
    assert (
        edit["label"] == "POSITIVE" and part["old"] == "awful" and part["new"] in edit["text"] and part["shapley"] > 0.5
    )
    assert f"awful → {part['new']}" in turn["text"] and "trained on 4 texts" in turn["text"]
    assert 31 < result["queries"] <= 600


@pytest.mark.slow
@pytest.mark.parametrize("ablation", ["eo", "rtl", "sv"])
def test_each_ablation_runs(explainer, ablation):
    result = explainer.run("counterfactual", text="A good film.", method="closs", ablation=ablation, change=["good"])
    edit = (result["counterfactuals"] or [result["nearest_miss"]])[0]
    assert edit["text"].endswith(" film.") and "good" not in edit["text"]
    assert all((part["shapley"] is None) == (ablation == "sv") for part in edit.get("substitutions", []))


def test_shapley_values_find_the_substitution_that_matters(keyword):
    source = Input("a plain old soup")
    words = word_spans(source)
    request = EditRequest(keyword.classifier, keyword.task, keyword.settings, None, source, 0, 1, words, [])
    options = [["one", "some"], ["superb", "awful", "flat"], ["new", "aged"], ["stew", "broth"]]
    layout = Layout(request)
    values = closs.shapley_values(
        request, [[layout.move(w, n, 0) for n in new] for w, new in zip(words, options, strict=True)]
    )
    ranked = sorted(values, key=values.get)
    assert (ranked[0].words, ranked[-1].words) == ("awful", "superb")
    assert all(abs(values[move]) < 0.15 for move in ranked[1:-1])


@pytest.mark.slow
def test_the_head_is_trained_once_and_read_back_after_a_restart(tmp_path, monkeypatch):
    chat = Explainer(fakes.tiny_checkpoint(tmp_path), labels=["no", "yes"], judges=[], fluency=None)
    workspace = chat._conversation.workspace
    network, corpus = workspace.classifier.network, [Input("the shop is fine"), Input("the shop is awful")]
    states = network.net(**network.tokenizer("the shop", return_tensors="pt"), output_hidden_states=True).hidden_states[
        -1
    ][0]
    trained = lm_head.head(network, corpus, workspace.settings).scores(states)
    assert not trained.equal(lm_head.head(network, [], workspace.settings).scores(states))
    monkeypatch.setattr(hub, "_shared", {})
    monkeypatch.setattr(lm_head.Head, "_fit", lambda *_: pytest.fail("trained again"))
    assert lm_head.head(network, corpus, workspace.settings).scores(states).equal(trained)
    with pytest.raises(ExplainerError, match="another vocabulary"):
        lm_head.head(network, [], replace(workspace.settings, closs_mlm="distilbert/distilbert-base-uncased"))


def test_a_model_that_it_does_not_suit_is_offered_another_method(tmp_path):
    with pytest.raises(ExplainerError, match=r"needs the model's gradients.*guided"):
        Explainer(fakes.keyword_model, judges=[]).run("counterfactual", text=TEXT, method="closs")
    decoder = Explainer(fakes.tiny_checkpoint(tmp_path, "gpt2"), labels=["no", "yes"], judges=[], editor=None)
    with pytest.raises(ExplainerError, match="needs an encoder"):
        decoder.run("counterfactual", text=TEXT, method="closs")


@pytest.mark.slow
def test_another_methods_option_is_refused(explainer):
    with pytest.raises(ExplainerError, match="ablation is an option of closs, not of editor"):
        explainer.run("counterfactual", text=TEXT, ablation="sv")
