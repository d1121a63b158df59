"""Where shipped prompts and assets are, and where the user's history and caches go."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import yaml

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
PROMPTS = _ROOT / "prompts"
ASSETS = _ROOT / "assets"


@cache
def prompt_file(name: str) -> Any:
    return yaml.safe_load((PROMPTS / f"{name}.yaml").read_text(encoding="utf-8"))


def home() -> Path:
    return Path(os.environ.get("EXPLAINER_HOME") or platformdirs.user_data_dir("explainer-chat"))
