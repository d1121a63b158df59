import os
import shutil
from pathlib import Path

import fakes
import pytest
from browsing import SLOW_MODEL, serving
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("EXPLAINER_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium on PATH or in EXPLAINER_CHROMIUM.")
    expect.set_options(timeout=int(os.environ.get("EXPLAINER_PATIENCE", 60_000)))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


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
