import re
import runpy
from pathlib import Path

from explainer.cli import options

DOCS = Path(__file__).parent.parent / "docs"


def test_the_reference_is_current():
    assert runpy.run_path(str(DOCS / "make_reference.py"))["reference"]() == (DOCS / "operations.md").read_text("utf-8")


def test_every_flag_is_documented():
    flags = set(re.findall(r"--[a-z-]+[a-z]", options.parser().format_usage()))
    assert flags <= set(re.findall(r"--[a-z-]+", (DOCS / "command-line.md").read_text("utf-8")))
