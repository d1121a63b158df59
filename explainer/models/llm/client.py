"""A LangChain chat model, with a deadline, retries, Stop, a cache, and errors that never quote a key."""

import os
import re
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tenacity

from explainer.core import progress
from explainer.core.addresses import is_loopback
from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError
from explainer.core.settings import DEFAULT_LLM, Settings
from explainer.models.runtime import hub
from explainer.store import cache

ATTEMPTS = 4
AT_ONCE = 4
FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 30.0
_PASSING_STATUSES = (408, 409, 429, 500, 502, 503, 504, 529)
_IN_PROCESS = "huggingface"
_ADDRESS_VARIABLES = {"openai": ("OPENAI_API_BASE", "OPENAI_BASE_URL"), "ollama": ("OLLAMA_HOST",)}

Messages = Sequence[tuple[str, str]]


class LLMFailure(ExplainerError):
    """The LLM is down, slow or refused the request."""

    def __init__(self, message: str, status: int | None = None, pause: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.pause = pause
        """Seconds that the server asked for, or 0, when trying again may help."""


@dataclass(frozen=True)
class Prompt:
    messages: Messages
    temperature: float = 0.0
    seed: int = 0
    """Also tells one sample of a prompt from the next in the cache."""
    opening: str = ""
    closing: str = ""
    max_tokens: int = 256
    """Like the reply's opening and closing, for the in-process model only: a hosted one may have to reason first."""


class Reply(Frozen):
    text: str
    """Without reasoning tags or code fences."""
    is_cut_off: bool = False
    is_refusal: bool = False


@dataclass
class Usage:
    asked: set["LLM"] = field(default_factory=set)
    cached: list[bool] = field(default_factory=list)
    tokens: list[tuple[int, int]] = field(default_factory=list)
    """Read and written, for each call whose server counted them."""


_usage: ContextVar[Usage | None] = ContextVar("usage", default=None)


@contextmanager
def metering() -> Iterator[Usage]:
    token = _usage.set(usage := Usage())
    try:
        yield usage
    finally:
        _usage.reset(token)


class LLM:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.llm or DEFAULT_LLM
        provider, _, model = self.name.partition(":")
        if not model:
            raise ExplainerError(f"Name an LLM as provider:model, such as ollama:llama3.1, not “{self.name}”.")
        self.is_in_process = provider == _IN_PROCESS and not (settings.llm and settings.llm_url)
        self._settings = settings
        self._model = self._connect(provider, model)
        variables = (os.environ.get(name) for name in _ADDRESS_VARIABLES.get(provider, ()))
        self._url = settings.llm_url or next(filter(None, variables), "localhost" if provider == "ollama" else "")
        address = urlsplit(self._url if "//" in self._url else f"//{self._url}")
        self.server = address.netloc.rpartition("@")[2] or provider
        self.is_remote = not self.is_in_process and not is_loopback(address.hostname or "")
        self._slots = hub.shared(("llm slots", self.server), lambda: threading.BoundedSemaphore(AT_ONCE))

    def _connect(self, provider: str, model: str) -> Any:
        settings = self._settings
        if self.is_in_process:
            from explainer.models.llm.local_chat import LocalChat

            return LocalChat(model=model, trust_remote_code=settings.trust_remote_code)
        from langchain.chat_models import init_chat_model

        options: dict[str, Any] = {"base_url": settings.llm_url} if settings.llm_url else {}
        if provider == "ollama":
            options["client_kwargs"] = {"timeout": settings.llm_timeout}
        else:
            options |= {"timeout": settings.llm_timeout, "max_retries": 0}
        if settings.llm_url and provider == "openai":
            options["api_key"] = os.environ.get("OPENAI_API_KEY") or "none needed"
        try:
            return init_chat_model(model, model_provider=provider, **options)
        except ImportError as error:
            package = f"langchain-{provider.replace('_', '-')}"
            raise ExplainerError(f"The LLM {self.name} needs a package: pip install {package}") from error
        except Exception as error:
            raise ExplainerError(
                f"The LLM {self.name} could not be set up ({type(error).__name__}). Check the provider's name, and "
                "that its API key is in the environment or --llm-url names a local server."
            ) from None

    def reply(self, system: str, user: str, tools: Sequence[Any] = ()) -> Any:
        model = self._model.bind_tools(tools) if tools else self._model
        return self._call(model, [("system", system), ("human", user)])

    def text(self, system: str, user: str) -> str:
        return _without_reasoning(str(self.reply(system, user).text))

    def write(self, prompt: Prompt) -> Reply:
        folder = self.name.partition(":")[2]
        weights = [hub.stamp(folder)] if self.is_in_process and Path(folder).is_dir() else []
        key = cache.key_of("reply", self.name, self._url, prompt, *weights)
        stored = cache.get(key) if self._settings.cache else None
        if usage := _usage.get():
            usage.asked.add(self)
            usage.cached.append(stored is not None)
        if stored is not None:
            return Reply.model_validate_json(stored)
        reply = self._write(prompt)
        if self._settings.cache and reply.text:
            cache.put(key, reply.model_dump_json().encode())
        return reply

    def write_all(self, prompts: Sequence[Prompt]) -> list[Reply]:
        if self.is_in_process or len(prompts) < 2:
            return [self.write(prompt) for prompt in prompts]
        with ThreadPoolExecutor(AT_ONCE) as pool:
            futures = [pool.submit(copy_context().run, self.write, prompt) for prompt in prompts]
            try:
                return [future.result() for future in futures]
            finally:
                pool.shutdown(cancel_futures=True)

    def _write(self, prompt: Prompt) -> Reply:
        messages, opening = list(prompt.messages), ""
        if self.is_in_process:
            options = {name: getattr(prompt, name) for name in ("temperature", "seed", "max_tokens")}
            model = self._model.model_copy(update=options).bind(stop=[prompt.closing] if prompt.closing else [])
            opening = prompt.opening
            answer = self._call(model, [*messages, ("ai", opening)] if opening else messages)
        else:
            try:
                answer = self._call(self._model.model_copy(update={"temperature": prompt.temperature}), messages)
            except LLMFailure as error:
                if error.status != 400:
                    raise
                # Reasoning models refuse any temperature but their own.
                answer = self._call(self._model, messages)
        if (usage := _usage.get()) and answer.usage_metadata:
            usage.tokens.append((answer.usage_metadata["input_tokens"], answer.usage_metadata["output_tokens"]))
        reasons = {answer.response_metadata.get(name) for name in ("finish_reason", "stop_reason", "done_reason")}
        text = (opening + str(answer.text)).encode("utf-8", "replace").decode()
        return Reply(
            text=_without_reasoning(text),
            is_cut_off=bool(reasons & {"length", "max_tokens"}),
            is_refusal=bool(reasons & {"refusal", "content_filter"} or answer.additional_kwargs.get("refusal")),
        )

    def _call(self, model: Any, messages: Messages) -> Any:
        if self.is_in_process:
            return model.invoke(messages)

        def pause(state: Any) -> float:
            return min(max(state.outcome.exception().pause, FIRST_PAUSE * 2**state.attempt_number), _LONGEST_PAUSE)

        def sleep(seconds: float) -> None:
            progress.report(f"{self.server} is busy or down; trying again in {seconds:g} s")
            progress.current().stop.wait(seconds)

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(lambda error: isinstance(error, LLMFailure) and error.pause is not None),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=pause,
            sleep=sleep,
            reraise=True,
        )(self._attempt, model, messages)

    def _attempt(self, model: Any, messages: Messages) -> Any:
        answer: Future[Any] = Future()

        def call() -> None:
            try:
                answer.set_result(model.invoke(messages))
            except Exception as error:
                answer.set_exception(error)

        with progress.holding(self._slots):
            threading.Thread(target=call, daemon=True).start()
            deadline = time.monotonic() + self._settings.llm_timeout
            while not wait([answer], timeout=0.1).done and time.monotonic() < deadline:
                progress.checkpoint()
        if not answer.done() or "Timeout" in type(answer.exception()).__name__:
            raise LLMFailure(
                f"The LLM {self.name} at {self.server} did not answer in {self._settings.llm_timeout:g} s. "
                "--llm-timeout allows more."
            )
        if error := answer.exception():
            raise self._failure(error) from None
        return answer.result()

    def _failure(self, error: BaseException) -> LLMFailure:
        """A server's own message may quote the key, so only its kind is passed on."""
        status = getattr(error, "status_code", None)
        cause = f"HTTP {status}{', its rate limit' * (status == 429)}" if status else type(error).__name__
        asked = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
        is_passing = status in _PASSING_STATUSES or "Connect" in cause
        pause = float(asked) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", asked) else 0.0
        return LLMFailure(
            f"The LLM {self.name} at {self.server} failed ({cause}).", status, pause if is_passing else None
        )


def writer(settings: Settings) -> LLM:
    """The LLM that edits texts: the one in --llm, else a small one in this process."""
    own = settings if settings.llm else replace(settings, llm_url=None)
    return hub.shared(("writer", own.llm, own.llm_url, own.llm_timeout, own.cache), lambda: LLM(own))


def _without_reasoning(reply: str) -> str:
    """Reasoning that was cut off leaves nothing."""
    text = re.split(r"</(?:think|thinking|reasoning)>", reply)[-1]
    return (
        "" if re.search(r"<(?:think|thinking|reasoning)>", text) else re.sub(r"^```\w*|```$", "", text.strip()).strip()
    )
