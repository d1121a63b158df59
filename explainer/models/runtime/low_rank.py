"""Our own fine-tunings of pretrained networks. Each is shipped as the weights that were trained: low-rank adapters."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

SCALE = 2
"""LoRA's alpha over its rank."""


def save(net: torch.nn.Module, path: Path, notes: Mapping[str, str] | None = None) -> None:
    trained = {name: weight.detach().half() for name, weight in net.named_parameters() if weight.requires_grad}
    save_file(trained, path, dict(notes) if notes else None)


def notes_of(path: Path) -> dict[str, str]:
    with safe_open(path, "pt") as file:
        return file.metadata()


@torch.no_grad()
def merge(net: torch.nn.Module, path: Path) -> None:
    """Into the network as it was before training, which then runs as quickly as it did."""
    stored = load_file(path)
    for name, weight in stored.items():
        layer, is_adapter, _ = name.partition(".lora_A.")
        if is_adapter:
            change = stored[name.replace("lora_A", "lora_B")].float() @ weight.float()
            own = net.get_parameter(f"{layer}.weight")
            own.add_(change.to(own), alpha=SCALE)
        elif ".lora_B." not in name:
            net.get_parameter(name).copy_(weight)
