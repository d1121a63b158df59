import re
import runpy
import subprocess
import sys
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from explainer.apps.cli import options

DOCS = Path(__file__).parent.parent / "docs"


def test_the_reference_is_current():
    written = (DOCS / "operations.md").read_text("utf-8")
    assert runpy.run_path(str(DOCS / "make_reference.py"))["reference"]() == written


def test_every_flag_is_documented():
    flags = set(re.findall(r"--[a-z-]+[a-z]", options.parser().format_usage()))
    assert flags <= set(re.findall(r"--[a-z-]+", (DOCS / "command-line.md").read_text("utf-8")))


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], (path, anchor)


USING_THE_EXAMPLES = """
import importlib
from explainer import Explainer

for package in ("operations.data", "methods.attribution", "methods.counterfactuals"):
    importlib.import_module(f"explainer.{package}").__path__.append("explainer/" + package.replace(".", "/"))
explainer = Explainer(data="rows.csv", judges=["my_judge.py:read"], steer=None)
step = explainer.ask("which 1 rows shout the most, by exclamations?")["steps"][0]
print(step["operation"], step["args"], step["result"]["ids"])
print(explainer.run("attribute", text="It is good.", method="alone")["method"])
edit = explainer.run("counterfactual", text="Good.", method="negate")["counterfactuals"][0]
print(edit["text"], edit["verdict"])
"""


@pytest.mark.slow
def test_the_contributor_guides_examples_work(tmp_path):
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", (DOCS / "contributing.md").read_text("utf-8"), re.S):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(code)
    (tmp_path / "rows.csv").write_text("text\nQUIET.\nSo loud!!\n")
    done = subprocess.run(
        [sys.executable, "-P", "-c", USING_THE_EXAMPLES], cwd=tmp_path, capture_output=True, text=True
    )
    expected = ["loudest {'count': 1, 'sign': 'exclamations'} [1]", "alone", "not Good. confirmed"]
    assert done.stdout.splitlines() == expected, done.stderr


@pytest.mark.slow
def test_the_example_notebook_runs_and_its_answers_draw_themselves():
    notebook = nbformat.read(DOCS / "example.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": DOCS}}).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    drawn = unescape("".join(output.get("text/html", "") for output in outputs))
    assert "v2 is better than original overall" in drawn and "Where the confidence is at least" in drawn
