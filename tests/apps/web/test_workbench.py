"""Keeping one's place, and the panes around the chat, in real Chromium."""

import re
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import fakes
import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import SLOW_MODEL, TUTORIAL, answer_to, ask, opened, serving, upload
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
FAKES = Path(fakes.__file__)
QUICK = ["--judges", f"{FAKES}:knows_the_demo,{FAKES}:always_negative", "--editor", "none", "--steer", "none"]


@pytest.fixture(scope="module")
def url(browser):
    with serving(
        "--model", f"{FAKES}:ignores_cold", "--versus", f"v2={FAKES}:leaning", *QUICK, "--url", "/under"
    ) as own:
        yield f"{own}/under"


def test_the_table_and_the_chat_share_one_selection_and_one_row(browser, url):
    page = opened(browser, url)
    page.get_by_role("tab", name="Rows").click()
    ask(page, "from now on, keep to the hotel reviews")
    expect(page.locator("#rows")).to_contain_text("1 to 20 of 34")
    expect(page.get_by_role("combobox", name="domain")).to_have_value("hotel")
    page.get_by_role("combobox", name="Gold").select_option("negative")
    expect(page.locator("#selection")).to_contain_text("17 rows")
    assert "17" in ask(page, "how many rows are there?").inner_text()
    page.get_by_role("button", name="Clear selection").click()
    expect(page.locator("#rows")).to_contain_text("of 200")
    page.get_by_role("button", name="id ↑").click()
    expect(page.locator("#row-0")).to_have_text("199")
    page.get_by_label("Search").fill("soup")
    page.get_by_role("cell", name="The soup was cold").click()
    expect(page.locator("#text")).to_contain_text(re.compile("original: The model labels row 1.*v2: The model labels"))
    expect(ask(page, "why?")).to_contain_text("Show why row 1 gets its label")


def test_an_answer_survives_an_older_update_that_arrives_after_it(browser, guarded):
    page, held = opened(browser, guarded, "ann"), []
    ask(page, "count")
    page.wait_for_timeout(2_000)

    def hold_the_first(route):
        """Gradio keeps a request's updates back until it has the reply to that request."""
        reply = route.fetch()
        if "slow" in route.request.post_data:
            held.append((route, reply))
        else:
            route.fulfill(response=reply)

    page.route("**/queue/join*", hold_the_first)
    for question in ('predict "slow soup"', "show row 3"):
        page.locator("#question textarea").fill(question)
        page.get_by_role("button", name="Send").click()
        page.wait_for_timeout(3_000)
    expect(page.locator(".ex-answer").last).to_contain_text("row 3")
    route, reply = held.pop()
    route.fulfill(response=reply)
    page.wait_for_timeout(2_000)
    expect(page.locator(".ex-answer").last).to_contain_text("row 3")
    expect(page.locator(".ex-working")).to_have_count(0)


def test_figures_cells_words_and_rows_can_be_clicked(browser, url):
    page = opened(browser, url)
    matrix = answer_to(page, page.get_by_role("button", name="Which labels it confuses").click)
    diagnosis = answer_to(page, matrix.get_by_title("Why does it take positive for negative?").click)
    expect(diagnosis).to_contain_text("cause")
    cell = matrix.get_by_title("Show the positive rows that are predicted positive")
    count = cell.inner_text()
    listing = answer_to(page, cell.click)
    expect(listing).to_contain_text(f"{count} rows")
    row = listing.locator(".ex-table").get_by_role("button").first
    row.click()
    expect(page.locator("#text-title")).to_contain_text(f"row {row.inner_text()}")
    word = ask(page, "why row 1?").get_by_role("button", name="rude")
    expect(answer_to(page, word.click)).to_contain_text("text contains “rude”")
    long = ask(page, "show 30 rows of the whole dataset")
    expect(long.locator("tr:has(td):visible")).to_have_count(10)
    long.get_by_role("button", name="All 30 rows").click()
    expect(long.locator("tr:has(td):visible")).to_have_count(30)


def test_a_text_is_edited_in_place_and_the_verdict_follows_the_judges(browser, url):
    page = opened(browser, url)
    ask(page, "show row 1")
    page.get_by_label("Edit the current text").fill("The soup was superb.")
    expect(page.locator("#text")).to_contain_text(re.compile("your text positive.*✓ Confirmed"))
    page.get_by_label("knows_the_demo").uncheck()
    expect(page.locator("#text .ex-badge")).to_have_text("– Unjudged")
    page.reload()
    expect(page.locator("#text-title")).to_contain_text("row 1, as you edited it")
    expect(ask(page, "why?")).to_contain_text("The soup was superb.")
    page.get_by_role("button", name="Undo my changes").click()
    expect(page.get_by_label("Edit the current text")).to_have_value("The soup was cold and the waiter was rude.")


def test_no_key_is_dropped_and_undo_survives_a_reload_and_keeps_to_its_conversation(browser, url):
    page = opened(browser, url)
    ask(page, "relabel row 3 as negative")
    page.get_by_role("button", name="New conversation").click()
    expect(page.locator(".ex-answer")).to_have_count(1)
    for word in ("kind", "nice", "calm", "fast"):
        ask(page, f'in row 1, replace "rude" with "{word}"')
    page.get_by_role("tab", name="Review").click()
    card = page.locator("#review-card")
    expect(card).to_contain_text("4 waiting")
    page.keyboard.press("u")
    expect(page.locator("#review-status")).to_contain_text("no decision to take back")
    for key in ("e", "End", "!", "Escape", "2", "a", "r"):
        page.keyboard.press(key)
    expect(card).to_contain_text("1 waiting")
    page.reload()
    expect(card).to_contain_text("1 waiting")
    for _ in range(3):
        page.keyboard.press("u")
    expect(card).to_contain_text("4 waiting")
    expect(page.locator("#review-text textarea")).to_have_value("The soup was cold and the waiter was kind.!")


def test_a_second_tab_is_brought_up_to_date_before_it_may_ask(browser, url):
    first = opened(browser, url)
    ask(first, "show row 3")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("#text-title")).to_contain_text("row 3")
    ask(second, "show row 8")
    first.locator("#question textarea").fill("why?")
    first.keyboard.press("Enter")
    expect(first.locator("#status")).to_contain_text("went on in another tab")
    expect(first.locator("#question textarea")).to_have_value("why?")
    expect(answer_to(first, first.get_by_role("button", name="Send").click)).to_contain_text("row 8")


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (390, "dark")])
def test_it_fits_the_window_and_axe_finds_nothing_serious(browser, url, width, scheme):
    page = opened(browser, url, width=width, color_scheme=scheme)
    for question in ("confusion matrix", "why row 1?", 'replace "rude" with "kind"', "show the mistakes"):
        answer = ask(page, question)
    expect(answer.locator(".ex-understood")).to_be_in_viewport()
    expect(answer.locator("td").nth(3)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Stop")).to_be_in_viewport(ratio=1)
    for tab in (None, "Overview", "Rows", "Review"):
        if tab == "Overview" and width < 800:
            page.get_by_role("button", name="Workbench").click()
        if tab:
            page.get_by_role("tab", name=tab).click()
            expect(page.locator("[role=tabpanel]:visible :is(.ex-heading, .ex-pager)").first).to_be_visible()
        found = Axe().run(page).response["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []


def test_under_a_prefix_the_file_routes_stay_closed_and_a_foreign_name_is_told_why(url):
    for path, headers, said in (
        ("gradio_api/file=README.md", {}, "Forbidden"),
        ("config", {"Host": "a.test"}, "--url"),
    ):
        with pytest.raises(HTTPError, match="403") as refusal:
            urlopen(Request(f"{url}/{path}", headers=headers))
        assert said in refusal.value.read().decode()


@pytest.mark.usefixtures("own_store")
def test_a_reload_and_a_restart_lose_nothing(browser, tmp_path, own_home):
    (tmp_path / "model.py").write_text(SLOW_MODEL.format(tests=str(FAKES.parent), log=str(tmp_path / "calls")))
    flags, slowly = (
        ["--model", f"{tmp_path / 'model.py'}:predict", *QUICK],
        f'explain "{"slow " * 150} day {{}}" with lime',
    )

    def is_back(turns):
        expect(page.locator(".ex-question")).to_have_count(turns)
        expect(page.locator("#panel")).to_contain_text(re.compile("reviews.csv, 60 rows.*Pinned"))
        expect(page.locator("#selection")).to_contain_text("cheap")
        expect(page.get_by_label("always_negative")).not_to_be_checked()

    def start(question):
        page.locator("#question textarea").fill(question)
        page.keyboard.press("Enter")
        expect(page.locator("#status .ex-working")).to_be_visible()

    with serving(*flags) as address:
        page = opened(browser, address)
        upload(page, TUTORIAL / "reviews.csv")
        expect(page.locator("#panel")).to_contain_text("reviews.csv, 60 rows")
        page.get_by_label("always_negative").uncheck()
        for question in ("from now on, keep to the rows containing cheap", "why row 4?", "pin that"):
            ask(page, question)
        page.reload()
        is_back(3)
        expect(page.locator("#text-title")).to_contain_text("row 4")
        start(slowly.format("one"))
        page.reload()
        expect(page.locator(".ex-answer").nth(4)).to_contain_text("The model labels your text")
        ask(page, "show row 4")
        start(slowly.format("two"))
        page.locator("#question textarea").fill("half a thought")
    with serving(*flags, port=int(address.rpartition(":")[2])):
        expect(page.locator(".ex-answer").last).to_contain_text("stopped before this was answered")
        is_back(6)
        expect(page.locator("#question textarea")).to_have_value("half a thought")
        expect(ask(page, "why?")).to_contain_text("Show why row 4 gets its label")
