"""What a generator is given and returns. It only proposes; verifier.py decides what counts."""

from collections.abc import Callable
from dataclasses import dataclass, field

from explainer.judges.judge import Judge
from explainer.models.classifier import Classifier
from explainer.models.task import Task
from explainer.registry import Registry
from explainer.settings import Settings
from explainer.text import Input, Span


@dataclass(frozen=True)
class Request:
    classifier: Classifier
    task: Task
    settings: Settings
    steer: Judge | None
    source: Input
    label: int
    """What the classifier says now."""
    target: int
    editable: list[Span]
    """The words that may be edited."""
    frozen: list[Span]
    """What must stay to the letter: protected words, the unread part, the other field."""
    count: int = 1
    avoid: list[Input] = field(default_factory=list)
    """Edits that the user has seen already."""


@dataclass(frozen=True)
class Proposals:
    texts: list[Input]
    """Best first. Those that miss the target serve as the nearest miss."""
    steered_by: str | None = None
    notes: list[str] = field(default_factory=list)


Generator = Callable[[Request], Proposals]
GENERATORS: Registry[Generator] = Registry("counterfactual method", "explainer.counterfactuals")
