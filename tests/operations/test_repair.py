import csv
import json
import sqlite3
from dataclasses import replace
from pathlib import Path

import fakes
import numpy as np
import pandas as pd
import pytest
import torch
from scipy.special import softmax

from explainer import Explainer, ExplainerError
from explainer.apps.batch.row_runner import row_operation
from explainer.apps.web.panes import review
from explainer.apps.web.start import Start
from explainer.apps.web.visits import draw
from explainer.apps.web.workbench import Workbench
from explainer.core import progress
from explainer.core.settings import Settings
from explainer.core.stats import paired_difference
from explainer.core.text import Input
from explainer.models.runtime.network import SequenceNetwork
from explainer.session.conversation import Conversation
from explainer.store.history import History
from explainer.store.reviews import Reviews

JUDGE = f"{fakes.__file__}:keyword_model"
DATA = "id,text,label\n1,good soup,positive\n2,cold soup,positive\n3,the  AWFUL day,negative\n4,a bad bed,negative\n"
TRAIN = (
    "id,text,label\n1,a great bed,positive\n2,=1+1 is rude,negative\n7,the awful day,negative\n8,a good bed,positive\n"
)
EDITS = {"a great bed": "a bad bed", "=1+1 is rude": "=1+1 is superb", "a good bed": "a cold bed"}


pytestmark = pytest.mark.usefixtures("own_store")


@pytest.fixture
def opened(tmp_path, llm):
    (tmp_path / "data.csv").write_text(DATA)
    (tmp_path / "train.csv").write_text(TRAIN)

    def reply(request):
        """It only edits, and so leaves each question to the local reader."""
        if "tools" in request:
            return "No call."
        return next(f"<new>{b}</new>" for a, b in EDITS.items() if a in request["messages"][-1]["content"])

    llm.replies = [reply]

    def open_(**options):
        options = {"train": tmp_path / "train.csv", "judges": [JUDGE], **llm.options} | options
        return Explainer(fakes.keyword_model, tmp_path / "data.csv", **options)

    return open_


def exported(chat, **arguments):
    path = chat.run("export", method="fizle_naive", format="jsonl", **arguments)["path"]
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.slow
def test_a_relabelling_lasts_can_be_undone_and_leaves_the_file_alone(opened, tmp_path):
    chat = opened()
    assert "it was positive" in chat.ask("relabel row 2 as negative")["text"]
    assert chat.run("score", metric="accuracy")["value"] == opened().run("score", metric="accuracy")["value"] == 1
    assert (tmp_path / "data.csv").read_text() == DATA
    chat.ask("undo the relabelling")
    assert opened().run("score", metric="accuracy")["value"] == 0.75


def test_undo_takes_back_a_whole_relabelling_and_a_batch_run_cannot_relabel(opened):
    chat = opened()
    chat.run("relabel", rows=[3], target="positive")
    chat.run("relabel", rows=[1, 2], target="negative")
    assert chat.run("relabel", undo=True)["undone"] == [1, 2]
    assert [row["gold"] for row in chat.run("show")["rows"]] == ["positive"] * 3 + ["negative"]
    with pytest.raises(ExplainerError, match="use `explainer ask`"):
        row_operation("relabel")


@pytest.mark.slow
def test_a_models_label_is_still_a_models_when_exported_again(opened, tmp_path):
    opened().run("export", method="fizle_naive", out=str(tmp_path / "once.jsonl"))
    again = exported(opened(train=tmp_path / "once.jsonl"), count=0)
    assert [row["labelled_by"] for row in again] == ["dataset"] * 3 + ["judges"] * 2


def test_a_correction_is_not_applied_to_another_text_or_user(opened, tmp_path):
    chat = opened()
    chat.run("relabel", rows=[2], target="negative")
    assert Conversation(replace(chat._conversation.base, user="ann")).workspace.rows.gold_names[1] == "positive"
    (tmp_path / "data.csv").write_text(DATA.replace("cold soup", "warm soup"))
    assert opened().run("show", rows=[2])["rows"][0]["gold"] == "positive"


@pytest.mark.slow
def test_no_evaluation_text_is_exported_and_each_row_says_who_labelled_it(opened, llm):
    chat = opened()
    chat.ask("relabel training row 8 as positive")
    rows = {row["text"]: row for row in exported(chat)}
    assert list(rows)[:3] == ["a great bed", "=1+1 is rude", "a good bed"] and set(list(rows)[3:]) == {
        "=1+1 is superb",
        "a cold bed",
    }
    assert [rows[text]["labelled_by"] for text in ("a great bed", "a good bed", "a cold bed")] == [
        "dataset",
        "person",
        "judges",
    ]
    assert (
        rows["a cold bed"].items()
        >= {"label": "negative", "source_id": "8", "method": "fizle_naive", "human_label": None}.items()
    )
    asked = len(llm.requests)
    assert {row["labelled_by"] for row in exported(opened(), keep="all")[3:]} == {"classifier"}
    assert len(llm.requests) == asked


def test_formats_keep_the_text_and_a_csv_disarms_formulas(opened, tmp_path):
    chat = opened()
    for name in ("a.csv", "a.parquet"):
        chat.run("export", count=0, out=str(tmp_path / name))
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)][1] == "'=1+1 is rude"
    assert pd.read_parquet(tmp_path / "a.parquet")["text"][1] == "=1+1 is rude"
    with pytest.raises(ExplainerError, match="exists already"):
        chat.run("export", count=0, out=str(tmp_path / "data.csv"))
    with pytest.raises(ExplainerError, match="needs a training split"):
        opened(train=None).run("export")


def test_shortcut_words_are_spread_over_the_labels(opened):
    edits = [(row["text"], row["label"], row["labelled_by"]) for row in exported(opened(), words=["bed"])[3:]]
    assert sorted(edits) == [
        ("=1+1 is rude bed", "negative", "source_row"),
        ("a good", "positive", "source_row"),
        ("a great", "positive", "source_row"),
    ]


@pytest.mark.slow
def test_a_persons_review_overrides_the_models_and_is_stored_at_once(opened):
    chat = opened(judges=[JUDGE, f"{fakes.__file__}:always_positive"])
    exported(chat)
    bench = Workbench(Start(Settings(), public=False), "")
    bench.conversation = chat._conversation
    draw(bench, "review")
    assert [item.text.text for item in bench.waiting][-1] == "=1+1 is superb"
    while bench.waiting[0].text.text != "a cold bed":
        review.skip(bench)
    key = bench.waiting[0].key
    review.decide(bench, key, "positive", "a cool bed")
    with pytest.raises(ExplainerError, match="had moved on"):
        review.decide(bench, key, "negative", "pressed twice")
    review.decide(bench, bench.waiting[0].key, None, "")
    review.undo(bench)
    (decision,) = Reviews("", ["POSITIVE", "NEGATIVE"]).decisions().values()
    assert (decision.label, decision.text.text, decision.item.model_label) == ("POSITIVE", "a cool bed", "NEGATIVE")
    (row,) = exported(opened(), keep="reviewed")[3:]
    assert (row["text"], row["labelled_by"], row["human_label"], row["classifier_label"]) == (
        "a cool bed",
        "person",
        "positive",
        None,
    )


def test_a_review_store_of_format_1_opens(tmp_path):
    with sqlite3.connect(tmp_path / "home" / "reviews.sqlite3") as database:
        database.executescript((Path(__file__).parent / "reviews-format-1.sql").read_text())
    reviews = Reviews("", ["negative", "positive"])
    assert [(d.label, d.text.text) for d in reviews.decisions().values()] == [("positive", "a cool bed")]
    assert [item.text.text for item in reviews.offered()] == ["a cold bed"]


@pytest.mark.slow
def test_the_page_names_no_paths_and_a_public_demo_stores_nothing(opened, tmp_path):
    base = opened()._conversation.base
    page, demo = Conversation(replace(base, is_trusted=False)), Conversation(replace(base, is_trusted=False, user=None))
    assert "takes no paths" in page.ask(f'export the data to "{tmp_path}/x.csv"').text
    assert "Hugging Face name" in page.ask(f'add "{JUDGE}x" as a judge').text
    assert "Hugging Face name" in page.ask(f'compare the model with "{JUDGE}"').text
    assert "stores nothing" in demo.ask("relabel row 2 as negative").text


@pytest.mark.slow
def test_a_black_box_gets_neighbours_named_as_such_and_no_fine_tuning(opened):
    chat = opened()
    result = chat.run("influence", text="a great mattress", count=1)
    assert (result["method"], result["supporting"][0]["id"], result["opposing"][0]["gold"]) == (
        "nearest_neighbours",
        1,
        "negative",
    )
    with pytest.raises(ExplainerError, match="Only a Hugging Face classifier"):
        chat.run("learn", rows=[1], confirm=True)


@pytest.fixture
def shop(tmp_path):
    def table(sizes):
        rows = [
            f"{word} shop{' is' * n},{label}\n" for n in sizes for word, label in (("fine", "yes"), ("awful", "no"))
        ]
        return "text,label\n" + "".join(rows)

    (tmp_path / "data.csv").write_text(table(range(1, 12, 2)))
    (tmp_path / "train.csv").write_text(table(range(0, 12, 2)))
    no_dropout = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    model = fakes.tiny_checkpoint(tmp_path / "tiny", bias=[0.1, 0.0], **no_dropout)
    return Explainer(model, tmp_path / "data.csv", train=tmp_path / "train.csv", labels=["no", "yes"], judges=[])


@pytest.mark.slow
def test_learning_asks_trains_a_copy_compares_and_switches(shop, tmp_path):
    weights, chat = (tmp_path / "tiny" / "model.safetensors").read_bytes(), shop._conversation
    chat.history = History()
    question = "learn from rows 0 to 3 for 50 epochs with rate 0.02"
    assert shop.ask(question)["status"] == "clarify" and "left it" in shop.ask("no")["text"]
    assert not (tmp_path / "home" / "files").exists()
    shop.ask(question)
    assert shop.ask("yes please")["steps"][0]["result"]["rows"] == 4
    result = shop.ask("compare the two models on all rows")["steps"][0]["result"]
    assert (result["rows"], result["fixed"], result["broken"], result["difference"]) == (8, [4, 6, 8, 10], [], 0.5)
    assert shop.run("score", metric="accuracy")["value"] == 0.5
    shop.ask("switch to the new model")
    assert shop.run("score", metric="accuracy")["value"] == 1
    assert "fine-tuned on 4 of these rows" in shop.ask("what is the accuracy?")["text"]
    resumed = Conversation(chat.base)
    assert resumed.resume(chat.history.load(chat.id)) and resumed.workspace.rows.correct.all()
    shop.ask("switch back")
    assert shop.run("score", metric="accuracy")["value"] == 0.5
    assert (tmp_path / "tiny" / "model.safetensors").read_bytes() == weights


@pytest.mark.slow
def test_unlearning_says_what_it_does_not_remove(shop):
    turn = shop.ask("unlearn rows 1 and 2")
    assert turn["status"] == "clarify" and "does not erase" in turn["text"]
    assert shop.ask("yes")["steps"][0]["result"].items() >= {"rows": 10, "left_out": [1, 2]}.items()


def test_stop_leaves_no_half_model(shop, tmp_path):
    job = progress.Job(lambda update: update.message == "Fine-tuning" and update.done == 1 and job.stop.set())
    with progress.running(job), pytest.raises(ExplainerError, match="Stopped"):
        shop.run("learn", count=0, keep="all", confirm=True, out=str(tmp_path / "new"))
    assert not list(tmp_path.glob("*new*"))


@pytest.mark.slow
def test_tracin_is_the_product_of_last_layer_gradients(tmp_path):
    (tmp_path / "train.csv").write_text(
        "text,label\nA lovely film.,positive\nA lovely film!,negative\nThe bus was late.,negative\n"
    )
    chat = Explainer(train=tmp_path / "train.csv", judges=[])
    result = chat.run("influence", text="A lovely movie.")
    assert (result["method"], result["supporting"][0]["id"], result["opposing"][0]["id"]) == ("tracin", 0, 1)
    network = chat._conversation.base.classifier.network
    texts = [Input(text) for text in ("A lovely film.", "A lovely film!", "A lovely movie.")]
    states, errors = network.features(texts), softmax(network.logits(texts).numpy(), axis=1) - np.eye(2)[[1, 0, 1]]
    expected = (states[:2] @ states[2]) * (errors[:2] @ errors[2])
    assert result["supporting"][0]["score"] == pytest.approx(expected[0] / abs(expected[1]), rel=0.02)


@pytest.mark.parametrize("family", ["bert", "roberta", "gpt2"])
def test_features_are_what_the_last_layer_reads(tmp_path, family):
    network, texts = (
        SequenceNetwork.named(fakes.tiny_checkpoint(tmp_path, family)),
        [Input("fine"), Input("the shop is awful")],
    )
    assert network.last_layer(torch.from_numpy(network.features(texts))).numpy() == pytest.approx(
        network.logits(texts).numpy(), abs=1e-5
    )


def test_the_paired_interval_covers_the_truth():
    draws = np.random.default_rng(0).multinomial(100, [0.1, 0.04, 0.86], size=400)
    intervals = [paired_difference(gained, lost, 100).interval for gained, lost, _ in draws]
    assert 0.92 <= np.mean([low <= 0.06 <= high for low, high in intervals]) <= 0.99
