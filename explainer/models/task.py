"""The user's task in words, for the models that are told what the labels mean."""

import re
from dataclasses import dataclass
from typing import Any

from explainer.resources import prompt_file
from explainer.text import Input, listed, name_key


@dataclass(frozen=True)
class Task:
    labels: tuple[str, ...]
    description: str | None = None

    @property
    def has_names(self) -> bool:
        """Whether the labels are words that another model could understand."""
        return not any(re.fullmatch(r"(not)?(label|class)?[-\d.]+", name_key(label)) for label in self.labels)

    @property
    def words(self) -> list[str]:
        return [re.sub(r"[_\s]+", " ", label).strip().lower() for label in self.labels]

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
        return [template.replace("{}", word) for word in self.words]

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
