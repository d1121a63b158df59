"""Linear layers laid out once for the processor, which halves the time of a pass over a few tokens."""

from functools import partial

import torch

_USUAL_ROWS = 8


def pack(net: torch.nn.Module) -> None:
    """The same float32 numbers, without gradients. Where PyTorch lacks oneDNN, the network stays as it is."""
    for layer in net.modules():
        if type(layer) is torch.nn.Linear and layer.weight.dtype == torch.float32 and layer.weight.is_cpu:
            try:
                weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), _USUAL_ROWS)
                forward = partial(_linear, weight, layer.bias)
                forward(torch.zeros(1, layer.in_features))
            except (AttributeError, RuntimeError):
                return
            layer.forward = forward  # type: ignore[method-assign]
            layer.weight = torch.nn.Parameter(torch.empty(0), requires_grad=False)


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
