"""Serving the page, and using it as a person does."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

TUTORIAL = Path(__file__).parents[1] / "docs" / "tutorial"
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


@contextmanager
def serving(*flags, port=0, **environment):
    with socket.socket() as free:
        free.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        free.bind(("127.0.0.1", port))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "explainer", "--no-browser", "--port", str(port), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            assert f"127.0.0.1:{port}" in server.stdout.readline()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def opened(browser, url, user=None, width=1280, **options):
    page = browser.new_context(viewport={"width": width, "height": 844}, **options).new_page()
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
    expect(page.locator("#status .ex-working")).to_have_count(0)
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
