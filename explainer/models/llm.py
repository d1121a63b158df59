"""A LangChain chat model, with a deadline, Stop, and errors that never quote a key."""

import json
import os
import re
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from explainer import progress
from explainer.errors import ExplainerError
from explainer.models.classifier import Classifier
from explainer.models.task import Task
from explainer.resources import prompt_file
from explainer.text import Input, name_key


class LLMFailure(ExplainerError):
    """The LLM is down, slow or refused the request."""


class LLM:
    def __init__(self, name: str, url: str | None = None, timeout: float = 30.0) -> None:
        from langchain.chat_models import init_chat_model

        provider, _, model = name.partition(":")
        if not model:
            raise ExplainerError(f"Name an LLM as provider:model, such as ollama:llama3.1, not “{name}”.")
        options: dict[str, Any] = {"base_url": url} if url else {}
        if provider == "ollama":
            options["client_kwargs"] = {"timeout": timeout}
        else:
            options |= {"timeout": timeout, "max_retries": 1}
        if url and provider == "openai":
            options["api_key"] = os.environ.get("OPENAI_API_KEY") or "none needed"
        try:
            self._model = init_chat_model(model, model_provider=provider, **options)
        except ImportError as error:
            package = f"langchain-{provider.replace('_', '-')}"
            raise ExplainerError(f"The LLM {name} needs a package: pip install {package}") from error
        except Exception as error:
            raise ExplainerError(
                f"The LLM {name} could not be set up ({type(error).__name__}). Check the provider's name, and that "
                "its API key is in the environment or --llm-url names a local server."
            ) from None
        self.name = name
        self._server = urlsplit(url).netloc.rpartition("@")[2] if url else provider
        self._timeout = timeout

    def reply(self, system: str, user: str, tools: Sequence[Any] = ()) -> Any:
        model = self._model.bind_tools(tools) if tools else self._model
        answer: Future[Any] = Future()

        def call() -> None:
            try:
                answer.set_result(model.invoke([("system", system), ("human", user)]))
            except Exception as error:
                answer.set_exception(error)

        threading.Thread(target=call, daemon=True).start()
        deadline = time.monotonic() + self._timeout
        while not wait([answer], timeout=0.1).done:
            progress.checkpoint()
            if time.monotonic() > deadline:
                raise LLMFailure(f"The LLM {self.name} at {self._server} did not answer in {self._timeout:g} s.")
        if error := answer.exception():
            # A server's own message may quote the key, so only its kind is passed on.
            cause = f"HTTP {error.status_code}" if hasattr(error, "status_code") else type(error).__name__
            raise LLMFailure(f"The LLM {self.name} at {self._server} failed ({cause}).") from None
        return answer.result()

    def text(self, system: str, user: str) -> str:
        """The reply without reasoning tags or code fences. Reasoning that was cut off leaves nothing."""
        text = str(self.reply(system, user).text).rpartition("</think>")[2]
        return "" if "<think>" in text else re.sub(r"^```\w*|```$", "", text.strip()).strip()


class LLMClassifier(Classifier):
    """It names a label and gives no probabilities, so each row is 1 for that label and 0 for the others."""

    kind = "LLM prompted with the label names"
    remote = True

    def __init__(self, llm: LLM, task: Task) -> None:
        super().__init__(llm.name, task.labels)
        self._llm = llm
        labels = json.dumps(task.words, ensure_ascii=False)
        self._system = prompt_file("llm")["classify"].format(task=task.preamble, labels=labels)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        rows = np.full((len(inputs), len(self.labels)), np.nan)
        for row, source in zip(rows, inputs, strict=True):
            for _attempt in range(2):
                label = self._read(self._llm.text(self._system, json.dumps(source.as_json(), ensure_ascii=False)))
                if label is not None:
                    row[:] = np.arange(len(row)) == label
                    break
        return rows

    def _read(self, reply: str) -> int | None:
        """Only a bare label counts: prose such as "not positive" would be misread."""
        bare = re.fullmatch(
            r"""[\s{*"'`]*(?:(?:label|answer)["*]*\s*:)?[\s*"'`]*(.*?)[\s}*"'`.!]*""", reply[:200], re.I
        )
        keys = [name_key(label) for label in self.labels]
        return keys.index(name_key(bare[1])) if bare and name_key(bare[1]) in keys else None
