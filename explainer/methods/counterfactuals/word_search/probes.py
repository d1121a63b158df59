"""The questions that a search puts to the classifier and the fluency model."""

from collections.abc import Sequence

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.text import Input, Span, deletion
from explainer.methods.attribution.integrated_gradients import token_scores
from explainer.methods.counterfactuals.method import EditRequest, Proposals
from explainer.methods.counterfactuals.word_search.slots import Edits, Layout, Move
from explainer.models.helpers.fluency import fluency

_RETESTED = 8
_GRADIENT_STEPS = 5


class Steering:
    """The steering model's part in one search. If it fails, the search goes on without it and says so."""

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


class Probes:
    def __init__(self, request: EditRequest, layout: Layout) -> None:
        self._request, self._layout = request, layout
        self.steering = Steering(request)
        self._first_pulls: dict[Span, float] = {}

    def gains(self, draft: Edits, moves: Sequence[Move]) -> np.ndarray:
        """How far each move shifts the margin, read in the stretch of text around it."""
        before, after = self._views(draft, moves)
        return self._request.margins(after) - self._request.margins(before)

    def _views(self, draft: Edits, moves: Sequence[Move]) -> tuple[list[Input], list[Input]]:
        view = self._layout.view
        return [view(move.slot, draft) for move in moves], [view(move.slot, draft + move.edits) for move in moves]

    def pulls(self, draft: Edits, words: list[Span]) -> np.ndarray:
        """How strongly each word holds the text back from the target."""
        if not self._first_pulls:
            self._first_pulls = self._attribute()
        pulls = {word: self._first_pulls[word] for word in words}
        if draft and self._layout.is_short:
            retested = sorted(words, key=lambda word: -abs(pulls[word]))[:_RETESTED]
            pulls = dict.fromkeys(words, 0.0) | self._deletion_gains(draft, retested)
        return np.array([pulls[word] for word in words])

    def _attribute(self) -> dict[Span, float]:
        request, words = self._request, self._layout.content_words
        if self._layout.is_short or not request.classifier.has_gradients:
            return self._deletion_gains((), words)
        embedded = request.classifier.embed(request.source)
        scored = list(zip(embedded.spans, token_scores(embedded, request.label, _GRADIENT_STEPS), strict=True))
        return {word: sum(score for span, score in scored if span and span.overlaps(word)) for word in words}

    def _deletion_gains(self, draft: Edits, words: list[Span]) -> dict[Span, float]:
        moves = [Move(word, (deletion(self._request.source, word),), 1, 0.0) for word in words]
        return dict(zip(words, map(float, self.gains(draft, moves)), strict=True))

    def fluency_costs(self, draft: Edits, moves: Sequence[Move]) -> list[float]:
        """The nats that each move adds, beyond what as many ordinary tokens of this text would cost."""
        settings = self._request.settings
        if not settings.fluency or not moves:
            return [-move.plausibility for move in moves]
        before, after = ([text.prose for text in texts] for texts in self._views(draft, moves))
        texts = list(dict.fromkeys(before + after))
        scored = dict(zip(texts, fluency(settings.fluency, settings.trust_remote_code).surprisal(texts), strict=True))
        pairs = [(*scored[old], *scored[new]) for old, new in zip(before, after, strict=True)]
        return [new - old * new_length / max(old_length, 1) for old, old_length, new, new_length in pairs]
