"""What the page allows, without a browser."""

import html as standard_html

import pytest
from fakes import keyword_model
from hypothesis import given
from hypothesis import strategies as st

from explainer import ExplainerError
from explainer.apps.web.access import Access
from explainer.apps.web.tab import LoadForm, Start, Tab
from explainer.core.render import html
from explainer.core.settings import DEFAULT_MODEL, Settings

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


@pytest.mark.slow
def test_a_public_demo_loads_no_model_and_keeps_no_history():
    start, tab = Start(FAKE, public=True), Tab()
    assert tab.open(start, "").history is None
    with pytest.raises(ExplainerError, match="public demo"):
        tab.load(start, "", LoadForm(model=DEFAULT_MODEL))


@pytest.mark.slow
def test_a_hub_model_loads_into_one_tab_only(tmp_path):
    (tmp_path / "a.csv").write_text("pros,cons\nvery good food,very slow service\n")
    start, mine, other = Start(FAKE, public=False), Tab(), Tab()
    before = mine.open(start, "")
    with pytest.raises(ExplainerError, match="which column"):
        mine.load(start, "", LoadForm(model=DEFAULT_MODEL, data=str(tmp_path / "a.csv")))
    assert mine.conversation is before
    mine.load(start, "", LoadForm(model=DEFAULT_MODEL, data=str(tmp_path / "a.csv"), text_column="cons"))
    assert "row 0 NEGATIVE" in mine.conversation.ask("predict row 0").text
    assert other.open(start, "").workspace.classifier.name == "keyword_model"
