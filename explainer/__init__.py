"""Ask a text classifier why. The public names are listed in docs/python.md."""

import os
from typing import TYPE_CHECKING, Any

from explainer.core.errors import ExplainerError

if TYPE_CHECKING:
    from explainer.api import Explainer

__all__ = ["Explainer", "ExplainerError"]

# By default PyTorch's idle threads spin, which beside one other busy program makes an answer take minutes.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
os.environ.setdefault("KMP_BLOCKTIME", "0")


def __getattr__(name: str) -> Any:
    # Importing torch takes seconds, which `explainer --help` should not pay.
    if name == "Explainer":
        from explainer.api import Explainer

        return Explainer
    raise AttributeError(f"module 'explainer' has no attribute {name!r}")
