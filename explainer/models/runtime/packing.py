"""Ways to get a network's answers from the processor in less time."""

import copy
import ctypes
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import torch

from explainer.models.runtime import devices, hub, quantized

_PROBE_TOKENS = 7
# A packed copy of more weights than BERT-base has would cost a laptop too much memory.
_MOST_COPIED = 120_000_000

Forward = Callable[[torch.Tensor], torch.Tensor]


def helper_precision() -> torch.dtype:
    """For the linear layers of models that suggest and judge."""
    return torch.int8 if devices.current().type == "cpu" and quantized.is_available() else torch.float32


def load_packed(name: str, auto_class: Any, trust_remote_code: bool, precision: torch.dtype) -> tuple[Any, Any]:
    """A network that only answers, and its tokenizer. Its weights cannot be read, tuned or differentiated."""
    if precision == torch.int8:
        # In full precision, a large judge would take more memory while it loads than all of them do afterwards.
        net, tokenizer = hub.load_network(name, auto_class, trust_remote_code, dtype="auto", disable_mmap=False)
        read = hub.weight_reader(name, net)
        for layer in filter(quantized.suits, _linear_layers(net.base_model)):
            layer.forward = quantized.Int8Linear(read(layer.weight), layer.bias).forward
            _drop_weight(layer)
        for weight in net.parameters():
            weight.data = weight.data.to(torch.float32, copy=True)
    else:
        net, tokenizer = hub.load_network(name, auto_class, trust_remote_code)
        pack(net.base_model)
    return_freed_memory()
    return net, tokenizer


def pack(net: torch.nn.Module, *, keep_weights: bool = False) -> None:
    """Run the linear layers on oneDNN, which is quicker on some processors. Gradients need `keep_weights`."""
    for layer in _linear_layers(net) if torch.backends.mkldnn.is_available() else ():
        if layer.weight.dtype == torch.float32 and layer.weight.is_cpu:
            layer.forward = partial(_packed, layer.weight.detach().to_mkldnn(), layer)
            if not keep_weights:
                _drop_weight(layer)


def _drop_weight(layer: Any) -> None:
    layer.weight = torch.nn.Parameter(torch.empty(0), requires_grad=False)
    return_freed_memory()


def sharing_weights(net: Any) -> Any:
    return copy.deepcopy(net, {id(tensor): tensor for tensor in (*net.parameters(), *net.buffers())})


def quick_twin(net: Any) -> Any:
    """A classifier that shares this one's weights and gives its logits and gradients, but not its last states."""
    twin = sharing_weights(net)
    idle = _read_at_first_position(twin)
    if sum(layer.weight.numel() for layer in _linear_layers(twin)) <= _MOST_COPIED:
        pack(twin, keep_weights=True)
    for layer in idle:
        layer.forward = partial(_first_position, layer.forward)
    return twin


def _linear_layers(net: torch.nn.Module) -> list[Any]:
    return [layer for layer in net.modules() if type(layer) is torch.nn.Linear]


def _packed(weight: torch.Tensor, layer: Any, inputs: torch.Tensor) -> torch.Tensor:
    if inputs.requires_grad:
        return _WithGradient.apply(inputs, weight, layer)
    return torch.nn.functional.linear(inputs.contiguous().to_mkldnn(), weight, layer.bias).to_dense()


class _WithGradient(torch.autograd.Function):
    """A packed layer has no backward pass of its own. This one reaches the inputs, and never the weights."""

    @staticmethod
    def forward(context: Any, inputs: torch.Tensor, weight: torch.Tensor, layer: Any) -> torch.Tensor:
        context.plain_weight = layer.weight
        return _packed(weight, layer, inputs.detach())

    @staticmethod
    def backward(context: Any, *slopes: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return slopes[0] @ context.plain_weight, None, None


def return_freed_memory() -> None:
    """glibc keeps what the loading threads allocated, which would hold each packed model twice."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def _first_position(forward: Forward, inputs: torch.Tensor) -> torch.Tensor:
    return forward(inputs[:, :1]).repeat(1, inputs.shape[1], 1)


def _read_at_first_position(net: Any) -> list[Any]:
    """The layers whose output reaches the logits through the first token alone, as most of BERT's last block does.

    A gradient shows which they are, so no architecture is named here.
    """
    calls: list[tuple[Any, torch.Tensor]] = []
    hooks = [
        layer.register_forward_hook(lambda called, _, output: calls.append((called, output.requires_grad_())))
        for layer in _linear_layers(net)
    ]
    try:
        with torch.enable_grad():
            ids = torch.arange(5, 5 + _PROBE_TOKENS)[None].to(net.device)
            logits = net(input_ids=ids, attention_mask=torch.ones_like(ids)).logits
            slopes = torch.autograd.grad(logits.exp2().sum(), [output for _, output in calls], materialize_grads=True)
    except Exception:
        # A network that refuses made-up tokens, as BART does without its end marker, is left whole.
        return []
    finally:
        for hook in hooks:
            hook.remove()
    needed = {
        layer
        for (layer, _), slope in zip(calls, slopes, strict=True)
        if slope.shape[:-1] != (1, _PROBE_TOKENS) or slope[:, 1:].any() or not slope[:, 0].any()
    }
    return list(dict.fromkeys(layer for layer, _ in calls if layer not in needed))
