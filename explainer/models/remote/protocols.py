"""How to ask a model server for labels: Text Embeddings Inference, or MLflow's scoring server."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
import numpy as np
from scipy.special import expit, softmax

from explainer.core.addresses import bypass_proxies, is_loopback
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import some_of
from explainer.models.remote.failures import ServerFailure, record_failure
from explainer.models.remote.requests import requested
from explainer.models.remote.traffic import Server

TOKEN = "EXPLAINER_MODEL_TOKEN"
_USUAL_BATCH = 32

Chances = Mapping[str, float]


def is_address(spec: str) -> bool:
    return spec.lower().startswith(("http://", "https://"))


def server_at(address: str) -> Server:
    parts = urlsplit(address)
    return Server(parts.netloc.rpartition("@")[2], not is_loopback(parts.hostname or ""))


class Connection:
    def __init__(self, address: str, timeout: float) -> None:
        parts = urlsplit(address)
        if "@" in parts.netloc or parts.query:
            # The address is the model's name, which is shown and stored.
            raise ExplainerError(f"Give the model's address without a password or a query. Put a token in {TOKEN}.")
        self.server, self._timeout = server_at(address), timeout
        self.who = f"The model at {self.server.address}"
        if not self.server.is_remote:
            bypass_proxies(parts.hostname or "")
        self._base = address.rstrip("/").removesuffix("/invocations").removesuffix("/predict")
        token = os.environ.get(TOKEN, "").strip()
        self._client = httpx.Client(headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=timeout)

    def ask(self, path: str, body: object = None) -> Any:
        def send() -> httpx.Response:
            return self._client.request("POST" if body else "GET", self._base + path, json=body).raise_for_status()

        try:
            return requested(send, self.who, self.server.address, self._timeout).json()
        except ValueError as error:
            raise ServerFailure(f"{self.who} answered with something other than JSON.", status=404) from error
        except ServerFailure as failure:
            if failure.status in (401, 403):
                raise ServerFailure(f"{failure} Put its token in the environment variable {TOKEN}.") from None
            if failure.pause is not None:
                record_failure(failure)
            raise


class Protocol:
    title: str
    batch_size = _USUAL_BATCH
    takes_blanks = True
    has_probabilities = True
    remarks: Sequence[str] = ()

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def __call__(self, texts: list[Any]) -> list[Chances]:
        """Each of `texts` is a text, or a tuple of two."""
        raise NotImplementedError


class TextEmbeddingsInference(Protocol):
    title, takes_blanks = "Text Embeddings Inference", False

    def __init__(self, connection: Connection, info: Mapping[str, Any], settings: Settings) -> None:
        super().__init__(connection)
        head = info["model_type"].get("classifier") or info["model_type"].get("reranker")
        if not head:
            raise ExplainerError(f"{connection.who} makes embeddings. It is no classifier.")
        self._labels = [label for _, label in sorted(head["id2label"].items(), key=lambda pair: int(pair[0]))]
        self._is_multi_label, self.batch_size = settings.multi_label, info["max_client_batch_size"]
        self.remarks = [
            f"It serves {info['model_id']}, and reads the first {info['max_input_length']:,} tokens of a text."
            + " If a text may have several labels, add --multi-label." * (not settings.multi_label)
        ]

    def __call__(self, texts: list[Any]) -> list[Chances]:
        # A list of two texts would be read as one pair, so each input is a list of its own.
        inputs = [[text] if isinstance(text, str) else list(text) for text in texts]
        answers = self.connection.ask("/predict", {"inputs": inputs, "truncate": True, "raw_scores": True})
        return [self._chances({one["label"]: one["score"] for one in answer}) for answer in answers]

    def _chances(self, logits: Mapping[str, float]) -> Chances:
        if logits.keys() != set(self._labels):
            raise other_labels(self.connection.who, list(logits), self._labels)
        values = np.array([logits[label] for label in self._labels])
        if len(values) == 1:
            return {f"not {self._labels[0]}": expit(-values[0]), self._labels[0]: expit(values[0])}
        return dict(zip(self._labels, expit(values) if self._is_multi_label else softmax(values), strict=True))


class MLflow(Protocol):
    """It tells neither what its model takes nor what it returns, so the first answer settles both."""

    title = "MLflow"

    def __init__(self, connection: Connection, settings: Settings, known: Sequence[str]) -> None:
        super().__init__(connection)
        self._takes_table: bool | None = None
        self._labels = list(settings.labels or known)
        self._columns = [settings.text_column or "text", settings.pair_column or "text_pair"]

    def __call__(self, texts: list[Any]) -> list[Chances]:
        if self._takes_table is None:
            self._takes_table = True
            with suppress(ServerFailure):
                if isinstance(texts[0], str) and len(self._predictions(texts, as_table=False)) == len(texts):
                    self._takes_table = False
        return list(map(self._chances, self._predictions(texts, self._takes_table)))

    def _predictions(self, texts: list[Any], as_table: object) -> list[Any]:
        rows = [[text] if isinstance(text, str) else list(text) for text in texts]
        table = {"dataframe_split": {"columns": self._columns[: len(rows[0])], "data": rows}}
        answer = self.connection.ask("/invocations", table if as_table else {"inputs": texts})
        if not isinstance(answer, dict) or not isinstance(answer.get("predictions"), list):
            raise ServerFailure(f"{self.connection.who} answered without a list of predictions.")
        return answer["predictions"]

    def _chances(self, answer: Any) -> Chances:
        match answer:
            case [{"label": _, "score": _}, _, *_]:
                return dict(sorted((one["label"], one["score"]) for one in answer))
            case {"label": label, "score": score} | [{"label": label, "score": score}]:
                return self._of_winner(label, score)
            case dict() if len(answer) > 1:
                return answer
            case dict():
                return self._chances(*answer.values())
            case [only]:
                return self._chances(only)
            case list():
                names = self._labels if len(self._labels) == len(answer) else map(str, range(len(answer)))
                return dict(zip(names, answer, strict=True))
            case float():
                return dict(zip(self._labels if len(self._labels) == 2 else "01", (1 - answer, answer), strict=True))
        return self._of_winner(answer, None)

    def _of_winner(self, label: object, score: float | None) -> Chances:
        """The score of one label gives all the probabilities only where there are two labels."""
        if not self._labels:
            raise ExplainerError(
                f"{self.connection.who} answers with one label, such as “{label}”. Name them all with --labels, "
                "or serve a model that returns every label's probability."
            )
        names, name = self._labels, str(label)
        if name not in names and isinstance(label, int) and 0 <= label < len(names):
            name = names[label]
        if name not in names:
            raise other_labels(self.connection.who, [name], names)
        if score is None or len(names) > 2:
            self.has_probabilities, score = False, 1.0
        return {own: score if own == name else 1 - score for own in names}


def other_labels(who: str, given: Sequence[object], known: Sequence[object]) -> ServerFailure:
    given, known = (some_of(list(map(str, labels))) for labels in (given, known))
    return ServerFailure(f"{who} answered with {given}, but its labels were {known}. Does it serve another model now?")


def protocol_at(address: str, settings: Settings, known: Sequence[str]) -> Protocol:
    """Found by asking, before any text is sent. `known` are the task's labels, for a server that names none."""
    connection = Connection(address, settings.llm_timeout)
    try:
        info = connection.ask("/info")
    except ServerFailure as failure:
        if failure.status not in (400, 404, 405):
            raise
        info = None
    if isinstance(info, dict) and "model_type" in info:
        return TextEmbeddingsInference(connection, info, settings)
    return MLflow(connection, settings, known)
