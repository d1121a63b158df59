"""Length-sorted batches, sized by tokens so that memory stays bounded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import torch

from explainer.models.runtime import devices

T = TypeVar("T")

# Starting another pass costs about as much as reading this share of a full batch.
_PADDING_SHARE = 1 / 24


def batches(lengths: Sequence[int], tokens: int, *, can_pad: bool = True) -> Iterator[list[int]]:
    batch: list[int] = []
    read = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        padding = len(batch) * length - read
        if batch and ((len(batch) + 1) * length > tokens or padding > can_pad * _PADDING_SHARE * tokens):
            yield batch
            batch, read = [], 0
        batch.append(index)
        read += length
    if batch:
        yield batch


def in_batches(lengths: Sequence[int], read: Callable[[list[int]], Iterable[T]], *, can_pad: bool = True) -> list[T]:
    """`read` takes a batch's indices and gives an answer for each. The answers come back in the order of `lengths`."""
    answers: dict[int, T] = {}

    def read_the_rest(tokens: int) -> None:
        rest = [at for at in range(len(lengths)) if at not in answers]
        for places in batches([lengths[at] for at in rest], tokens, can_pad=can_pad):
            batch = [rest[place] for place in places]
            answers.update(zip(batch, read(batch), strict=True))

    devices.halving(read_the_rest)
    return [answers[at] for at in range(len(lengths))]


def _padded(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    """Padded on the right, which leaves every token's position as it is alone."""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])


def network_inputs(
    rows: Sequence[Sequence[int]],
    pad_id: int | None,
    device: torch.device,
    token_types: Sequence[Sequence[int]] | None = None,
) -> dict[str, torch.Tensor]:
    tensors = {"input_ids": _padded(rows, pad_id or 0), "attention_mask": _padded([[1] * len(row) for row in rows], 0)}
    if token_types is not None:
        tensors["token_type_ids"] = _padded(token_types, 0)
    return {name: tensor.to(device) for name, tensor in tensors.items()}
