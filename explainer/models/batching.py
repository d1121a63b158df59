"""Length-sorted batches, sized by tokens so that memory stays bounded."""

from collections.abc import Iterator, Sequence

import torch

BATCH_TOKENS = 1024


def batches(lengths: Sequence[int], *, can_pad: bool = True) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        longest_allowed = (1.25 * lengths[batch[0]] + 8 if can_pad else lengths[batch[0]]) if batch else length
        if batch and ((len(batch) + 1) * length > BATCH_TOKENS or length > longest_allowed):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    """Padded on the right, which leaves every token's position as it is alone."""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])


def network_inputs(rows: Sequence[Sequence[int]], pad_id: int | None) -> dict[str, torch.Tensor]:
    return {"input_ids": padded(rows, pad_id or 0), "attention_mask": padded([[1] * len(row) for row in rows], 0)}
