"""Each label of a multi-label model is audited, reviewed and corrected as a task of its own."""

import random

import pandas as pd
import pytest
from sklearn.metrics import precision_score

from explainer import Explainer
from explainer.answers.reviewing import queue
from explainer.methods.audit import stand_in
from explainer.store.reviews import Decision

pytestmark = pytest.mark.usefixtures("own_store")
WORDS = {"food": ["soup", "steak", "salad"], "staff": ["waiter", "manager", "host"]}
MISLABELLED = {3: "food", 10: "staff"}


def model(texts):
    return [
        {
            label: 0.6 + len(text) % 7 / 20 if set(own) & set(text.split()) else len(text) % 7 / 20
            for label, own in WORDS.items()
        }
        for text in texts
    ]


def rows(seed):
    chance, made = random.Random(seed), []
    for at in range(120):
        has = {label: chance.random() < 0.5 for label in WORDS}
        words = [chance.choice(WORDS[label]) for label in WORDS if has[label]] or ["view"]
        flags = {label: int(has[label] != (MISLABELLED.get(at) == label)) for label in WORDS}
        made.append({"text": f"the {' and the '.join(words)} on day {at + 1000 * seed}", **flags})
    return pd.DataFrame(made)


@pytest.fixture
def explainer(monkeypatch):
    monkeypatch.setattr(stand_in, "_EMBEDDED_CHARACTERS", 0)
    return Explainer(model, rows(0), train=rows(1), judges=[], steer=None)


def test_relabelling_changes_one_label_and_can_be_taken_back(explainer):
    data = rows(0)
    for row, label in MISLABELLED.items():
        explainer.run("relabel", rows=[row], target=f"not {label}" if data[label][row] else label)
    assert explainer.run("mistakes")["count"] == 0
    explainer.run("relabel", undo=True)
    assert [row["id"] for row in explainer.run("mistakes")["rows"]] == [10]


def test_each_label_gets_its_own_threshold(explainer):
    found, data = explainer.run("threshold", precision=0.9), rows(0)
    for own in found["thresholds"]:
        said = [one[own["label"]] >= own["threshold"] for one in model(data.text)]
        assert precision_score(data[own["label"]], said) >= 0.9
    assert [own["label"] for own in found["thresholds"]] == list(WORDS)


def test_diagnosis_is_about_one_label_and_its_absence(explainer):
    found = explainer.run("diagnose", labels=["food"])
    assert set(found["labels"]) == {"food", "not food"} and found["errors"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("split", ["data", "train"])
def test_suspects_name_the_label_and_a_review_settles_just_that_one(explainer, split):
    found = explainer.run("suspects", split=split)["suspects"][:2]
    assert {one["id"]: one["gold"].removeprefix("not ") for one in found} == MISLABELLED
    chat = explainer._conversation
    waiting = queue(chat.workspace, chat.state.memory)
    assert {item.row_id: item.aspect for item in waiting} == MISLABELLED
    chat.workspace.reviews.decide(*(Decision(item=one, label=one.model_label, text=one.text) for one in waiting))
    assert explainer.run("mistakes", split=split)["count"] == 0 and not queue(chat.workspace, chat.state.memory)
