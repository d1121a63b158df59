"""What the reader is told of the conversation, and what it writes down. Neither holds a name from the user's data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from explainer.engine.operation import OPERATIONS

SMALL_TALK = ("hello", "thanks", "okay", "upset")
ACTS = ("more", "yes", "no", "cannot", *SMALL_TALK)
"""What a turn can be other than an operation."""
CONDITIONS = {
    "id": "id", "gold": "gold", "predicted": "predicted", "contains": "text", "confidence": "confidence",
    "length": "words", "characters": "characters", "cell": "column", "amount": "column", "date": "column",
    "column": "column",
}  # fmt: skip
"""The roles of words that narrow the rows, and the subject of the condition that each gives."""
ROW_CHOICES = {"outcome": "correct", "corrected": "corrected", "sureness": "confidence", "size": "words"}
"""Likewise, the choices that narrow the rows without pointing at any word."""
KEPT = "^"
"""The choice of an argument that stays as the last question had it."""


@dataclass(frozen=True)
class Pointed:
    """Some characters of the turn, and the argument or condition that they give."""

    role: str
    start: int
    end: int
    test: str = "is"
    link: str = "and"
    """To what was pointed at before: "also" adds a value to it, and "or" starts an alternative."""
    sense: str = "plain"
    """Or "negated", or "whole" for the rows that a count is a share of."""


@dataclass(frozen=True)
class Parse:
    """One request in a turn. training/reader/writing.md describes its parts."""

    operation: str
    about: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    pointed: tuple[Pointed, ...] = ()
    chance: float = 1.0


@dataclass(frozen=True)
class Recent:
    """The state of a conversation, as far as it bears on what words mean."""

    operation: str = ""
    args: Mapping[str, Any] = field(default_factory=dict)
    is_about_one: bool = False
    subjects: frozenset[str] = frozenset()
    """Of the conditions in the last question about many rows."""
    aside: str = ""
    """An operation since then that follow-ups pass over, such as pinning."""
    has_text: bool = False
    has_selection: bool = False
    has_models: bool = False

    @property
    def facts(self) -> tuple[list[str], list[str], list[str]]:
        """Each list becomes one token."""
        last = [f"last {self.operation}", f"aside {self.aside}"]
        last += [f"scope {OPERATIONS[self.operation].scope}"] if self.operation else []
        args = [*self.args, *(f"{name}={value}".lower() for name, value in self.args.items() if value != "")]
        switches = ("is_about_one", "has_text", "has_selection", "has_models")
        return last, args, [*(f"where {one}" for one in self.subjects), *(s for s in switches if getattr(self, s))]
