"""The shipped weights, in whole conversations."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer.core.settings import Settings
from explainer.engine.workspace import load_workspace
from explainer.language.names import Names
from explainer.language.network import Network
from explainer.language.parse import Recent
from explainer.language.reader import WEIGHTS, Reader
from explainer.session.conversation import Conversation

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
QUESTIONS = ROOT / "benchmarks" / "questions"
FLOORS = {
    "tasks-tuning.jsonl": 0.87,
    "long-tuning.jsonl": 0.86,
    "everyday-tuning.tsv": 0.8,
    "research-tuning.tsv": 0.85,
}


@pytest.fixture(scope="module")
def tickets(tmp_path_factory):
    rows = pd.read_csv(QUESTIONS / "tickets.csv")
    rows["created"] = pd.date_range("2023-11-01", periods=200).strftime("%Y-%m-%d")
    folder = tmp_path_factory.mktemp("tickets")
    rows.to_csv(folder / "data.csv", index=False)
    rows[:50].assign(text=rows["text"] + " Thanks.").to_csv(folder / "train.csv", index=False)
    first, second = (
        make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(some["text"], some["label"])
        for some in (rows[:60], rows[100:])
    )
    files = {"data": folder / "data.csv", "train": folder / "train.csv"}
    return load_workspace(Settings(first, **files, versus={"v2": second}, judges=[], editor=None))


def last(workspace, turns):
    chat = Conversation(workspace)
    return [chat.ask(turn) for turn in turns.split(" / ")][-1]


def test_the_weights_keep_their_floor():
    command = [sys.executable, ROOT / "benchmarks" / "understanding.py", *(QUESTIONS / name for name in FLOORS)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    shares = {name: float(share) for name, share in re.findall(r"(\S+), \d+ turns: right ([\d.]+)", printed)}
    assert all(shares[name] >= floor for name, floor in FLOORS.items()), shares
    assert WEIGHTS.stat().st_size < 30e6


def test_the_training_command_writes_weights_that_read(tmp_path):
    turns = tmp_path / "turns"
    turns.mkdir()
    lines = "why 3? => attribute id=3\nhi => hello\nlabel it => predict @this\n"
    (turns / "few.txt").write_text("# labels: a, b\n\n> anything\n" + lines * 20)
    command = [sys.executable, "-m", "training.reader.train", "--turns", turns, "--epochs", "12"]
    subprocess.run([*command, "--out", tmp_path / "weights"], check=True, cwd=ROOT)
    reader = Reader(Network.load(tmp_path / "weights"))
    words = reader.words("hi", Names(["a", "b"]))
    assert max(reader.parses("hi", words, Recent())[0], key=lambda parse: parse.chance).operation == "hello"


@pytest.mark.parametrize(
    ("turns", "count", "total"),
    [
        ("how many reviews mention the staff?", 2, 200),
        ("how many sarcastic reviews are there?", 11, 200),
        ("how many movie reviews are there?", 35, 200),
        ("how many reviews have 4 or 5 stars?", 101, 200),
        ("how many reviews have more than 3 stars? / what about fewer than 3?", 99, 200),
        ("hotel reviews / how many of them are negative?", 17, 34),
        ("what share of the film reviews are positive?", 19, 35),
        ("how many zebra reviews are there? / 1", 0, 200),
    ],
)
def test_counts(keyword, turns, count, total):
    result = last(keyword, turns).steps[0].result
    assert (result["count"], result["total"]) == (count, total)


@pytest.mark.parametrize(
    ("turns", "understood"),
    [
        ("show baggage lost tickets", "where gold label is lost_baggage"),
        ("why was ticket 1049 classified like that?", "Show why row T-1049 gets its label"),
        ("why did the new model get T-1024 wrong?", "row T-1024 gets its label, with the model v2"),
        ("accuracy outside North America", "where region is not North America"),
        ("count the tickets open more than 72 hours / only from Asia", "hours_open > 72 and region is Asia"),
        ("count lost baggage tickets / no, I meant the predicted label", "where predicted label is lost_baggage"),
        ("count tickets with confidence above 90% / what about below 60?", "where confidence < 0.6"),
        ("What is the accuracy since March 2024?", "where created >= 2024-03-01"),
        ("How many training examples does each intent have?", "all 50 training rows"),
        ("we can only afford to send 15% to people, where's the cutoff?", "that keeps 85% of them"),
        ("which channel has the most errors?", "by channel"),
        ("what did v2 break in change_seat?", "where gold label is change_seat, listing what broke"),
        ("switch to v2 / how accurate is the original on phone tickets?", "with the model original"),
        ("add a note to the report: do not ship v2", "Add “do not ship v2” to the report"),
        ("How many miles do I need for an upgrade?", "label for “How many miles"),
        ("show phone tickets / show the confusion matrix", "in all 200 rows"),
        ("accuracy on phone tickets / and on the rest?", "133 rows where channel is not phone"),
        ("show the mistakes / only phone tickets", "mistakes in the 67 rows where channel is phone"),
        ("from now on only phone tickets / show the confusion matrix", "67 rows where channel is phone"),
        ("from now on only phone tickets / all rows again / show the confusion matrix", "in all 200 rows"),
        ("accuracy on angry tickets / and for phone?", "accuracy on the 67 rows where channel is phone"),
        ("accuracy on angry tickets / From here on, use v2.", "Switch to v2"),
        ("accuracy of v2 / is it calibrated?", "with the model v2"),
        ("why T-1003? / should we ship v2?", "with v2 on all 200 rows"),
        ("why T-1003? / what do these numbers mean?", "Say what the last answer means"),
        ("macro F1 for both models", "with the model original; then Measure F1"),
    ],
)
def test_the_whole_reading(tickets, turns, understood):
    turn = last(tickets, turns)
    assert turn.status == "ok" and understood in turn.understood


@pytest.mark.parametrize(
    ("turn", "operation", "text"),
    [
        ("The plot was easy to predict and the characters were flat.", "predict", None),
        ("The staff made several mistakes with our order.", "predict", None),
        ("Why did I buy this? It broke after two days.", "predict", None),
        ("It was long. " * 80 + "Never again!", "predict", None),
        ("The bed was lumpy. Why does it get that label?", "attribute", "The bed was lumpy."),
        ("why is this negative: the coffee was burnt", "attribute", "the coffee was burnt"),
    ],
)
def test_a_text_without_quotation_marks(chat, turn, operation, text):
    assert [step.operation for step in chat.ask(turn).steps] == [operation]
    assert chat.state.focus.source.text == (text or turn)


@pytest.mark.parametrize("turn", ["accuracy on weekend reviews", "what is its BLEU score?", "who wrote review 44?"])
def test_what_cannot_be_answered_is_not_answered_as_something_else(chat, turn):
    assert chat.ask(turn).status in ("clarify", "declined")


def test_thanks_get_thanks_and_leave_the_text_in_hand(chat):
    assert last(chat.base, "show row 3 / thanks, that helps").text == "You're welcome."
    assert last(chat.base, "show row 3 / ok cool / why?").ids == [3]


def test_corrected_labels_are_listed_exported_and_said_to_be_in_use(tickets, own_store):
    chat = Conversation(tickets)
    relabelled = chat.ask("relabel T-1001 as lost_baggage and T-1002 as change_seat")
    assert [step.result["relabelled"] for step in relabelled.steps] == [["T-1001"], ["T-1002"]]
    assert "For 2 of these rows" in chat.ask("what is the accuracy?").text
    assert chat.ask("which labels did I change?").ids == ["T-1001", "T-1002"]


def test_those_are_the_broken_rows_once_they_were_asked_for(tickets):
    chat = Conversation(tickets)
    broken = chat.ask("what did v2 break?").steps[0].result["broken"]
    assert broken and chat.ask("what does v2 predict for those?").ids == broken


def test_a_listed_row_can_be_named_by_a_word_of_its_own(chat):
    chat.ask("show rows 1, 2 and 3")
    assert chat.ask("why did the kettle one get that label?").ids == [3]


def test_f1_on_the_rows_of_one_label_is_that_labels_f1(chat):
    chat.ask("show the rows whose gold label is negative")
    assert chat.ask("what is the F1 on those?").calls[0].arguments == {"metric": "f1", "target": "negative"}


@pytest.mark.parametrize(
    ("turns", "ids"),
    [("how come you said that about number 9?", [9]), ("show rows 20 to 29 / why number 6 in that list?", [25])],
)
def test_a_row_picked_by_digits_is_that_one(keyword, turns, ids):
    assert last(keyword, turns).ids == ids
