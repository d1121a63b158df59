"""Faults that are planted are named, and none is claimed where there is none."""

import random
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer, ExplainerError
from explainer.methods.audit import stand_in

LABELS = ["card", "loan", "fee", "rate", "pin", "fraud", "cash", "limit"]


@pytest.fixture(autouse=True)
def without_embeddings(monkeypatch):
    monkeypatch.setattr(stand_in, "_EMBEDDED_CHARACTERS", 0)


def rows(size, chance):
    """Each text has two words of its label, and now and then one of another."""

    def text(label):
        own = [f"{name}{chance.randrange(25)}" for name in (label, label, chance.choice([label, *LABELS]))]
        return " ".join([*own, *(f"any{chance.randrange(40)}" for _ in range(3))])

    return pd.DataFrame([{"text": text(label), "label": label} for label in LABELS for _ in range(size)])


def task(fault=None, seed=0):
    chance = random.Random(seed)
    train, data = rows(100, chance), rows(50, chance)
    is_card = train.label == "card"
    if fault == "merge":
        for own in (train, data):
            own.loc[(own.label == "card") & (own.index % 2 == 0), "label"] = "plastic"
    elif fault == "add_data":
        train = train[~is_card | (train.index < 5)]
    elif fault == "relabel":
        train.loc[is_card & (train.index < 45), "label"] = "loan"
    elif fault == "remove_shortcut":
        train.loc[is_card, "text"] = train.text.str.replace(r"card\d+ ", "", n=2, regex=True) + " kindly"
        data.loc[data.index % 6 == 0, "text"] += " kindly"
    return make_pipeline(TfidfVectorizer(), LogisticRegression(C=3)).fit(train.text, train.label), data, train


def opened(fault=None, seed=0, has_training=True):
    model, data, train = task(fault, seed)
    return Explainer(model, data, train=train if has_training else None, judges=[])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("merge", "overlap"), ("add_data", "too_few"), ("relabel", "label_noise"), ("remove_shortcut", "shortcut")],
)
def test_a_planted_fault_comes_first_and_is_the_diagnosis(fault, cause):
    explainer = opened(fault)
    first = explainer.run("advise")["actions"][0]
    assert first["kind"] == fault and "card" in first["labels"]
    assert first["words"] == ["kindly"] * (fault == "remove_shortcut")
    wrong = {row["id"] for row in explainer.run("mistakes", count=200)["rows"]}
    assert 5 <= first["errors"] == len(first["error_ids"]) and set(first["error_ids"]) <= wrong
    found = explainer.run("diagnose", labels=["card"])
    assert found["cause"] == cause and "card" in found["labels"]
    if fault == "relabel":
        assert len(set(first["ids"]) & set(range(45))) >= 0.8 * max(45, len(first["ids"]))


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_claimed_where_nothing_is_planted(seed):
    assert {one["kind"] for one in opened(seed=seed).run("advise")["actions"]} <= {"hand_over"}


def test_without_a_training_split_it_says_what_cannot_be_known():
    explainer = opened("merge", has_training=False)
    assert explainer.run("advise")["actions"][0]["kind"] == "merge"
    assert "No training split is loaded" in explainer._conversation.turns[-1].text


def test_a_diagnosis_counts_each_way_and_keeps_to_its_rows():
    model, data, train = task("merge")
    explainer, said = Explainer(model, data, train=train, judges=[]), model.predict(data.text)
    found = explainer.run("diagnose", labels=["plastic", "card"])
    ways = [((data.label == a) & (said == b)).sum() for a, b in (("plastic", "card"), ("card", "plastic"))]
    assert [way["count"] for way in found["each_way"]] == ways and found["errors"] == sum(ways)
    assert [way["training_rows"] for way in found["each_way"]] == [50, 50] and len(found["nearest"]) == 3
    assert model.predict([found["edit"]["text"]])[0] == data.label[found["edit"]["id"]]
    assert set(explainer.run("diagnose", rows=list(range(20)))["ids"]) == set(
        data.index[:20][data.label[:20] != said[:20]]
    )
    with pytest.raises(ExplainerError, match="two different"):
        explainer.run("diagnose", labels=["card", "Card"])


@pytest.mark.slow
@pytest.mark.usefixtures("own_store")
@pytest.mark.parametrize("fault", ["merge", "add_data", "relabel", "remove_shortcut"])
def test_every_button_of_the_advice_works(fault):
    explainer = opened(fault)
    explainer.run("advise")
    chat = explainer._conversation
    for option in chat.turns[-1].options:
        assert chat.press(option).status == "ok", chat.turns[-1].text
    assert bool(chat.state.memory.training_suspects) == (fault == "relabel")


@pytest.mark.usefixtures("own_store")
def test_the_first_page_of_a_report_has_the_decision_the_risk_the_threshold_and_the_steps():
    explainer = opened("remove_shortcut")
    explainer.run("advise")
    cut = explainer.run("threshold", error_cost=10, review_cost=1)
    page = unescape(Path(explainer.run("report")["path"]).read_text("utf-8")).partition("The evidence")[0]
    for said in (
        "Mend it before shipping",
        "takes “kindly” as a sign of card",
        f"{int(1000 * cut['threshold']) / 10:g}% sure",
        "1. Break the shortcut",
    ):
        assert said in page


@pytest.mark.slow
def test_the_shortcut_of_a_real_model_is_found_with_embeddings(monkeypatch):
    monkeypatch.undo()
    tutorial = Path(__file__).parents[2] / "docs" / "tutorial"
    found = Explainer(data=tutorial / "reviews.csv", train=tutorial / "training.csv", judges=[]).run("advise")
    assert found["actions"][0]["words"] == ["cheap"]


def test_of_two_clear_causes_the_one_with_more_errors_comes_first():
    chance = random.Random(0)
    train, data = rows(100, chance), rows(50, chance)
    for own in (train, data):
        own.loc[(own.label == "card") & (own.index % 2 == 0), "label"] = "plastic"
    train = train[(train.label != "loan") | (train.index % 50 == 0)]
    model = make_pipeline(TfidfVectorizer(), LogisticRegression(C=10)).fit(train.text, train.label)
    first, second, *_ = Explainer(model, data, train=train, judges=[]).run("advise")["actions"]
    assert {first["kind"], second["kind"]} == {"merge", "add_data"} and first["errors"] > second["errors"]
