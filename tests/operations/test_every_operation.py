"""Every operation on each awkward kind of model and data: it answers, or says plainly why it cannot."""

import fakes
import pytest

from explainer import Explainer
from explainer.core.render import html
from explainer.engine.operation import OPERATIONS
from explainer.engine.tools import to_call

WORDS = ["good", "bad", "plain"] * 4
SETUPS = {
    "pairs": (
        "three_way",
        "id,premise,hypothesis,label,shop\n"
        + "".join(
            f"r-{n},Mary ate {n}.,It was {word} soup.,{['high', 'low', 'middle'][n % 5 % 3]},{'ab'[n % 2]}\n"
            for n, word in enumerate(WORDS)
        ),
    ),
    "multi-label": (
        "tags",
        "text,food,staff\n"
        + "".join(
            f"The {'soup' if n % 2 else 'waiter'} was {w} {n}.,{n % 2},{n % 3 // 2}\n" for n, w in enumerate(WORDS)
        ),
    ),
    "no labels": ("keyword_model", "text\nA good day\n!!!\n"),
    "no data": ("three_way", None),
}
# Their own tests use real models; here they would only be slow.
ARGUMENTS = {
    "counterfactual": {"method": "iflip"},
    "compare_methods": {"methods": ["fizle_guided", "fitcf"]},
    "perturb": {"code": "delete"},
    "patterns": {"sample": 1},
    "export": {"method": "fizle_naive", "count": 2},
    "what_if": {"add": "superb"},
    "relabel": {"target": "1"},
}
NEED_MORE = "about_answer add_model compare define export_model learn note select unlearn use_model"
"""An argument, a second model or a network."""
NEED_GOLD = "advise confusion diagnose export influence mistakes rank_judges"
REFUSED = {
    "pairs": "",
    "multi-label": "calibration export patterns rank_judges",
    "no labels": NEED_GOLD,
    "no data": f"{NEED_GOLD} calibration count export_table important keywords labels patterns relabel score similar "
    "slices suspects threshold",
}
SKIPPED = ("adversarial", "augment", "rationalize")


@pytest.mark.slow
@pytest.mark.usefixtures("own_store")
@pytest.mark.parametrize("setup", SETUPS)
def test_nothing_fails_unexpectedly(setup, tmp_path, llm):
    name, table = SETUPS[setup]
    model, llm.replies = f"{fakes.__file__}:{name}", ["<new>It was a superb, awful soup.</new>"]
    files = {}
    for role, text in {"data": table, "train": table and table.replace(" was ", " is ")}.items() if table else ():
        (files.setdefault(role, tmp_path / f"{role}.csv")).write_text(text)
    chat = Explainer(model, judges=[model], steer=None, fluency=None, **files, **llm.options)._conversation
    one = {"rows": chat.workspace.rows.ids[:1]} if table else {"text": "A good soup."}
    asked = [
        (name, about)
        for name, op in OPERATIONS.all.items()
        if name not in SKIPPED
        for about in {"text": [one], "either": [one, {}]}.get(op.scope, [{}])
    ]
    turns = [
        (name, chat.do(name, to_call(name, ARGUMENTS.get(name, {}) | about)))
        for name, about in [*asked, ("patterns", {"of": "edit"}), ("report", {}), ("save_cases", {})]
    ]
    assert [
        name for name, turn in turns if "an unexpected" in turn.text or not html.answer(turn) or not turn.as_json()
    ] == []
    refused = {name for name, _ in turns} - {name for name, turn in turns if turn.status == "ok"}
    assert refused == set(f"{NEED_MORE} {REFUSED[setup]}".split())
