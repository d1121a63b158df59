"""Which words the filler ties to each label, learnt from the label names alone."""

import torch

from explainer.core import progress
from explainer.core.resources import prompt_file
from explainer.models.helpers.filler import Filler
from explainer.models.runtime import hub
from explainer.models.task import Task


def leaning(filler: Filler, task: Task, toward: int, away: int, paired: bool) -> torch.Tensor:
    """For each of the filler's words, how much likelier naming one label makes it than naming the other.

    A pair's label is a relation between its texts, which no word has alone, so there it is zero.
    """
    if paired or not task.has_names:
        return torch.zeros(len(filler.words))
    return _log_probabilities(filler, task, toward) - _log_probabilities(filler, task, away)


def _log_probabilities(filler: Filler, task: Task, label: int) -> torch.Tensor:
    def build() -> torch.Tensor:
        progress.report(f"Collecting words for {task.labels[label]}")
        wording = prompt_file("wording")["lexicon"]
        openings = [opening.format(task=task.preamble, label=task.words[label]) for opening in wording["openings"]]
        frames = [frame.split("_") for frame in wording["frames"]]
        return filler.log_probabilities([[o + left, right] for o in openings for left, right in frames]).mean(dim=0)

    return hub.shared(("lexicon", id(filler), task, label), build)
