"""The review queue. The judges' answers are shown only once a text is decided."""

from collections.abc import Iterator

from explainer.answers.display import diff
from explainer.answers.reviewing import queue
from explainer.answers.verdicts import short_name
from explainer.apps.web.workbench import Workbench
from explainer.core.blocks import Block, Diff, Text, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.render import html
from explainer.core.text import Field, shortened
from explainer.models.classifiers.classifier import OneLabel
from explainer.store.reviews import Decision, Item

_EMPTY = "Nothing waits for a label. Ask for edits or for suspect labels in the chat, or export augmented data."


def draw(bench: Workbench) -> Iterator[str]:
    conversation, place = bench.ready(), bench.place
    workspace, memory = conversation.workspace, conversation.state.memory
    # A decision only takes its item off the list, so the order holds until the conversation brings more.
    if bench.drawn.get("review") != (key := (len(conversation.turns), memory.judges_on, bench.changed_by)):
        ranks = {own: -at for at, own in enumerate(place.restored, 1)} | {
            own: at for at, own in enumerate(place.skipped, 1)
        }
        bench.waiting = sorted(queue(workspace, memory), key=lambda item: ranks.get(item.key, 0))
        bench.drawn["review"] = key
    if not bench.waiting:
        yield html.blocks([Text(text=_EMPTY)])
        return
    item = bench.waiting[0]
    caption = "Label the text as edited. Reject it if it makes no sense."
    if item.is_row:
        caption = (
            f"{'Training row' if item.split == 'train' else 'Row'} {item.row_id}, as it stands. "
            f"Its label, {item.source_label}, is in doubt; Reject leaves it undecided."
        )
    lead = heading(f"{len(bench.waiting):,} waiting, the most disputed first")
    yield html.blocks([lead, Diff(pieces=diff(item.source, item.text), caption=caption)])


def proposed(item: Item) -> str | None:
    """What accepting it means: a row keeps its label, and an edit gets the one that it flipped to."""
    return item.source_label if item.is_row else item.model_label


def words(bench: Workbench, item: Item) -> str:
    return bench.place.mended.get(item.key, item.text[_mendable(item)])


def decide(bench: Workbench, key: str, label: str | None, text: str) -> None:
    """`key` names the item that was on screen, so that nothing is labelled unseen."""
    conversation = bench.ready()
    if not bench.waiting or bench.waiting[0].key != key:
        raise ExplainerError("The queue had moved on, so that was not stored. This is the text that waits now.")
    item, classifier = bench.waiting[0], conversation.workspace.classifier
    is_mended = not item.is_row and label is not None and text.split() != item.text[_mendable(item)].split()
    final = item.text.with_field(_mendable(item), text.strip()).checked() if is_mended else item.text
    if final == item.source and not item.is_row:
        raise ExplainerError("That is the original text again. Reject the edit instead.")
    if label:
        classifier = OneLabel(classifier, classifier.label_index(item.aspect)) if item.aspect else classifier
        label = classifier.labels[classifier.label_index(label)]
    decision = Decision(item=item, label=label, text=final)
    bench.place.decided.append(conversation.workspace.reviews.decide(decision))
    bench.waiting, bench.outcome = bench.waiting[1:], _revealed(decision)
    conversation.save()


def skip(bench: Workbench) -> None:
    if bench.waiting:
        key = bench.waiting[0].key
        bench.place.skipped = [*(own for own in bench.place.skipped if own != key), key]
    bench.waiting, bench.outcome = bench.waiting[1:] + bench.waiting[:1], []


def undo(bench: Workbench) -> None:
    """Only what was decided in this conversation's queue."""
    place, reviews, undone = bench.place, bench.ready().workspace.reviews, list[Decision]()
    while place.decided and not undone:
        undone = reviews.take_back(place.decided.pop())
    if not undone:
        raise ExplainerError("There is no decision to take back in this conversation.")
    item = undone[0].item
    place.mended[item.key] = undone[0].text[_mendable(item)]
    place.restored, place.skipped = [*place.restored, item.key], [own for own in place.skipped if own != item.key]
    bench.waiting = [item, *(other for other in bench.waiting if other.key != item.key)]
    bench.outcome = [note("Your last decision is taken back.")]


def _mendable(item: Item) -> Field:
    """The text that may be mended: of a pair, the last one that was edited."""
    return next((name for name in reversed(item.text.fields) if item.text[name] != item.source[name]), "text")


def _revealed(decision: Decision) -> list[Block]:
    item, mended = decision.item, " (before your mending)" * (decision.text != decision.item.text)
    opinions = [
        f"The classifier: {item.model_label}",
        *(f"{short_name(j)}: {v or 'abstained'}" for j, v in item.votes.items()),
    ]
    said = f"You said {decision.label}" if decision.label else "You rejected it"
    before = f"The {'label in the data' if item.is_row else 'original'} was {item.source_label or 'missing'}."
    return [
        heading("Stored"),
        note(f"“{shortened(decision.text.joined, 200)}”"),
        Text(text=f"{said}. {before}"),
        note(f"The models{mended}: {' · '.join(opinions)}"),
    ]
