"""Training a network on labelled texts, and saving it with a record of what it saw."""

import copy
import hashlib
import json
import random
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

from explainer.core import progress
from explainer.core.errors import ExplainerError, check_format, is_out_of_memory
from explainer.core.text import Input, plain_key
from explainer.models.runtime import devices, hub
from explainer.models.runtime.batching import batches, network_inputs
from explainer.models.runtime.network import SequenceNetwork, two_sided
from explainer.models.runtime.window import token_rows, window_of

FORMAT = 1
_RECORD = "explainer.json"
_BATCH = 16
Example = tuple[Input, int]


@dataclass(frozen=True)
class Recipe:
    epochs: int = 2
    rate: float = 2e-5
    seed: int = 0


def text_hash(source: Input) -> str:
    return hashlib.sha256(plain_key(source).encode()).hexdigest()[:16]


def _record(model: str) -> dict[str, Any]:
    path = Path(model, _RECORD)
    if not path.is_file():
        return {}
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
        check_format(path, record["format"], FORMAT)
        return record | {"seen": set(record["seen"])}
    except (ValueError, KeyError, TypeError, OSError) as error:
        raise ExplainerError(f"{path} is damaged, so it cannot tell which rows that model has seen.") from error


def seen_by(model: str) -> set[str]:
    """The hashes of the texts that a model was tuned on here, or that its parents were."""
    return _record(model).get("seen", set())


def labels_of(copy: str) -> list[str] | None:
    return _record(copy).get("labels")


def copies_in(folder: Path, model: str) -> list[str]:
    """Those tuned from the model or from one another, the oldest first."""
    family = [model]
    for path in sorted(folder.glob(f"model-*/{_RECORD}"), key=lambda path: path.stat().st_mtime):
        with suppress(ExplainerError):
            family += [str(path.parent)] * (_record(str(path.parent)).get("parent") in family)
    return family[1:]


def tune_copy(
    name: str, network: SequenceNetwork, labels: Sequence[str], examples: Sequence[Example], recipe: Recipe, out: Path
) -> None:
    """The network itself is left as it is."""
    with progress.holding(network.lock):
        net, tokenizer = copy.deepcopy(network.net), copy.deepcopy(network.tokenizer)
    if net.config.pad_token_id == -1:
        net.config.pad_token_id = tokenizer.eos_token_id
    _fit(net, tokenizer, examples, recipe, network.can_pad)
    if net.config.num_labels > 1:
        net.config.id2label, net.config.label2id = dict(enumerate(labels)), {n: i for i, n in enumerate(labels)}
    _save(net, tokenizer, name, labels, examples, recipe, out)


def train_new(base: str, labels: Sequence[str], examples: Sequence[Example], recipe: Recipe, out: Path) -> None:
    """A new classification head on a pretrained encoder."""

    def build(local: bool) -> tuple[Any, Any]:
        names = {"id2label": dict(enumerate(labels)), "label2id": {label: i for i, label in enumerate(labels)}}
        with devices.seeded(recipe.seed):
            net = AutoModelForSequenceClassification.from_pretrained(
                base, local_files_only=local, dtype=torch.float32, **names
            )
        return net, AutoTokenizer.from_pretrained(base, local_files_only=local)

    net, tokenizer = hub.load(base, build)
    devices.place(net)
    _fit(net, tokenizer, examples, recipe, can_pad=True)
    _save(net, tokenizer, base, labels, examples, recipe, out)


def _fit(net: Any, tokenizer: Any, examples: Sequence[Example], recipe: Recipe, can_pad: bool) -> None:
    """The optimizer's state is twice the weights, whatever the batch. Without room for it, the CPU starts again."""
    if net.device.type != "cpu":
        start = {name: weight.to("cpu", copy=True) for name, weight in net.state_dict().items()}
        try:
            return _train(net, tokenizer, examples, recipe, can_pad)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
        net.zero_grad()
        net.cpu().load_state_dict(start)
    return _train(net, tokenizer, examples, recipe, can_pad)


def _train(net: Any, tokenizer: Any, examples: Sequence[Example], recipe: Recipe, can_pad: bool) -> None:
    ids, types = token_rows(tokenizer, [source for source, _ in examples], window_of(net, tokenizer))
    shuffler, steps = random.Random(recipe.seed), []
    for _ in range(recipe.epochs):
        order = shuffler.sample(range(len(examples)), len(examples))
        steps += [order[at : at + _BATCH] for at in range(0, len(order), _BATCH)]
    # The word embeddings are half of a small model's weights, and gain little from a few hundred texts.
    net.requires_grad_(True).get_input_embeddings().requires_grad_(False)
    weights = [parameter for parameter in net.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=recipe.rate, fused=net.device.type in ("cpu", "cuda"))
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 10, len(steps))

    def find_gradients(step: list[int], tokens: int) -> None:
        """A step is read in parts of like length, which bounds both padding and memory."""
        optimizer.zero_grad()
        for part in batches([len(ids[at]) for at in step], tokens, can_pad=can_pad):
            progress.checkpoint()
            chosen = [step[at] for at in part]
            own_types = [types[at] for at in chosen] if types else None
            logits = net(
                **network_inputs([ids[at] for at in chosen], net.config.pad_token_id, net.device, own_types)
            ).logits
            loss = total_loss(logits.cpu(), torch.tensor([examples[at][1] for at in chosen]))
            if not loss.isfinite():
                raise ExplainerError("The training diverged, so nothing was saved. Try a lower rate.")
            (loss / len(step)).backward()

    with devices.seeded(recipe.seed):
        net.train()
        stopwatch = progress.Stopwatch()
        for number, step in enumerate(steps):
            left = stopwatch.seconds / number * (len(steps) - number) if number else None
            progress.report("Fine-tuning", number, len(steps), left)
            devices.halving(partial(find_gradients, step))
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
    net.eval().cpu()


def total_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.cross_entropy(two_sided(logits), labels, reduction="sum")


def _save(
    net: Any, tokenizer: Any, parent: str, labels: Sequence[str], examples: Iterable[Example], recipe: Recipe, out: Path
) -> None:
    seen = sorted(seen_by(parent) | {text_hash(source) for source, _ in examples})
    draft = out.with_name(f".{out.name}.part")
    try:
        net.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        record = {"format": FORMAT, "parent": parent, "labels": list(labels), **vars(recipe), "seen": seen}
        (draft / _RECORD).write_text(json.dumps(record), encoding="utf-8")
        (draft / "README.md").write_text(f"---\nbase_model: {json.dumps(parent)}\n---\n", encoding="utf-8")
        draft.rename(out)
    except OSError as error:
        raise ExplainerError(f"The model could not be saved in {out}: {error.strerror}.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
