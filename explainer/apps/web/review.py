"""The review tab's components, and what its controls do."""

from collections.abc import Callable, Iterator
from typing import Any

import gradio as gr

from explainer.apps.web import view
from explainer.apps.web.review_queue import ReviewQueue, mendable
from explainer.apps.web.tab import Start, Tab
from explainer.apps.web.work import Workers
from explainer.core import limits
from explainer.core.blocks import Block, Diff, Text, heading, note
from explainer.core.render import html
from explainer.operations.shared.display import diff
from explainer.session.conversation import Conversation

_EMPTY = "Nothing waits for a label. Ask for edits or for suspect labels in the chat, or export augmented data."
_KEYS = (
    "Keys: 1 to 9, or arrows and Enter, pick a label · E edits the text, Esc leaves it · R rejects · S skips · U undoes"
)


def _card(reviewing: ReviewQueue) -> list[Block]:
    if not reviewing.waiting:
        return [Text(text=_EMPTY)]
    item = reviewing.waiting[0]
    caption = f"Row {item.row_id}, as it stands" if item.is_row else "Label the text as edited"
    return [
        heading(f"{len(reviewing.waiting):,} waiting, the most disputed first"),
        Diff(pieces=diff(item.source, item.text), caption=caption),
    ]


class ReviewTab:
    def __init__(self) -> None:
        with gr.Tab("Review", id="review", elem_id="review") as self.tab:
            self.card = gr.HTML(elem_id="review-card", padding=False)
            self.key = gr.Textbox(visible="hidden")
            self.text = gr.Textbox(
                label="Mend the text, if it needs it", elem_id="review-text", max_length=limits.TEXT_CHARACTERS
            )
            self.label = gr.Radio([], label="Its label", elem_id="review-label", interactive=True)
            with gr.Row():
                self.reject, self.skip, self.undo = (
                    gr.Button(name, size="sm", elem_id=f"review-{name.lower()}") for name in ("Reject", "Skip", "Undo")
                )
            gr.HTML(html.blocks([note(_KEYS)]), padding=False)
            self.status = gr.HTML(elem_id="review-status", padding=False)
            self.outcome = gr.HTML(elem_id="review-outcome", padding=False)

    def connect(self, state: gr.State, start: Start, workers: Workers, options: dict[str, Any]) -> None:
        def act(tab: Tab, request: gr.Request, work: Callable[[Conversation], object]) -> Iterator[dict[Any, Any]]:
            fault = yield from workers.watch(
                request.session_hash,
                lambda: work(tab.open(start, request.username or "")),
                lambda update, _: {self.status: view.working(update)},
            )
            # After a fault the person's mending stays in its box.
            shown = {self.label: gr.update(value=None)} if fault else self._shown(tab)
            yield shown | {self.status: view.fault(fault)}

        def open_(tab: Tab, request: gr.Request) -> Iterator[dict[Any, Any]]:
            yield from act(tab, request, tab.reviewing.open)

        def label(tab: Tab, key: str, chosen: str | None, text: str, request: gr.Request) -> Iterator[dict[Any, Any]]:
            if chosen:
                yield from act(tab, request, lambda chat: tab.reviewing.decide(chat, key, chosen, text or ""))

        def reject(tab: Tab, key: str, request: gr.Request) -> Iterator[dict[Any, Any]]:
            yield from act(tab, request, lambda chat: tab.reviewing.decide(chat, key, None, ""))

        def skip(tab: Tab, request: gr.Request) -> Iterator[dict[Any, Any]]:
            yield from act(tab, request, lambda _: tab.reviewing.skip())

        def undo(tab: Tab, request: gr.Request) -> Iterator[dict[Any, Any]]:
            yield from act(tab, request, tab.reviewing.undo)

        options = options | {"outputs": [self.card, self.key, self.text, self.label, self.status, self.outcome]}
        self.tab.select(open_, [state], **options)
        self.label.input(label, [state, self.key, self.label, self.text], **options)
        self.reject.click(reject, [state, self.key], **options)
        self.skip.click(skip, [state], **options)
        self.undo.click(undo, [state], **options)

    def _shown(self, tab: Tab) -> dict[Any, Any]:
        item = next(iter(tab.reviewing.waiting), None)
        labels = tab.conversation.base.classifier.labels if tab.conversation and item else ()
        return {
            self.card: html.blocks(_card(tab.reviewing)),
            self.key: item.key if item else "",
            self.text: gr.update(
                value=item.text[mendable(item)] if item else "", visible=bool(item and not item.is_row)
            ),
            self.label: gr.update(choices=[(f"{n} · {name}", name) for n, name in enumerate(labels, 1)], value=None),
            self.outcome: html.blocks(tab.reviewing.outcome),
        }
