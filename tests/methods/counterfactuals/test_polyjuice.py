import re

import fakes
import pytest
import torch
import transformers

from explainer import Explainer, ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.methods.counterfactuals.polyjuice import checkpoint
from explainer.methods.counterfactuals.polyjuice.codes import Tagged, tag
from explainer.methods.counterfactuals.polyjuice.selection import diverse, fluency_costs
from explainer.methods.english import syntax
from explainer.models.helpers.fluency import fluency

TEXT = "The old dog chases two cats in the garden."
CODED = {
    "negation": "The old dog does not chase two cats in the garden.",
    "quantifier": "The old dog chases many cats in the garden.",
    "restructure": "The old dog chased two cats in the garden.",
    "lexical": "The young dog chases two cats in the garden.",
    "resemantic": "The old dog chases two cats across a field.",
    "insert": "The old dog chases two black cats in the garden.",
    "delete": "The old dog chases two cats.",
    "shuffle": "The old garden chases two cats in the dog.",
    None: "The old dog chases two cats in the garden!",
}


@pytest.fixture(scope="module")
def explainer():
    return Explainer(fakes.keyword_model, judges=[])


@pytest.mark.parametrize("parser", [False, True])
@pytest.mark.parametrize("code", CODED)
def test_codes_are_detected(code, parser, monkeypatch):
    if parser and not syntax.has_parser():
        pytest.skip("spaCy's English model is not installed.")
    monkeypatch.setattr(syntax, "has_parser", lambda: parser)
    assert tag(Input(TEXT), Input(CODED[code])).code == code


@pytest.mark.slow
@pytest.mark.parametrize("code", [code for code in CODED if code])
def test_the_local_back_end_writes_each_code(explainer, code):
    (edit,) = explainer.run("perturb", text=TEXT, code=code, count=1)["edits"]
    assert edit["code"] == tag(Input(TEXT), Input(edit["text"])).code == code and edit["label"] == "negative"


@pytest.mark.slow
def test_only_the_users_blanks_change(explainer):
    turn = explainer.ask('perturb "It is great for kids" as "It is [BLANK] for kids"')
    edits = turn["steps"][0]["result"]["edits"]
    assert len({edit["code"] for edit in edits}) == 3
    assert all(edit["text"].startswith("It is ") and edit["text"].endswith(" for kids") for edit in edits)
    with pytest.raises(ExplainerError, match="must match your text"):
        explainer.run("perturb", text="It is great for kids", blanks="We are [BLANK]")


@pytest.mark.slow
def test_a_template_alone_is_filled():
    result = Explainer(fakes.keyword_model, judges=[]).ask('fill "It is [BLANK] for kids"')["steps"][0]["result"]
    texts = [result["original"], *(edit["text"] for edit in result["edits"])]
    assert len(set(texts)) == len(texts) > 1
    assert all(re.fullmatch(r"It is [a-z' ]*for kids", text) for text in texts)


@pytest.mark.slow
def test_the_fluency_filter_drops_nonsense():
    edits = [Input("The dog sleeps in the house."), Input("The dog sleeps in the of quantum although.")]
    kept, dropped = fluency_costs(fluency(Settings().fluency), Input("The dog sleeps in the garden."), edits)
    assert kept is not None and dropped is None


def test_diversity_prefers_another_code_then_another_role():
    def edit(name, code, role):
        return Tagged(Input(name), code, frozenset([name]), frozenset([role]))

    edits = [edit("a", "lexical", "x"), edit("b", "lexical", "x"), edit("c", "lexical", "y"), edit("d", "delete", "x")]
    assert [one.text.text for one in diverse(edits, 3)] == ["a", "d", "c"]


@pytest.mark.slow
def test_a_surprise_contradicts_the_attribution(llm):
    llm.replies = ["<new>The good awful soup</new>", "<new>The good hot soup</new>", "<new>The great soup</new>"]
    chat = Explainer(fakes.keyword_model, judges=[], fluency=None, **llm.options)
    edits = chat.run("perturb", text="The good soup", backend="llm", select="surprise")["edits"]
    assert [(edit["text"], edit["surprise"]["flips"]) for edit in edits] == [
        ("The good awful soup", True),
        ("The great soup", False),
    ]


@pytest.mark.slow
def test_an_llms_edit_of_the_wrong_kind_is_dropped(llm):
    llm.replies = ["<new>It is awful for kids</new>", "<new>It is not great for kids</new>"]
    chat = Explainer(fakes.keyword_model, judges=[], fluency=None, **llm.options)
    result = chat.run(
        "perturb", text="It is great for kids", blanks="It is [BLANK] for kids", code="negation", backend="llm"
    )
    assert [edit["text"] for edit in result["edits"]] == ["It is not great for kids"]
    assert "It is [BLANK] for kids" in llm.requests[0]["messages"][-1]["content"]


@pytest.mark.slow
def test_as_a_counterfactual_method_it_keeps_the_flips(explainer):
    (edit,) = explainer.run("counterfactual", text="It was a good day.", method="polyjuice", code="delete")[
        "counterfactuals"
    ]
    assert (edit["text"], edit["label"]) == ("It was a day.", "negative")


@pytest.mark.parametrize(
    ("written", "blanks", "fills"),
    [
        (" not [ANSWER] [EMPTY] [ANSWER] x", 2, ["not", ""]),
        (" not [ANSWER] cut", 2, None),
        (" [BLANK] [ANSWER]", 1, None),
    ],
)
def test_the_checkpoints_answers_are_parsed(written, blanks, fills):
    assert checkpoint.answers(written, blanks) == fills


@pytest.mark.slow
def test_a_checkpoint_is_loaded_and_prompted_in_its_own_format(tmp_path):
    """The stand-in is a tiny GPT-2 that has learnt one line by heart, so it answers only to that very prompt."""
    line = "It is good <|perturb|> [negation] It is [BLANK] [SEP] not good [ANSWER]</s>"
    torch.manual_seed(0)
    tokenizer = fakes.byte_tokenizer(decoder=True)
    sizes = {"n_embd": 32, "n_layer": 1, "n_head": 2, "n_positions": 128, "bos_token_id": 0, "eos_token_id": 2}
    net = transformers.GPT2LMHeadModel(transformers.GPT2Config(vocab_size=len(tokenizer), **sizes)).eval()
    ids, optimizer = tokenizer(line, return_tensors="pt")["input_ids"], torch.optim.Adam(net.parameters(), 0.01)
    for _ in range(150):
        optimizer.zero_grad()
        net(ids, labels=ids).loss.backward()
        optimizer.step()
    net.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    chat = Explainer(fakes.keyword_model, judges=[], polyjuice=str(tmp_path))
    result = chat.run("perturb", text="It is good", blanks="It is [BLANK]", code="negation", backend="checkpoint")
    assert [edit["text"] for edit in result["edits"]] == ["It is not good"]
