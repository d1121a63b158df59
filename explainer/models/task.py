"""The user's task in words, for the models that are told what the labels mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from explainer.core.resources import prompt_file
from explainer.core.settings import Settings
from explainer.core.text import Input, listed, name_key


@dataclass(frozen=True)
class Task:
    labels: tuple[str, ...]
    description: str | None = None
    meanings: tuple[str, ...] = ()
    """What the user said that each label means, or nothing. It stands in for the label's name."""
    examples: tuple[str, ...] = ()
    """A text of each label, or nothing. For entailment models, since they mislead a small instruction model."""

    @classmethod
    def of(cls, labels: Sequence[str], settings: Settings) -> "Task":
        said = {name_key(label): meaning for label, meaning in (settings.descriptions or {}).items()}
        meanings = tuple(said.get(name_key(label), "").strip().rstrip(".") for label in labels)
        return cls(tuple(labels), settings.task, meanings if any(meanings) else ())

    @property
    def _names(self) -> list[str]:
        return [meaning or label for label, meaning in zip_longest(self.labels, self.meanings)]

    @property
    def has_names(self) -> bool:
        """Whether the labels are words that another model could understand."""
        return not any(re.fullmatch(r"(not)?(label|class)?[-\d.]+", name_key(name)) for name in self._names)

    @property
    def words(self) -> list[str]:
        return [re.sub(r"[_\s]+", " ", name).strip().lower() for name in self._names]

    def wording(self, paired: bool) -> dict[str, Any]:
        """The templates in prompts/wording.yaml that suit this task."""
        wordings = prompt_file("wording")
        if not paired:
            return wordings["text"]
        is_inference = set(self.words) <= set(wordings["inference"]["answers"])
        return wordings["pair"] | wordings["inference"] if is_inference else wordings["pair"]

    def answers(self, paired: bool) -> list[str]:
        """What an instruction model would say for each label."""
        spoken = self.wording(paired).get("answers", {})
        return [spoken.get(word, word) for word in self.words]

    def hypotheses(self, paired: bool) -> list[str]:
        """A statement of each label. A description with {} in it is such a statement."""
        own = self.description and "{}" in self.description
        template = self.description if own and self.description else self.wording(paired)["hypothesis"]
        shown = [f' For example: "{text}"' * bool(text) for text in self.examples]
        return [template.replace("{}", word) + (text or "") for word, text in zip_longest(self.words, shown)]

    @property
    def preamble(self) -> str:
        return f"{self.description.strip()} " if self.description and "{}" not in self.description else ""

    def question(self, source: Input) -> str:
        paired = source.text_pair is not None
        answers = self.answers(paired)
        return self.wording(paired)["question"].format(
            task=self.preamble,
            choices=listed(answers, "or"),
            options="".join(f"\n- {answer}" for answer in answers),
            **source.as_json(),
        )
