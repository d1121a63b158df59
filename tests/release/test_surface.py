"""A program written against commit 10f4c9f keeps working. record.py wrote down what that commit offers."""

import importlib
import json
from pathlib import Path

import pytest
from release import record

from explainer import Explainer
from explainer.engine.operation import OPERATIONS

OFFERED = json.loads((Path(__file__).parent / "offered.json").read_text())
IMPORTS = {
    "explainer": ["Explainer", "ExplainerError"],
    "explainer.core.blocks": ["Text"],
    "explainer.core.text": ["Edit", "apply_edits"],
    "explainer.engine.operation": ["Arguments", "Context", "operation"],
    "explainer.engine.result": ["Result"],
    "explainer.methods.attribution.method": ["AttributionRequest", "Scores", "attributor"],
    "explainer.methods.counterfactuals.method": ["EditRequest", "Proposals", "generator"],
}


@pytest.fixture
def released_files(tmp_path, own_store):
    with record.in_copy(tmp_path):
        yield


def assert_holds(now, then, *, exact, where="result"):
    """Fields may be added. Without `exact`, only their types are compared, and of a list its first item."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for name, value in then.items():
            assert_holds(now[name], value, exact=exact, where=f"{where}.{name}")
    elif isinstance(then, list):
        assert isinstance(now, list) and (len(now) == len(then) if exact else bool(now) >= bool(then)), where
        for own, theirs in zip(now, then if exact else then[:1], strict=False):
            assert_holds(own, theirs, exact=exact, where=f"{where}[]")
    elif exact:
        assert now == pytest.approx(then), where
    else:
        assert then is None or type(now) is type(then), where


@pytest.mark.parametrize("module", IMPORTS)
def test_the_imports_that_the_docs_showed(module):
    assert all(callable(getattr(importlib.import_module(module), name)) for name in IMPORTS[module])


def test_the_python_signatures():
    for name, parameters in record.signatures().items():
        assert parameters == OFFERED["signatures"][name]


@pytest.mark.slow
def test_the_options(released_files):
    given = {"judges": [], "device": "cpu", "seed": 0, "llm_timeout": 30.0, "cache": True}
    options = {name: given.get(name) for name in OFFERED["options"]} | {"model": "models.py:classifier"}
    assert Explainer(**options | {"data": "rows.csv"}).run("count")["count"] == 24


@pytest.mark.slow
def test_the_commands_and_flags():
    for command, flags in record.flags().items():
        assert set(OFFERED["flags"][command]) <= set(flags), command


@pytest.mark.slow
def test_the_operations_and_their_arguments(released_files):
    now = record.arguments(record.explainer())
    for operation, arguments in OFFERED["arguments"].items():
        for name, then in arguments.items():
            if name == "among":
                assert OPERATIONS[operation].parse({name: "train"}).is_on_training_rows
                name = "split"
            # The editor succeeded the word search as the default way to edit.
            defaults = (then["default"], "editor" if then["default"] == "guided" else then["default"])
            assert now[operation][name]["default"] in defaults, (operation, name)
            assert set(then["choices"]) <= set(now[operation][name]["choices"]), (operation, name)


@pytest.mark.slow
def test_results_keep_their_values(released_files):
    for call, now, then in zip(
        record.EXACT, record.results(record.explainer(), record.EXACT), OFFERED["exact"], strict=True
    ):
        assert_holds(now, then, exact=True, where=call[0])


@pytest.mark.slow
def test_results_keep_their_fields(released_files):
    explainer = record.explainer()
    for call, now, then in zip(record.SHAPED, record.results(explainer, record.SHAPED), OFFERED["shaped"], strict=True):
        assert_holds(now, then, exact=False, where=call[0])
    # What was understood is prose for people, whose wording is free.
    turn = explainer.ask("how many rows are there?")
    assert_holds(turn, OFFERED["turn"] | {"understood": "Count all 24 rows"}, exact=True)
