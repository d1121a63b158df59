"""The commands that the manual shows for served models, exports, prompts, languages and agents."""

import re
import shlex
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "manual" / "elsewhere.md"


def command_under(heading):
    """Without the word `explainer`."""
    return shlex.split(re.search(rf"## {heading}\n+```sh\n(.*)", PAGE.read_text("utf-8"))[1])[1:]
