"""How a judge is related to the models that made an edit, in the terms of "Truth or Twist?" (arXiv 2505.13972)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from explainer.core.errors import ExplainerError
from explainer.core.text import listed, name_key
from explainer.models.classifiers.lineage import Lineage, lineage

Relationship = Literal["same", "distilled", "family", "unknown", "independent"]
"""The closest first. An unknown relative may be close, so it comes before an independent one."""
WORDS = {
    "same": "same model",
    "distilled": "distilled",
    "family": "same family",
    "unknown": "unknown",
    "independent": "independent",
}
KIN = {
    "same": "the classifier itself",
    "distilled": "related to the classifier by distillation",
    "family": "of the classifier's family",
}
TUNING = {"tuned": True, "untuned": False}
# Many unrelated models share these architectures.
_COMMON_ARCHITECTURES = ("llama", "mistral", "gpt2", "gpt_neox", "bert")


@dataclass(frozen=True)
class Kinship:
    to_generator: Relationship
    to_classifier: Relationship
    is_tuned: bool | None
    """Whether it has a head trained for this task's labels; None when that cannot be told."""
    is_overridden: bool = False

    @property
    def is_classifiers_kin(self) -> bool:
        return self.to_classifier in KIN

    @property
    def group(self) -> str:
        tuning = {True: ", task-tuned", False: ", not task-tuned", None: ""}[self.is_tuned]
        return WORDS[self.to_generator] + (tuning if self.to_generator == "independent" else "")

    @property
    def merit(self) -> int:
        """The paper found independent judges without task fine-tuning closest to people."""
        if self.is_classifiers_kin or self.to_generator == "same":
            return 0
        if self.to_generator == "independent":
            return 4 if self.is_tuned is False else 3
        return 2 if self.to_generator == "unknown" else 1


def relationship(a: Lineage, b: Lineage) -> Relationship:
    if a.own_name == b.own_name:
        return "same"
    first, second = ((one.architecture or "").removeprefix("distil") for one in (a, b))
    is_alike = bool(first) and first == second
    is_telling = first not in _COMMON_ARCHITECTURES or a.is_distilled or b.is_distilled
    if a.names & b.names or a.families & b.families or (is_alike and is_telling):
        return "distilled" if a.is_distilled != b.is_distilled else "family"
    return "independent" if first and second and not is_alike else "unknown"


def kinship_of(
    judge: str, generators: Sequence[str], classifier: str, labels: Sequence[str], overrides: Mapping[str, str]
) -> Kinship:
    """`overrides` gives, by any part of a judge's name, words such as "independent+untuned"."""
    own = lineage(judge)
    relations = [relationship(own, lineage(name)) for name in generators]
    to_generator: Relationship = min(relations, key=get_args(Relationship).index, default="unknown")
    to_classifier = relationship(own, lineage(classifier))
    is_tuned: bool | None = set(map(name_key, labels)) <= set(map(name_key, own.head_labels))
    if to_classifier == "same":
        is_tuned = True
    elif not own.head_labels and not own.is_general:
        is_tuned = None
    said = [word for part, words in overrides.items() if name_key(part) in name_key(judge) for word in words.split("+")]
    to_generator = next(
        (kind for word in reversed(said) for kind in get_args(Relationship) if kind == word), to_generator
    )
    is_tuned = next((TUNING[word] for word in reversed(said) if word in TUNING), is_tuned)
    return Kinship(to_generator, to_classifier, is_tuned, bool(said))


def check_overrides(overrides: Mapping[str, str], judges: Sequence[str]) -> None:
    for part, words in overrides.items():
        if not any(name_key(part) in name_key(judge) for judge in judges):
            raise ExplainerError(f"--relationships names “{part}”, but the judges are {listed(judges)}.")
        if unknown := [word for word in words.split("+") if word not in (*WORDS, *TUNING)]:
            raise ExplainerError(f"“{unknown[0]}” is no relationship. Use {listed([*WORDS, *TUNING], 'or')}.")


def recommended(kinships: Mapping[str, Kinship]) -> list[str]:
    """Up to three independent judges, those without task fine-tuning first; failing any, the least related."""
    ranked = sorted((name for name in kinships if kinships[name].merit), key=lambda name: -kinships[name].merit)
    return [name for name in ranked if kinships[name].merit >= 3][:3] or ranked[:1]
