"""A Hugging Face chat model in this process, as a LangChain chat model."""

import threading
from typing import Any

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
from explainer.models.runtime.window import window_of

# An edit mostly copies its source, so that many tokens are guessed from the prompt and checked in one pass.
_GUESSED_TOKENS = 8
_TOP_K = 50
# Where a processor only imitates half precision, that is for machines that need it.
_MEMORY_FOR_FLOAT32 = 12 * 2**30


class _Engine:
    def __init__(self, name: str, trust_remote_code: bool) -> None:
        is_roomy = psutil.virtual_memory().total >= _MEMORY_FOR_FLOAT32
        on_processor = devices.helper_precision() if is_roomy else torch.bfloat16
        dtype = on_processor if devices.current().type == "cpu" else devices.half_precision()
        self._net, self._tokenizer = hub.load_helper(name, AutoModelForCausalLM, trust_remote_code, dtype)
        if not self._tokenizer.chat_template:
            raise ExplainerError(f"{name} has no chat template. Choose an instruction-tuned model.")
        if self._net.device.type == "cpu" and dtype != on_processor:
            # The card had no room for it.
            self._net.to(on_processor)
        self._name, self._lock = name, threading.RLock()
        # Sliding-window and recurrent layers cannot take back tokens that were guessed wrongly.
        config = self._net.config
        kinds = getattr(config, "layer_types", None) or ["sliding"] * bool(getattr(config, "sliding_window", None))
        self._guessing = {"prompt_lookup_num_tokens": _GUESSED_TOKENS} if set(kinds) <= {"full_attention"} else {}

    def write(
        self, messages: Any, temperature: float, max_tokens: int, stop: list[str], seed: int, alternatives: int = 0
    ) -> AIMessage:
        with progress.holding(self._lock), devices.seeded(seed):
            prompt = self._prompt(messages)
            if len(prompt) + max_tokens > window_of(self._net, self._tokenizer):
                raise ExplainerError(f"The text and its prompt are too long for {self._name}.")

            def is_done(ids: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
                progress.checkpoint()
                written = self._tokenizer.decode(ids[0, len(prompt) :])
                return torch.tensor([any(mark in written for mark in stop)], device=ids.device)

            sampling = {"temperature": temperature, "top_k": _TOP_K, "top_p": 1.0} if temperature else {}
            given = torch.tensor([prompt]).to(self._net.device)
            output = self._net.generate(
                given,
                attention_mask=torch.ones_like(given),
                max_new_tokens=max_tokens,
                do_sample=bool(temperature),
                repetition_penalty=1.0,
                stopping_criteria=[is_done],
                return_dict_in_generate=True,
                **sampling | ({"output_logits": True} if alternatives else self._guessing),
            )
            ids = output.sequences[0].tolist()
            new = ids[len(prompt) :]
            text = self._tokenizer.decode(new, skip_special_tokens=True)
            chances = [self._chances(*step, alternatives) for step in zip(new, output.logits or (), strict=False)]
        # Guessed tokens may have run past the mark.
        text = min((text[: text.index(mark) + len(mark)] for mark in stop if mark in text), key=len, default=text)
        return AIMessage(
            text,
            usage_metadata={"input_tokens": len(prompt), "output_tokens": len(new), "total_tokens": len(ids)},
            response_metadata={"finish_reason": "length" if len(new) >= max_tokens else "stop", "logprobs": chances},
        )

    def _chances(self, token: int, logits: torch.Tensor, count: int) -> dict[str, Any]:
        """In the form that hosted providers give."""
        logs = logits[0].float().log_softmax(dim=0)

        def described(own: int) -> dict[str, Any]:
            return {"token": self._tokenizer.decode([own], skip_special_tokens=True), "logprob": float(logs[own])}

        return described(token) | {"top_logprobs": list(map(described, logs.topk(count).indices.tolist()))}

    def _prompt(self, messages: Any) -> list[int]:
        for message in messages:
            message["content"] = unmarked(message["content"], self._tokenizer)
        is_prefilled = messages[-1]["role"] == "assistant"
        text = chat_text(
            self._tokenizer, messages, add_generation_prompt=not is_prefilled, continue_final_message=is_prefilled
        )
        return self._tokenizer(text, add_special_tokens=False)["input_ids"]


class LocalChat(BaseChatModel):
    """A last message from the assistant is continued. The weights load at the first call."""

    model: str
    trust_remote_code: bool = False
    temperature: float = 0.0
    max_tokens: int = 256
    seed: int = 0
    top_logprobs: int = 0

    @property
    def _llm_type(self) -> str:
        return "local"

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **_: Any
    ) -> ChatResult:
        engine = hub.shared_model("chat", self.model, lambda: _Engine(self.model, self.trust_remote_code))
        plain = convert_to_openai_messages(messages)
        message = engine.write(plain, self.temperature, self.max_tokens, stop or [], self.seed, self.top_logprobs)
        return ChatResult(generations=[ChatGeneration(message=message)])
