"""Ask a text classifier why. The public names are listed in docs/python.md."""

from typing import TYPE_CHECKING, Any

from explainer.errors import ExplainerError

if TYPE_CHECKING:
    from explainer.api import Explainer

__all__ = ["Explainer", "ExplainerError"]


def __getattr__(name: str) -> Any:
    # Importing torch takes seconds, which `explainer --help` should not pay.
    if name == "Explainer":
        from explainer.api import Explainer

        return Explainer
    raise AttributeError(f"module 'explainer' has no attribute {name!r}")
