"""Linear layers in 8 bits, which let a language model of a few billion weights run on a laptop's processor."""

from functools import cache

import torch
from scipy.linalg import hadamard

_BLOCK = 64
_EIGHT_BITS, _SEVEN_BITS = 127, 63
_USUAL_ROWS = 16
_TINY = 1e-12
_GOOD_ERROR = 0.05
_ROTATION = torch.tensor(hadamard(_BLOCK) / _BLOCK**0.5, dtype=torch.float32)


def _rounded(rows: torch.Tensor, largest: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Whole numbers, and the size of a step in each row.

    A few huge features would take all of a row's range, so each block is first rotated, as in QuaRot (Ashkboos et
    al., 2024). Weights and inputs turn alike, which leaves their product as it was.
    """
    turned = (rows.reshape(-1, _BLOCK) @ _ROTATION).view(rows.shape)
    steps = turned.abs().amax(dim=1, keepdim=True).clamp_(min=_TINY).div_(largest)
    return turned.div_(steps).round_(), steps


class Int8Linear(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None = None, largest: int | None = None) -> None:
        """`largest` bounds the rounded inputs. By default it is as high as this processor allows."""
        super().__init__()
        self._largest = largest or _largest_input()
        parts = [(whole.to(torch.int8), whole.sum(dim=1), step) for whole, step in map(_in_parts, weight.split(256))]
        whole, sums, steps = (torch.cat(part) for part in zip(*parts, strict=True))
        self._weight = torch.ops.onednn.qlinear_prepack(whole, [_USUAL_ROWS, weight.shape[1]])
        self._steps, self._zeros = steps.flatten(), torch.zeros(len(weight), dtype=torch.long)
        # Inputs go in as unsigned bytes, and this takes their offset out again.
        self._offset = -(self._largest + 1) * sums * self._steps
        self._bias = None if bias is None else bias.to(torch.float32, copy=True)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        whole, steps = _rounded(inputs.reshape(-1, inputs.shape[-1]), self._largest)
        outputs = torch.ops.onednn.qlinear_pointwise(
            whole.add_(self._largest + 1).to(torch.uint8), 1.0, 0, self._weight, self._steps, self._zeros,
            self._offset, 1.0, 0, torch.float32, "none", [], "",
        ).mul_(steps)  # fmt: skip
        return (outputs if self._bias is None else outputs + self._bias).view(*inputs.shape[:-1], -1)


def _in_parts(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return _rounded(rows.float(), _EIGHT_BITS)


@cache
def _largest_input() -> int:
    """Without VNNI instructions, a processor adds pairs of products in 16 bits, which full bytes overflow."""
    # Rotated, every one of these numbers is as large as it can be.
    worst = torch.eye(_BLOCK)[:1].repeat(_USUAL_ROWS, 4)
    is_exact = torch.allclose(Int8Linear(worst, largest=_EIGHT_BITS)(worst), worst @ worst.T, rtol=_GOOD_ERROR)
    return _EIGHT_BITS if is_exact else _SEVEN_BITS


def suits(layer: torch.nn.Module) -> bool:
    return type(layer) is torch.nn.Linear and layer.in_features % _BLOCK == 0


@cache
def is_available() -> bool:
    """Whether this build of PyTorch has oneDNN's 8-bit product, and it gives the right answer on this processor."""
    weight, inputs = torch.randn(2, _BLOCK, 4 * _BLOCK, generator=torch.Generator().manual_seed(0))
    try:
        error = Int8Linear(weight)(inputs) - inputs @ weight.T
    except (AttributeError, RuntimeError):
        return False
    return bool(error.norm() < _GOOD_ERROR * (inputs @ weight.T).norm())
