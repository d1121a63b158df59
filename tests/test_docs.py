import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from explainer.apps.cli import options

DOCS = Path(__file__).parent.parent / "docs"


def test_the_reference_is_current():
    assert runpy.run_path(str(DOCS / "make_reference.py"))["reference"]() == (DOCS / "operations.md").read_text("utf-8")


def test_every_flag_is_documented():
    flags = set(re.findall(r"--[a-z-]+[a-z]", options.parser().format_usage()))
    assert flags <= set(re.findall(r"--[a-z-]+", (DOCS / "command-line.md").read_text("utf-8")))


USING_THE_EXAMPLES = """
import importlib
from explainer import Explainer

for package in ("operations", "attribution", "counterfactuals"):
    importlib.import_module(f"explainer.{package}").__path__.append(f"explainer/{package}")
explainer = Explainer(data="rows.csv", judges=["my_judge.py:read"], steer=None)
print(explainer.run("longest", count=1)["ids"])
print(explainer.run("attribute", text="It is good.", method="alone")["method"])
edit = explainer.run("counterfactual", text="Good.", method="negate")["counterfactuals"][0]
print(edit["text"], edit["verdict"])
"""


@pytest.mark.slow
def test_the_architecture_pages_examples_work(tmp_path):
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.S):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(code)
    (tmp_path / "rows.csv").write_text("text\nShort.\nA much longer one.\n")
    command = [sys.executable, "-P", "-c", USING_THE_EXAMPLES]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["[1]", "alone", "not Good. confirmed"], done.stderr
