"""A Hugging Face chat model in this process, as a LangChain chat model."""

import threading
from typing import Any

import psutil
import torch
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from transformers import AutoModelForCausalLM, DynamicCache, StoppingCriteriaList

from explainer import progress
from explainer.errors import ExplainerError
from explainer.models import hub
from explainer.models.network import window_of
from explainer.models.packing import pack

# An edit mostly copies its source, so that many tokens are guessed from the prompt and checked in one pass.
_GUESSED_TOKENS = 10
# Half precision is several times slower on most processors, so it is only for machines that need it.
_MEMORY_FOR_FLOAT32 = 12 * 2**30


class _Engine:
    def __init__(self, name: str, trust_remote_code: bool) -> None:
        dtype = torch.float32 if psutil.virtual_memory().total >= _MEMORY_FOR_FLOAT32 else torch.bfloat16
        self._net, self._tokenizer = hub.load_network(name, AutoModelForCausalLM, trust_remote_code, dtype=dtype)
        if not self._tokenizer.chat_template:
            raise ExplainerError(f"{name} has no chat template. Choose an instruction-tuned model.")
        pack(self._net)
        self._name, self._lock = name, threading.RLock()
        self._read: list[int] = []
        self._past: Any = None

    def write(self, messages: Any, temperature: float, max_tokens: int, stop: list[str], seed: int) -> AIMessage:
        with progress.holding(self._lock):
            prompt = self._prompt(messages)
            if len(prompt) + max_tokens > window_of(self._net, self._tokenizer):
                raise ExplainerError(f"The text and its prompt are too long for {self._name}.")

            def is_done(ids: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
                progress.checkpoint()
                written = self._tokenizer.decode(ids[0, len(prompt) :])
                return torch.tensor([any(marker in written for marker in stop)])

            sampling = {"temperature": temperature, "top_p": 0.95, "top_k": 50} if temperature else {}
            with torch.random.fork_rng(), torch.inference_mode():
                torch.manual_seed(seed)
                past = self._prefilled(prompt)
                ids = self._net.generate(
                    torch.tensor([prompt]),
                    attention_mask=torch.ones(1, len(prompt), dtype=torch.long),
                    cache=past,
                    max_new_tokens=max_tokens,
                    prompt_lookup_num_tokens=_GUESSED_TOKENS,
                    stopping_criteria=StoppingCriteriaList([is_done]),
                    do_sample=bool(temperature),
                    **sampling,
                )[0].tolist()
            self._read, self._past = ids[: past.get_seq_length()], past
            new = ids[len(prompt) :]
            text = self._tokenizer.decode(new, skip_special_tokens=True)
        return AIMessage(
            text,
            usage_metadata={"input_tokens": len(prompt), "output_tokens": len(new), "total_tokens": len(ids)},
            response_metadata={"finish_reason": "length" if len(new) >= max_tokens else "stop"},
        )

    def _prompt(self, messages: Any) -> list[int]:
        for message in messages:
            for marker in self._tokenizer.all_special_tokens:
                # A text that spells out an end-of-turn marker must not end the turn.
                message["content"] = message["content"].replace(marker, f"{marker[0]} {marker[1:]}")
        is_prefilled = messages[-1]["role"] == "assistant"
        text = self._tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=not is_prefilled, continue_final_message=is_prefilled
        )
        return self._tokenizer(text, add_special_tokens=False)["input_ids"]

    def _prefilled(self, prompt: list[int]) -> Any:
        """Prompts open with the same instructions and examples, which are read only once."""
        past, read = self._past, self._read
        # Forgotten first, since Stop may leave it half written.
        self._past, self._read = None, []
        shared = next((at for at, (a, b) in enumerate(zip(read, prompt[:-1], strict=False)) if a != b), None)
        shared = min(len(read), len(prompt) - 1) if shared is None else shared
        if not shared or any(past.is_sliding):
            return DynamicCache(config=self._net.config)
        if shared < len(read):
            past.crop(shared - len(read))
        return past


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
        engine = hub.shared(("chat", self.model), lambda: _Engine(self.model, self.trust_remote_code))
        plain = convert_to_openai_messages(messages)
        message = engine.write(plain, self.temperature, self.max_tokens, stop or [], self.seed)
        return ChatResult(generations=[ChatGeneration(message=message)])
