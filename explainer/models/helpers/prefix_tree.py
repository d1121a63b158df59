"""Reading texts that begin alike in one pass of a causal model, each shared token once."""

from collections.abc import Sequence
from typing import Any

import torch

from explainer.models.runtime.batching import network_inputs

Rows = Sequence[Sequence[int]]

# Attention over one long row costs more than over several short ones.
_MOST_KEPT = 0.8
# What 8-bit layers may differ by, in nats. A model that ignores the mask is off by far more.
_ROUNDING = 0.1
_PROBE = ([5, 6, 7, 8], [5, 6, 9, 10], [5, 11, 7, 8])


class PrefixTree:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._nodes: dict[tuple[int, int], int] = {}
        self._paths: list[list[int]] = []
        for row in rows:
            path: list[int] = []
            for token in row[:-1]:
                path.append(self._nodes.setdefault((path[-1] if path else -1, token), len(self._nodes)))
            self._paths.append(path)

    @property
    def saves_work(self) -> bool:
        return 0 < len(self._nodes) <= _MOST_KEPT * sum(map(len, self._paths))

    def nats(self, net: Any) -> list[list[float]]:
        """The surprisal of each token after a row's first. A token attends to its ancestors alone."""
        sees = torch.eye(len(self._nodes), dtype=torch.bool)
        for (parent, _), node in self._nodes.items():
            if parent >= 0:
                sees[node] |= sees[parent]
        mask = torch.zeros(sees.shape, dtype=net.dtype).masked_fill(~sees, torch.finfo(net.dtype).min)
        logits = net(
            input_ids=torch.tensor([[token for _, token in self._nodes]]).to(net.device),
            position_ids=(sees.sum(dim=1) - 1)[None].to(net.device),
            attention_mask=mask[None, None].to(net.device),
            use_cache=False,
        ).logits[0]
        totals = logits.logsumexp(dim=1)
        return [
            (totals[path] - logits[path, row[1:]]).tolist() for path, row in zip(self._paths, self._rows, strict=True)
        ]


def plain_nats(net: Any, rows: Rows) -> list[list[float]]:
    tensors = network_inputs(rows, rows[0][0], net.device)
    logits = net(**tensors, use_cache=False).logits[:, :-1]
    nats = (logits.logsumexp(dim=2) - logits.gather(2, tensors["input_ids"][:, 1:, None])[..., 0]).tolist()
    return [own[: len(row) - 1] for own, row in zip(nats, rows, strict=True)]


@torch.inference_mode()
def reads_trees(net: Any) -> bool:
    """Tried rather than looked up: some architectures refuse such a mask, and some ignore it."""
    try:
        return torch.allclose(
            torch.tensor(PrefixTree(_PROBE).nats(net)), torch.tensor(plain_nats(net, _PROBE)), atol=_ROUNDING
        )
    except Exception:
        return False
