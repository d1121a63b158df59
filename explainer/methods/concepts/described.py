"""A concept in the user's own words, read by a zero-shot model."""

from collections.abc import Sequence

import regex

from explainer.core import progress
from explainer.core.resources import prompt_file
from explainer.core.text import Input, Span
from explainer.methods.concepts.table import Values
from explainer.methods.judges.judge import Judge
from explainer.models.task import Task

ABSENT, MENTIONED = "not mentioned", "mentioned"
_TOGETHER = 16


def opposite(value: str) -> str:
    return f"not {value}"


class ConceptFinder:
    def __init__(self, judge: Judge, concept: str) -> None:
        self._judge, self.concept, self._wording = judge, concept, prompt_file("concepts")
        self._name = regex.compile(rf"\b{regex.escape(concept.removesuffix('s'))}(?:e?[sd]|ing)?\b", regex.IGNORECASE)

    def named(self, text: str) -> list[Span]:
        return [Span(*match.span()) for match in self._name.finditer(text)]

    def mentions(self, texts: Sequence[Input]) -> list[bool]:
        """A text that names the concept mentions it, whatever a small model thinks."""
        unsure = [text for text in texts if not self.named(text.joined)]
        answers = self._answers(self._wording["mentions"].format(concept=self.concept), ("no", "yes"), unsure)
        silent = {text for text, answer in zip(unsure, answers, strict=True) if answer != "yes"}
        return [text not in silent for text in texts]

    def values(self, texts: Sequence[Input], old: str, new: str) -> Values:
        """For each text one of the two values, or that it does not speak of the concept."""
        speaking = [text for text, speaks in zip(texts, self.mentions(texts), strict=True) if speaks]
        found: Values
        if MENTIONED in (old, new):
            found = [MENTIONED] * len(speaking)
        elif old == opposite(new):
            question = self._wording["has_value"].format(concept=self.concept, value=new)
            answers = self._answers(question, ("no", "yes"), speaking)
            found = [answer and (new if answer == "yes" else old) for answer in answers]
        else:
            found = self._answers(self._wording["which_value"].format(concept=self.concept), (old, new), speaking)
        by_text = dict(zip(speaking, found, strict=True))
        return [by_text.get(text, ABSENT) for text in texts]

    def tones(self, texts: Sequence[str]) -> Values:
        return self._answers("", tuple(self._wording["tones"]), [Input(text) for text in texts])

    def _answers(self, question: str, choices: tuple[str, ...], texts: Sequence[Input]) -> Values:
        task, answers = Task(choices, question.replace("{}", "")), list[str | None]()
        for at in range(0, len(texts), _TOGETHER):
            progress.report(f"Labelling rows with {self._judge.name}", at, len(texts))
            rows = self._judge.probabilities(task, [Input(text.joined) for text in texts[at : at + _TOGETHER]])
            answers += [choices[row.argmax()] if (row == row.max()).sum() == 1 else None for row in rows]
        return answers
