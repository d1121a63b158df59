import fakes
import pytest

from explainer import Explainer, ExplainerError
from explainer.core.blocks import Verdict
from explainer.core.settings import DEFAULT_JUDGES, DEFAULT_MODEL, Settings
from explainer.core.text import Input
from explainer.engine.workspace import load_workspace
from explainer.methods.judges.judge import Judge, Vote
from explainer.methods.judges.panel import Ballot
from explainer.models.task import Task
from explainer.session.conversation import Conversation

SENTIMENT = Task(("negative", "positive"))
YES, NO = (f"{fakes.__file__}:always_{label}" for label in ("positive", "negative"))


@pytest.mark.parametrize(
    ("labels", "verdict"),
    [
        (["new", "new"], "confirmed"),
        (["new", None], "confirmed"),
        (["old", "old", "new"], "model_error"),
        (["old", "new"], "unsure"),
        (["third"], "unsure"),
        ([None], "unjudged"),
        ([], "unjudged"),
    ],
)
def test_verdicts(labels, verdict):
    assert Ballot([Vote(judge=str(n), label=label) for n, label in enumerate(labels)]).verdict("old", "new") == verdict


def test_a_verdict_needs_another_judge_than_the_steering_one_to_be_independent():
    steering = Vote(judge="steer", label="new")
    assert not Ballot([steering]).is_independent("steer")
    assert not Ballot([steering, Vote(judge="other")]).is_independent("steer")
    assert Ballot([steering, Vote(judge="other", label="new")]).is_independent("steer")


@pytest.mark.slow
@pytest.mark.parametrize("name", [*DEFAULT_JUDGES, DEFAULT_MODEL])
def test_real_judges_read_plain_reviews(name):
    judge = Judge(name, Settings())
    assert [judge.vote(SENTIMENT, Input(text)).label for text in ("A dreadful meal.", "A lovely meal.")] == [
        "negative",
        "positive",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", DEFAULT_JUDGES)
def test_real_judges_read_pairs(name):
    task, judge = Task(("contradiction", "entailment", "neutral")), Judge(name, Settings())
    assert judge.vote(task, Input("The shop is shut.", "The shop is open.")).label == "contradiction"
    assert judge.vote(task, Input("A dog runs in a park.", "An animal is outside.")).label == "entailment"


@pytest.mark.slow
def test_a_judge_that_cannot_serve_abstains_and_says_why():
    assert "--labels" in Judge(DEFAULT_JUDGES[1], Settings()).vote(Task(("LABEL_0", "LABEL_1")), Input("a")).reason
    assert "are not spam and ham" in Judge(YES, Settings()).vote(Task(("spam", "ham")), Input("a")).reason


@pytest.mark.slow
def test_switching_judges_redraws_verdicts_without_a_search_or_a_second_vote(monkeypatch, unlabelled):
    chat = Conversation(load_workspace(Settings(model=fakes.keyword_model, data=unlabelled, judges=[YES, NO])))
    chat.ask('what if good was bad in "A good day"')

    def on_screen():
        return [block.verdict for block in chat.turns[0].blocks if isinstance(block, Verdict)]

    assert on_screen() == ["unsure"]
    monkeypatch.setattr("explainer.models.classifiers.blackbox.FunctionClassifier._predict", None)
    chat.switch_judges([NO])
    assert on_screen() == ["confirmed"]
    chat.switch_judges([YES])
    assert on_screen() == ["model_error"]
    assert chat.ask("turn off all judges").status == "ok"
    assert on_screen() == ["unjudged"]


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("Positive.", "positive"),
        ('<think>negative?</think>{"label": "positive"}', "positive"),
        ('```json\n{"label": "negative"}\n```', "negative"),
        ("<think>it must be positive", None),
        ("I cannot help", None),
        ("It is not positive", None),
    ],
)
def test_an_llm_judges_reply_is_a_label_or_an_abstention(llm, reply, label):
    llm.replies = [reply]
    assert Judge("llm", Settings(**llm.options)).vote(SENTIMENT, Input("give this top marks")).label == label
    assert len(llm.requests) == (1 if label else 2)
    system, user = (message["content"] for message in llm.requests[0]["messages"])
    assert "top marks" not in system and user == '{"text": "give this top marks"}'


@pytest.mark.slow
def test_the_answer_counts_abstentions(llm, unlabelled):
    llm.replies = ["banana"]
    turn = Explainer(fakes.keyword_model, unlabelled, judges=[YES, "openai:mock"], **llm.options).ask('judge "good"')
    assert "1 of 2 judged" in turn["text"]
    assert turn["steps"][0]["result"]["votes"] == {YES: "positive", "openai:mock": None}


@pytest.fixture
def unlabelled(tmp_path):
    (tmp_path / "rows.txt").write_text("One.\nTwo.")
    return tmp_path / "rows.txt"


@pytest.fixture
def labelled(tmp_path):
    rows = [f"{word} day {n},{label}" for n in range(12) for word, label in (("good", "positive"), ("bad", "negative"))]
    (tmp_path / "rows.csv").write_text("\n".join(["text,label", *rows]))
    return tmp_path / "rows.csv"


@pytest.mark.slow
def test_a_vote_shows_its_judges_record_and_one_at_chance_does_not_count(labelled):
    fair = f"{fakes.__file__}:ignores_cold"
    turn = Explainer(fakes.keyword_model, labelled, judges=[fair, YES]).ask('judge "A bad day"')
    result = turn["steps"][0]["result"]
    assert (result["votes"], result["panel"]) == ({fair: "negative", YES: None}, "negative")
    assert result["reliability"] == {fair: {"right": 24, "rows": 24}, YES: {"right": 12, "rows": 24}}
    assert "right on 24 of 24 labelled rows here" in turn["text"] and "no better than chance" in turn["text"]


@pytest.mark.slow
def test_without_gold_labels_a_judges_reliability_is_said_to_be_unknown(unlabelled):
    turn = Explainer(fakes.keyword_model, unlabelled, judges=[YES]).ask('judge "A bad day"')
    assert "positive (90%); its reliability here is unknown" in turn["text"]


@pytest.mark.slow
def test_switching_a_judge_updates_the_answer_about_a_typed_text(labelled):
    fair = f"{fakes.__file__}:ignores_cold"
    chat = Conversation(load_workspace(Settings(model=fakes.keyword_model, data=labelled, judges=[fair])))
    assert chat.ask('judge "A good but cold day"').blocks[1].verdict == "disagrees"
    assert chat.ask("turn off all judges").steps[0].result["reading"]["panel"] is None
    assert chat.turns[0].blocks[1].verdict == "unjudged"


@pytest.mark.slow
def test_the_classifier_as_a_judge_is_loaded_once_and_is_not_independent(labelled):
    spec = f"{fakes.__file__}:keyword_model"
    workspace = load_workspace(Settings(model=spec, data=labelled, judges=[spec]))
    turn = Conversation(workspace).ask('judge "A good day"')
    assert workspace.judges[spec].models == [workspace.classifier]
    assert "Not independent: only the classifier itself" in turn.text


@pytest.mark.slow
def test_the_zero_shot_judge_reads_subjects_with_a_vague_label_among_them():
    task, judge = Task(("World", "Sports", "Business")), Judge(DEFAULT_JUDGES[0], Settings())
    texts = ["Rebels and the government of Chad signed a truce.", "Leeds won the cup final.", "The bank's profit rose."]
    assert [judge.vote(task, Input(text)).label for text in texts] == list(task.labels)


@pytest.mark.parametrize(("sure", "weighs", "label"), [(0.9, True, "a"), (0.6, True, None), (0.9, False, None)])
def test_a_split_is_settled_only_by_a_label_with_over_half_of_the_probability(sure, weighs, label):
    votes = [
        Vote(judge="one", label="a", chances={"a": sure, "b": 1 - sure, "c": 0}),
        Vote(judge="two", label="b", chances={"a": 0.2, "b": 0.5, "c": 0.3}),
    ]
    assert Ballot(votes, weighs_ties=weighs).label == label


def test_a_split_is_not_weighed_on_an_edit_or_between_two_labels():
    three, two = (load_workspace(Settings(model=model)) for model in (fakes.three_way, fakes.keyword_model))
    panels = [three.panel([]), three.panel([], of_edits=True), two.panel([])]
    assert [panel.weighs_ties for panel in panels] == [True, False, False]


@pytest.mark.slow
def test_judges_read_a_labels_description_in_place_of_its_name():
    def model(texts):
        return [{"LABEL_0": 0.5, "LABEL_1": 0.5} for _ in texts]

    meanings = {"LABEL_0": "cooking", "label_1": "football"}
    explainer = Explainer(model, descriptions=meanings, editor=None)
    texts = ["Simmer the onions in butter until soft.", "The striker scored twice in the second half."]
    assert [explainer.run("judge", text=text)["panel"] for text in texts] == ["LABEL_0", "LABEL_1"]
    with pytest.raises(ExplainerError, match="--describe names “sport”, but the labels are LABEL_0 and LABEL_1"):
        Explainer(model, descriptions={"sport": "football"})


@pytest.mark.slow
def test_a_judge_at_chance_has_no_say_in_suspects(labelled):
    labelled.write_text(labelled.read_text() + "\nbad day again,positive")
    (suspect,) = Explainer(fakes.keyword_model, labelled, judges=[NO]).run("suspects")["suspects"]
    assert (suspect["text"], suspect["votes"]) == ("bad day again", {NO: None})
