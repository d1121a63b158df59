"""What waits for a person's label, the most disputed first."""

from collections import Counter, defaultdict

from explainer.engine.memory import Memory
from explainer.engine.workspace import Workspace
from explainer.methods.judges.panel import Ballot
from explainer.models.rows import Rows
from explainer.store.reviews import Item, SplitName


def row_items(rows: Rows, split: SplitName, aspect: int | None = None) -> list[Item]:
    """`aspect` is the label of a multi-label model that is in question."""
    name = None if aspect is None else rows.split.classifier.labels[aspect]
    rows = rows if aspect is None else rows.of_label(aspect)
    columns = zip(rows.ids, rows.inputs, rows.gold_names, rows.names(rows.predicted), strict=True)
    return [
        Item(source=source, text=source, split=split, row_id=row_id, source_label=gold, model_label=label, aspect=name)
        for row_id, source, gold, label in columns
    ]


def _doubted(rows: Rows, split: SplitName) -> list[Item]:
    """Of a multi-label model's rows, each label on which it differs from the data."""
    if not rows.split.classifier.multi_label:
        return row_items(rows, split)
    by_label = [row_items(rows, split, at) for at in range(len(rows.split.classifier.labels))]
    return [item for items in zip(*by_label, strict=True) for item in items if item.source_label != item.model_label]


def shown_items(workspace: Workspace, memory: Memory) -> list[Item]:
    return [
        Item(source=edit.source, text=edit.text, method=edit.method, source_label=edit.old, model_label=edit.new)
        for edit in memory.edits.values()
        if edit.labels == workspace.classifier.labels
    ]


def is_at_hand(workspace: Workspace, memory: Memory, item: Item) -> bool:
    return item.source in workspace.texts or any(edit.source == item.source for edit in memory.edits.values())


def with_votes(item: Item, ballot: Ballot) -> Item:
    return item.model_copy(update={"votes": {v.judge: v.label for v in ballot.votes}, "panel_label": ballot.label})


def voted(workspace: Workspace, memory: Memory, items: list[Item]) -> list[Item]:
    """With the votes of the judges that are on. Stored votes of just those judges are kept."""
    is_corrected = bool(memory.adjustments.offsets)
    names, stale = memory.judges_on, defaultdict[tuple[tuple[str, ...], tuple[str, ...], bool], list[Item]](list)
    for item in items:
        if is_corrected or set(item.votes) != set(names):
            in_play = tuple(filter(None, (item.source_label, item.model_label)))
            stale[item.choices or workspace.classifier.labels, in_play, item.is_row].append(item)
    fresh: dict[str, Item] = {}
    for (labels, in_play, is_row), own in stale.items():
        panel = workspace.panel_between(names, labels, in_play, of_edits=not is_row)
        ballots = panel.poll_all([item.text for item in own])
        fresh |= {item.key: with_votes(item, ballot) for item, ballot in zip(own, ballots, strict=True)}
    return [fresh.get(item.key, item) for item in items]


def dispute(item: Item) -> float:
    """The share of opinions outside the majority: the model's, the judges', and a row's own label."""
    opinions = [item.model_label, *item.votes.values(), *([item.source_label] if item.is_row else [])]
    counts = Counter(filter(None, opinions))
    # Judges at odds with each other need a person more than judges at odds with the model.
    is_split = len(set(filter(None, item.votes.values()))) > 1
    return 1 - max(counts.values(), default=0) / len(opinions) + 0.01 * is_split


def queue(workspace: Workspace, memory: Memory) -> list[Item]:
    """Rows sent here by `suspects`, in their order; then this conversation's edits and the training rows' edits."""
    reviews = workspace.reviews
    shown = shown_items(workspace, memory)
    training = set(workspace.train.dataset.inputs) if workspace.train else set()
    stored = [item for item in reviews.offered() if item.source in training]
    decided = reviews.decisions()
    rows = _doubted(workspace.data.named(memory.suspects), "data") if memory.suspects else []
    if workspace.train and (ids := [own for own in memory.training_suspects if own in workspace.train.dataset]):
        rows += _doubted(workspace.train.named(ids), "train")
    waiting = [item for item in {i.key: i for i in (*rows, *shown, *stored)}.values() if item.key not in decided]
    # There may be hundreds of training rows, and no judge had a part in finding them.
    unread = [item for item in waiting if item.is_row and item.split == "train"]
    read = voted(workspace, memory, [item for item in waiting if not (item.is_row and item.split == "train")])
    return sorted([*read, *unread], key=lambda item: -2 if item.is_row else -dispute(item))
