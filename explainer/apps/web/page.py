"""What the page's controls do."""

import time
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import gradio as gr

from explainer.apps.web import actions, downloads
from explainer.apps.web.form import OF_THE_FILE, LoadForm, options_in
from explainer.apps.web.layout import Layout
from explainer.apps.web.panes import chat, review, rows
from explainer.apps.web.place import Pane
from explainer.apps.web.start import Start
from explainer.apps.web.visits import Updates, Visit, Visits, draw
from explainer.apps.web.workbench import Workbench
from explainer.core import limits
from explainer.core.errors import ExplainerError
from explainer.core.render.markup import literal
from explainer.engine.tools import to_call
from explainer.store.history import UNTITLED, History

_PRIVATE = {
    "api_visibility": "private",
    "show_progress": "hidden",
    "concurrency_limit": None,
    "trigger_mode": "multiple",
}


class Page:
    def __init__(self, start: Start) -> None:
        with gr.Blocks(
            title="Explainer", analytics_enabled=False, fill_width=True, delete_cache=(3600, 86400)
        ) as blocks:
            self._ui = Layout(start.public)
            self.visits = Visits(start, self._ui)
            self._connect(blocks, start.public)
        self.blocks = blocks.queue(api_open=False, max_size=limits.QUEUE_LENGTH)

    def _connect(self, blocks: gr.Blocks, public: bool) -> None:
        ui = self._ui
        # Or Gradio would run a hidden timer on each output.
        outputs, quiet = ui.outputs, _PRIVATE | {"show_progress_on": [ui.bus]}

        def on(
            trigger: Any, handler: Callable[..., Any], *inputs: Any, is_queued: bool = False, **options: Any
        ) -> None:
            """The panes are drawn afterwards, so that the next key or click need not wait for them."""
            event = trigger(_never_silent(handler), [ui.conversation, *inputs], outputs, **quiet | options)
            if is_queued:
                event.then(None, js="() => explainer.done()")
            event.then(_never_silent(self._draw), [ui.conversation], outputs, **quiet)

        on(blocks.load, self._open, js="() => explainer.wanted()")
        on(
            lambda *given, **options: gr.on([ui.question.submit, ui.send.click], *given, **options),
            self._ask,
            ui.question,
            js="async (id, words) => [id, await explainer.take(words)]",
        )
        on(ui.bus.click, self._call)
        on(ui.bus.submit, self._adjust, is_queued=True)
        on(ui.bus.select, self._pick, ui.picked, is_queued=True, js="id => [id, explainer.row]")
        on(ui.judges.input, self._switch_judges, ui.judges, trigger_mode="always_last")
        on(ui.clear.click, self._clear)
        on(ui.load.click, self._load, *ui.form)
        for box in (ui.data, ui.train):
            box.upload(self._uploaded, [box], **_PRIVATE)
        of_the_file = [ui.options[name] for name in OF_THE_FILE]
        ui.data.upload(None, of_the_file, of_the_file, js="(...typed) => explainer.forAnotherFile(typed)")
        on(ui.restart.click, self._restart)
        on(ui.overview_tab.select, self._pane("overview"))
        on(ui.rows_tab.select, self._pane("rows"))
        ui.counter.submit(_never_silent(self._send_again), None, outputs, **quiet)
        ui.stop.click(self._stop, **_PRIVATE)
        blocks.unload(self._leave)
        ui.conversation.change(None, [ui.conversation], js="id => explainer.at(id)")
        if public:
            return
        on(ui.review_tab.select, self._pane("review"))
        on(
            ui.to_review.click,
            self._pane("review"),
            js="id => { explainer.review(); return id; }",
        )
        on(ui.label.input, self._label, ui.key, ui.label, ui.mending, is_queued=True)
        on(ui.accept.click, self._accept, ui.key, ui.mending, is_queued=True)
        on(ui.reject.click, self._reject, ui.key, is_queued=True)
        on(ui.skip.click, self._skip, is_queued=True)
        on(ui.undo.click, self._undo, is_queued=True)
        on(ui.add_model.click, self._add_model, ui.second_model, ui.second_name)
        on(ui.stored.input, self._reopen, ui.stored)
        on(lambda *given, **options: gr.on([ui.title.submit, ui.title.blur], *given, **options), self._rename, ui.title)
        on(
            ui.delete.click,
            self._delete,
            ui.picked,
            js="id => [id, confirm('Delete this conversation for good?') ? id : null]",
        )
        ui.chat.like(self._rate, [ui.conversation], **_PRIVATE)
        for button, handler in ((ui.save, self._save), (ui.export, self._export)):
            offered = button.click(handler, [ui.conversation], [ui.download], **_PRIVATE)
            offered.success(None, [ui.download], js="address => explainer.save(address)")

    def _open(self, conversation: str, request: gr.Request) -> Updates:
        visit = self.visits.of(request, conversation)
        visit.show(visit.bench)
        said, visit.objection = visit.objection, None
        yield from self._entered(visit, said)

    def _entered(self, visit: Visit, said: str | None = None) -> Updates:
        yield visit.whole() | self._tell(user=visit.user, pane=visit.bench.place.pane)
        yield from visit.run("chat", Workbench.ready, changes=False)
        if loaded := visit.bench.loaded:
            yield self._tell(user=visit.user, options=[options_in(loaded.workspace.settings)[n] for n in OF_THE_FILE])
        if said:
            visit.tab.faults["chat"] = said
            yield visit.whole()
        yield from visit.follow_others()
        yield from self._onward(visit)

    def _tell(self, **message: Any) -> dict[Any, Any]:
        """To assets/page.js."""
        return {self._ui.bus: gr.update(value=message | {"at": time.time()})}

    def _draw(self, conversation: str, request: gr.Request) -> Updates:
        if conversation == "":
            return
        visit = self.visits.of(request, conversation)
        yield from visit.draw_panes() if not visit.objection else [visit.whole()]

    def _send_again(self, request: gr.Request, event: gr.EventData) -> Updates:
        visit, ui = self.visits.of(request, None), self._ui
        visit.tab.doubt(int(event.since))
        yield from _leaving([*ui.form, ui.search], iter([visit.whole()]))

    def _turn(
        self, conversation: str, request: gr.Request, question: str, task: Callable[[Workbench], object]
    ) -> Updates:
        yield from self.visits.of(request, conversation).run("chat", task, question)

    def _ask(self, conversation: str, question: str, request: gr.Request) -> Updates:
        if not (question or "").strip():
            return
        visit, answers = self.visits.of(request, conversation), []
        yield from visit.run("chat", lambda bench: answers.append(bench.ready().ask(question)), question)
        if not answers or (answers[0].status == "error" and "Stopped." not in answers[0].text):
            yield self._tell(unsent=question)

    def _call(self, conversation: str, request: gr.Request, event: gr.EventData) -> Updates:
        yield from self._turn(
            conversation, request, str(event.action["say"]), lambda bench: actions.run_call(bench, event.action)
        )

    def _clear(self, conversation: str, request: gr.Request) -> Updates:
        yield from self.visits.of(request, conversation).run("chat", lambda bench: bench.ready().clear_selection())

    def _add_model(self, conversation: str, source: str, name: str, request: gr.Request) -> Updates:
        wanted = to_call("add_model", {"source": source.strip() or None, "name": name.strip() or None})
        question = f"Load {source.strip()}" + (f" as {name.strip()}" if name.strip() else " as another model")
        yield from self._turn(conversation, request, question, lambda bench: bench.ready().do(question, wanted))

    def _adjust(self, conversation: str, request: gr.Request, event: gr.EventData) -> Updates:
        visit, action, ui = self.visits.of(request, conversation), event.action, self._ui
        area = actions.AREAS.get(action.get("do"), "rows")

        def adjust(bench: Workbench) -> None:
            actions.adjust(bench, action)
            if area == "rows":
                draw(bench, "rows")
                bench.ready().show_list(rows.in_view(bench)[1].ids)

        typed_in = [ui.search] if action.get("kind") == "text" else []
        yield from _leaving(
            typed_in, visit.run(area, adjust, changes=action.get("do") not in ("sort", "page", "measure"))
        )

    def _pick(self, conversation: str, row_id: str | None, request: gr.Request) -> Updates:
        yield from self.visits.of(request, conversation).run("text", lambda bench: actions.pick(bench, row_id or ""))

    def _switch_judges(self, conversation: str, names: list[str], request: gr.Request) -> Updates:
        visit = self.visits.of(request, conversation)
        yield from _leaving([self._ui.judges], visit.run("judges", lambda bench: bench.ready().switch_judges(names)))
        if visit.tab.faults:
            visit.tab.sent.pop(self._ui.judges, None)
            yield visit.whole()

    def _pane(self, name: Pane) -> Callable[[str, gr.Request], Updates]:
        def choose(conversation: str | None, request: gr.Request) -> Updates:
            # Gradio selects the first tab by itself, before the page has its conversation.
            if conversation == "":
                return
            yield from self.visits.of(request, conversation).run(
                name, lambda bench: setattr(bench.place, "pane", name), changes=False
            )

        return choose

    def _reviewing(self, conversation: str, request: gr.Request, task: Callable[[Workbench], None]) -> Updates:
        visit = self.visits.of(request, conversation)

        def decide(bench: Workbench) -> None:
            # The next text may have the same choices and words as this one had before the person touched them.
            visit.tab.sent.pop(self._ui.label, None)
            draw(bench, "review")
            task(bench)
            visit.tab.sent.pop(self._ui.mending, None)
            draw(bench, "review")

        yield from visit.run("review", decide, changes=False)

    def _label(self, conversation: str, key: str, label: str | None, words: str, request: gr.Request) -> Updates:
        if label:
            yield from self._reviewing(
                conversation, request, lambda bench: review.decide(bench, key, label, words or "")
            )

    def _accept(self, conversation: str, key: str, words: str, request: gr.Request) -> Updates:
        def accept(bench: Workbench) -> None:
            if not bench.waiting or not (label := review.proposed(bench.waiting[0])):
                raise ExplainerError("There is no label to accept. Pick one.")
            review.decide(bench, key, label, words or "")

        yield from self._reviewing(conversation, request, accept)

    def _reject(self, conversation: str, key: str, request: gr.Request) -> Updates:
        yield from self._reviewing(conversation, request, lambda bench: review.decide(bench, key, None, ""))

    def _skip(self, conversation: str, request: gr.Request) -> Updates:
        yield from self._reviewing(conversation, request, review.skip)

    def _undo(self, conversation: str, request: gr.Request) -> Updates:
        yield from self._reviewing(conversation, request, review.undo)

    def _moved(self, visit: Visit, area: str, find: Callable[[Workbench], Workbench]) -> Updates:
        """To the conversation that `find` gives."""
        visit.objection = None
        yield from visit.run(area, lambda bench: setattr(bench, "successor", find(bench)), changes=False)
        yield from self._onward(visit)

    def _onward(self, visit: Visit) -> Updates:
        """A tab that was reloaded meanwhile goes there too."""
        left = visit.bench
        if successor := left.successor:
            visit.show(successor)
            yield visit.whole()
            left.successor = None
            self.visits.drop_empty(visit.user)
            yield from self._entered(visit)

    def _uploaded(self, path: str, request: gr.Request) -> None:
        self.visits.tab(request).uploads.add(path)

    def _load(self, conversation: str, request: gr.Request, *fields: Any) -> Updates:
        form, visit = LoadForm(*(value or "" for value in fields)), self.visits.of(request, conversation)
        visit.tab.uploads.update(filter(None, (form.data, form.train)))
        yield from self._moved(visit, "load", lambda bench: self.visits.benches.load(bench, form))
        if "load" not in visit.tab.faults:
            # A public demo keeps no copy of its own.
            if not visit.bench.start.public:
                visit.tab.drop_uploads()
            shown = options_in(visit.bench.ready().base.settings)
            yield {self._ui.data: None, self._ui.train: None} | {box: shown[n] for n, box in self._ui.options.items()}

    def _restart(self, conversation: str, request: gr.Request) -> Updates:
        yield from self._moved(
            self.visits.of(request, conversation), "stored", lambda bench: self.visits.benches.new(bench.user, bench)
        )

    def _reopen(self, conversation: str, chosen: str | None, request: gr.Request) -> Updates:
        yield from self._open(chosen or conversation, request)

    def _delete(self, conversation: str, chosen: str | None, request: gr.Request) -> Updates:
        def delete(bench: Workbench) -> Workbench:
            self.visits.benches.delete(bench.user, chosen or "")
            return self.visits.benches.new(bench.user) if bench.id == chosen else bench

        if chosen:
            yield from self._moved(self.visits.of(request, conversation), "stored", delete)

    def _rename(self, conversation: str, title: str, request: gr.Request) -> Updates:
        def rename(bench: Workbench) -> None:
            if bench.conversation and not bench.stored and not bench.turns:
                bench.conversation.save()
            History(bench.user).rename(bench.id, title)

        if title.strip() and title != UNTITLED:
            yield from self.visits.of(request, conversation).run("stored", rename, changes=False)

    def _export(self, conversation: str, request: gr.Request) -> str:
        try:
            return downloads.offer("conversation.json", History(request.username or "").export(conversation).encode())
        except ExplainerError as error:
            raise gr.Error(literal(str(error)), print_exception=False) from error

    def _save(self, conversation: str, request: gr.Request) -> str:
        path = chat.latest_file(self.visits.of(request, conversation).bench)
        if not path or not path.is_file():
            raise gr.Error("That file is no longer there. Ask for it again.", print_exception=False)
        return downloads.offer(path.name, path)

    def _rate(self, conversation: str, request: gr.Request, event: gr.LikeData) -> None:
        index = event.index if isinstance(event.index, int) else event.index[0]
        # The welcome comes first, then two messages a turn.
        self.visits.of(request, conversation).bench.rate(index // 2 - 1, {True: 1, False: -1}.get(event.liked))

    def _stop(self, request: gr.Request) -> None:
        bench = self.visits.of(request, None).bench
        bench.is_paused = True
        for work in bench.running:
            work.job.stop.set()

    def _leave(self, request: gr.Request) -> None:
        self.visits.close(request)


def _never_silent(handler: Callable[..., Updates]) -> Callable[..., Updates]:
    """Leaves out empty updates, but Gradio empties every output of a generator that yields nothing."""

    @wraps(handler)
    def yielding(*inputs: Any) -> Iterator[Any]:
        yield next(updates := filter(None, handler(*inputs)), gr.skip())
        yield from updates

    return yielding


def _leaving(components: list[Any], updates: Updates) -> Updates:
    """Sending a control its own value back would undo what was typed or ticked meanwhile."""
    for values in updates:
        yield {component: value for component, value in values.items() if component not in components}
