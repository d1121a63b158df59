"""The page in real Chromium."""

import io
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import fakes
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from explainer import Explainer

pytestmark = pytest.mark.slow

TUTORIAL = Path(__file__).parents[3] / "docs" / "tutorial"
PATIENCE = 600_000
HOSTILE = "paid $$ for <b>this<!-- and $$ more, *sigh* ![x](/pixel.png) <img src=/pixel.png> `a` &amp; \\(x\\)"
SLOW_MODEL = """
import sys, time
sys.path.append({tests!r})
from fakes import keyword_model

def predict(texts):
    if any("slow" in text for text in texts):
        open({log!r}, "a").write("x")
        time.sleep(0.3)
    return keyword_model(texts)
"""


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("EXPLAINER_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium on PATH or in EXPLAINER_CHROMIUM.")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def serving(*flags, **environment):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "explainer", "--no-browser", "--port", str(port), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            assert f"127.0.0.1:{port}" in server.stdout.readline()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("browser")


@pytest.fixture(scope="module")
def guarded(browser, folder):
    """A server with a login and a fake model."""
    (folder / "model.py").write_text(
        SLOW_MODEL.format(tests=str(Path(fakes.__file__).parent), log=str(folder / "calls"))
    )
    with serving("--model", f"{folder / 'model.py'}:predict", "--judges", "none", EXPLAINER_AUTH="ann:a\nbob:b") as url:
        yield url


def opened(browser, url, user=None):
    page = browser.new_page(viewport={"width": 1280, "height": 1100})
    if user:
        assert page.request.post(f"{url}/login", form={"username": user, "password": user[0]}).ok
    page.requested = []
    page.on("request", lambda request: page.requested.append(request.url))
    page.goto(url)
    page.get_by_role("button", name="What can I ask?").wait_for(timeout=PATIENCE)
    return page


def answer_to(page, action):
    answers = page.locator(".ex-answer")
    before = answers.count()
    action()
    expect(answers).to_have_count(before + 1, timeout=PATIENCE)
    expect(page.locator(".ex-working")).to_have_count(0)
    return answers.nth(before)


def ask(page, question):
    page.locator("#question textarea").fill(question)
    return answer_to(page, page.get_by_role("button", name="Send").click)


def upload(page, path, train=None):
    page.get_by_role("button", name=re.compile("^Load (a model or )?data")).click()
    page.locator("#data-file input[type=file]").set_input_files(path)
    expect(page.locator("#data-file .file-preview")).to_contain_text(path.stem)
    if train:
        page.get_by_role("button", name=re.compile("^More options")).click()
        page.locator("#train-file input[type=file]").set_input_files(train)
        expect(page.locator("#train-file .file-preview")).to_contain_text(train.stem)
    page.get_by_role("button", name="Load", exact=True).click()


def download(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download", exact=True).click()
    return Path(saved.value.path()).read_text(encoding="utf-8-sig")


@pytest.mark.usefixtures("own_store")
def test_the_whole_day_on_real_models(browser, tmp_path, own_home):
    """docs/manual/start.md, on its own files."""
    with serving() as url:
        page = opened(browser, url)
        upload(page, TUTORIAL / "reviews.csv", TUTORIAL / "training.csv")
        expect(page.locator("#panel")).to_contain_text("reviews.csv, 60 rows")

        slices = answer_to(page, page.get_by_role("button", name="Where does the model fail?").click)
        expect(slices).to_contain_text("1. Rows containing “cheap”")
        ask(page, "pin that")
        ask(page, "show those")
        expect(page.locator("#selection")).to_contain_text("10 rows")

        page.get_by_label("Pick a row").click()
        answer_to(page, page.get_by_role("option", name=re.compile("^1: ")).click)
        expect(page.locator("#panel")).to_contain_text("Current row: 1")
        why = answer_to(page, page.get_by_role("button", name="Why this label?").click)
        expect(why).to_contain_text("Understood as: attribute · row 1")
        expect(why).to_contain_text("Without “cheap”")

        flip = ask(page, "flip it")
        expect(flip).to_contain_text("2 of 2 judged")
        expect(flip).to_contain_text("also steered the search")
        edit = flip.locator(".ex-diff").inner_text()
        page.get_by_label("bart-large-mnli").uncheck()
        expect(flip).to_contain_text("1 of 1 judged. Not independent")
        ask(page, "turn off flan")
        expect(flip.locator(".ex-badge")).to_have_text("– Unjudged")
        expect(page.get_by_label("flan-t5-base")).not_to_be_checked()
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

        page.get_by_role("tab", name="Chat").click()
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
    expect(page.locator("h2").nth(1)).to_have_text("2. Where does the model fail?")
    expect(page.locator("h2").nth(2)).to_have_text("3. is that a pattern?")
    expect(page.locator("svg.ex-graph")).to_be_visible()
    expect(page.locator("pre")).to_contain_text("--data reviews.csv --train training.csv")


def test_users_text_stays_text(browser, guarded):
    page = opened(browser, guarded, "ann")
    answer = ask(page, f'explain "{HOSTILE}"')
    assert answer.locator(".ex-passage").inner_text() == HOSTILE
    assert page.locator(".ex-question").inner_text() == f'explain "{HOSTILE}"'
    expect(page.locator("#panel")).to_contain_text(HOSTILE)
    assert not any("pixel" in address for address in page.requested)


def test_tabs_keep_their_own_state_and_the_selection_is_visible(browser, guarded):
    first, second = opened(browser, guarded, "ann"), opened(browser, guarded, "ann")
    ask(first, "show 3")
    ask(second, "show 8")
    expect(ask(first, "why?")).to_contain_text("attribute · row 3")
    ask(second, "count hotel reviews")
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
    expect(page.locator(".ex-working")).to_contain_text("Predicting rows")
    expect(answer_to(page, page.get_by_role("button", name="Stop").click)).to_contain_text("Stopped.")
    calls = (folder / "calls").read_text()
    expect(ask(page, 'predict "good"')).to_contain_text("positive (82%)")
    assert (folder / "calls").read_text() == calls

    page.get_by_label("Model", exact=True).fill(f"{folder / 'other.py'}:predict")
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.get_by_role("alert").filter(has_text="by their Hugging Face name")).to_be_visible()
    expect(ask(page, "count the rows")).to_contain_text("9,000")


def test_a_conversation_is_rated_reopened_exported_and_deleted_by_its_user_alone(browser, guarded):
    def choose(page):
        page.get_by_label("Stored conversations").click()
        page.get_by_role("option", name=re.compile("show row 44")).click()

    page = opened(browser, guarded, "bob")
    ask(page, "show row 44")
    with page.expect_response(re.compile("queue/join")):
        page.get_by_label("Dislike", exact=True).last.click()

    stranger = opened(browser, guarded, "ann")
    stranger.get_by_role("button", name=re.compile("^Conversations")).click()
    stranger.get_by_label("Stored conversations").click()
    expect(stranger.get_by_role("option", name=re.compile("show row 44"))).to_have_count(0)
    assert browser.new_page().request.get(f"{guarded}/config").status == 401

    page = opened(browser, guarded, "bob")
    page.get_by_role("button", name=re.compile("^Conversations")).click()
    choose(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export", exact=True).click()
    assert json.loads(Path(saved.value.path()).read_text(encoding="utf-8"))["turns"][0]["rating"] == -1
    answer_to(page, page.get_by_role("button", name="Open", exact=True).click)
    expect(ask(page, "why?")).to_contain_text("row 44")
    choose(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".ex-answer")).to_have_count(1)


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
        expect(ask(page, "compare the two models")).to_contain_text("On 60 untouched rows, tuned fixes")
    exported.to_csv(tmp_path / "seen.csv", index=False)
    again = Explainer(tmp_path / "tuned.zip", tmp_path / "seen.csv", judges=[])
    assert f"fine-tuned on {len(exported)} of these rows" in again.describe()
