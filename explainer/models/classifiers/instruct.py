"""An instruction-tuned model as a classifier, by how likely it is to answer with each label."""

import threading
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from explainer.core import progress
from explainer.core.text import Input, Span, without
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.zeroshot import unread_from
from explainer.models.runtime import hub
from explainer.models.runtime.batching import in_batches, network_inputs
from explainer.models.runtime.window import window_of
from explainer.models.task import Task

_TEMPLATE_TOKENS = 48


def _load(name: str, trust_remote_code: bool, precision: torch.dtype) -> tuple[Any, Any, Any]:
    is_seq2seq = hub.load_config(name, trust_remote_code).is_encoder_decoder
    auto_class = AutoModelForSeq2SeqLM if is_seq2seq else AutoModelForCausalLM
    return *hub.load_helper(name, auto_class, trust_remote_code, precision), threading.RLock()


class InstructionClassifier(Classifier):
    kind = "instruction model, by label likelihood"

    def __init__(
        self, name: str, task: Task, trust_remote_code: bool = False, precision: torch.dtype = torch.float32
    ) -> None:
        super().__init__(name, task.labels)
        self._task = task
        self._net, self._tokenizer, self._lock = hub.shared_model(
            ("instruct", precision), name, lambda: _load(name, trust_remote_code, precision)
        )
        self.max_tokens = window_of(self._net, self._tokenizer)
        question = len(self._ids(task.question(Input("", ""))))
        self._text_tokens = max(self.max_tokens - question - _TEMPLATE_TOKENS, _TEMPLATE_TOKENS)

    def _ids(self, text: str, special: bool = False) -> list[int]:
        with self._lock:
            return self._tokenizer(text, add_special_tokens=special)["input_ids"]

    def unread(self, source: Input) -> list[Span]:
        with self._lock:
            encoded = self._tokenizer(source.joined, add_special_tokens=False, return_offsets_mapping=True)
        offsets = encoded["offset_mapping"]
        return unread_from(source, offsets[self._text_tokens - 1][1]) if len(offsets) > self._text_tokens else []

    def _prompt(self, source: Input) -> list[int]:
        question = self._task.question(without(source, self.unread(source)))
        if self._net.config.is_encoder_decoder or not self._tokenizer.chat_template:
            return self._ids(question, special=True)
        messages = [{"role": "user", "content": question}]
        return self._ids(self._tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        prompts = [self._prompt(source) for source in inputs]
        answers = telling_prefixes(
            [self._ids(answer, special=self._net.config.is_encoder_decoder) for answer in self._answers(inputs)]
        )

        def read(batch: list[int]) -> list[list[float]]:
            with progress.holding(self._lock), torch.inference_mode():
                return self._log_likelihoods([prompts[i] for i in batch], answers).tolist()

        scores = in_batches([len(prompt) for prompt in prompts], read, can_pad=self._net.config.is_encoder_decoder)
        return torch.tensor(scores, dtype=torch.float64).softmax(dim=1).numpy()

    def _answers(self, inputs: list[Input]) -> list[str]:
        return self._task.answers(inputs[0].text_pair is not None)

    def _log_likelihoods(self, prompts: list[list[int]], answers: list[tuple[int, ...]]) -> torch.Tensor:
        tensors = network_inputs(prompts, self._tokenizer.pad_token_id, self._net.device)
        encoded = self._net.get_encoder()(**tensors) if self._net.config.is_encoder_decoder else None

        def next_tokens(stem: tuple[int, ...]) -> torch.Tensor:
            if encoded is None:
                ids = torch.tensor([[*prompt, *stem] for prompt in prompts]).to(self._net.device)
                return self._net(input_ids=ids, logits_to_keep=len(stem) + 1, use_cache=False).logits
            said = torch.tensor([[self._net.config.decoder_start_token_id, *stem]] * len(prompts))
            return self._net(
                encoder_outputs=encoded,
                attention_mask=tensors["attention_mask"],
                decoder_input_ids=said.to(self._net.device),
                use_cache=False,
            ).logits

        steps = {stem: next_tokens(stem).float().log_softmax(dim=2) for stem in {answer[:-1] for answer in answers}}
        columns = [steps[answer[:-1]][:, range(len(answer)), list(answer)].sum(dim=1) for answer in answers]
        return torch.stack(columns, dim=1)


def telling_prefixes(answers: list[list[int]]) -> list[tuple[int, ...]]:
    """Each answer up to the token that tells it from the others; mostly one decoder step then scores them all."""
    prefixes = []
    for answer in answers:
        others = [other for other in answers if other is not answer]
        sizes = (n for n in range(1, len(answer)) if all(other[:n] != answer[:n] for other in others))
        prefixes.append(tuple(answer[: next(sizes, len(answer))]))
    return prefixes
