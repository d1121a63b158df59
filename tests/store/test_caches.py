import shutil

import fakes
import pytest

from explainer import Explainer
from explainer.apps.cli.main import main
from explainer.models.classifiers.instruct import InstructionClassifier
from explainer.models.helpers.filler import Filler
from explainer.models.runtime import hub
from explainer.models.runtime.network import SequenceNetwork
from explainer.store import cache
from explainer.store.cache import Key

TEXT = "the shop is fine"


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda self, items: calls.extend(items) or real(self, items))
    return calls


def restarted(monkeypatch, *arguments, **options):
    """With nothing left in memory but the helper models' weights."""
    cache._in_memory.clear()
    monkeypatch.setattr(hub, "_stamps", {})
    return Explainer(*arguments, **options)


@pytest.mark.slow
def test_an_edit_and_its_votes_come_from_the_cache_after_a_restart(own_home, monkeypatch):
    first = Explainer(judges=["flan"], editor=None).run("counterfactual", text="A dull film.")
    filled = counting(monkeypatch, Filler, "at_every_mask")
    judged = counting(monkeypatch, InstructionClassifier, "_predict")
    again = restarted(monkeypatch, judges=["flan"], editor=None)
    edit = again.run("counterfactual", text="A dull film.")["counterfactuals"][0]
    assert (edit["text"], edit["votes"]) == (first["counterfactuals"][0]["text"], {"google/flan-t5-base": "POSITIVE"})
    assert filled == judged == []
    again.run("counterfactual", text="A dull film.", protect=["film"])
    assert filled


def test_a_key_covers_the_weights_the_options_and_the_labels(own_home, tmp_path, monkeypatch):
    folder = fakes.tiny_checkpoint(tmp_path / "model")
    read = counting(monkeypatch, SequenceNetwork, "logits")

    def is_worked_out(model=folder, method="lime", **options):
        read.clear()
        restarted(monkeypatch, model, judges=[], **options).run("attribute", text=TEXT, method=method)
        return len(read) > 4

    assert [is_worked_out(), is_worked_out()] == [True, False]
    assert not is_worked_out(shutil.copytree(folder, tmp_path / "copy"))
    assert is_worked_out(seed=1) and is_worked_out(method="shap") and is_worked_out(cache=False)
    fakes.tiny_checkpoint(folder, bias=[0.0, 1.0])
    assert is_worked_out()


def test_a_datasets_predictions_are_kept(own_home, tmp_path, monkeypatch):
    folder = fakes.tiny_checkpoint(tmp_path / "model", id2label={0: "negative", 1: "positive"})
    first = Explainer(folder, judges=[]).run("confusion")
    read = counting(monkeypatch, SequenceNetwork, "logits")
    assert restarted(monkeypatch, folder, judges=[]).run("confusion") == first and read == []


@pytest.mark.parametrize("is_function", [True, False])
def test_a_function_or_no_cache_leaves_nothing_on_disk(own_home, tmp_path, is_function):
    model = fakes.keyword_model if is_function else fakes.tiny_checkpoint(tmp_path / "model")
    Explainer(model, judges=[], cache=is_function).run("attribute", text=TEXT)
    assert not (own_home / "cache" / cache.USUAL).exists()


@pytest.mark.slow
def test_the_cache_is_bounded_and_keeps_what_was_used_last(own_home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    for number in range(100):
        cache.keep(Key(str(number), 1, ()), bytes(10_000))
        assert cache.recall(Key("0", 1, ()), bytes)
    assert cache.recall(Key("99", 1, ()), bytes) and not cache.recall(Key("1", 1, ()), bytes)
    assert sum(len(cache.recall(Key(str(number), 1, ()), bytes) or b"") for number in range(100)) <= 200_000


def test_the_cache_can_be_cleared(own_home):
    cache.keep(Key("key", 1, ()), b"value")
    assert main(["clear-cache"]) == 0 and not list((own_home / "cache").iterdir())
    cache.keep(Key("key", 1, ()), b"value")
    assert cache.recall(Key("key", 1, ()), bytes) == b"value"


def test_a_result_is_kept_under_its_methods_declared_version(own_home):
    cache.keep(Key("method", 1, ("text",)), [1.5])
    assert cache.recall(Key("method", 1, ("text",)), list[float]) == [1.5]
    assert cache.recall(Key("method", 2, ("text",)), list[float]) is None
