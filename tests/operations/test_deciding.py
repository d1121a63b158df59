"""Two models, groups, thresholds and calibration, against scikit-learn, SciPy and statsmodels."""

import json
from html import unescape
from pathlib import Path

import fakes
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.model_selection import KFold
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main

pytestmark = pytest.mark.usefixtures("own_store")
LABELS = np.array(["billing", "delivery", "refund"])
SIZE = 300
random = np.random.default_rng(0)
TRUTH = random.integers(3, size=SIZE)
CHANNEL = random.choice(["email", "web", "phone"], SIZE, p=[0.55, 0.4, 0.05])
FIRST, SECOND = (
    np.array([random.dirichlet(1 + skill * np.eye(3)[label]) for label, skill in zip(TRUTH, skills, strict=True)])
    for skills in ([2.5] * SIZE, np.where(CHANNEL == "web", 1.1, 9))
)
IS_RIGHT = [chances.argmax(axis=1) == TRUTH for chances in (FIRST, SECOND)]
TABLE = pd.DataFrame({"text": [f"ticket {n}" for n in range(SIZE)], "label": LABELS[TRUTH], "channel": CHANNEL})


def reading(chances, order):
    def model(texts):
        rows = [chances[int(text.split()[-1])] if text.split()[-1].isdecimal() else [0.4, 0.3, 0.3] for text in texts]
        return [{str(LABELS[at]): row[at] for at in order} for row in rows]

    return model


first, second = reading(FIRST, [0, 1, 2]), reading(SECOND, [2, 0, 1])


@pytest.fixture
def both(monkeypatch):
    # The kinds of text need the embedder, and have a test of their own.
    monkeypatch.setattr("explainer.operations.repair.compare._kinds", lambda old, new: ({}, []))
    return Explainer(first, TABLE, versus={"v2": second}, judges=[])


def test_labels_are_matched_by_name_even_when_the_gold_is_numbers():
    explainer = Explainer(first, TABLE.assign(label=TRUTH), versus={"v2": second}, judges=[])
    result = explainer.run("score", metric="accuracy", model="v2")
    assert (result["model"], result["value"]) == ("v2", pytest.approx(IS_RIGHT[1].mean()))
    assert explainer.run("score", metric="accuracy")["value"] == pytest.approx(IS_RIGHT[0].mean())


def test_other_labels_an_unknown_model_and_an_unknown_column_are_named(both):
    with pytest.raises(ExplainerError, match="lacks “billing”, “delivery” and “refund” and adds “negative” and"):
        Explainer(first, TABLE, versus={"v2": fakes.keyword_model})
    with pytest.raises(ExplainerError, match=r"no model “v3”\. Choose from “v2”"):
        both.run("score", model="v3")
    with pytest.raises(ExplainerError, match=r"no column “chanel” to group by\. Choose from “channel”"):
        both.run("score", by="chanel")


def test_a_comparison_is_mcnemars_repeats_and_switches_nothing(both):
    result = both.run("compare")
    assert result["fixed"] == np.flatnonzero(IS_RIGHT[1] & ~IS_RIGHT[0]).tolist()
    assert result["broken"] == np.flatnonzero(IS_RIGHT[0] & ~IS_RIGHT[1]).tolist()
    assert result["p"] == pytest.approx(mcnemar(metrics.confusion_matrix(*IS_RIGHT)).pvalue)
    assert result["interval"][0] < IS_RIGHT[1].mean() - IS_RIGHT[0].mean() < result["interval"][1]
    assert both.run("compare", other="v2") == result and both.run("count")["model"] == "model"


def test_a_comparison_by_group_is_corrected_as_holm_does(both):
    groups = both.run("compare", by="channel")["groups"]
    members = [group["group"] == CHANNEL for group in groups]
    tables = [metrics.confusion_matrix(IS_RIGHT[0][own], IS_RIGHT[1][own], labels=[0, 1]) for own in members]
    assert [g["p"] for g in groups] == pytest.approx(
        multipletests([mcnemar(t).pvalue for t in tables], method="holm")[1]
    )
    assert [g["value"] for g in groups] == pytest.approx(
        [(1 * IS_RIGHT[1] - IS_RIGHT[0])[own].mean() for own in members]
    )


def test_a_difference_in_f1_is_scikit_learns(both):
    old, new = (metrics.f1_score(TRUTH, chances.argmax(axis=1), average="macro") for chances in (FIRST, SECOND))
    assert both.run("compare", metric="f1")["difference"] == pytest.approx(new - old)


def test_groups_have_sizes_wilsons_intervals_and_a_mark_when_small(both):
    groups = both.run("score", by="channel")["groups"]
    assert [(group["group"], group["small"]) for group in groups] == [("email", False), ("web", False), ("phone", True)]
    for group, counted, f1 in zip(
        groups,
        both.run("count", by="channel")["groups"],
        both.run("score", metric="f1", by="channel")["groups"],
        strict=True,
    ):
        own = group["group"] == CHANNEL
        assert (group["count"], counted["value"]) == (own.sum(), pytest.approx(own.mean()))
        assert group["interval"] == pytest.approx(
            proportion_confint(IS_RIGHT[0][own].sum(), own.sum(), method="wilson")
        )
        assert f1["value"] == pytest.approx(metrics.f1_score(TRUTH[own], FIRST[own].argmax(axis=1), average="macro"))


def test_by_label_a_metric_is_that_labels_against_the_rest(both):
    values = {group["group"]: group["value"] for group in both.run("score", metric="precision", by="gold")["groups"]}
    assert [values[name] for name in LABELS] == pytest.approx(
        metrics.precision_score(TRUTH, FIRST.argmax(axis=1), average=None)
    )


def most_rows(right, scores, wanted):
    precision, _, thresholds = metrics.precision_recall_curve(right, scores)
    return thresholds[precision[:-1] >= wanted].min()


@pytest.mark.parametrize("target", [None, "refund"])
def test_a_threshold_keeps_the_most_rows_and_is_checked_on_other_folds(both, target):
    scores, right = (FIRST[:, 2], TRUTH == 2) if target else (FIRST.max(axis=1), IS_RIGHT[0])
    result, expected = both.run("threshold", precision=0.9, target=target), most_rows(right, scores, 0.9)
    assert result["threshold"] == pytest.approx(expected)
    assert result["coverage"] == pytest.approx((scores >= expected).mean())
    assert result["precision"] == pytest.approx(metrics.precision_score(right, scores >= expected))
    kept = np.zeros(SIZE, dtype=bool)
    for others, own in KFold(5, shuffle=True, random_state=0).split(scores):
        kept[own] = scores[own] >= most_rows(right[others], scores[others], 0.9)
    assert result["held_out"]["precision"] == pytest.approx(right[kept].mean())


def test_a_precision_out_of_reach_gives_no_threshold():
    result = Explainer(
        fakes.always_positive, pd.DataFrame({"text": list("abcd"), "label": ["positive", "negative"] * 2})
    )
    assert result.run("threshold", precision=0.9)["threshold"] is None


def test_calibration_is_scikit_learns(both):
    result, confidence = both.run("calibration"), FIRST.max(axis=1)
    accuracy, mean = calibration_curve(IS_RIGHT[0], confidence, n_bins=10)
    assert [band["accuracy"] for band in result["bands"]] == pytest.approx(accuracy)
    sizes = [band["rows"] for band in result["bands"]]
    assert result["error"] == pytest.approx(np.average(abs(accuracy - mean), weights=sizes))
    assert result["brier"] == pytest.approx(metrics.brier_score_loss(IS_RIGHT[0], confidence))


def test_without_gold_labels_what_can_be_computed_is(both):
    blind = Explainer(first, TABLE.drop(columns="label"), versus={"v2": second}, judges=[])
    compared, cut = blind.run("compare"), blind.run("threshold", coverage=0.5)
    assert compared["disagreement"] == pytest.approx((FIRST.argmax(axis=1) != SECOND.argmax(axis=1)).mean())
    assert compared["difference"] is None and (cut["coverage"], cut["precision"]) == (0.5, None)
    assert blind.run("calibration")["error"] is None


def test_many_labels_give_the_most_confused_pairs_and_scikit_learns_scores():
    truth, chances = random.integers(40, size=600), random.dirichlet([0.3] * 40, size=600).round(2) + 1e-9
    chances[np.arange(600), np.where(truth == 7, 9, truth)] += 0.2
    chances /= chances.sum(axis=1, keepdims=True)

    def model(texts):
        return [{f"l{n}": p for n, p in enumerate(chances[int(t) if t.isdecimal() else 0])} for t in texts]

    explainer = Explainer(model, pd.DataFrame({"text": map(str, range(600)), "label": [f"l{n}" for n in truth]}))
    confusion = explainer.run("confusion")
    expected = {"gold": "l7", "predicted": "l9", "count": metrics.confusion_matrix(truth, chances.argmax(axis=1))[7, 9]}
    assert (
        confusion["pairs"][0].items() >= expected.items()
        and "ex-matrix" not in confusion._repr_html_().split("</style>")[1]
    )
    area = explainer.run("score", metric="roc_auc", average="macro")["value"]
    assert area == pytest.approx(metrics.roc_auc_score(truth, chances, multi_class="ovr"))


def test_a_frame_keeps_its_index_order_and_types_and_a_row_without_text():
    given = pd.DataFrame(
        {"text": ["A good day", None, "A bad day"], "label": ["positive", "positive", None], "confidence": [1.5, 2, 3]},
        index=pd.Index(["T-9", "T-2", "T-5"], name="ticket"),
    )
    explainer = Explainer(fakes.keyword_model, given)
    frame = explainer.frame()
    assert frame["id"].tolist() == ["T-9", "T-2", "T-5"] and frame["data_confidence"].tolist() == [1.5, 2, 3]
    assert frame["label"].fillna("").tolist() == ["positive", "", "negative"]
    assert frame["p_positive"].iloc[0] == pytest.approx(fakes.keyword_model(["good"])[0]["positive"])
    assert explainer.run("show").frame()["ticket"].tolist() == ["T-9", "T-5"]


def test_an_exported_table_is_whole_has_the_users_columns_and_no_formula(both, tmp_path):
    explainer = Explainer(first, TABLE.assign(**{"=note": "=1+1"}), judges=[])
    assert len(explainer.run("mistakes")["rows"]) == 10
    explainer.run("export_table", out=str(tmp_path / "a.csv"))
    saved = pd.read_csv(tmp_path / "a.csv")
    assert sorted(saved["id"]) == np.flatnonzero(~IS_RIGHT[0]).tolist()
    assert saved["channel"].tolist() == CHANNEL[saved["id"]].tolist() and set(saved["'=note"]) == {"'=1+1"}


def test_the_report_opens_with_its_verdict_and_holds_the_notes(both):
    both.run("compare", by="channel")
    both.run("note", words="<b>Hold</b> until web is mended")
    both.run("count")
    both.run("pin")
    page = Path(both.run("report")["path"]).read_text("utf-8")
    opening = page[: page.index("The evidence")]
    assert "“v2” is worse than “original” where channel is web" in opening
    assert f"is right on {IS_RIGHT[0].mean():.0%}".replace("%", "") in opening
    assert "until web is mended" in page and "<b>" not in page and "model “v2”" in page


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--by", "channel"], 1)])
def test_a_batch_fails_on_a_regression_in_a_group(both, tmp_path, monkeypatch, capsys, flags, code):
    functions = {"a.py": first, "b.py": second}
    monkeypatch.setattr("explainer.models.classifiers.loading.object_in_file", lambda path, _: functions[path.name])
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    models = ["--model", "a.py", "--versus", "v2=b.py", "--data", str(tmp_path / "a.csv")]
    assert main(["compare", *models, *flags]) == code
    assert ("v2 regresses where channel is web" in capsys.readouterr().out) == bool(code)
    assert main(["run", "threshold", *models, "--precision", "0.9", "--out", str(tmp_path / "a.jsonl")]) == 0
    assert (
        json.loads((tmp_path / "a.jsonl").read_text())["threshold"] == both.run("threshold", precision=0.9)["threshold"]
    )


def test_versus_still_names_a_second_method_for_attribute(tmp_path):
    (tmp_path / "a.txt").write_text("A good day")
    flags = ["--model", f"{fakes.__file__}:keyword_model", "--data", str(tmp_path / "a.txt"), "--versus", "lime"]
    assert main(["run", "attribute", *flags, "--out", str(tmp_path / "a.jsonl")]) == 0
    assert json.loads((tmp_path / "a.jsonl").read_text())["versus"]["method"] == "lime"


@pytest.fixture
def cold():
    """v2 does not know that "cold" is bad."""
    texts = [
        f"The {thing} was {word} on day {n}" for n in range(8) for thing in ("soup", "room") for word in ("good", "bad")
    ]
    table = pd.DataFrame({"text": texts, "label": ["positive", "negative"] * 16})
    chilly = pd.DataFrame({"text": [f"A good but cold meal number {n}" for n in range(8)], "label": "negative"})
    table = pd.concat([table, chilly], ignore_index=True)
    return Explainer(fakes.keyword_model, table, versus={"v2": fakes.ignores_cold}, judges=[], editor=None)


@pytest.mark.slow
def test_the_kind_of_text_that_broke_is_found_and_an_edit_proves_why(cold):
    kind = cold.run("compare")["kinds"][0]
    assert (kind["ids"], kind["broken"]) == (list(range(32, 40)), 8)
    result = cold.run("compare", rows=[32], edit=True)
    assert result["labels"] == {"original": "negative", "v2": "positive"}
    scores = {name: {w["text"]: w["score"] for w in own["words"]} for name, own in result["attributions"].items()}
    assert (scores["original"]["cold"], scores["v2"]["cold"]) == (pytest.approx(2), pytest.approx(0))
    old, new = (
        model([result["edit"]["text"]])[0]["positive"] > 0.5 for model in (fakes.keyword_model, fakes.ignores_cold)
    )
    assert (old, new) == ((True, True) if result["edit"]["flips"] == "original" else (False, False))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("questions", "operation", "args"),
    [
        (["is v2 better?"], "compare", {"other": "v2"}),
        (
            ["show row 3", "should we ship v2?", "accuracy by length"],
            "score",
            {"metric": "accuracy", "by": "length"},
        ),
        (["what is v2's accuracy?"], "score", {"metric": "accuracy", "model": "v2"}),
        (["predict row 3 with v2", "why?"], "attribute", {"model": "v2"}),
        (["predict row 3 with v2", "why row 4?"], "attribute", {}),
        (["confusion matrix", "same for v2"], "confusion", {"model": "v2"}),
        (["which threshold gives 90% precision for negative?"], "threshold", {"precision": 0.9, "target": "negative"}),
        (["switch to v2"], "use_model", {"model": "v2"}),
    ],
)
def test_in_words(cold, questions, operation, args):
    (step,) = [cold.ask(question) for question in questions][-1]["steps"]
    assert (step["operation"], step["args"]) == (operation, args) and step["result"]


@pytest.mark.slow
def test_a_model_that_is_not_loaded_is_not_answered_for_by_another(cold):
    assert cold.ask("accuracy for v3")["text"].startswith("There is no model “v3”")


@pytest.mark.slow
def test_wrong_training_labels_are_found_though_the_model_learnt_them():
    table = pd.read_csv(Path(__file__).parents[2] / "benchmarks" / "travel-intents.csv")
    planted, names = [5, 50, 150, 250], sorted(set(table["label"]))
    table.loc[planted, "label"] = [names[names.index(name) - 1] for name in table["label"][planted]]
    by_heart = dict(zip(table["text"], table["label"], strict=True))

    def model(texts):
        return [{name: float(name == by_heart.get(text, names[0])) for name in names} for text in texts]

    found = Explainer(model, table[:5], train=table, judges=[]).run("suspects", split="train", count=8)["suspects"]
    assert len(set(planted) & {row["id"] for row in found}) >= 3


@pytest.mark.parametrize(
    ("only", "outcome"), [("broken", (True, False)), ("fixed", (False, True)), ("both_wrong", (False, False))]
)
def test_the_rows_with_one_outcome_are_listed_alone(both, only, outcome):
    wanted = np.flatnonzero((IS_RIGHT[0] == outcome[0]) & (IS_RIGHT[1] == outcome[1])).tolist()
    assert wanted and both.run("compare", only=only)[only] == wanted


def test_a_report_does_not_replace_a_model_on_a_lead_that_chance_explains():
    def flawed(wrong):
        return lambda texts: [{"a": 0.1, "b": 0.9} if text in wrong else {"a": 0.9, "b": 0.1} for text in texts]

    data = pd.DataFrame({"text": [f"text {at}" for at in range(40)], "label": "a"})
    explainer = Explainer(flawed({"text 1", "text 2"}), data, versus={"v2": flawed({"text 3"})}, judges=[])
    explainer.run("score")
    assert "is not shown to be better" in Path(explainer.run("report")["path"]).read_text("utf-8")


def test_a_reports_first_page_has_the_pinned_threshold_and_the_notes(both):
    chosen = both.run("threshold", coverage=0.85)
    both.run("pin")
    both.run("threshold", coverage=0.2)
    both.run("note", words="Ship on Monday")
    opening = unescape(Path(both.run("report")["path"]).read_text("utf-8")).partition("The evidence")[0]
    assert f"That is {chosen['coverage']:.0%} of the texts" in opening and "Ship on Monday" in opening


@pytest.mark.slow
def test_the_same_for_another_model_keeps_every_argument(both):
    asked = {"coverage": 0.85, "error_cost": 8, "review_cost": 1}
    both.run("threshold", **asked)
    assert both.ask("and the same for v2?")["steps"][0]["args"] == asked | {"model": "v2"}
