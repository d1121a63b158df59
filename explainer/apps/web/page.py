"""What the page's controls do."""

import base64
import json
from collections.abc import Callable, Iterator
from typing import Any

import gradio as gr

from explainer.apps.web import downloads, view
from explainer.apps.web.layout import Layout
from explainer.apps.web.tab import LoadForm, Start, Tab
from explainer.apps.web.work import AT_ONCE, Workers
from explainer.core import limits
from explainer.core.errors import ExplainerError
from explainer.core.text import shortened
from explainer.engine.tools import to_call
from explainer.session.conversation import Conversation
from explainer.store.history import History

Updates = Iterator[dict[Any, Any]]

# A file is saved by the browser itself, so that it never lies in Gradio's shared file cache.
_SAVE = """packed => { if (!packed) return; const [name, content] = JSON.parse(packed);
const link = document.createElement("a");
link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), letter => letter.charCodeAt(0))]));
link.download = name; link.click(); }"""
_FETCH = """address => { if (!address) return; const link = document.createElement("a");
link.href = address; link.download = ""; link.click(); }"""
_TO_REVIEW = "() => { document.querySelector('button[role=tab][data-tab-id=review]').click(); }"
_CONFIRM = "(tab, id) => [tab, id && confirm('Delete this conversation for good?') ? id : null]"


class Page:
    def __init__(self, start: Start) -> None:
        self._start = start
        self.workers = Workers()
        with gr.Blocks(
            title="Explainer", analytics_enabled=False, fill_height=True, delete_cache=(3600, 86400)
        ) as blocks:
            self._tab = gr.State(Tab())
            self._ui = Layout(start.public)
            self._connect(blocks)
        self.blocks = blocks.queue(api_open=False, max_size=limits.QUEUE_LENGTH)

    def _connect(self, blocks: gr.Blocks) -> None:
        ui, tab = self._ui, self._tab
        quiet = {"api_visibility": "private", "show_progress": "hidden"}
        outputs = [ui.chat, ui.status, ui.panel, ui.selection, ui.clear, ui.row, ui.judges, ui.stored, ui.question]
        outputs += [ui.save, ui.to_review]
        work = {"outputs": outputs, "concurrency_id": "work", "concurrency_limit": AT_ONCE, **quiet}
        blocks.load(self._open, [tab], **work)
        gr.on([ui.question.submit, ui.send.click], self._ask, [tab, ui.question], **work)
        ui.chat.option_select(self._suggested, [tab], **work)
        ui.row.select(self._pick, [tab, ui.row], **work)
        ui.judges.input(self._switch_judges, [tab, ui.judges], trigger_mode="always_last", **work)
        ui.clear.click(self._clear, [tab], **work)
        ui.load.click(self._load, [tab, *ui.form], **work)
        ui.restart.click(self._restart, [tab], **work)
        ui.stop.click(self._stop, concurrency_limit=None, **quiet)
        blocks.unload(self._stop)
        ui.theme.click(None, js="() => { document.body.classList.toggle('dark'); }")
        if ui.review:
            ui.review.connect(tab, self._start, self.workers, work)
            ui.to_review.click(None, js=_TO_REVIEW)
            ui.save.click(self._save, [tab], [ui.download], **quiet).success(None, [ui.download], js=_FETCH)
            ui.add_model.click(self._add_model, [tab, ui.second_model, ui.second_name], **work)
            ui.chat.like(self._rate, [tab], **quiet)
            ui.reopen.click(self._reopen, [tab, ui.stored], **work)
            ui.delete.click(self._delete, [tab, ui.stored], js=_CONFIRM, **work)
            ui.export.click(self._export, [ui.stored], [ui.download], **quiet).success(None, [ui.download], js=_SAVE)

    def _act(self, tab: Tab, request: gr.Request, work: Callable[[], object], *, keep_judges: bool = False) -> Updates:
        """Show progress while the work runs, then the tab as it stands."""
        ui = self._ui
        fault = yield from self.workers.watch(
            request.session_hash, work, lambda update, early: {ui.status: view.working(update, early)}
        )
        updates = {
            ui.chat: gr.update(value=view.messages(tab), feedback_value=view.feedback(tab)),
            ui.status: view.fault(fault),
        }
        if conversation := tab.conversation:
            updates |= {
                ui.panel: view.panel(conversation),
                ui.selection: view.selection(conversation),
                ui.clear: gr.update(visible=conversation.state.selection is not None),
                ui.save: gr.update(visible=view.latest_file(conversation) is not None),
                ui.to_review: gr.update(visible=ui.review is not None and view.offers_review(conversation)),
                ui.row: gr.update(choices=view.row_choices(conversation), value=None),
                ui.stored: gr.update(choices=view.stored_choices(conversation), value=None),
            }
            # Resetting the boxes would undo a second click made while the first was being judged.
            if fault or not keep_judges:
                ui_judges = gr.update(
                    choices=view.judge_choices(conversation), value=conversation.state.memory.judges_on
                )
                updates[ui.judges] = ui_judges
        yield updates

    def _conversation(self, tab: Tab, request: gr.Request) -> Conversation:
        return tab.open(self._start, _user(request))

    def _open(self, tab: Tab, request: gr.Request) -> Updates:
        yield {self._ui.chat: view.messages(tab)}
        yield from self._act(tab, request, lambda: self._conversation(tab, request))

    def _ask(self, tab: Tab, question: str, request: gr.Request) -> Updates:
        yield {self._ui.chat: view.messages(tab, waiting=shortened(question, 2_000)), self._ui.question: ""}
        yield from self._act(tab, request, lambda: self._conversation(tab, request).ask(question))
        if tab.conversation is None:
            yield {self._ui.question: question}

    def _suggested(self, tab: Tab, request: gr.Request, event: gr.SelectData) -> Updates:
        question = str(event.value)
        yield {self._ui.chat: view.messages(tab, waiting=question)}
        yield from self._act(tab, request, lambda: self._conversation(tab, request).ask(question))

    def _pick(self, tab: Tab, row_id: str | None, request: gr.Request) -> Updates:
        wanted = to_call("predict", {"rows": [row_id or ""]})
        yield from self._act(
            tab, request, lambda: row_id and self._conversation(tab, request).do(f"Predict row {row_id}", wanted)
        )

    def _clear(self, tab: Tab, request: gr.Request) -> Updates:
        wanted = to_call("reset", {"what": "selection"})
        yield from self._act(tab, request, lambda: self._conversation(tab, request).do("Clear the selection", wanted))

    def _switch_judges(self, tab: Tab, names: list[str], request: gr.Request) -> Updates:
        yield from self._act(
            tab, request, lambda: self._conversation(tab, request).switch_judges(names), keep_judges=True
        )

    def _load(self, tab: Tab, request: gr.Request, *fields: Any) -> Updates:
        form = LoadForm(*(value or "" for value in fields))
        yield from self._act(tab, request, lambda: tab.load(self._start, _user(request), form))

    def _add_model(self, tab: Tab, source: str, name: str, request: gr.Request) -> Updates:
        wanted = to_call("add_model", {"source": source.strip() or None, "name": name.strip() or None})
        question = f"Load {source.strip()}" + (f" as {name.strip()}" if name.strip() else " as another model")
        yield from self._act(tab, request, lambda: self._conversation(tab, request).do(question, wanted))

    def _restart(self, tab: Tab, request: gr.Request) -> Updates:
        yield from self._act(tab, request, lambda: tab.restart(self._start, _user(request)))

    def _reopen(self, tab: Tab, chosen: str | None, request: gr.Request) -> Updates:
        yield from self._act(tab, request, lambda: tab.reopen(self._start, _user(request), _chosen(chosen)))

    def _delete(self, tab: Tab, chosen: str | None, request: gr.Request) -> Updates:
        def delete() -> None:
            History(_user(request)).delete(_chosen(chosen))
            if tab.conversation and tab.conversation.id == chosen:
                tab.restart(self._start, _user(request))

        yield from self._act(tab, request, delete)

    def _export(self, chosen: str | None, request: gr.Request) -> str:
        try:
            return _packed("conversation.json", History(_user(request)).export(_chosen(chosen)).encode())
        except ExplainerError as error:
            raise gr.Error(view.fault(str(error)), print_exception=False) from error

    def _save(self, tab: Tab) -> str:
        path = tab.conversation and view.latest_file(tab.conversation)
        if not path or not path.is_file():
            raise gr.Error("That file is no longer there. Ask for it again.", print_exception=False)
        return downloads.offer(path)

    def _rate(self, tab: Tab, event: gr.LikeData) -> None:
        index = event.index if isinstance(event.index, int) else event.index[0]
        # The welcome comes first, then two messages a turn.
        tab.rate(index // 2 - 1, {True: 1, False: -1}.get(event.liked))

    def _stop(self, request: gr.Request) -> None:
        self.workers.stop(request.session_hash)


def _packed(name: str, content: bytes) -> str:
    return json.dumps([name, base64.b64encode(content).decode()])


def _user(request: gr.Request) -> str:
    return request.username or ""


def _chosen(conversation_id: str | None) -> str:
    if not conversation_id:
        raise ExplainerError("No stored conversation was chosen.")
    return conversation_id
