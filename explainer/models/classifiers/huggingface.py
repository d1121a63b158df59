"""A fine-tuned Hugging Face classifier: what its head means, and its gradients."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, Span
from explainer.models.classifiers.classifier import Classifier, Embedded, renamed
from explainer.models.runtime.batching import network_inputs
from explainer.models.runtime.network import SequenceNetwork, two_sided


class HuggingFaceClassifier(Classifier):
    kind = "Hugging Face sequence classifier"

    doubts: Sequence[str] = ()
    """What its files leave open."""

    def __init__(self, name: str, network: SequenceNetwork, labels: Sequence[str] | None = None) -> None:
        config = network.net.config
        super().__init__(name, label_names(name, config, labels))
        self._network = self.network = network
        self.max_tokens = network.max_tokens
        self.multi_label = is_multi_label(config)
        self.has_gradients = network.takes_embeddings
        self.codes = [str(config.id2label[at]) for at in range(config.num_labels)] if config.num_labels > 1 else ()

    def remarks(self) -> list[str]:
        return list(self.doubts)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        return probabilities_from(self._network.logits(inputs), self.multi_label)

    def unread(self, source: Input) -> list[Span]:
        return self._network.unread(source)

    def facts(self) -> dict[str, str]:
        net = self._network.net
        return {
            "architecture": type(net).__name__,
            "parameters": f"{net.num_parameters():,}",
            "layers": str(getattr(net.config, "num_hidden_layers", "unknown")),
            "window": f"{self.max_tokens:,} tokens",
        }

    def embed(self, source: Input) -> Embedded:
        if not self.has_gradients:
            return super().embed(source)
        net, lock = self._network.net, self._network.lock
        encoded = self._network.encode(source)
        spans = self._network.token_spans(source, encoded)
        extras = network_inputs(encoded["input_ids"], None, net.device, encoded.get("token_type_ids"))
        kept = self._network.positions_read(extras)
        spans, extras = spans[:kept], {name: value[:, :kept] for name, value in extras.items()}
        ids = extras.pop("input_ids")
        embeddings = net.get_input_embeddings()(ids).cpu()
        blank, blank_name = self._blank()
        is_text = torch.tensor([span is not None for span in spans])[None, :, None]

        def forward(model: Any, batch: torch.Tensor, **options: bool) -> Any:
            with progress.holding(lock):
                repeated = {name: value.expand(len(batch), -1) for name, value in extras.items()}
                return model(inputs_embeds=batch.to(net.device), **repeated, **options)

        def log_odds(batch: torch.Tensor) -> torch.Tensor:
            return self._log_odds(forward(self._network.net, batch).logits)

        def states(batch: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
            output = forward(net, batch, output_hidden_states=True)
            return self._log_odds(output.logits), output.hidden_states[-1].cpu()

        def attention() -> torch.Tensor:
            with progress.holding(lock), torch.no_grad():
                eager = copy.deepcopy(net, {id(tensor): tensor for tensor in (*net.parameters(), *net.buffers())})
                eager.set_attn_implementation("eager")
                layers = eager(input_ids=ids, **extras, output_attentions=True).attentions
            if not layers:
                raise ExplainerError(f"{self.name} does not give its attention weights. Try occlusion.")
            weights = layers[-1][0].mean(dim=0).cpu()
            is_decoder = bool(weights.triu(1).sum() == 0)
            return weights[-1 if is_decoder else 0]

        baseline = torch.where(is_text, blank, embeddings)
        return Embedded(embeddings, baseline, blank_name, spans, log_odds, attention, states)

    def _log_odds(self, raw: torch.Tensor) -> torch.Tensor:
        logits = two_sided(raw.cpu())
        if self.multi_label:
            return logits
        own = torch.eye(logits.shape[1], dtype=torch.bool)
        return logits - logits[:, None, :].masked_fill(own, -torch.inf).logsumexp(dim=2)

    def _blank(self) -> tuple[torch.Tensor, str]:
        """What stands for "no word": a special token that the model has, else zeros."""
        table = self._network.net.get_input_embeddings()
        for role in ("mask", "pad", "unk"):
            token_id = getattr(self._network.tokenizer, f"{role}_token_id")
            if token_id is not None and token_id < table.num_embeddings:
                return table(torch.tensor(token_id).to(table.weight.device)).cpu(), f"{role} token"
        return torch.zeros(table.embedding_dim), "zero vector"


def is_multi_label(config: Any) -> bool:
    return config.problem_type == "multi_label_classification" and config.num_labels > 1


def probabilities_from(logits: torch.Tensor, multi_label: bool) -> np.ndarray:
    return (logits.sigmoid() if multi_label else two_sided(logits).softmax(dim=1)).numpy()


def label_names(name: str, config: Any, given: Sequence[str] | None) -> Sequence[str]:
    own = [str(config.id2label[i]) for i in range(config.num_labels)]
    if config.problem_type == "regression":
        raise ExplainerError(
            f"{name} is a regression model: it predicts a number. Explainer explains classifiers only."
        )
    if len(own) == 1:
        if not given and config.problem_type is None:
            raise ExplainerError(
                f"{name} has one output, which may be a regression value or the logit of a yes-or-no label. "
                "If it is a logit, name the low and the high class, as in --labels no,yes."
            )
        if given and len(given) > 1:
            own = ["low", "high"]
        else:
            return [f"not {(given or own)[0]}", (given or own)[0]]
    return renamed(name, own, given)
