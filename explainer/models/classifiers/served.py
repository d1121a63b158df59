"""A classifier behind an address."""

from collections.abc import Mapping, Sequence

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.models.classifiers.blackbox import FunctionClassifier
from explainer.models.remote import traffic
from explainer.models.remote.failures import ServerFailure
from explainer.models.remote.protocols import other_labels, protocol_at
from explainer.models.remote.requests import side_by_side


class ServedClassifier(FunctionClassifier):
    is_costly = True

    def __init__(self, address: str, settings: Settings, paired: bool, known: Sequence[str] = ()) -> None:
        protocol = self._protocol = protocol_at(address, settings, known)
        try:
            super().__init__(address, protocol, settings.labels, paired)
        except ServerFailure as failure:
            if failure.status not in (404, 405):
                raise
            raise ExplainerError(
                f"{address} is neither Text Embeddings Inference nor an MLflow scoring server. "
                "For any other, call it from a function, and pass file.py:function."
            ) from None
        self.kind, self.server = f"classifier served by {protocol.title}", protocol.connection.server
        self.has_probabilities = protocol.has_probabilities
        self.multi_label |= settings.multi_label

    def remarks(self) -> list[str]:
        blunt = "It names a label without probabilities, so “why” is coarse, and thresholds are not offered."
        return [*self._protocol.remarks, *[blunt] * (not self.has_probabilities)]

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        rows, size = np.tile(self._no_leaning, (len(inputs), 1)), self._protocol.batch_size
        sent = [
            at for at, one in enumerate(inputs) if self._protocol.takes_blanks or all(map(one.__getitem__, one.fields))
        ]
        batches = [[inputs[at] for at in sent[start : start + size]] for start in range(0, len(sent), size)]
        traffic.record(self.server, len(sent))
        if sent:
            rows[sent] = np.concatenate(side_by_side(self._read, batches))
        return rows

    def _rows(self, answers: Sequence[Mapping[str, float]]) -> np.ndarray:
        for answer in answers:
            if set(answer) != set(self._own):
                raise other_labels(self._protocol.connection.who, list(answer), self._own)
        return super()._rows(answers)

    def _may_be_one_text(self, error: ExplainerError) -> bool:
        """Halving also mends a batch that was too large."""
        return not isinstance(error, ServerFailure) or error.status in (400, 413, 422, 424, 500)
