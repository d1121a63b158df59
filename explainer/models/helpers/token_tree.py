"""Many continuations of one prompt in a causal model, with each shared token read once.

On a processor, a pass over eight tokens costs little more than a pass over one. So a pass reads the next tokens of
several continuations together, and guesses of what follows them.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from transformers import AttentionInterface

from explainer.core import progress

ATTENTION = "token_tree"
Tokens = Sequence[int]
_ROOT = -1
_GROWTH = 128


class TokenTree:
    """Its network must have been loaded with `attn_implementation=ATTENTION`. A tree may grow on top of a `stem`."""

    def __init__(self, net: Any, stem: "TokenTree | None" = None) -> None:
        self._net, self._stem = net, stem
        self._nodes: dict[tuple[int, int], int] = {}
        self._sees = torch.zeros(0, 0, dtype=torch.bool)
        self._states: dict[int, torch.Tensor] = {}
        """Each layer's keys and values, with room to grow."""
        self._next: dict[int, torch.Tensor] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def after(self, path: Tokens) -> torch.Tensor | None:
        """The log-probability of each token after a path, if that has been read."""
        node = _ROOT
        for token in path:
            if (node, token) not in self._nodes:
                return None
            node = self._nodes[node, token]
        return self._next[node].float() if node in self._next else None

    def chances(self, path: Tokens) -> torch.Tensor:
        """Like `after`, for a path that has been read."""
        found = self.after(path)
        assert found is not None, "a path is read before it is asked about"
        return found

    @torch.inference_mode()
    def read(self, paths: Iterable[tuple[Tokens, int]]) -> None:
        """One pass over what is new in these paths. Each comes with how many of its last tokens `after` is asked of."""
        progress.checkpoint()
        nodes, wanted = dict(self._nodes), set[int]()
        for path, last in paths:
            node = _ROOT
            for at, token in enumerate(path):
                node = nodes.setdefault((node, token), len(nodes))
                if at >= len(path) - last and node >= len(self):
                    wanted.add(node)
        if not (new := list(nodes)[len(self) :]):
            return
        sees = torch.eye(len(nodes), dtype=torch.bool)
        sees[: len(self), : len(self)] = self._sees
        for node, (parent, _) in enumerate(new, len(self)):
            if parent != _ROOT:
                sees[node] |= sees[parent]
        device, kept = self._net.device, sorted(wanted) or [len(nodes) - 1]
        step = _Pass(self._stem, self, ~sees[len(self) :].to(device))
        logits = self._net(
            input_ids=torch.tensor([[token for _, token in new]]).to(device),
            position_ids=(sees[len(self) :].sum(dim=1) - 1 + len(self._stem or ()))[None].to(device),
            logits_to_keep=(torch.tensor(kept) - len(self)).to(device),
            use_cache=False,
            tree_pass=step,
        ).logits[0]
        self._next.update(zip(kept, logits.float().log_softmax(dim=1).half().cpu(), strict=True))
        self._nodes, self._sees = nodes, sees

    def states(self, layer: int, added: torch.Tensor | None = None) -> torch.Tensor:
        """A layer's keys and values, with those of the pass that is running behind them."""
        if added is None:
            return self._states[layer][:, :, : len(self)]
        kept, size = self._states.get(layer, added[:, :, :0]), len(self) + added.shape[2]
        if size > kept.shape[2]:
            kept = self._states[layer] = torch.nn.functional.pad(kept, (0, 0, 0, size + _GROWTH - kept.shape[2]))
        kept[:, :, len(self) : size] = added
        return kept[:, :, :size]


class _Pass:
    def __init__(self, stem: TokenTree | None, own: TokenTree, hidden: torch.Tensor) -> None:
        self._stem, self._own, self._hidden = stem, own, hidden

    def attend(self, layer: int, queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
        """By hand, since the library's attention would copy the stem's states for every head in every pass."""
        keys, values = self._own.states(layer, torch.stack([keys, values]))
        grouped = queries.reshape(len(keys), -1, queries.shape[2])
        scores = grouped @ keys.mT
        scores.view(-1, *self._hidden.shape).masked_fill_(self._hidden, -torch.inf)
        if not self._stem:
            return (scores.softmax(dim=2) @ values).view(queries.shape)
        stem_keys, stem_values = self._stem.states(layer)
        weights = torch.cat([grouped @ stem_keys.mT, scores], dim=2).softmax(dim=2)
        on_stem, on_own = weights.split([stem_keys.shape[1], keys.shape[1]], dim=2)
        return torch.baddbmm(on_stem @ stem_values, on_own, values).view(queries.shape)


def _attention(
    module: Any, query: Any, key: Any, value: Any, mask: Any, *, scaling: float, tree_pass: _Pass, **_: Any
) -> tuple[torch.Tensor, None]:
    return tree_pass.attend(module.layer_idx, query[0] * scaling, key[0], value[0]).transpose(0, 1)[None], None


AttentionInterface.register(ATTENTION, _attention)
