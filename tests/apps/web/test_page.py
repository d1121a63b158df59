"""What the page allows, without a browser."""

import html as standard_html
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from browsing import TUTORIAL
from fakes import keyword_model
from hypothesis import given
from hypothesis import strategies as st

from explainer import ExplainerError
from explainer.apps.web.access import Access
from explainer.apps.web.form import LoadForm
from explainer.apps.web.start import Start
from explainer.apps.web.workbenches import Workbenches
from explainer.core.render import html
from explainer.core.settings import DEFAULT_MODEL, Settings
from explainer.core.turns import PlainCall
from explainer.store.history import History

FAKE = Settings(model=keyword_model, judges=[])


@given(st.text(st.sampled_from("<>&*_`$[]()!\\#\"'\n a😀")))
def test_literal_text_has_no_markup_and_loses_nothing(text):
    escaped = html.literal(text)
    assert not set(escaped) & set("<>*_`$[]()!\\\"'\n")
    assert standard_html.unescape(escaped) == text


def test_beyond_loopback_needs_a_login_or_public(monkeypatch):
    with pytest.raises(ExplainerError, match="--public"):
        Access.checked("0.0.0.0", None, False)
    assert Access.checked("0.0.0.0", None, True).public
    monkeypatch.setenv("EXPLAINER_AUTH", "ann:pass:word")
    access = Access.checked("0.0.0.0", None, False)
    assert access.admits("ann", "pass:word") and not access.admits("ann", "") and not access.admits("bob", "")
    assert "pass:word" not in repr(access)


def test_a_proxys_address_needs_a_login_too(monkeypatch):
    assert Access.checked("127.0.0.1", None, False, "/tools/").url == "/tools"
    with pytest.raises(ExplainerError, match="--auth"):
        Access.checked("127.0.0.1", None, False, "https://example.org/explainer")


@pytest.mark.slow
def test_a_public_demo_loads_no_model_and_stores_nothing(own_store, own_home):
    benches = Workbenches(Start(FAKE, public=True))
    bench = benches.load(benches.new(""), LoadForm(data=str(TUTORIAL / "reviews.csv")))
    assert bench.ready().ask("count").status == "ok" and [path.name for path in own_home.iterdir()] == ["cache"]
    with pytest.raises(ExplainerError, match="public demo"):
        benches.load(bench, LoadForm(model=DEFAULT_MODEL))


@pytest.mark.slow
def test_a_hub_model_and_an_upload_belong_to_one_conversation_and_come_back(own_store, tmp_path):
    (tmp_path / "a.csv").write_text("pros,cons\nvery good food,very slow service\n")
    benches, form = Workbenches(Start(FAKE, public=False)), LoadForm(model=DEFAULT_MODEL, data=str(tmp_path / "a.csv"))
    with pytest.raises(ExplainerError, match="which column"):
        benches.load(benches.new("ann"), form)
    mine = benches.load(benches.new("ann"), replace(form, text_column="cons"))
    assert benches.new("ann").ready().workspace.classifier.name == "keyword_model"
    (tmp_path / "a.csv").unlink()
    later = Workbenches(Start(FAKE, public=False))
    assert later.find("bob", mine.id) is None
    assert "row 0 NEGATIVE" in later.find("ann", mine.id).ready().ask("predict row 0").text
    later.delete("ann", mine.id)
    assert not Path(mine.ready().base.settings.data).exists()


@pytest.mark.slow
@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), ("text\nother\n", "have changed")])
def test_without_its_data_a_conversation_is_read_until_the_file_is_back(own_store, tmp_path, content, cause):
    path = Path(shutil.copy(TUTORIAL / "reviews.csv", tmp_path))
    before = Workbenches(Start(replace(FAKE, data=path), public=False)).new("")
    before.ready().ask("show row 4")
    path.write_text(content) if content else path.unlink()
    benches = Workbenches(Start(FAKE, public=False))
    bench = benches.find("", before.id)
    with pytest.raises(ExplainerError, match=cause):
        bench.ready()
    assert [turn.question for turn in bench.turns] == ["show row 4"]
    assert benches.load(bench, LoadForm(data=str(TUTORIAL / "reviews.csv"))) is bench
    assert bench.ready().state.focus.row_id == 4


@pytest.mark.slow
def test_a_history_in_format_1_opens_in_the_page(own_store, own_home):
    with closing(sqlite3.connect(own_home / "history.sqlite3")) as database:
        database.executescript((Path(__file__).parents[2] / "session" / "history-format-1.sql").read_text("utf-8"))
    summary = History().summaries()[0]
    conversation = Workbenches(Start(FAKE, public=False)).find("", summary.id).ready()
    why = PlainCall(operation="attribute", arguments={"rows": [1]}, is_named=False)
    assert conversation.ask("why?").calls == [why]
    assert History().summaries()[0].title == summary.title and History().load(summary.id).sources
