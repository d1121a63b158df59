"""A concept in the user's own words, labelled by a zero-shot model."""

from collections.abc import Sequence

from explainer import progress
from explainer.concepts.table import Values
from explainer.judges.judge import Judge
from explainer.models.task import Task
from explainer.resources import prompt_file
from explainer.text import Input

ABSENT, MENTIONED = "not mentioned", "mentioned"
_TOGETHER = 16


def opposite(value: str) -> str:
    return f"not {value}"


def labelled(judge: Judge, concept: str, value: str | None, texts: Sequence[Input]) -> Values:
    """Whether each text mentions the concept, and with `value`, whether it has that value there."""
    wording = prompt_file("concepts")
    mentions = _answers(judge, wording["mentions"].format(concept=concept), texts)
    if value is None:
        return [{True: MENTIONED, False: ABSENT, None: None}[answer] for answer in mentions]
    speaking = [text for text, answer in zip(texts, mentions, strict=True) if answer]
    has = dict(
        zip(speaking, _answers(judge, wording["has_value"].format(concept=concept, value=value), speaking), strict=True)
    )
    names = {True: value, False: opposite(value), None: None}
    return [
        names[has[text]] if answer else None if answer is None else ABSENT
        for text, answer in zip(texts, mentions, strict=True)
    ]


def _answers(judge: Judge, question: str, texts: Sequence[Input]) -> list[bool | None]:
    task, answers = Task(("no", "yes"), question.replace("{}", "")), list[bool | None]()
    for at in range(0, len(texts), _TOGETHER):
        progress.report(f"Labelling rows with {judge.name}", at, len(texts))
        rows = judge.probabilities(task, [Input(text.joined) for text in texts[at : at + _TOGETHER]])
        answers += [True if yes > no else False if no > yes else None for no, yes in rows]
    return answers
