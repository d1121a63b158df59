"""Training the critic's adapter: on the editor's own marked outputs, and on written edits beside spoilt copies."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch

from explainer.models.helpers import critic
from explainer.models.helpers.critic import Case
from explainer.models.hints import described
from explainer.models.runtime import low_rank
from explainer.models.runtime.batching import network_inputs
from training import fitting
from training.editor.edits import Task, Written, tasks_in

_RANK, _SOURCES_A_BATCH, _RATE = 16, 6, 4e-4
_WRITTEN_SHARE, _PAIR_WEIGHT = 0.08, 0.7
UNKNOWN = -1

Marks = tuple[int, int, int]
"""Whether it is sound, whether it has the new label, and whether it is both."""
Lesson = tuple[list[int], Marks]


def cases_of(task: Task, chance: random.Random) -> Iterator[tuple[Case, Marks]]:
    def case(line: Written, edit: str, new: str | None = None) -> Case:
        is_nameless = chance.random() < 0.03 and not line.context
        is_hinted = is_nameless or (task.is_of_subjects and chance.random() < 0.85)
        old, new = (
            described(label * (not is_nameless), task.hints.typical(label, (line.source, line.edit)) * is_hinted)
            or label
            for label in (line.old, new or line.new)
        )
        return Case(line.source, edit, old, new, line.context)

    for line in task.lines:
        if line.marks:
            yield case(line, line.edit), (int("c" in line.marks), int("l" in line.marks), UNKNOWN)
        elif line.changes and task.file != "concepts" and chance.random() < _WRITTEN_SHARE * (2 if line.context else 1):
            line = chance.choice([line, line.reversed()])
            yield case(line, line.edit), (1, 1, UNKNOWN)
            others = [label for label in task.labels if label not in (line.old, line.new)]
            if others and chance.random() < 0.4:
                yield case(line, line.edit, chance.choice(others)), (1, 0, UNKNOWN)
            elif len(line.changes) > 1:
                yield case(line, line.half_done(chance).source), (UNKNOWN, UNKNOWN, 0)
            else:
                yield case(line, _with_stray_words(line, task, chance)), (UNKNOWN, UNKNOWN, 0)


def _with_stray_words(line: Written, task: Task, chance: random.Random) -> str:
    """Its one change is taken from another edit."""
    other = chance.choice([one for one in task.lines if one.changes])
    stray = other.pieces[chance.choice(other.changes)][1]
    return "".join(before if before == after or stray == after else stray for before, after in line.pieces)


def train(folder: Path, out: Path, epochs: int) -> None:
    net, tokenizer = critic.pretrained()
    tasks = tasks_in(folder / "edits", folder / "marks")
    fitting.add_adapters(net, _RANK, ["query_proj", "key_proj", "value_proj", "dense"])
    net.classifier.requires_grad_(True)

    def batches_of(chance: random.Random) -> list[list[list[Lesson]]]:
        cases, marks = zip(*(pair for task in tasks for pair in cases_of(task, chance)), strict=True)
        by_source = defaultdict[str, list[Lesson]](list)
        for case, row, own in zip(cases, critic.token_rows(tokenizer, cases), marks, strict=True):
            by_source[case.source].append((row, own))
        return fitting.of_like_length([*by_source.values()], lambda own: len(own[0][0]), _SOURCES_A_BATCH, chance)

    def loss_of(batch: list[list[Lesson]]) -> torch.Tensor:
        rows, marked = zip(*(lesson for own in batch for lesson in own), strict=True)
        logits = net(**network_inputs(list(rows), tokenizer.pad_token_id, net.device)).logits.float()
        chances = torch.cat([logits.sigmoid(), logits.sigmoid().prod(1, keepdim=True)], 1).clamp(1e-5, 1 - 1e-5)
        marks = torch.tensor(marked)
        loss = -torch.where(marks == 1, chances, 1 - chances).log()[marks != UNKNOWN].sum()
        # Its main work is to choose among the edits of one text, so a good one must beat each bad one of its own.
        sources, is_good = torch.tensor([at for at, own in enumerate(batch) for _ in own]), (marks != 0).all(1)
        odds, is_pair = chances[:, 2].logit(), (sources[:, None] == sources) & is_good[:, None] & ~is_good
        return (loss + _PAIR_WEIGHT * torch.nn.functional.softplus(odds - odds[:, None])[is_pair].sum()) / len(rows)

    fitting.fit(net, batches_of, loss_of, epochs, _RATE, out)
    low_rank.save(net, out)
