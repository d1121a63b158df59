"""One browser tab's place in the review queue. The models' answers are shown only once a text is decided."""

from dataclasses import dataclass, field

from explainer.core.blocks import Block, Text, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.text import Field, shortened
from explainer.operations.shared.reviewing import is_at_hand, queue
from explainer.operations.shared.verdicts import short_name
from explainer.session.conversation import Conversation
from explainer.store.reviews import Decision, Item


@dataclass
class ReviewQueue:
    """One tab's place in its queue."""

    waiting: list[Item] = field(default_factory=list)
    outcome: list[Block] = field(default_factory=list)

    def open(self, conversation: Conversation) -> None:
        conversation.workspace.needs_one_label("Reviewing")
        self.waiting, self.outcome = queue(conversation.workspace, conversation.state.memory), []

    def decide(self, conversation: Conversation, key: str, label: str | None, text: str) -> None:
        """`key` names the item that was on screen, so a key pressed twice cannot label the next one unseen."""
        if not self.waiting or self.waiting[0].key != key:
            return
        item, classifier = self.waiting[0], conversation.workspace.classifier
        is_mended = not item.is_row and label is not None and text.split() != item.text[mendable(item)].split()
        final = item.text.with_field(mendable(item), text.strip()).checked() if is_mended else item.text
        if final == item.source and not item.is_row:
            raise ExplainerError("That is the original text again. Reject the edit instead.")
        decision = Decision(item=item, label=label and classifier.labels[classifier.label_index(label)], text=final)
        conversation.workspace.reviews.decide(decision)
        self.waiting, self.outcome = self.waiting[1:], _revealed(decision)

    def skip(self) -> None:
        self.waiting, self.outcome = self.waiting[1:] + self.waiting[:1], []

    def undo(self, conversation: Conversation) -> None:
        workspace, memory = conversation.workspace, conversation.state.memory
        if not (undone := workspace.reviews.undo(lambda item: is_at_hand(workspace, memory, item))):
            raise ExplainerError("There is no decision to take back.")
        self.waiting = list({item.key: item for item in (*(one.item for one in undone), *self.waiting)}.values())
        self.outcome = [note("Your last decision is taken back.")]


def mendable(item: Item) -> Field:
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
