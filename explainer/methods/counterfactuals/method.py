"""What a generator is given and returns. It only proposes; verifier.py decides what counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from pydantic import Field

from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError
from explainer.core.registry import Registry
from explainer.core.settings import Settings
from explainer.core.text import Input, Span, listed
from explainer.methods.judges.judge import Judge
from explainer.models.classifiers.classifier import Classifier, safe_log
from explainer.models.classifiers.label_kind import kind_of_labels
from explainer.models.hints import hints_of
from explainer.models.task import Task

Code = Literal["negation", "quantifier", "restructure", "lexical", "resemantic", "insert", "delete", "shuffle"]
Backend = Literal["local", "llm", "checkpoint"]

STEERED = ("guided",)
"""The methods that always ask the steering model."""


class Options(Frozen):
    """The settings of single methods."""

    budget: float = Field(0.15, gt=0, le=1, description="For closs: the share of tokens that may change.")
    ablation: Literal["eo", "rtl", "sv"] | None = Field(
        None, description="For closs: leave out embedding optimisation, the retrained head or the Shapley values."
    )
    feedback: Literal["confidence", "attribution", "critique"] = Field(
        "confidence", description="For iflip: what the LLM is told after a miss."
    )
    code: Code | None = Field(None, description="For editor and polyjuice: the one kind of edit to try.")
    backend: Backend = Field("local", description="For polyjuice: what fills the blanks.")


@dataclass(frozen=True)
class EditRequest:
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
    corpus: Sequence[Input] = ()
    """Texts to learn from: the training split, else the data."""
    options: Options = field(default_factory=Options)
    on_found: Callable[[Input], None] | None = None
    """Told of a good edit while the search goes on."""
    examples: Sequence[tuple[Input, int | None]] = ()
    """Rows of the user's data, with their gold labels, which show what a label means."""

    def label_name(self, label: int) -> str:
        return self.task.words[label] if self.task.has_names else ""

    def typical(self, label: int) -> list[str]:
        """Words from its rows, where its name may not say enough."""
        is_plain = self.task.has_names and kind_of_labels(self.task, self.settings.embedder) == "attitudes"
        return (
            []
            if is_plain or self.source.text_pair is not None
            else hints_of(self.classifier, self.examples).typical(label)
        )

    def shown(self, label: int, near: str) -> list[str]:
        return hints_of(self.classifier, self.examples).examples(label, near)

    def margins(self, texts: Sequence[Input]) -> np.ndarray:
        """How far the target leads the best other label, in log-probability. Above zero is a flip."""
        rows = safe_log(self.classifier.probabilities(texts)) + self.classifier.leanings
        return rows[:, self.target] - np.delete(rows, self.target, axis=1).max(axis=1)


class Substitution(Frozen):
    old: str
    new: str
    shapley: float | None


@dataclass(frozen=True)
class Proposals:
    texts: list[Input]
    """Best first. Those that miss the target serve as the nearest miss."""
    steered_by: str | None = None
    notes: list[str] = field(default_factory=list)
    substitutions: list[list[Substitution]] = field(default_factory=list)
    """For each of the texts, where the method has them."""
    gradient_steps: int = 0
    """Passes through the classifier that were not texts. They count as queries."""
    is_makeshift: bool = False
    """A helper model failed, so asking again may do better."""
    method: str | None = None
    """The method that stood in for the one asked for."""
    writer: str | None = None
    """The language model that the editor used."""


Generator = Callable[[EditRequest], Proposals]


@dataclass(frozen=True)
class Method:
    name: str
    propose: Generator
    options: tuple[str, ...] = ()
    needs_gradients: bool = False
    needs_llm: bool = False
    reads_corpus: bool = False
    version: int = 1

    def suits(self, classifier: Classifier) -> bool:
        return classifier.has_gradients or not self.needs_gradients

    def check(self, classifier: Classifier, options: Options | None = None) -> None:
        if not self.suits(classifier):
            others = listed([name for name, method in GENERATORS.all.items() if method.suits(classifier)])
            raise ExplainerError(
                f"{self.name} needs the model's gradients and inner layers, which {classifier.name} does not offer. "
                f"These methods work on it: {others}."
            )
        for name, option in Options.model_fields.items():
            if options and name not in self.options and getattr(options, name) != option.default:
                owner = listed([method.name for method in GENERATORS.all.values() if name in method.options])
                raise ExplainerError(f"{name} is an option of {owner}, not of {self.name}.")


GENERATORS: Registry[Method] = Registry("counterfactual method", "explainer.methods.counterfactuals")


def usual_method(settings: Settings) -> str:
    return "editor" if settings.editor or settings.llm else "guided"


def generator(
    name: str,
    *options: str,
    needs_gradients: bool = False,
    needs_llm: bool = False,
    reads_corpus: bool = False,
    version: int = 1,
) -> Callable[[Generator], Generator]:
    def register(propose: Generator) -> Generator:
        GENERATORS.add(name, Method(name, propose, options, needs_gradients, needs_llm, reads_corpus, version))
        return propose

    return register
