"""Rates by group, gaps, periods and costs, against scikit-learn, SciPy and pandas."""

import numpy as np
import pandas as pd
import pytest
from fakes import keyword_model, leaning
from scipy.stats import chi2_contingency, fisher_exact
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, top_k_accuracy_score

from explainer import Explainer, ExplainerError

LABELS, SIZE = ["a", "b", "c", "d"], 400
chance = np.random.default_rng(0)
GOLD = chance.choice(4, SIZE, p=[0.4, 0.3, 0.2, 0.1])
CHANCES = chance.dirichlet(np.ones(4), SIZE) + 0.4 * np.eye(4)[GOLD]
CHANCES /= CHANCES.sum(axis=1, keepdims=True)
SAID = CHANCES.argmax(axis=1)
DAYS = pd.Timestamp("2023-11-20") + pd.to_timedelta(chance.integers(90, size=SIZE), "D")
ROWS = pd.DataFrame({"text": [f"row {n}" for n in range(SIZE)], "label": np.take(LABELS, GOLD), "day": DAYS})
ROWS["desk"], ROWS["town"] = chance.choice(["x", "y"], SIZE), chance.choice(["p", "q", "r"], SIZE)


def model(texts):
    rows = [CHANCES[int(text[4:])] if text.startswith("row ") else [0.25] * 4 for text in texts]
    return [dict(zip(LABELS, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def explainer():
    return Explainer(model, ROWS, train=ROWS[:50].set_axis(range(1_000, 1_050)), judges=[])


@pytest.mark.parametrize(("metric", "side"), [("false_positive_rate", 0), ("false_negative_rate", 1)])
def test_error_rates_by_group_with_their_rows_and_their_gap(explainer, metric, side):
    found, table = explainer.run("score", metric=metric, target="b", by="desk"), []
    for group in found["groups"]:
        own = (ROWS.desk == group["group"]).to_numpy()
        table.append(counts := confusion_matrix(GOLD[own] == 1, SAID[own] == 1)[side])
        assert (group["value"], group["support"]) == (pytest.approx(counts[1 - side] / counts.sum()), counts.sum())
    assert found["p"] == pytest.approx(fisher_exact(table).pvalue)


def test_a_gap_between_three_groups_the_baseline_and_top_k(explainer):
    found = explainer.run("score", by="town")
    assert found["p"] == pytest.approx(chi2_contingency(pd.crosstab(ROWS.town, GOLD == SAID), correction=False).pvalue)
    assert found["baseline"] == np.bincount(GOLD).max() / SIZE
    assert explainer.run("score", metric="top_k_accuracy", k=2)["value"] == top_k_accuracy_score(GOLD, CHANCES, k=2)


def test_labels_are_merged_in_the_gold_and_the_predicted_label_alike(explainer):
    gold, said = (np.where(own == 3, 1, own) for own in (GOLD, SAID))
    assert explainer.run("score", metric="accuracy", merge=[["d", "b"]])["value"] == accuracy_score(gold, said)
    assert explainer.run("score", metric="f1", merge=[["d", "b"]])["value"] == pytest.approx(
        f1_score(gold, said, average="macro")
    )
    with pytest.raises(ExplainerError, match="two of the lists"):
        explainer.run("score", merge=[["a", "b"], ["b", "c"]])


@pytest.mark.parametrize("period", ["day", "week", "month"])
def test_periods_come_in_order_of_time(explainer, period):
    expected = pd.Series(GOLD == SAID).groupby(DAYS.to_period(period[0].upper()))
    assert [
        one["value"] for one in explainer.run("score", by="day", period=period)["groups"]
    ] == expected.mean().tolist()
    assert [one["count"] for one in explainer.run("count", period=period)["groups"]] == expected.size().tolist()


@pytest.mark.parametrize(
    "form", ["%d/%m/%Y", "%m/%d/%Y %H:%M", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT%H:%M:%SZ"]
)
def test_dates_as_people_write_them(form):
    since = {"groups": [[{"subject": "column", "column": "day", "test": ">=", "values": ["2024-01-05"]}]]}
    found = Explainer(model, ROWS.assign(day=DAYS.strftime(form)), judges=[]).run("count", where=since)
    assert found["count"] == (DAYS >= "2024-01-05").sum()


def test_dates_that_could_be_read_two_ways_are_named():
    with pytest.raises(ExplainerError, match="“01/02/2024” has the day or the month first"):
        Explainer(model, ROWS[:2].assign(day=["01/02/2024", "03/04/2024"]), judges=[]).run("count", by="day")


@pytest.mark.parametrize(("error", "review"), [(10, 1), (3, 1), (1, 5), (1_000, 0)])
def test_the_cheapest_threshold_is_the_cheapest_of_all(explainer, error, review):
    def cost(cut):
        return np.where(CHANCES.max(axis=1) >= cut, error * (GOLD != SAID), review).mean()

    found = explainer.run("threshold", error_cost=error, review_cost=review, by="desk")
    assert found["cost"] == pytest.approx(min(map(cost, [*CHANCES.max(axis=1), 2]))) == cost(found["threshold"] or 2)
    for group in found.get("groups", []):
        assert group["value"] == (CHANCES.max(axis=1) < found["threshold"])[ROWS.desk == group["group"]].mean()


def test_the_training_split_is_a_subject_of_operations_on_rows(explainer):
    assert explainer.run("score", split="train")["value"] == accuracy_score(GOLD[:50], SAID[:50])
    wrong = {row["id"] for row in explainer.run("mistakes", split="train", count=50)["rows"]}
    assert wrong == set(1_000 + np.flatnonzero(GOLD[:50] != SAID[:50]))
    assert explainer.run("predict", split="train", rows=[1_007])["label"] == LABELS[SAID[7]]


def test_one_word_is_swapped_in_every_row():
    rows = pd.DataFrame({"text": ["good soup", "plain soup", "Good and superb", "good tea", "goodness"]})
    found = Explainer(keyword_model, rows, judges=[]).run("what_if", old="good", new="bad")
    assert (found["changed"], found["edited"]) == ([0, 3], 3)


def test_a_model_whose_error_rate_rises_is_worse():
    rows = pd.DataFrame(
        {"text": [*(f"plain {n}" for n in range(20)), "good"], "label": [*["negative"] * 20, "positive"]}
    )
    explainer = Explainer(keyword_model, rows, versus={"v2": leaning}, judges=[])
    explainer.run("compare", metric="false_positive_rate")
    assert "v2 is worse" in explainer._conversation.turns[-1].text
