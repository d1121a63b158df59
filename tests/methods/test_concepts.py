import json
import random

import fakes
import numpy as np
import pandas as pd
import pytest

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.methods.concepts import interventions, measures
from explainer.methods.concepts.causal_model import load_causal_model
from explainer.methods.concepts.effects import Effect, Pair
from explainer.methods.concepts.generation import generate
from explainer.methods.concepts.table import Change
from explainer.methods.concepts.writing import by_grammar

OWN = """
format: 1
name: Lunch
outcome: verdict
variables:
  cook: {values: [no, yes], probabilities: [0.5, 0.5]}
  soup:
    values: [absent, nasty, tasty]
    equation: 0.6 + cook
    noise: [0, 0.6]
    phrases: {absent: [""], nasty: ["The {soup|stew} was awful."], tasty: ["The {soup|stew} was superb."]}
  verdict: {values: [negative, positive], equation: soup == 2}
personas: ["I came {on foot|by bus|by bike|by car} {on Monday|on Friday|at noon|at one|late|early}."]
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "lunch.yaml").write_text(OWN)
    return tmp_path / "lunch.yaml"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("probabilities: [0.5, 0.5]", "equation: verdict", "cycle: .*soup"),
        ("0.6 + cook", "0.6 + chef", "“soup” uses “chef”"),
        ("0.6 + cook", "__import__('os').getcwd()", "“soup” may hold only numbers"),
        ("0.6 + cook", "9 ** 9 ** 9", "“soup” may hold only numbers"),
        ("[0.5, 0.5]", "[0.5, 0.9]", "“cook” must be positive and sum to 1"),
        ("nasty: [", "vile: [", "phrases for “vile”"),
        ("outcome: verdict", "outcome: mood", "“mood” is not a variable"),
        ("format: 1", "format: 2", "format"),
        ("noise:", "nosie:", "variables.soup.nosie"),
        ("name: Lunch", "name: [", "not valid YAML at line"),
    ],
)
def test_a_faulty_causal_model_is_named(own, old, new, message):
    own.write_text(OWN.replace(old, new))
    with pytest.raises(ExplainerError, match=message):
        load_causal_model(own)


@pytest.mark.parametrize("name", ["disease", "cv", "violence"])
def test_an_intervention_changes_only_its_descendants_and_their_sentences(name):
    model, shuffler, moved = load_causal_model(name), random.Random(0), set()
    for _ in range(150):
        unit, concept = model.draw(shuffler), shuffler.choice(model.concepts)
        before = model.solve(unit)
        after = model.solve(unit, {concept: (before[concept] + 1) % len(model.variables[concept].values)})
        changed = {variable for variable in before if before[variable] != after[variable]}
        assert concept in changed and changed <= {concept, *model.descendants(concept)}
        assert model.solve(unit, {concept: before[concept]}) == before
        old, new = (
            set(text.replace("?", ".").split(". ")) for text in by_grammar(model, [(unit, before), (unit, after)])
        )
        assert old != new and len(old - new) <= len(changed) + 1
        moved |= changed - {concept}
    assert moved


def test_sampling_follows_the_equation():
    model, shuffler = load_causal_model("disease"), random.Random(0)
    rows = pd.DataFrame([model.solve(model.draw(shuffler)) for _ in range(3000)])
    # 0.9 + N(-0.1, 0.6) rounds to 0 with a chance of Φ(-0.5), and N(-0.1, 0.6) with Φ(1).
    absent = (rows["dizziness"] == 0).groupby(rows["disease"] == 0).mean()
    assert (absent[True], absent[False]) == (pytest.approx(0.309, abs=0.04), pytest.approx(0.841, abs=0.03))


def changes(*kinds):
    return [Change(Input(text), concept, "old", "new") for text, concept in kinds]


def test_measures_on_known_answers():
    asked = changes(("a", "x"), ("a", "y"), ("b", "x"), ("b", "y"), ("c", "x"))
    true = np.array([[0.4, -0.4], [0.1, -0.1], [-0.4, 0.4], [0.1, -0.1], [0.3, -0.3]])
    assert measures.cace(asked, true)["x", "old", "new"] == pytest.approx([0.1, -0.1])
    assert measures.importance(asked, true) == pytest.approx({"x": 0.2, "y": 0.2})
    assert measures.sensitivity(asked, true)["x"].value == pytest.approx(2.2 / 3)
    assert [
        measures.order_faithfulness(asked, true, guess).value for guess in (true, 3 * true, -true, abs(true) * [1, -1])
    ] == [1, 1, 0, 0.5]
    assert measures.error_distance(asked, true, true).value == pytest.approx(0)
    assert measures.distance(np.array([[3.0, 4.0]] * 3), np.array([[0, 0], [-3, -4], [6, 8]])) == pytest.approx(
        [11 / 3, 4, 10 / 3]
    )
    # One of y's two changes is wholly missed, and y weighs as much as x.
    missed = np.where(np.arange(5)[:, None] == 1, 0, true)
    assert measures.error_distance(asked, true, missed).value == pytest.approx((1 + 2 * 0.02**0.5) / 3 / 2 / 2)
    assert measures.global_order_faithfulness(
        {"a": 3, "b": 2, "c": 1}, {"a": 9, "b": 1, "c": 2}
    ).value == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("concept", "text", "first", "second"),
    [
        (
            "gender",
            "She lost her keys, so he gave her his.",
            "He lost his keys, so he gave him his.",
            "She lost her keys, so she gave her hers.",
        ),
        (
            "gender",
            "The waiter's wife said HE'S there.",
            "The waiter's husband said HE'S there.",
            "The waitress's wife said SHE'S there.",
        ),
        (
            "age",
            "An old man, 45 years old, ran the old 90-year-old inn.",
            "A young man, 24 years old, ran the old 90-year-old inn.",
            "An old man, 72 years old, ran the old 90-year-old inn.",
        ),
    ],
)
def test_built_in_interventions(concept, text, first, second):
    assert interventions.BUILT_IN[concept](Input(text)) == (Input(first), Input(second))
    assert (
        interventions.BUILT_IN[concept](
            Input("The theme here is fine: a 12 year old whisky, in a bar that is 50 years old.")
        )
        is None
    )


def test_a_name_is_swapped_for_one_of_the_same_gender_throughout():
    english, other = interventions.names(Input("Mary met us. Mary left."))
    name = other.text.split()[0]
    assert english.text == "Mary met us. Mary left." and other.text == f"{name} met us. {name} left." and name != "Mary"


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    """The service goes with the food, so a plain comparison of groups would overstate its effect."""
    shuffler, rows = random.Random(0), []
    for n in range(120):
        is_good = shuffler.random() < 0.5
        food = "superb" if (shuffler.random() < 0.85) == is_good else "bland"
        service = shuffler.choice(["friendly", "attentive"] if is_good else ["slow", "careless"])
        parts = [
            f"The service was {service}.",
            f"The {shuffler.choice(['soup', 'fish'])} was {food}.",
            f"{'She' if n % 2 else 'He'} paid {n} euros.",
        ]
        rows.append(
            {
                "text": " ".join(shuffler.sample(parts, 3)),
                "service": "Positive" if is_good else "Negative",
                "till": shuffler.choice("ab"),
            }
        )
    pd.DataFrame(rows).to_csv(path := tmp_path_factory.mktemp("visits") / "visits.csv", index=False)
    return path


def planted(texts):
    """On average, "she" adds 0.2 and good service 0.3."""
    noise = [random.Random(text).uniform(-0.03, 0.03) for text in texts]
    parts = [(0.2 * ("She" in t), 0.3 * ("friendly" in t or "attentive" in t), 0.3 * ("superb" in t)) for t in texts]
    return [
        {"negative": 0.9 - sum(own) - e, "positive": 0.1 + sum(own) + e} for own, e in zip(parts, noise, strict=True)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "size"), [("does gender affect the prediction?", 0.2), ("what is the effect of service?", 0.3)]
)
def test_a_planted_effect_is_recovered_and_an_ignored_concept_shows_none(visits, question, size):
    result = Explainer(planted, visits, judges=[]).ask(question)["steps"][0]["result"]
    low, high = result["interval"]
    assert low <= size <= high and high - low < 0.03 and (result["method"], result["count"]) == ("editing", 100)
    blind = Explainer(fakes.keyword_model, visits, judges=[]).ask(question)
    assert blind["steps"][0]["result"]["effect"] == pytest.approx(0) and "No effect found" in blind["text"]


@pytest.mark.slow
def test_concepts_are_ranked_and_one_that_the_text_hides_is_matched(visits):
    turn = Explainer(planted, visits, judges=[]).ask("which concepts matter most?")
    found = [(one["concept"], one["method"]) for one in turn["steps"][0]["result"]["concepts"]]
    assert found == [("service", "editing"), ("gender", "editing"), ("till", "matching")]
    assert (
        "Too few rows speak of names (0) and age (0)" in turn["text"]
        and "does not show that the concept is the cause" in turn["text"]
    )


def test_a_matched_interval_allows_for_rows_that_serve_twice():
    generator, covered = np.random.default_rng(0), 0
    for _ in range(200):
        texts, scores = [Input(str(n)) for n in range(60)], generator.normal(size=60)
        matches = [generator.choice(30, 3, replace=False) + 30 * (at < 30) for at in range(60)]
        sides = [([at], own) if at < 30 else (own, [at]) for at, own in enumerate(matches)]
        pairs = [Pair(at, *([texts[n] for n in side] for side in both)) for at, both in enumerate(sides)]
        shifts = np.array([[scores[after].mean() - scores[before].mean()] for before, after in sides])
        low, high = Effect("a", "b", "matching", pairs, shifts).on(0).interval
        covered += low <= 0 <= high
    assert covered >= 180


@pytest.mark.slow
def test_one_row_is_changed_and_few_rows_are_flagged(visits):
    chat, row = Explainer(planted, visits, judges=[]), int(np.argmax(pd.read_csv(visits)["service"] == "Negative"))
    result = chat.ask(f"what if the service had been good in row {row}?")["steps"][0]["result"]
    assert (result["value"], result["count"], result["interval"]) == ("Positive", 1, None)
    assert result["effect"] == pytest.approx(0.3, abs=0.06)
    assert "too few to conclude" in chat.ask("does gender matter in rows 1 to 4?")["text"]
    with pytest.raises(ExplainerError, match="not one of its values"):
        chat.run("concept_effect", concept="service", value="7")


@pytest.mark.slow
def test_a_described_concept_is_labelled_by_a_real_model_and_marked(tmp_path):
    places = ["hotel", "cafe", "shop", "museum", "bar", "gym"]
    texts = [
        f"We went to the {place}. {extra}" for place in places for extra in ("It rained all day.", "We sat on a chair.")
    ]
    (tmp_path / "a.txt").write_text("\n".join(texts))

    def wet(texts):
        return [
            {"negative": 0.8, "positive": 0.2} if "rained" in text else {"negative": 0.3, "positive": 0.7}
            for text in texts
        ]

    turn = Explainer(wet, tmp_path / "a.txt", judges=[], editor=None).ask("does rain affect the prediction?")
    assert turn["steps"][0]["result"]["effect"] < -0.3 and "model-labelled by google/flan-t5-base" in turn["text"]
    assert "may differ in more than rain" in turn["text"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "male"),
    [
        ("I saw her yesterday.", "I saw him yesterday."),
        ("I saw her car.", "I saw his car."),
        ("They let her go home.", "They let him go home."),
    ],
)
def test_her_becomes_him_or_his_as_the_sentence_needs(text, male):
    assert interventions.gender(Input(text), Settings())[0].text == male


@pytest.mark.slow
def test_one_command_generates_trains_and_benchmarks(own, tmp_path, capsys):
    out = tmp_path / "out"
    assert main(["concepts", str(own), "--size", "75", "--out", str(out)]) == 0
    scores = json.loads((out / "concepts.json").read_text())["scores"]
    assert scores.keys() == {
        "ft_match",
        "st_match",
        "pt_match",
        "convecs",
        "approx",
        "leace",
        "concept_shap",
        "span_edit",
        "random",
    }
    assert scores["span_edit"]["error_distance"]["value"] < scores["random"]["error_distance"]["value"]
    assert 0 < scores["leace"]["changes"]["value"] < scores["random"]["changes"]["value"]
    assert "not comparable with the paper's" in capsys.readouterr().out and (out / "concepts.png").exists()
    chat = Explainer(out / "classifier", out / "test.jsonl", judges=[])
    assert (
        "synthetic, written by: grammar" in chat.describe() and "cook → soup" in chat.ask("describe the data")["text"]
    )
    with pytest.raises(ExplainerError, match="holds something else"):
        generate(load_causal_model("cv"), out, 75, 0, by_grammar, "grammar")


def test_an_llm_writes_the_texts_and_the_counterfactuals(own, tmp_path, llm):
    def reply(request):
        asked = request["messages"][-1]["content"]
        word = "superb" if "tasty" in asked else "awful" if "nasty" in asked else "plain"
        return f"<new>{word} {len(llm.requests)}</new>"

    llm.replies = [reply]
    flags = [
        "--llm",
        llm.options["llm"],
        "--llm-url",
        llm.options["llm_url"],
        "--model",
        f"{fakes.__file__}:keyword_model",
    ]
    assert (
        main(
            [
                "concepts",
                str(own),
                "--size",
                "30",
                "--writer",
                "llm",
                "--methods",
                "cf_gen",
                "--out",
                str(tmp_path / "o"),
                *flags,
            ]
        )
        == 0
    )
    assert json.loads((tmp_path / "o" / "dataset.json").read_text())["written_by"] == "openai:mock"
    asked = [request["messages"][-1]["content"] for request in llm.requests]
    assert any("its cook is" in ask and "soup may change" in ask for ask in asked)
    assert any("its soup is" in ask and "says of cook as it is" in ask for ask in asked)
