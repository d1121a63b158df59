"""Every word that carries meaning is used in the call, or the chat asks."""

from dataclasses import replace
from pathlib import Path

import fakes
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer.core.settings import Settings
from explainer.engine.workspace import load_workspace
from explainer.session.conversation import Conversation

pytestmark = pytest.mark.slow
TICKETS = Path(__file__).parents[2] / "benchmarks" / "questions" / "tickets.csv"


@pytest.fixture(scope="module")
def routers():
    rows = pd.read_csv(TICKETS)
    first, second = (
        make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(some["text"], some["label"])
        for some in (rows[:60], rows[100:])
    )
    return load_workspace(Settings(first, data=TICKETS, train=TICKETS, versus={"v2": second}, judges=[], editor=None))


def last(workspace, turns):
    chat = Conversation(workspace)
    return [chat.ask(turn) for turn in turns.split(" / ")][-1]


@pytest.mark.parametrize(
    ("turns", "count", "total"),
    [
        ("how many reviews mention the staff?", 2, 200),
        ("how many reviews mention a refund?", 1, 200),
        ("how many sarcastic reviews are there?", 11, 200),
        ("how many movie reviews are there?", 35, 200),
        ("how many reviews have 4 or 5 stars?", 101, 200),
        ("how many reviews have more than 3 stars? / what about fewer than 3?", 99, 200),
        ("hotel reviews / how many of them are negative? / and positive?", 17, 200),
        ("what share of the film reviews are positive?", 19, 35),
        ("how many waiter reviews are there? / The rows that contain it", 1, 200),
    ],
)
def test_counts(keyword, turns, count, total):
    result = last(keyword, turns).steps[0].result
    assert (result["count"], result["total"]) == (count, total)


@pytest.mark.parametrize(
    ("turns", "understood"),
    [
        ("show baggage lost tickets", "where gold label is lost_baggage"),
        (
            "list refund_status tickets that went to cancel_booking",
            "gold label is refund_status and predicted label is",
        ),
        ("why was ticket 1049 classified like that?", "attribute · row T-1049"),
        ("what is T-1049's prediction?", "predict · row T-1049"),
        ("why did the new model get T-1024 wrong?", "attribute · row T-1024 · model: v2"),
        ("accuracy outside North America", "where region is not North America"),
        ("count low or medium priority tickets", "where priority is low or medium"),
        ("count the tickets open more than 72 hours / only from Asia", "hours_open > 72 and region is Asia"),
        ("count lost baggage tickets / no, I meant the predicted label", "where predicted label is lost_baggage"),
        ("count tickets with confidence above 90% / what about below 60?", "where confidence < 0.6"),
        ("compare accuracy on email and chat tickets", "channel is email or chat · metric: accuracy · by: channel"),
        ("which two classes get mixed up the most?", "confusion · all 200 rows"),
        ("I don't want the accuracy, show the confusion matrix", "confusion · all 200 rows"),
        ("show errors between change seat and book flight", "predicted label is change_seat or book_flight"),
        ("How accurate is it on short tickets?", "where words <= "),
        ("how accurate is it on long tickets?", "where words > "),
        ("switch to v2 / how accurate is the original on phone tickets?", "model: original"),
        ("add a note to the report: do not ship v2", "note · words: do not ship v2"),
        ("plot precision vs coverage", "threshold · all 200 rows"),
        ("How many miles do I need for an upgrade?", "predict · the text “How many miles"),
    ],
)
def test_the_whole_reading(routers, turns, understood):
    turn = last(routers, turns)
    assert turn.status == "ok" and understood in turn.understood and len(turn.steps) == 1


@pytest.mark.parametrize(
    ("turn", "operation", "text"),
    [
        ("The plot was easy to predict and the characters were flat.", "predict", None),
        ("The staff made several mistakes with our order.", "predict", None),
        ("Why did I buy this? It broke after two days.", "predict", None),
        ("Best pizza in town, 5 stars.", "predict", None),
        ("The pasta was delicious and the staff were friendly, but the wine list is short.", "predict", None),
        ("The bed was lumpy. Why does it get that label?", "attribute", "The bed was lumpy."),
        ("why is this negative: the coffee was burnt", "attribute", "the coffee was burnt"),
    ],
)
def test_a_text_without_quotation_marks(chat, turn, operation, text):
    assert [step.operation for step in chat.ask(turn).steps] == [operation]
    assert chat.state.focus.source.text == (text or turn)


@pytest.mark.parametrize(
    "turn",
    [
        "accuracy on weekend reviews",
        "what's the top-2 accuracy?",
        "who wrote review 44?",
        "This model is much better than the old one.",
    ],
)
def test_what_is_not_understood_is_not_answered_as_something_else(chat, turn):
    assert chat.ask(turn).status in ("clarify", "declined")


@pytest.mark.parametrize(
    ("turns", "understood"),
    [
        ("why row 3? / what does +14 mean?", "define · term: attribution"),
        ("hotel reviews / what do those have in common?", "slices · 34 rows where domain is hotel"),
        ('Stick "URGENT" at the start of row 13. Does it move?', "what_if · row 13 · add: URGENT · before: "),
    ],
)
def test_what_only_the_rules_know_stands(keyword, turns, understood):
    assert last(keyword, turns).understood == understood


def test_these_stay_the_same_rows_under_another_model(routers):
    chat = Conversation(replace(routers, train=None))
    picked = chat.ask("show the tickets predicted as lost_baggage").ids
    compared = chat.ask("is v2 better on these?")
    assert "no fair test" in compared.text and "overall" not in compared.text.split(".")[0]
    assert chat.ask("what is v2's accuracy on these?").ids == picked
    counted = chat.ask("how many of these does v2 get right?").steps[0].result
    assert (counted["count"], counted["total"]) == (
        round(compared.steps[0].result["accuracy"]["after"] * len(picked)),
        len(picked),
    )


def test_corrected_labels_are_listed_exported_and_said_to_be_in_use(routers, own_store):
    chat = Conversation(routers)
    assert [
        step.result["relabelled"] for step in chat.ask("relabel T-1001 as lost_baggage and T-1002 as change_seat").steps
    ] == [["T-1001"], ["T-1002"]]
    scored = chat.ask("what is the accuracy with my corrected labels?")
    assert scored.steps[0].result["count"] == 200 and "For 2 of these rows" in scored.text
    assert chat.ask("download the corrected labels as csv").steps[0].result["count"] == 2
    assert chat.ask("which labels did I change?").ids == ["T-1001", "T-1002"]


@pytest.mark.parametrize(
    ("turns", "operations"),
    [
        ("what's the difference between precision and recall?", ["define", "define"]),
        ("accuracy + confusion matrix", ["score", "confusion"]),
        ("Has satisfaction gone up or down month over month?", []),
        ("Rename the shared drive before Friday", []),
        ("Cancel my booking to Rome, please.", ["predict"]),
    ],
)
def test_requests_without_verbs_and_orders_that_are_no_text(routers, turns, operations):
    assert [step.operation for step in last(routers, turns).steps] == operations


@pytest.mark.parametrize("turn", ["Would you mind producing a confusion matrix?", "Which classes get mixed up?"])
def test_a_word_that_only_resembles_a_value_filters_nothing(keyword, turn):
    answer = last(keyword, turn)
    assert ([step.operation for step in answer.steps], answer.filter) == (["confusion"], None)


@pytest.mark.parametrize(
    ("turns", "chosen"),
    [
        ("Leaving out the tickets labelled change_seat, what's our accuracy?", "gold label is not change_seat"),
        ("For the premium tier, what did v2 fix and what did it break?", "customer_tier is premium"),
        ("show the mistakes on chat tickets / by region", "channel is chat and prediction is wrong"),
    ],
)
def test_no_part_of_a_filter_is_lost(routers, turns, chosen):
    assert last(replace(routers, train=None), turns).filter == chosen


def test_those_of_an_unanswered_question_are_asked_about(keyword):
    assert last(keyword, "how many angry reviews are there? / what is the accuracy on them?").status == "clarify"


@pytest.mark.parametrize(
    ("turns", "understood"),
    [
        ("compare the models / compare them on phone tickets", "compare · 67 rows where channel is phone"),
        ("what does v2 predict for T-1115? / is v2 better overall?", "compare · all 200 rows"),
        ("show phone tickets / forget the filters. what is v2's accuracy?", "score · all 200 rows"),
        ("accuracy on phone tickets / and on the rest? / 1", "score · 133 rows where channel is not phone"),
        ("which tickets do both models get wrong? / 1", "compare · all 200 rows"),
    ],
)
def test_rows_from_earlier_turns_are_kept_only_when_meant(routers, turns, understood):
    assert understood in last(replace(routers, train=None), turns).understood


@pytest.mark.parametrize(
    ("turns", "understood"),
    [
        ("compare the models / only phone tickets", "compare · 67 rows where channel is phone"),
        ("where does it fail? / only phone tickets", "slices · 67 rows where channel is phone"),
        ("show the mistakes / only phone tickets", "mistakes · 67 rows where channel is phone"),
        ("show the mistakes / what do those have in common?", "slices · all 200 rows"),
        ("how many wrong rows per channel? / what is the accuracy?", "score · all 200 rows · metric: accuracy"),
    ],
)
def test_rows_that_were_picked_for_an_outcome_are_not_searched_or_scored_for_it(routers, turns, understood):
    assert last(replace(routers, train=None), turns).understood == understood


@pytest.mark.parametrize(
    ("turns", "models"),
    [
        ("accuracy of v2 / is it calibrated?", ["v2"]),
        ("is v2 better? / where does it fail?", ["v2"]),
        ("accuracy of v2 / show the confusion matrix", [None]),
        ("what does v2 predict for T-1003? / and the old one?", ["original"]),
        ("accuracy / and the new one?", ["v2"]),
        ("what is the recall of lost_baggage for each model?", ["original", "v2"]),
    ],
)
def test_the_model_that_is_meant(routers, turns, models):
    assert [step.args.get("model") for step in last(replace(routers, train=None), turns).steps] == models


def test_those_are_the_broken_rows_once_they_were_asked_for(routers):
    chat = Conversation(replace(routers, train=None))
    broken = chat.ask("what did v2 break?").steps[0].result["broken"]
    assert broken and chat.ask("what does v2 predict for those?").ids == broken


def test_a_follow_up_to_an_unanswered_question_is_not_taken_to_follow_the_one_before(routers):
    chat = Conversation(routers)
    chat.ask("show the confusion matrix for email tickets")
    assert chat.ask("accuracy on angry tickets").status == "clarify"
    asked = chat.ask("and for phone?")
    assert asked.status == "clarify" and not asked.steps
    assert chat.ask("1").understood == "score · 67 rows where channel is phone · metric: accuracy"


def test_that_threshold_is_the_one_that_was_found(routers):
    chat = Conversation(routers)
    assert "Which threshold" in chat.ask("how many rows are above the threshold?").text
    kept = round(chat.ask("what threshold gives 90% accuracy?").steps[0].result["coverage"] * 200)
    assert chat.ask("how many rows are above that threshold?").steps[0].result["count"] == kept
    assert chat.ask("what is the accuracy below the cutoff?").steps[0].result["count"] == 200 - kept


@pytest.mark.parametrize("rows", ["", " for phone tickets"])
def test_examples_of_a_confusion_are_the_rows_of_its_commonest_mistake(routers, rows):
    chat = Conversation(routers)
    commonest = chat.ask(f"confusion matrix{rows}").steps[0].result["pairs"][0]
    shown = chat.ask("show me examples of that")
    assert len(shown.ids) == commonest["count"] and f"predicted label is {commonest['predicted']}" in shown.filter


def test_judges_are_offered_only_when_one_is_on(keyword):
    judged = load_workspace(replace(keyword.settings, judges=[f"{fakes.__file__}:always_negative"]))
    offers = [last(own, 'predict "a cold seat"').suggestions for own in (judged, keyword)]
    assert ["Do the judges agree?" in own for own in offers] == [True, False]


def test_a_measure_after_a_comparison_may_be_of_one_model_or_of_both(routers):
    turns = "is v2 better? / accuracy by length"
    chosen = [last(replace(routers, train=None), f"{turns} / {option}").steps[0] for option in (1, 2)]
    assert {(step.operation, step.args["by"]) for step in chosen} == {("score", "length"), ("compare", "length")}


@pytest.mark.parametrize(
    ("turns", "understood"),
    [
        ("show lost_baggage tickets / what is the accuracy on those 26?", "where gold label is lost_baggage"),
        ("count phone tickets / show those 5", "67 rows where channel is phone"),
        ("macro F1 for both", "model: original; then score"),
        ("is v2 better calibrated than the original? / 1", "model: original; then calibration"),
        ("are the mistakes mostly short texts? / 1", "score · all 200 rows · metric: accuracy · by: length"),
        ("tickets where the original is wrong and v2 is wrong / 1", "only: both_wrong"),
        ("count rows with confidence under 0.5 / which threshold gives 90% accuracy?", "threshold · all 200 rows"),
        ("count rows with confidence under 0.5 / accuracy on the rest / 1", "where confidence >= 0.5"),
        ("in row T-1003, what if cliches was surprises?", "old: cliches · new: surprises"),
        ("export the remaining mistakes", "prediction is wrong"),
        ("accuracy on angry phone tickets / what is the macro F1 there? / 1", "where channel is phone"),
        (
            "how many check_in_help tickets are predicted as book_flight? / and the other way round? / 1",
            "predicted label is check_in_help and gold label is book_flight",
        ),
    ],
)
def test_turns_that_would_be_answered_as_a_near_question(routers, turns, understood):
    assert understood in last(replace(routers, train=None), turns).understood


def test_a_column_of_codes_names_rows_and_is_no_group(routers, tmp_path):
    rows = pd.read_csv(TICKETS)
    rows.drop(columns="id").assign(ticket_id=rows["id"]).to_csv(path := tmp_path / "codes.csv", index=False)
    workspace = load_workspace(replace(routers.settings, data=path, train=None))
    assert last(workspace, f"why {rows['id'][49]}?").ids == [49]
    assert last(workspace, "how many phone tickets are there?").understood == "count · 67 rows where channel is phone"


def test_shipping_is_not_decided_on_the_row_in_hand(routers):
    assert last(replace(routers, train=None), "why T-1003? / should we ship v2?").understood.startswith("compare · all")


def test_a_button_of_an_earlier_question_names_no_row(keyword):
    turn = last(keyword, "3: show · all rows")
    assert turn.status == "clarify" and "earlier question" in turn.text


@pytest.mark.parametrize(
    ("say", "count"), [("from 2023", 50), ("before 2023", 100), ("since 2022", 150), ("from 2021 to 2022", 100)]
)
def test_a_year_names_the_column_that_holds_years(routers, tmp_path, say, count):
    pd.read_csv(TICKETS).assign(filed=[2021, 2022, 2023, 2024] * 50).to_csv(path := tmp_path / "years.csv", index=False)
    workspace = load_workspace(replace(routers.settings, data=path, train=None))
    assert last(workspace, f"how many tickets are {say}?").steps[0].result["count"] == count
