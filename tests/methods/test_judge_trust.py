import fakes
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from explainer import Explainer, ExplainerError
from explainer.core.settings import DEFAULT_MODEL
from explainer.core.text import Input
from explainer.methods.judges.kinship import relationship
from explainer.methods.judges.reliability import kappa
from explainer.models.classifiers.lineage import Lineage, lineage

KEYWORD, POSITIVE, LEANING = (f"{fakes.__file__}:{name}" for name in ("keyword_model", "always_positive", "leaning"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("google/flan-t5-base", "instruct:google/flan-t5-base", "same"),
        ("google/flan-t5-small", "google/flan-t5-base", "family"),
        ("HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-135M", "family"),
        (DEFAULT_MODEL, "google-bert/bert-base-uncased", "distilled"),
        ("facebook/bart-large-mnli", "answerdotai/ModernBERT-base", "independent"),
        ("openai:gpt-4o", "openai:gpt-4o-mini", "family"),
        ("ollama:deepseek-r1-distill-qwen-32b", "ollama:qwen2.5", "distilled"),
        ("openai:gpt-4o", "google/flan-t5-base", "unknown"),
        (KEYWORD, POSITIVE, "unknown"),
    ],
)
def test_relationships_from_real_cards_and_configs(first, second, expected):
    assert relationship(lineage(first), lineage(second)) == expected


def test_a_common_architecture_is_no_proof_either_way():
    assert relationship(Lineage("a/one", architecture="llama"), Lineage("b/two", architecture="llama")) == "unknown"


@pytest.mark.slow
def test_the_list_shows_relationships_takes_overrides_and_recommends():
    chat = Explainer(fakes.keyword_model)
    result = chat.run("set_judges")
    bart, flan = result["relationships"].values()
    assert (bart["generator"], bart["tuned"], flan["generator"]) == ("independent", False, "same")
    assert chat.ask("use the recommended panel")["steps"][0]["result"]["judges"] == ["facebook/bart-large-mnli"]
    turn = chat.ask("treat flan as independent")
    assert len(turn["steps"][0]["result"]["recommended"]) == 2 and "as you stated" in turn["text"]
    assert (
        Explainer(fakes.keyword_model, relationships={"bart": "family+tuned"})
        .run("set_judges")["relationships"]["facebook/bart-large-mnli"]
        .items()
        >= {"generator": "family", "tuned": True}.items()
    )
    with pytest.raises(ExplainerError, match="“cousin” is no relationship"):
        Explainer(fakes.keyword_model, relationships={"bart": "cousin"})


@pytest.mark.slow
def test_a_judge_that_is_the_classifier_is_flagged(edits):
    chat = Explainer(KEYWORD, edits, judges=[KEYWORD])
    assert "is the classifier itself" in chat.describe()
    assert "; the classifier itself" in chat.ask("judge row 1")["text"]


@pytest.mark.slow
def test_a_judge_is_added_by_name_and_a_wrong_name_changes_nothing():
    chat = Explainer(fakes.keyword_model, judges=[])
    assert chat.ask("add google/flan-t5-small as a judge")["steps"][0]["result"]["judges"] == ["google/flan-t5-small"]
    assert chat.run("judge", text="A wonderful, lovely film.")["votes"] == {"google/flan-t5-small": "positive"}
    with pytest.raises(ExplainerError, match="no Python file"):
        chat.run("set_judges", add=["missing.py:judge"])
    assert chat.run("set_judges", on=["small"])["judges"] == ["google/flan-t5-small"]


def test_kappa_equals_scikit_learns():
    first, second = np.random.default_rng(0).integers(3, size=(2, 50))
    assert kappa(first, np.where(second, first, 0)) == pytest.approx(
        cohen_kappa_score(first, np.where(second, first, 0))
    )


@pytest.fixture
def edits(tmp_path):
    """Ten of forty edits kept their label, by the people's word."""
    rows = [("great", "positive", "negative")] * 15 + [("cold", "negative", "positive")] * 15
    rows += [("good", "positive", "positive")] * 5 + [("cold", "negative", "negative")] * 5
    lines = [f"{text} {n},{label},{before}\n" for n, (text, label, before) in enumerate(rows)]
    (tmp_path / "edits.csv").write_text("text,label,original_label\n" + "".join(lines))
    return tmp_path / "edits.csv"


def test_judges_are_measured_against_people(edits):
    chat = Explainer(fakes.keyword_model, judges=[POSITIVE, KEYWORD])
    result = chat.run("rank_judges", file=str(edits))
    good, bad = result["judges"].values()
    assert list(result["judges"]) == [KEYWORD, POSITIVE] and result["rows"] == 40
    assert [good[name]["value"] for name in ("accuracy", "kappa", "flip_distance")] == [1, 1, 0]
    assert [bad[name]["value"] for name in ("accuracy", "kappa", "flip_distance")] == [0.5, 0, -0.25]
    assert bad["near_chance"] and bad["flip_distance"]["interval"][1] < 0 and result["recommended"] == [KEYWORD]
    assert (result["panel"]["decided"]["value"], result["panel"]["accuracy"]["value"]) == (0.5, 1)
    assert result["relationships"]["unknown"]["accuracy"]["value"] == 0.75


def test_one_label_alone_gives_no_kappa(edits):
    result = Explainer(fakes.keyword_model, edits, judges=[POSITIVE]).run("rank_judges", rows=list(range(10)))
    assert result["panel"]["kappa"]["value"] is None and not result["panel"]["near_chance"]


def test_a_hosted_judge_is_announced(llm, monkeypatch):
    monkeypatch.setattr("explainer.models.llm.client.is_loopback", lambda host: False)
    chat = Explainer(fakes.keyword_model, judges=["openai:mock"], llm_url=llm.options["llm_url"])
    assert "openai:mock reads leaves this machine" in chat.describe()


@pytest.mark.slow
def test_a_label_bias_is_corrected_for_this_conversation_only(edits):
    chat = Explainer(fakes.keyword_model, edits, judges=[LEANING])
    assert "near chance" in chat.ask("rank the judges")["text"] and chat.run("judge", text="cold")["panel"] is None
    assert "That now applies" in chat.ask("correct the judges' label bias")["text"]
    assert [chat.run("judge", text=text)["panel"] for text in ("cold", "good")] == ["negative", "positive"]
    assert chat._conversation.base.judges[LEANING].vote(chat._conversation.base.task, Input("cold")).label == "positive"
