from concurrent.futures import ThreadPoolExecutor

import pytest
from fakes import keyword_model

from explainer.core import progress
from explainer.core.settings import Settings
from explainer.engine.workspace import load_workspace
from explainer.session.conversation import Conversation


def summary(turn):
    return turn.status, [step.operation for step in turn.steps], turn.ids


def last(chat, *questions):
    return [chat.ask(question) for question in questions][-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("questions", "operations", "ids"),
    [
        (["show 8", "why that label?"], ["attribute"], [8]),
        (["show 8", "explain row 9"], ["attribute"], [9]),
        (['predict "good"', "explain row 9"], ["attribute"], [9]),
        (["show 8", 'predict "good"', "explain it"], ["attribute"], None),
        (["explain 8", "what about 9?"], ["attribute"], [9]),
        (["list rows 5, 9 and 2", "explain the third one"], ["attribute"], [2]),
        (["list rows 5, 9 and 2", "explain those"], ["attribute"], [5, 9, 2]),
        (["explain the prediction", "17"], ["attribute"], [17]),
        (["explain the prediction", "count the rows"], ["count"], None),
        (["show 3, then explain it"], ["show", "attribute"], [3]),
        (["predict and explain row 6"], ["predict", "attribute"], [6]),
        (["show rows containing soup or salad", "what is the accuracy?"], ["score"], None),
        (["show rows containing soup or salad", "what is the accuracy on those?"], ["score"], [1, 81, 149]),
        (["show rows containing soup or salad", "which of those contain waiter?"], ["show"], [1]),
        (
            ["stick to rows containing soup from now on", "clear the selection", "what is the accuracy?"],
            ["score"],
            None,
        ),
        (["from now on, only rows containing soup", "accuracy on the whole dataset"], ["score"], None),
        (
            ["from now on, only rows containing soup", "accuracy on the whole dataset", "show the confusion matrix"],
            ["confusion"],
            [1],
        ),
        (["show 8", "what are the most important words?"], ["attribute"], [8]),
        (["show 8", "replace zebra with horse in row 9", "explain it"], ["attribute"], [9]),
        (["show 8", "confusion matrix"], ["confusion"], None),
        (["explain 3", "and what is SHAP?"], ["define"], None),
    ],
)
def test_references(chat, questions, operations, ids):
    assert summary(last(chat, *questions)) == ("ok", operations, ids)


@pytest.mark.slow
def test_the_same_with_another_method_keeps_the_other_arguments(chat):
    turn = last(chat, "top 2 words of row 1", "same with lime", "and 4?")
    assert (turn.ids, turn.steps[0].args) == ([4], {"top": 2, "method": "lime"})


@pytest.mark.slow
def test_more_pages_to_the_end(chat):
    pages = [chat.ask(question) for question in ("show rows 0 to 14", "more", "more")]
    assert [row["id"] for page in pages[:2] for row in page.steps[0].result["rows"]] == list(range(15))
    assert pages[2].text == "That was all of it."


@pytest.mark.slow
def test_after_a_list_or_a_reset_it_is_not_guessed(chat):
    assert last(chat, "show 8", "show the mistakes", "explain it").status == "clarify"
    assert last(chat, "show 8", "start over", "explain it").status == "clarify"


@pytest.mark.slow
def test_a_missing_argument_is_asked_for(chat):
    assert chat.ask("define").status == "clarify"
    assert chat.ask("recall").steps[0].result["term"] == "recall"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("explain row 5000", "There is no row 5000"),
        ("explain row 8 using deeplift", "no attribution method called “deeplift”"),
        ('predict ""', "The text is empty"),
        ("switch on gemma", "“gemma” is not a judge here"),
        ("show row 5000 then count the rows", "Not run: count"),
    ],
)
def test_a_fault_is_named_and_the_conversation_goes_on(chat, question, message):
    turn = last(chat, "show 8", question)
    assert turn.status == "error" and message in turn.text
    assert chat.ask("explain it").ids == [8]


@pytest.mark.slow
def test_stop_ends_the_work_and_frees_the_model(tmp_path):
    (tmp_path / "a.csv").write_text("text,label\n" + "".join(f"good {n},positive\n" for n in range(1000)))
    seen, job = [], progress.Job()

    def model(texts):
        seen.extend(texts)
        if len(seen) > 100:
            job.stop.set()
        return keyword_model(texts)

    chat = Conversation(load_workspace(Settings(model=model, data=tmp_path / "a.csv", judges=[])))
    with progress.running(job):
        turn = chat.ask("count the rows, then compute the accuracy")
    assert turn.status == "error" and "only the part that had finished" in turn.text and len(seen) < 200
    assert chat.ask("predict row 3").status == "ok"


@pytest.mark.slow
def test_eight_conversations_at_once_answer_as_one_at_a_time(real):
    def talk(workspace, row):
        chat = Conversation(workspace)
        return [chat.ask(question).text for question in (f"show {row}", "why?", "same with gradient x input")]

    shared = load_workspace(Settings(judges=[]))
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda row: talk(shared, row), range(8)))
    assert together == [talk(real, row) for row in range(8)]


@pytest.mark.slow
def test_consent_runs_the_later_clauses_too(chat):
    assert summary(last(chat, "confusion matrix for weekend reviews, then count the rows", "yes"))[1] == [
        "confusion",
        "count",
    ]


def test_an_empty_list_is_not_replaced_by_an_older_one(chat):
    assert last(chat, "show rows 3 and 4", "show rows containing zzz", "explain the first one").status == "error"


@pytest.mark.slow
def test_sorted_pages_of_those_go_on(chat):
    turn = last(chat, "count rows 0 to 14", "show the longest of those", "more")
    assert len(turn.steps[0].result["rows"]) == 5


@pytest.mark.slow
def test_all_rows_is_not_the_current_one(chat):
    assert last(chat, "show 8", "judge all rows").steps[0].result["of"] == 200


@pytest.mark.slow
def test_the_original_is_judged_after_the_edit_became_current(chat):
    turn = last(chat, 'what if good was bad in "A good day"', "explain the edit", "judge the original")
    assert turn.steps[0].result["label"] == "positive"


@pytest.mark.slow
def test_random_rows_follow_the_seed(keyword):
    def draws():
        chat = Conversation(keyword)
        return [chat.ask("show 3 random rows").text for _ in range(2)]

    first = draws()
    assert first == draws() and first[0] != first[1]
