"""A Hugging Face chat model in this process, as a LangChain chat model."""

import threading
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np
import psutil
import torch
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from transformers import AutoModelForCausalLM

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.models.runtime import devices, hub
from explainer.models.runtime.markers import chat_text, unmarked
from explainer.models.runtime.network import window_of
from explainer.models.runtime.packing import pack

# An edit mostly copies its source, so that many tokens are guessed from the prompt and checked in one pass.
_GUESSED_TOKENS = 8
_TOP_K = 50
# Half precision is several times slower on most processors, so there it is only for machines that need it.
_MEMORY_FOR_FLOAT32 = 12 * 2**30


class _Engine:
    def __init__(self, name: str, trust_remote_code: bool) -> None:
        is_roomy = psutil.virtual_memory().total >= _MEMORY_FOR_FLOAT32
        on_processor = torch.float32 if is_roomy else torch.bfloat16
        dtype = on_processor if devices.current().type == "cpu" else devices.half_precision()
        self._net, self._tokenizer = hub.load_network(name, AutoModelForCausalLM, trust_remote_code, dtype=dtype)
        if not self._tokenizer.chat_template:
            raise ExplainerError(f"{name} has no chat template. Choose an instruction-tuned model.")
        if self._net.device.type == "cpu":
            # Also where the card had no room for it.
            self._net.to(on_processor)
        pack(self._net)
        self._name, self._lock = name, threading.RLock()
        self._read: list[int] = []
        self._past: Any = None
        self._ends = {*np.atleast_1d(self._net.generation_config.eos_token_id).tolist(), self._tokenizer.eos_token_id}
        # Sliding-window and recurrent layers cannot take back tokens that were guessed wrongly.
        config = self._net.config
        kinds = getattr(config, "layer_types", None) or ["sliding"] * bool(getattr(config, "sliding_window", None))
        self._can_rewind = set(kinds) <= {"full_attention"}

    def write(self, messages: Any, temperature: float, max_tokens: int, stop: list[str], seed: int) -> AIMessage:
        with progress.holding(self._lock):
            prompt = self._prompt(messages)
            if len(prompt) + max_tokens > window_of(self._net, self._tokenizer):
                raise ExplainerError(f"The text and its prompt are too long for {self._name}.")
            ids = list(prompt)
            for token in self._tokens(prompt, temperature, torch.Generator().manual_seed(seed)):
                ids.append(token)
                written = self._tokenizer.decode(ids[len(prompt) :])
                if token in self._ends or len(ids) - len(prompt) >= max_tokens or any(m in written for m in stop):
                    break
            new = ids[len(prompt) :]
            text = self._tokenizer.decode(new, skip_special_tokens=True)
        return AIMessage(
            text,
            usage_metadata={"input_tokens": len(prompt), "output_tokens": len(new), "total_tokens": len(ids)},
            response_metadata={"finish_reason": "length" if len(new) >= max_tokens else "stop"},
        )

    def _prompt(self, messages: Any) -> list[int]:
        for message in messages:
            message["content"] = unmarked(message["content"], self._tokenizer)
        is_prefilled = messages[-1]["role"] == "assistant"
        text = chat_text(
            self._tokenizer, messages, add_generation_prompt=not is_prefilled, continue_final_message=is_prefilled
        )
        return self._tokenizer(text, add_special_tokens=False)["input_ids"]

    def _tokens(self, prompt: list[int], temperature: float, random: torch.Generator) -> Iterator[int]:
        """Prompt-lookup decoding. `generate` has it too, but there it cannot start from a prefix read earlier."""
        ids = list(prompt)
        while True:
            progress.checkpoint()
            guesses = _guesses(ids) if self._can_rewind else []
            for guess, logits in zip([*guesses, None], self._logits([*ids, *guesses], len(guesses) + 1), strict=True):
                best = logits.float().topk(min(_TOP_K, len(logits)) if temperature else 1)
                chances = (best.values / (temperature or 1)).softmax(dim=0)
                ids.append(int(best.indices[torch.multinomial(chances, 1, generator=random)]))
                yield ids[-1]
                if ids[-1] != guess:
                    break

    def _logits(self, ids: list[int], last: int) -> torch.Tensor:
        """Only what differs from the last pass is read, so instructions and examples are read once."""
        past, read = self._past, self._read
        # Forgotten first, in case the pass fails half way.
        self._past, self._read = None, []
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(read, ids[:-last], strict=False)))
        with torch.inference_mode():
            if not shared or (shared < len(read) and not self._can_rewind):
                past, shared = None, 0
            elif shared < len(read):
                past.crop(shared - len(read))
            unread = torch.tensor([ids[shared:]]).to(self._net.device)
            output = self._net(unread, cache=past, use_cache=True, logits_to_keep=last)
        self._past, self._read = output.cache, ids
        return output.logits[0].cpu()


def _guesses(ids: list[int]) -> list[int]:
    """What followed the latest earlier occurrence of the last few tokens."""
    for size in (3, 2, 1):
        for end in range(len(ids) - 1, size - 1, -1):
            if ids[end - size : end] == ids[-size:]:
                return ids[end : end + _GUESSED_TOKENS]
    return []


class LocalChat(BaseChatModel):
    """A last message from the assistant is continued. The weights load at the first call."""

    model: str
    trust_remote_code: bool = False
    temperature: float = 0.0
    max_tokens: int = 256
    seed: int = 0

    @property
    def _llm_type(self) -> str:
        return "local"

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **_: Any
    ) -> ChatResult:
        engine = hub.shared_model("chat", self.model, lambda: _Engine(self.model, self.trust_remote_code))
        plain = convert_to_openai_messages(messages)
        message = engine.write(plain, self.temperature, self.max_tokens, stop or [], self.seed)
        return ChatResult(generations=[ChatGeneration(message=message)])
