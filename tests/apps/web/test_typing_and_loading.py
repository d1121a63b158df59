"""Looking never waits, typing is never lost, and the form means what it shows. In real Chromium."""

import re
from pathlib import Path

import fakes
import pytest
from browsing import answer_to, ask, opened, serving, upload
from playwright.sync_api import expect

from explainer.core.resources import home

pytestmark = pytest.mark.slow
FAKES = Path(fakes.__file__)
HELD_MODEL = """
import os, sys, time
sys.path.append({tests!r})
import fakes

def predict(texts):
    while any("held" in text for text in texts) and os.path.exists({gate!r}):
        time.sleep(0.05)
    return fakes.{model}([text.replace("quarrel", {reads!r}) for text in texts])
"""


@pytest.fixture(scope="module")
def gate(folder):
    """While this file exists, the judge and the model hang on a text with "held" in it."""
    return folder / "gate"


@pytest.fixture(scope="module")
def url(browser, folder, gate):
    for name, model, reads in (("own", "keyword_model", "superb"), ("judge", "knows_the_demo", "awful")):
        (folder / f"{name}.py").write_text(
            HELD_MODEL.format(tests=str(FAKES.parent), gate=str(gate), model=model, reads=reads)
        )
    flags = [
        "--model",
        f"{folder / 'own.py'}:predict",
        "--judges",
        f"{FAKES}:knows_the_demo,{folder / 'judge.py'}:predict",
    ]
    with serving(*flags, "--editor", "none", "--steer", "none", GRADIO_TEMP_DIR=str(folder / "temporary")) as own:
        yield own


def send(page, question):
    page.locator("#question textarea").fill(question)
    page.keyboard.press("Enter")


def row(page, number):
    return page.locator("#rows").get_by_role("button", name=f"Row {number}", exact=True)


def test_one_can_filter_click_and_type_while_an_answer_is_worked_out(browser, url, gate):
    page = opened(browser, url)
    page.get_by_role("tab", name="Rows").click()
    box = page.get_by_label("Edit the current text")
    ask(page, 'predict "held soup"')
    gate.touch()
    send(page, "do the judges agree?")
    expect(page.locator("#status .ex-working")).to_be_visible()
    page.get_by_role("combobox", name="Gold").select_option("negative")
    expect(page.locator("#selection")).to_contain_text("gold label is negative")
    row(page, 1).click()
    expect(box).to_have_value("The soup was cold and the waiter was rude.")
    box.click()
    page.keyboard.press("Control+End")
    page.keyboard.type(" But no", delay=120)
    expect(page.locator("#status .ex-working")).to_be_visible()
    gate.unlink()
    page.keyboard.type("w it is superb", delay=120)
    expect(page.locator(".ex-answer").last).to_contain_text("judged")
    expect(page.locator("#text-title")).to_contain_text("row 1, as you edited it")
    expect(box).to_have_value("The soup was cold and the waiter was rude. But now it is superb")


def test_the_buttons_act_on_what_the_box_holds_and_a_row_comes_back(browser, url):
    page = opened(browser, url)
    page.get_by_role("tab", name="Rows").click()
    box = page.get_by_label("Edit the current text")
    row(page, 1).click()
    expect(box).to_have_value(re.compile("soup"))
    box.fill("A superb soup.")
    expect(answer_to(page, page.get_by_role("button", name="Why?", exact=True).click)).to_contain_text("A superb soup.")
    answer_to(page, page.get_by_role("button", name="Keep this edit").click)
    expect(page.locator("#text-title")).to_contain_text("row 1, as you edited it")
    expect(box).to_have_value("A superb soup.")
    for _ in range(2):
        row(page, 1).click()
        expect(box).to_have_value("The soup was cold and the waiter was rude.")
        box.fill("")
    page.get_by_role("button", name="id ↑").click()
    expect(page.locator("#row-0")).to_have_text("199")
    expect(ask(page, "why the first one?")).to_contain_text("row 199")
    assert not page.locator("#chat [aria-label*='<']").count()


def test_a_split_verdict_shows_both_votes(browser, url):
    page = opened(browser, url)
    ask(page, "show row 1")
    page.get_by_label("Edit the current text").fill("A good quarrel.")
    expect(page.locator("#text .ex-badge")).to_have_text("? Unsure")
    expect(page.locator("#text .ex-verdict")).to_contain_text(re.compile("split.*: positive.*: negative"))


def test_options_belong_to_their_file_and_empty_conversations_are_not_kept(browser, url, folder):
    (folder / "first.csv").write_text("text,label\ngood,0\nbad,1\n")
    (folder / "second.csv").write_text("text,label\ngood,1\nbad,0\ngreat,1\n")
    page = opened(browser, url)
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    upload(page, folder / "first.csv")
    expect(page.locator(".ex-welcome")).to_contain_text("The field “Label map” overrides that")
    page.get_by_role("button", name=re.compile("^More options")).click()
    mapping, load = page.get_by_role("textbox", name="Label map"), page.get_by_role("button", name="Load", exact=True)
    for typed, said in (
        ("0=positive,1=negative", "map reads 0 as positive"),
        ("", "read so"),
        ("0=positive", "map reads"),
    ):
        mapping.fill(typed)
        load.click()
        expect(page.locator(".ex-welcome")).to_contain_text(said)
        expect(page.locator(".ex-working")).to_have_count(0)
        page.wait_for_timeout(500)
    page.locator("#data-file input[type=file]").set_input_files(folder / "second.csv")
    expect(mapping).to_have_value("")
    load.click()
    expect(page.locator("#panel")).to_contain_text("second.csv")
    expect(ask(page, "what is the accuracy?")).to_contain_text("right on 3 of 3")
    expect(page.locator("#stored label").first).to_contain_text(
        re.compile(r"accuracy\? · second.csv · own.py.*\d\d:\d\d")
    )
    expect(page.locator("#stored")).not_to_contain_text("No questions")
    assert not [*(folder / "temporary").rglob("*.csv"), *home().rglob("first.csv")]


def test_a_load_goes_on_in_view_after_a_reload(browser, url, folder, gate):
    (folder / "late.csv").write_text("text,label\n" + "".join(f"held good {n},positive\n" for n in range(5)))
    page = opened(browser, url)
    gate.touch()
    upload(page, folder / "late.csv")
    expect(page.locator("#load-status .ex-working")).to_be_visible()
    page.reload()
    expect(page.locator(".ex-working").first).to_be_visible()
    gate.unlink()
    expect(page.locator("#panel")).to_contain_text("late.csv")


def test_a_click_straight_after_renaming_opens_the_other_conversation(browser, url):
    page = opened(browser, url)
    ask(page, "show row 41")
    page.get_by_role("button", name="New conversation").click()
    expect(page.locator(".ex-answer")).to_have_count(1)
    ask(page, "show row 42")
    expect(page.get_by_label("Name of this conversation")).to_have_value("show row 42")
    for name, other, number in (("Second", "show row 41", 41), ("First", "Second", 42)):
        page.get_by_label("Name of this conversation").fill(name)
        page.locator("#stored").get_by_label(f"{other} · ").click(delay=150)
        page.wait_for_timeout(1_500)
        expect(page.locator(".ex-question")).to_have_text(f"show row {number}")
        expect(page.locator("#stored")).to_contain_text(name)


def test_a_slice_in_the_overview_opens_with_its_figure_and_its_rows(browser, url):
    page = opened(browser, url)
    line = page.locator("#overview li", has_text=re.compile(r"% of \d+ wrong")).first
    share, size = re.search(r"(\d+%) of (\d+) wrong", line.inner_text()).groups()
    expect(answer_to(page, line.get_by_role("button").click)).to_contain_text(
        re.compile(f"{share} of {size} rows.*✗ wrong")
    )
    expect(page.locator("#rows .ex-pager")).to_contain_text(f"of {size}")
    expect(page.locator("#rows")).to_be_visible()


def test_a_question_stays_while_the_server_is_down(browser, url):
    page = opened(browser, url)
    page.context.set_offline(True)
    send(page, "how many rows?")
    page.wait_for_timeout(1_000)
    expect(page.locator("#question textarea")).to_have_value("how many rows?")


def test_what_was_clicked_is_in_view_on_a_laptop_and_a_phone(browser, url):
    page = opened(browser, url)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_role("tab", name="Rows").click()
    row(page, 2).click()
    box = page.get_by_label("Edit the current text")
    expect(box).not_to_have_value("")
    box.fill(box.input_value() + " And yet the whole evening was superb.")
    expect(page.locator("#text .ex-badge")).to_be_attached()
    expect(page.locator("#text .ex-badge")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rows tr.ex-pickable").nth(2)).to_be_in_viewport()
    page.set_viewport_size({"width": 390, "height": 800})
    row(page, 19).click()
    expect(page.locator("#text-title")).to_be_in_viewport()
    matrix = ask(page, "show the confusion matrix").locator(".ex-matrix")
    assert matrix.evaluate("own => own.scrollWidth <= own.clientWidth")
