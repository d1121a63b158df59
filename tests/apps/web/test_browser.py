"""The page in real Chromium."""

import io
import json
import re
import sqlite3
import urllib.error
import urllib.request
from pathlib import Path

import fakes
import pandas as pd
import pytest
from browsing import HOSTILE, TUTORIAL, answer_to, ask, download, opened, serving, upload
from playwright.sync_api import expect

from explainer import Explainer

pytestmark = pytest.mark.slow


@pytest.mark.usefixtures("own_store")
def test_the_whole_day_on_real_models(browser, tmp_path, own_home):
    """docs/manual/start.md, on its own files. The editor, which takes minutes to load, has its own tests."""
    with serving("--editor", "none") as url:
        page = opened(browser, url)
        upload(page, TUTORIAL / "reviews.csv", TUTORIAL / "training.csv")
        expect(page.locator("#panel")).to_contain_text("reviews.csv, 60 rows")

        slices = answer_to(page, page.get_by_role("button", name="Where does the model fail?").click)
        expect(slices).to_contain_text("1. Rows containing “cheap”")
        ask(page, "pin that")
        expect(ask(page, "show those")).to_contain_text("10 rows")
        expect(page.locator("#selection")).to_contain_text("all rows")

        page.get_by_role("tab", name="Rows").click()
        page.get_by_role("button", name="Row 1", exact=True).click()
        expect(page.locator("#text-title")).to_contain_text("row 1")
        why = ask(page, "why this label?")
        expect(why).to_contain_text("Show why row 1 gets its label", use_inner_text=True)
        expect(why).to_contain_text("Without “cheap”")

        flip = ask(page, "flip it")
        expect(flip).to_contain_text("2 of 2 judged")
        expect(flip).to_contain_text("also steered the search")
        edit = flip.locator(".ex-diff").inner_text()
        page.get_by_role("checkbox", name="bart-large-mnli").uncheck()
        expect(flip).to_contain_text("1 of 1 judged. Not independent")
        ask(page, "turn off flan")
        expect(flip.locator(".ex-badge")).to_have_text("– Unjudged")
        expect(page.get_by_role("checkbox", name="flan-t5-base")).not_to_be_checked()
        assert flip.locator(".ex-diff").inner_text() == edit
        ask(page, "turn on flan")

        expect(ask(page, 'replace "cheap" with "affordable"').locator(".ex-badge")).to_be_visible()
        expect(ask(page, "is that a pattern?")).to_contain_text("That is a pattern.")
        ask(page, "pin that")

        expect(ask(page, "is it the model or the label?")).to_contain_text("suspects, not verdicts")
        page.get_by_role("button", name="Review these").click()
        card, outcome = page.locator("#review-card"), page.locator("#review-outcome")
        expect(card).to_contain_text("Row 59, as it stands")
        expect(page.locator("#review")).not_to_contain_text("flan-t5-base")
        page.keyboard.press("1")
        expect(outcome).to_contain_text("You said NEGATIVE")
        expect(outcome).to_contain_text("flan-t5-base: POSITIVE")
        page.keyboard.press("u")
        expect(card).to_contain_text("Row 59, as it stands")
        page.keyboard.press("2")
        expect(outcome).to_contain_text("You said POSITIVE")
        while "as it stands" in (shown := card.inner_text()):
            page.keyboard.press("s")
            expect(card).not_to_have_text(shown, use_inner_text=True)
        page.keyboard.press("e")
        page.keyboard.press("End")
        page.keyboard.type(" Sure 1.")
        page.keyboard.press("Escape")
        page.keyboard.press("2")
        expect(outcome).to_contain_text("Sure 1.")
        page.keyboard.press("r")
        expect(outcome).to_contain_text("You rejected it")

        ask(page, 'export training data that breaks the shortcut "cheap"')
        assert '"decorrelate"' in download(page)
        ask(page, "write the report")
        (tmp_path / "report.html").write_text(download(page), encoding="utf-8")

        assert all(address.startswith((url, "data:", "blob:")) for address in page.requested)
        for path, headers in (("/gradio_api/file=pyproject.toml", {}), ("/config", {"Host": "elsewhere.test"})):
            with pytest.raises(urllib.error.HTTPError, match="403"):
                urllib.request.urlopen(urllib.request.Request(url + path, headers=headers))

    # The server was killed, not closed.
    with sqlite3.connect(own_home / "reviews.sqlite3") as database:
        assert database.execute("SELECT human_label FROM decisions").fetchall() == [
            ("POSITIVE",),
            ("POSITIVE",),
            (None,),
        ]
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("section[id] h2").nth(1)).to_contain_text("fails most on these texts: containing “cheap”")
    expect(page.locator("section[id]").nth(2)).to_contain_text("Asked: is that a pattern?")
    expect(page.locator("svg.ex-graph")).to_be_visible()
    expect(page.locator("pre")).to_contain_text("--data reviews.csv --train training.csv")


def test_users_text_stays_text(browser, guarded):
    page = opened(browser, guarded, "ann")
    answer = ask(page, f'explain "{HOSTILE}"')
    assert answer.locator(".ex-passage").inner_text() == HOSTILE
    assert page.locator(".ex-question").inner_text() == f'explain "{HOSTILE}"'
    expect(page.locator("#text .ex-passage")).to_have_text(HOSTILE)
    expect(page.locator("#stored")).to_contain_text("paid $$ for <b>this")
    assert not any("pixel" in address for address in page.requested)


def test_tabs_keep_their_own_state_and_the_selection_is_visible(browser, guarded):
    first, second = opened(browser, guarded, "ann"), opened(browser, guarded, "ann")
    ask(first, "show 3")
    ask(second, "show 8")
    expect(ask(first, "why?")).to_contain_text("Show why row 3 gets its label")
    ask(second, "from now on, keep to the hotel reviews")
    expect(second.locator("#selection")).to_contain_text("domain is hotel")
    expect(first.locator("#selection")).to_contain_text("all rows")
    second.get_by_role("button", name="Clear selection").click()
    expect(second.locator("#selection")).to_contain_text("all rows")


def test_upload_stop_and_a_failed_load(browser, guarded, folder):
    (folder / "mine.csv").write_text("Review;Label\n" + "".join(f"slow good {n};positive\n" for n in range(9000)))
    page = opened(browser, guarded, "ann")
    upload(page, folder / "mine.csv")
    expect(page.locator("#panel")).to_contain_text("mine.csv, 9,000 rows")

    page.locator("#question textarea").fill("what is the accuracy?")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("Predicting rows")
    expect(answer_to(page, page.get_by_role("button", name="Stop").click)).to_contain_text("Stopped.")
    calls = (folder / "calls").read_text()
    expect(ask(page, 'predict "good"')).to_contain_text("positive (82%)")
    assert (folder / "calls").read_text() == calls
    expect(page.get_by_role("button", name="Measure the scores")).to_be_visible()

    page.get_by_label("Model", exact=True).fill(f"{folder / 'other.py'}:predict")
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.locator("#load-status")).to_contain_text("by their Hugging Face name")
    expect(ask(page, "count the rows")).to_contain_text("9,000")


def test_a_conversation_is_rated_named_reopened_exported_and_deleted_by_its_user_alone(browser, guarded):
    page = opened(browser, guarded, "bob")
    ask(page, "show row 44")
    with page.expect_response(re.compile("queue/join")):
        page.get_by_label("Dislike", exact=True).last.click()
    page.get_by_label("Name of this conversation").fill("Bob's notes")
    page.keyboard.press("Enter")
    expect(page.locator("#stored")).to_contain_text("Bob's notes")

    stranger = opened(browser, guarded, "ann")
    stranger.goto(page.url)
    expect(stranger.locator("#status")).to_contain_text("not here")
    expect(stranger.locator("#shell")).not_to_contain_text(re.compile("row 44|Bob's notes"))
    assert browser.new_page().request.get(f"{guarded}/config").status == 401

    address, page = page.url, opened(browser, guarded, "bob")
    answer_to(page, page.get_by_label("Bob's notes").click)
    expect(page).to_have_url(address)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export", exact=True).click()
    assert json.loads(Path(saved.value.path()).read_text(encoding="utf-8"))["turns"][0]["rating"] == -1
    expect(ask(page, "why?")).to_contain_text("row 44")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".ex-answer")).to_have_count(1)
    expect(page.locator("#stored")).not_to_contain_text("Bob's notes")


def test_a_tab_left_open_shows_the_next_person_nothing(browser, guarded):
    left, elsewhere = opened(browser, guarded, "ann"), opened(browser, guarded, "ann")
    ask(left, "show row 6")
    expect(left.locator("#bar")).to_contain_text("ann")
    other = left.context.new_page()
    other.goto(guarded)
    other.get_by_role("button", name="Log out").click()
    expect(left.get_by_role("button", name="Login")).to_be_visible()
    left.get_by_label("username").fill("bob")
    left.get_by_label("password").fill("b")
    left.get_by_role("button", name="Login").click()
    expect(left.locator("#bar")).to_contain_text("bob")
    expect(ask(left, "why?")).to_contain_text("Which row")
    expect(left.locator("#shell")).not_to_contain_text(re.compile(r"row 6(?!\d)"))
    expect(ask(elsewhere, "show row 2")).to_contain_text("row 2")


@pytest.mark.usefixtures("own_store")
def test_from_exported_rows_to_a_model_in_the_users_hands(browser, tmp_path):
    model = fakes.tiny_checkpoint(tmp_path / "tiny", id2label={0: "negative", 1: "positive"})
    files = ["--data", str(TUTORIAL / "reviews.csv"), "--train", str(TUTORIAL / "training.csv")]
    with serving("--model", model, "--judges", "none", *files) as url:
        page = opened(browser, url)
        ask(page, 'export training data that breaks the shortcut "cheap"')
        exported = pd.read_csv(io.StringIO(download(page)))
        for button in ("Fine-tune on the augmented data", "Yes", "Download the model"):
            answer_to(page, page.get_by_role("button", name=button, exact=True).click)
        with page.expect_download() as saved:
            page.get_by_role("button", name="Download", exact=True).click()
        saved.value.save_as(tmp_path / "tuned.zip")
        assert page.request.get(saved.value.url).status == 410
        answer_to(page, page.get_by_role("button", name="Download the training data").click)
        assert pd.read_csv(io.StringIO(download(page))).equals(exported[["text", "label"]])

        page.get_by_role("button", name="New conversation").click()
        expect(page.locator(".ex-answer")).to_have_count(1)
        expect(ask(page, "compare the two models")).to_contain_text("On 60 rows, tuned fixes")
    exported.to_csv(tmp_path / "seen.csv", index=False)
    again = Explainer(tmp_path / "tuned.zip", tmp_path / "seen.csv", judges=[])
    assert f"fine-tuned on {len(exported)} of these rows" in again.describe()
