"""A LangChain chat model, with a deadline, retries, Stop, a cache, and errors that never quote a key."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from explainer.core.addresses import bypass_proxies, is_loopback
from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError, first_line
from explainer.core.settings import DEFAULT_LLM, Settings
from explainer.models.remote import traffic
from explainer.models.remote.failures import ServerFailure, record_failure
from explainer.models.remote.requests import requested, side_by_side
from explainer.models.remote.traffic import Server
from explainer.models.runtime import hub
from explainer.store.cache import COSTLY, Key, keep, recall

_ALTERNATIVES = 20
_IN_PROCESS = "huggingface"
# Past its own small window, Ollama drops the earlier messages without a word.
_OLLAMA_WINDOW = 16_384
_ADDRESS_VARIABLES = {
    "openai": ("OPENAI_API_BASE", "OPENAI_BASE_URL"),
    "ollama": ("OLLAMA_HOST",),
    "anthropic": ("ANTHROPIC_API_URL", "ANTHROPIC_BASE_URL"),
    "azure_openai": ("AZURE_OPENAI_ENDPOINT",),
}

Messages = Sequence[tuple[str, str]]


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
        self._settings, self._takes_temperature = settings, True
        self._served: str | None = None
        variables = (os.environ.get(name) for name in _ADDRESS_VARIABLES.get(provider, ()))
        self._url = settings.llm_url or next(filter(None, variables), "localhost" if provider == "ollama" else "")
        address = urlsplit(self._url if "//" in self._url else f"//{self._url}")
        self.server = address.netloc.rpartition("@")[2] or provider
        if is_local := is_loopback(address.hostname or ""):
            bypass_proxies(address.hostname or "")
        # Ollama passes these on, whichever of its protocols is spoken.
        is_forwarded = is_local and re.search(r"[:-]cloud$", model) is not None
        self.server = f"{self.server}, and on to ollama.com" if is_forwarded else self.server
        self.is_remote = not self.is_in_process and (is_forwarded or not is_local)
        self._model = self._connect(provider, model)

    def _connect(self, provider: str, model: str) -> Any:
        settings = self._settings
        if self.is_in_process:
            from explainer.models.llm.local_chat import LocalChat

            return LocalChat(model=model, trust_remote_code=settings.trust_remote_code)
        from langchain.chat_models import init_chat_model

        options: dict[str, Any] = {"base_url": settings.llm_url} if settings.llm_url else {}
        if provider == "ollama":
            options["client_kwargs"] = {"timeout": settings.llm_timeout}
            options["num_ctx"] = _OLLAMA_WINDOW
        else:
            options |= {"timeout": settings.llm_timeout, "max_retries": 0}
        if settings.llm_url and provider == "openai":
            options["api_key"] = os.environ.get("OPENAI_API_KEY") or "none needed"
        try:
            return init_chat_model(model, model_provider=provider, **options)
        except ImportError as error:
            raise ExplainerError(f"The LLM {self.name} needs a package. {first_line(error)}") from error
        except Exception as error:
            raise ExplainerError(
                f"The LLM {self.name} could not be set up ({type(error).__name__}). Check the provider's name, and "
                "that its API key is in the environment or --llm-url names a local server."
            ) from None

    @property
    def variables(self) -> list[str]:
        """Those of the environment that may hold its key or its address."""
        return [*self._model.lc_secrets.values(), *_ADDRESS_VARIABLES.get(self.name.partition(":")[0], ())]

    def reply(self, system: str, user: str, tools: Sequence[Any] = ()) -> Any:
        return self._sampled([("system", system), ("human", user)], 0.0, tools)

    def text(self, messages: Messages) -> str:
        """Nothing, for a reply that was cut off or refused."""
        return _whole_text(self._sampled(messages, 0.0))

    def with_chances(self, messages: Messages) -> tuple[str, list[dict[str, Any]]]:
        """Like `text`, with each token's `logprob` and `top_logprobs`, if the provider gives them."""
        if "top_logprobs" not in type(self._model).model_fields:
            return self.text(messages), []
        answer = self._sampled(messages, 0.0, logprobs=True, top_logprobs=_ALTERNATIVES)
        tokens = answer.response_metadata.get("logprobs") or []
        tokens = tokens.get("content") or [] if isinstance(tokens, dict) else tokens
        return _whole_text(answer), tokens if all(token.get("top_logprobs") for token in tokens) else []

    def write(self, prompt: Prompt) -> Reply:
        """A server may put another model behind a name, so its first reply is fresh, and says which one answers."""
        fresh = self._write(prompt) if self._settings.cache and not self._version else None
        stored = recall(self._key(prompt), Reply) if self._settings.cache else None
        if usage := _usage.get():
            usage.asked.add(self)
            usage.cached.append(stored is not None and fresh is None)
        if stored is not None:
            return stored
        reply = fresh or self._write(prompt)
        is_whole = reply.text and not reply.is_refusal and (self.is_in_process or not reply.is_cut_off)
        if self._settings.cache and is_whole:
            keep(self._key(prompt), reply)
        return reply

    @property
    def _version(self) -> str | None:
        return hub.stamp(self.name.partition(":")[2]) if self.is_in_process else self._served

    def _key(self, prompt: Prompt) -> Key:
        return Key("reply", 1, (self.name, self._url, prompt, self._version), folder=COSTLY)

    def _note_version(self, answer: Any) -> None:
        """Ollama keeps a model's name when it is pulled or made again, and tells the two apart by digest."""
        named, digests = answer.response_metadata.get("model_name") or answer.response_metadata.get("model"), []
        if self.name.startswith("ollama:"):
            import ollama

            with suppress(Exception):
                models = ollama.Client(self._settings.llm_url, timeout=self._settings.llm_timeout).list().models
                digests = [one.digest for one in models if one.model in (named, f"{named}:latest")]
        self._served = repr((named, digests))

    def write_all(self, prompts: Sequence[Prompt]) -> list[Reply]:
        return list(map(self.write, prompts)) if self.is_in_process else side_by_side(self.write, prompts)

    def _write(self, prompt: Prompt) -> Reply:
        messages, opening = list(prompt.messages), ""
        if self.is_in_process:
            options = {name: getattr(prompt, name) for name in ("temperature", "seed", "max_tokens")}
            model = self._model.model_copy(update=options).bind(stop=[prompt.closing] if prompt.closing else [])
            opening = prompt.opening
            answer = self._call(model, [*messages, ("ai", opening)] if opening else messages)
        else:
            answer = self._sampled(messages, prompt.temperature)
            self._note_version(answer)
            traffic.record(Server(self.server, True) if self.is_remote else None, 1)
        if (usage := _usage.get()) and answer.usage_metadata:
            usage.tokens.append((answer.usage_metadata["input_tokens"], answer.usage_metadata["output_tokens"]))
        return _as_reply(answer, opening)

    def _sampled(self, messages: Messages, temperature: float, tools: Sequence[Any] = (), **options: Any) -> Any:
        """Reasoning models refuse any temperature but their own, which is remembered."""

        def ask(model: Any) -> Any:
            return self._call(model.bind_tools(tools) if tools else model, messages)

        try:
            if self._takes_temperature:
                try:
                    return ask(self._model.model_copy(update={"temperature": temperature, **options}))
                except ServerFailure as error:
                    if not error.is_invalid:
                        raise
            answer, self._takes_temperature = ask(self._model.model_copy(update=options)), False
        except ServerFailure as failure:
            record_failure(failure)
            raise
        return answer

    def _call(self, model: Any, messages: Messages) -> Any:
        if self.is_in_process:
            return _untraced(model, messages)

        who = f"The LLM {self.name} at {self.server}"
        return requested(lambda: _untraced(model, messages), who, self.server, self._settings.llm_timeout)


def writer(settings: Settings) -> LLM:
    """The LLM that edits texts: the one in --llm, else a small one in this process."""
    own = settings if settings.llm else replace(settings, llm_url=None)
    return hub.shared(("writer", own.llm, own.llm_url, own.llm_timeout, own.cache), lambda: LLM(own))


def _untraced(model: Any, messages: Messages) -> Any:
    """With LANGSMITH_TRACING set for another program, LangChain would upload the user's texts."""
    from langsmith import tracing_context

    with tracing_context(enabled=False):
        return model.invoke(messages)


def _whole_text(answer: Any) -> str:
    reply = _as_reply(answer)
    return "" if reply.is_cut_off or reply.is_refusal else reply.text


def _as_reply(answer: Any, opening: str = "") -> Reply:
    names = ("normalized_finish_reason", "finish_reason", "stop_reason", "done_reason", "status")
    reasons = {answer.response_metadata.get(name) for name in names}
    has_refusal = answer.additional_kwargs.get("refusal") or any(b["type"] == "refusal" for b in answer.content_blocks)
    return Reply(
        text=_without_reasoning((opening + str(answer.text)).encode("utf-8", "replace").decode()),
        is_cut_off=bool(reasons & {"length", "max_tokens", "incomplete", "model_context_window_exceeded"}),
        is_refusal=bool(reasons & {"refusal", "content_filter"} or has_refusal),
    )


def _without_reasoning(reply: str) -> str:
    """Reasoning that was cut off leaves nothing."""
    text = re.split(r"</(?:think|thinking|reasoning)>", reply)[-1]
    return (
        "" if re.search(r"<(?:think|thinking|reasoning)>", text) else re.sub(r"^```\w*|```$", "", text.strip()).strip()
    )
