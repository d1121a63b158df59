"""The user's own prompt as a classifier, with probabilities from the LLM's log-probabilities where it gives them."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from explainer.core.errors import ExplainerError, first_line
from explainer.core.text import Input
from explainer.models.classifiers.blackbox import PROBES
from explainer.models.classifiers.llm_classifier import LLMClassifier
from explainer.models.llm.client import LLM, Messages
from explainer.models.remote.failures import ServerFailure
from explainer.models.task import Task

_PLACES = re.compile(r"\{\{\s*(text|text_pair)\s*\}\}|\{(text|text_pair)\}")


class PromptClassifier(LLMClassifier):
    def __init__(self, name: str, llm: LLM, task: Task, paired: bool) -> None:
        super().__init__(llm, task)
        path = Path(name.partition(":")[2])
        try:
            self._prompt = path.read_text(encoding="utf-8-sig").strip()
        except (OSError, UnicodeError) as error:
            raise ExplainerError(f"The prompt {path} could not be read as UTF-8 text: {first_line(error)}") from error
        places = {match[1] or match[2] for match in _PLACES.finditer(self._prompt)}
        if not self._prompt or places not in (set(), {"text", "text_pair"} if paired else {"text"}):
            wanted = "{text} and {text_pair}" if paired else "{text}"
            raise ExplainerError(
                f"The prompt {path} must hold instructions, and may mark the text's place with {wanted}."
            )
        self.name, self.kind = name, f"prompt for {llm.name}"
        try:
            self.has_probabilities = bool(
                llm.with_chances(self._messages(Input(PROBES[0], PROBES[1] * paired or None)))[1]
            )
        except ServerFailure as failure:
            if not failure.is_invalid:
                raise

    def remarks(self) -> list[str]:
        if self.has_probabilities:
            return ["Its probabilities are the LLM's chances of answering with each label, scaled to add up to 1."]
        return [f"{self.llm.name} gives no log-probabilities, so “why” is coarse, and thresholds are not offered."]

    def _messages(self, source: Input) -> Messages:
        """In one pass, so that a text which holds a placeholder stays as it is."""
        if not _PLACES.search(self._prompt):
            return [("system", self._prompt), ("human", "\n\n".join(source.as_json().values()))]
        return [("human", _PLACES.sub(lambda match: source.as_json()[match[1] or match[2]], self._prompt))]

    def _answer(self, source: Input) -> np.ndarray | None:
        if not self.has_probabilities:
            return super()._answer(source)
        reply, tokens = self.llm.with_chances(self._messages(source))
        return label_chances(tokens, self.labels, self._read(reply))


def label_chances(tokens: Sequence[Mapping[str, Any]], labels: Sequence[str], said: int | None) -> np.ndarray | None:
    """Follows the reply from where its label starts. Each token not taken counts for the labels that it could begin.

    A reply in prose, as a fragment of a text often gets, is read at its first word, where a label may have come second.
    """
    names, written = list(map(_letters, labels)), [_letters(token["token"]) for token in tokens]
    starts = (at for at, own in enumerate(written) if own and (said is None or "".join(written[at:]) == names[said]))
    chances, path, least, before = np.zeros(len(labels)), 1.0, 1.0, ""
    for token in tokens[next(starts, len(tokens)) :]:
        for other in token["top_logprobs"]:
            least = min(least, chance := path * math.exp(other["logprob"]))
            if other["token"] != token["token"] and (start := before + _letters(other["token"])):
                begun = [names.index(start)] if start == before and start in names else _begun(start, names)
                chances[begun] += chance / max(len(begun), 1)
        path, before = path * math.exp(token["logprob"]), before + _letters(token["token"])
        if len(_begun(before, names)) < 2:
            break
    if before:
        chances[[name == before for name in names] if before in names else _begun(before, names)] += path
    if not chances.any():
        return None
    # A label that is not among the likeliest tokens is less likely than the last of them.
    chances[chances == 0] = least / 2
    return chances / chances.sum()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _begun(start: str, names: Sequence[str]) -> list[int]:
    return [at for at, name in enumerate(names) if name.startswith(start)]
