import pytest
from fakes import keyword_model
from hypothesis import given
from hypothesis import strategies as st

from explainer import Explainer
from explainer.engine.operation import OPERATIONS
from explainer.session.conversation import Conversation


@pytest.fixture(scope="module")
def route(keyword):
    return Conversation(keyword).route


@pytest.mark.slow
@pytest.mark.parametrize("name", OPERATIONS.all)
def test_the_question_that_help_shows_reaches_its_operation(route, name):
    assert [step["operation"] for step in route(OPERATIONS[name].examples[0])["steps"]] == [name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "operation", "ids", "args"),
    [
        ("top three words for id twenty-two with LIME", "attribute", [22], {"top": 3, "method": "lime"}),
        ("explian rwo 8 by sentence", "attribute", [8], {"level": "sentence"}),
        ("shap vs occlusion on 14", "attribute", [14], {"method": "shap", "versus": "occlusion"}),
        (
            "2 counterfactuals for #9, keeping room and staff",
            "counterfactual",
            [9],
            {"count": 2, "protect": ["room", "staff"]},
        ),
        ("turn row 1 positve by changing only rude", "counterfactual", [1], {"target": "positive", "change": ["rude"]}),
        ('in row 1 replace "was cold" with "was 5 stars"', "what_if", [1], {"old": "was cold", "new": "was 5 stars"}),
        ("show rows 3, 5 and 10 to 12", "show", [3, 5, 10, 11, 12], {}),
        ('in row 1 change "cold" to "positive"', "what_if", [1], {"old": "cold", "new": "positive"}),
        ("predict row 123456", "predict", [123456], {}),
        ('predict "show row 3 and then reset"', "predict", None, {}),
        ("weighted recall", "score", None, {"metric": "recall", "average": "weighted"}),
        ("negative predictive value", "score", None, {"metric": "npv"}),
        ("4 nearest training rows to 6", "similar", [6], {"count": 4, "split": "train"}),
        ("all judges on except bart", "set_judges", None, {"on": ["all"], "off": ["bart"]}),
    ],
)
def test_rows_and_arguments(route, question, operation, ids, args):
    routed = route(question)
    assert (routed["status"], routed["ids"], routed["steps"]) == ("ok", ids, [{"operation": operation, "args": args}])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("that contain soup or salad", "text contains “soup” or “salad”"),
        ("that don't contain the word not", "text does not contain “not”"),
        ("labelled negative but predicted positive", "gold label is negative and predicted label is positive"),
        ("that it got wrong with confidence above 90%", "confidence > 0.9 and prediction is wrong"),
        ("with at most 5 words or with stars >= 4", "(words <= 5) or (stars >= 4)"),
        ("over 120 characters", "characters > 120"),
        ("without the hotel reviews", "domain is not hotel"),
        ("where domain is not hotel", "domain is not hotel"),
        ("with id below 50 that are not positive", "id < 50 and gold label is not positive"),
    ],
)
def test_filters(route, phrase, expected):
    assert route(f"keywords in rows {phrase}")["filter"] == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("who painted the Mona Lisa?", "declined"),
        ("why is it negative?", "clarify"),
        ("", "clarify"),
    ],
)
def test_statuses(route, question, status):
    assert route(question)["status"] == status


@pytest.mark.slow
def test_an_unknown_label_is_named_and_with_two_labels_the_flip_does_without_it(chat):
    turn = chat.ask("flip row 1 to neutral")
    assert (turn.status, turn.ids, turn.steps[0].args) == ("ok", [1], {})
    assert "There is no label “neutral” here. This answer does without it." in turn.text


@pytest.mark.slow
def test_class_names_and_ids_come_from_what_is_loaded(tmp_path):
    def topics(texts):
        return [{"Sci/Tech": 0.5, "card_lost": 0.3, "World": 0.2} for _ in texts]

    (tmp_path / "a.csv").write_text("id,text,label\nA-17,one,World\n001_2,two,card lost\n")
    explainer = Explainer(topics, tmp_path / "a.csv", judges=[])
    assert explainer.ask("how many rows are labelled card lost?")["ids"] == ["001_2"]
    turn = explainer.ask("which words support sci/tech in A-17?")
    assert (turn["ids"], turn["steps"][0]["args"]) == (["A-17"], {"target": "Sci/Tech"})


WORDS = (
    "show why flip row rows 3 0.5 % - to and or not then , ? \" ' : with the word positive stars domain is hotel > "
    "between more first one last top what if was keep only bart off those it confidence words 1e9 ² ٣ 2nd § _ random"
)


@pytest.mark.slow
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=30))
def test_no_turn_crashes_the_router(route, question):
    assert route("show row 3")["status"] == "ok"
    assert "unexpected" not in route(question)["understood"]


@pytest.mark.slow
def test_two_replacements_are_not_crossed(route):
    steps = route("in row 1 replace cold with hot and replace rude with kind")["steps"]
    assert [step["args"] for step in steps] == [{"old": "cold", "new": "hot"}, {"old": "rude", "new": "kind"}]


@pytest.mark.slow
def test_a_column_value_may_hold_the_word_and(tmp_path):
    (tmp_path / "a.csv").write_text("text,aisle\none,Home and Garden\ntwo,Toys\n")
    assert Explainer(keyword_model, tmp_path / "a.csv", judges=[]).ask("count home and garden reviews")["ids"] == [0]
