"""The training loop that the reader, the editor and the critic share. A run that was stopped goes on where it was."""

import random
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import peft
import torch

from explainer.models.runtime import devices, low_rank
from explainer.store.cache import key_of

Batch = TypeVar("Batch")
Item = TypeVar("Item")

_WARM_UP = 0.04
_SAVED_EVERY_SECONDS = 300
_SORTED_TOGETHER = 2_000


def add_adapters(net: torch.nn.Module, rank: int, layers: str | Sequence[str] = "all-linear") -> None:
    """The pretrained network stays frozen and without dropout, which is slow on a processor."""
    net.eval().requires_grad_(False)
    peft.inject_adapter_in_model(peft.LoraConfig(r=rank, lora_alpha=low_rank.SCALE * rank, target_modules=layers), net)
    for layer in net.modules():
        if isinstance(layer, peft.tuners.lora.Linear):
            # Otherwise each step would convert every frozen weight, and every input there and back.
            layer.base_layer.to(devices.helper_precision())
            layer.cast_input_dtype_enabled = False


def of_like_length(
    items: list[Item], length: Callable[[Item], int], size: int, chance: random.Random
) -> list[list[Item]]:
    """Batches that need little padding, in a random order."""
    chance.shuffle(items)
    parts = [sorted(items[at : at + _SORTED_TOGETHER], key=length) for at in range(0, len(items), _SORTED_TOGETHER)]
    batches = [part[at : at + size] for part in parts for at in range(0, len(part), size)]
    return chance.sample(batches, len(batches))


def fit(
    net: torch.nn.Module,
    batches_of: Callable[[random.Random], Sequence[Batch]],
    loss_of: Callable[[Batch], torch.Tensor],
    epochs: int,
    rate: float,
    out: Path,
) -> None:
    """`batches_of` makes an epoch. The state is kept under the name of `out`, and the caller saves the weights."""
    state = Path(tempfile.gettempdir()) / f"explainer-training-{out.stem}-{key_of(out.resolve(), epochs)[:8]}.pt"
    trained = {name: weight for name, weight in net.named_parameters() if weight.requires_grad}
    optimizer, done = torch.optim.AdamW(trained.values(), weight_decay=0.01, fused=True), (0, 0)
    if state.exists():
        weights, moments, done = torch.load(state)
        net.load_state_dict(weights, strict=False)
        optimizer.load_state_dict(moments)
    losses, saved = list[float](), time.monotonic()
    for epoch in range(done[0], epochs):
        batches = batches_of(random.Random(epoch))
        for at in range(done[1] if epoch == done[0] else 0, len(batches)):
            share = (epoch + (at + 0.5) / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
            with torch.autocast("cpu", enabled=devices.helper_precision() == torch.bfloat16):
                loss = loss_of(batches[at])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 2.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if time.monotonic() - saved > _SAVED_EVERY_SECONDS:
                torch.save((trained, optimizer.state_dict(), (epoch, at + 1)), unfinished := state.with_suffix(".new"))
                unfinished.replace(state)
                print(f"{out.stem}: {share:.0%} done, loss {sum(losses) / len(losses):.3f}", flush=True)
                losses, saved = [], time.monotonic()
    state.unlink(missing_ok=True)
