import numpy as np
import pytest
from fakes import keyword_model
from sklearn import metrics

from explainer import Explainer, ExplainerError
from explainer.engine.operation import OPERATIONS
from explainer.methods.audit.metrics import Scorer

DATA = """id,text,label,shop
10,A superb meal,positive,north
11,good good soup,positive,south
12,The waiter was rude,negative,north
13,cold soup,positive,south
14,not good,negative,north
15,awful soup,,south
"""


@pytest.fixture(scope="module")
def explainer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "data.csv").write_text(DATA)
    (folder / "train.csv").write_text("text,label\nThe staff were impolite,negative\nA red bicycle,positive\n")
    return Explainer(keyword_model, folder / "data.csv", train=folder / "train.csv", judges=[])


def test_counts_labels_and_predictions(explainer):
    assert explainer.run("count")["count"] == 6
    assert explainer.run("labels").items() >= {"counts": {"negative": 2, "positive": 3}, "unlabelled": 1}.items()
    assert explainer.run("predict")["distribution"] == {"negative": 3, "positive": 3}
    assert len(explainer.run("predict", random=True, count=2)["rows"]) == 2
    assert explainer.run("confusion")["matrix"] == [[1, 1], [1, 2]]
    assert [row["id"] for row in explainer.run("mistakes")["rows"]] == [13, 14]
    assert [row["id"] for row in explainer.run("show", sort="shortest", count=1)["rows"]] == [14]


def test_accuracy_has_wilsons_interval(explainer):
    result = explainer.run("score", metric="accuracy")
    assert (result["value"], result["interval"]) == (0.6, pytest.approx([0.2307, 0.8824], abs=1e-4))


def test_an_undefined_metric_is_not_given_as_zero(explainer):
    assert explainer.run("score", rows=[10, 11], metric="roc_auc")["value"] is None
    assert explainer.run("score", rows=[10, 11], metric="precision", target="negative")["value"] is None


@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
def test_metrics_equal_scikit_learns(average):
    random = np.random.default_rng(0)
    truth, probabilities = random.integers(3, size=60), random.dirichlet([1, 1, 1], size=60).round(1)
    gold, predicted = np.eye(3, dtype=bool)[truth], np.eye(3, dtype=bool)[probabilities.argmax(axis=1)]
    scorer = Scorer(gold, predicted, probabilities, 0)
    for name in ("precision", "recall", "f1", "roc_auc"):
        expected = getattr(metrics, f"{name}_score")(
            gold, probabilities if name == "roc_auc" else predicted, average=average
        )
        estimate = scorer.estimate(name, average, None)
        assert estimate.value == pytest.approx(expected)
        assert estimate.interval[0] < expected < estimate.interval[1]
    assert scorer.estimate("specificity", average, 1).value == pytest.approx(
        metrics.recall_score(~gold[:, 1], ~predicted[:, 1])
    )
    assert scorer.estimate("npv", average, 1).value == pytest.approx(
        metrics.precision_score(~gold[:, 1], ~predicted[:, 1])
    )


def test_keywords(explainer):
    assert explainer.run("keywords", top=2)["words"] == [{"text": "good", "count": 3}, {"text": "soup", "count": 3}]
    assert explainer.run("keywords", top=1, order="least")["words"] == [{"text": "awful", "count": 1}]
    assert explainer.run("keywords", word="GOOD").items() >= {"count": 3, "rows": 2}.items()


def test_important_words_are_the_models(explainer):
    result = explainer.run("important", target="negative", top=3)
    assert {word["text"] for word in result["words"]["negative"]} == {"rude", "cold", "awful"}
    assert result["sampled"] == 3


@pytest.mark.slow
def test_similar_rows_by_the_real_embedder(explainer):
    assert [
        row["id"] for row in explainer.run("similar", text="an unfriendly server in a restaurant", count=1)["rows"]
    ] == [12]
    assert 12 not in [row["id"] for row in explainer.run("similar", rows=[12])["rows"]]
    assert explainer.run("similar", rows=[12], split="train")["rows"][0]["text"] == "The staff were impolite"


def test_about_define_and_help(explainer):
    assert explainer.run("about_model")["labels"] == ["negative", "positive"]
    assert explainer.run("about_data")["columns"] == ["id", "text", "label", "shop"]
    assert explainer.run("define", term="Shapley values")["term"] == "shap"
    assert explainer.run("help")["operations"].keys() == OPERATIONS.all.keys()


@pytest.mark.slow
def test_without_gold_labels_the_message_says_what_is_missing(tmp_path):
    (tmp_path / "a.txt").write_text("good\nbad\n")
    explainer = Explainer(keyword_model, tmp_path / "a.txt", judges=[])
    for operation in ("score", "confusion", "mistakes"):
        with pytest.raises(ExplainerError, match="needs gold labels"):
            explainer.run(operation)
    assert explainer.ask("how many rows are positive?")["filter"] == "predicted label is positive"


def test_wrong_names_list_the_right_ones(explainer):
    with pytest.raises(ExplainerError, match="Choose from: about_answer"):
        explainer.run("explode")
    with pytest.raises(ExplainerError, match=r"no argument “colour”\. It takes method"):
        explainer.run("attribute", rows=[10], colour="red")
    with pytest.raises(ExplainerError, match="no option “judge”"):
        Explainer(keyword_model, judge=[])


def test_a_program_gets_every_row_it_names(explainer):
    ids = list(range(10, 16))
    assert [row["id"] for row in explainer.run("attribute", rows=ids)["rows"]] == ids
    with pytest.raises(ExplainerError, match="at least one id"):
        explainer.run("score", rows=[])
