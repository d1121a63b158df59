"""The steering model's part in one search. If it fails, the search goes on without it and says so."""

from collections.abc import Sequence

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.text import Input
from explainer.methods.counterfactuals.method import EditRequest, Proposals


class Steering:
    def __init__(self, request: EditRequest) -> None:
        self._request = request
        self._steer = request.steer if request.task.has_names else None
        self._steered_by: str | None = None
        self._notes: list[str] = []
        if not request.task.has_names:
            self._notes.append("The labels have no names, so only the classifier steered. Name them with --labels.")

    def proposals(self, texts: list[Input]) -> Proposals:
        lost = self._steer is None and self._request.steer is not None and self._request.task.has_names
        return Proposals(texts, self._steered_by, self._notes, is_makeshift=lost)

    def beliefs(self, texts: Sequence[Input], label: int | None = None) -> list[float]:
        """The steering model's probability of a label, by default the target, against its nearest rival. Else 1."""
        if self._steer and texts:
            try:
                rows = self._steer.probabilities(self._request.task, texts)
            except ExplainerError as error:
                self._notes.append(f"{self._steer.name} could not steer the search. {error}")
                self._steer = None
            else:
                self._steered_by = self._steer.name
                label = self._request.target if label is None else label
                own, rival = rows[:, label], np.delete(rows, label, axis=1).max(axis=1)
                return np.nan_to_num(own / (own + rival + 1e-12)).tolist()
        return [1.0] * len(texts)
