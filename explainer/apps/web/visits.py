"""One request from a tab: finding its conversation, running its work, and showing that as it goes."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import suppress
from functools import partial

import gradio as gr
from cachetools import TTLCache

from explainer.apps.web import screen
from explainer.apps.web.layout import Layout
from explainer.apps.web.panes import overview, review, rows, text
from explainer.apps.web.screen import Tab, Values
from explainer.apps.web.start import Start
from explainer.apps.web.work import STOPPED, Work, Workers
from explainer.apps.web.workbench import Workbench
from explainer.apps.web.workbenches import Workbenches
from explainer.core import progress
from explainer.core.errors import ExplainerError

Updates = Iterator[Values]
_PANES = {"text": text.draw, "overview": overview.draw, "rows": rows.draw, "review": review.draw}
_POLL_SECONDS = 0.2
_KEPT_TABS, _IDLE_SECONDS = 1_000, 4 * 3_600
_GONE = "That conversation is not here: it was empty, deleted, or someone else's. This is a new one."
_MOVED_ON = "This conversation went on in another tab, and is now up to date here. Nothing was run; please try again."


class Visits:
    def __init__(self, start: Start, ui: Layout) -> None:
        self.ui, self.benches = ui, Workbenches(start)
        self.workers, self.drawers = Workers(), Workers()
        self._tabs: TTLCache[tuple[str, str], Tab] = TTLCache(_KEPT_TABS, _IDLE_SECONDS)
        self._lock = threading.Lock()

    def tab(self, request: gr.Request) -> Tab:
        """By user too, since a tab can outlive a login."""
        key = (request.username or "", request.session_hash)
        with self._lock:
            self._tabs[key] = tab = self._tabs.get(key) or Tab()
        return tab

    def close(self, request: gr.Request) -> None:
        with self._lock:
            if tab := self._tabs.pop((request.username or "", request.session_hash), None):
                tab.drop_uploads()

    def drop_empty(self, user: str) -> None:
        with self._lock:
            in_view = {tab.conversation for tab in self._tabs.values()}
        with suppress(ExplainerError):
            self.benches.drop_empty(user, in_view)

    def of(self, request: gr.Request, conversation: str | None) -> "Visit":
        return Visit(self, request, conversation)

    def stop_all(self) -> bool:
        """Whether all work has ended."""
        return all([self.workers.stop_all(), self.drawers.stop_all()])


class Visit:
    def __init__(self, visits: Visits, request: gr.Request, conversation: str | None) -> None:
        self._visits, self.ui, self.tab = visits, visits.ui, visits.tab(request)
        self.user, self._session = request.username or "", request.session_hash
        self.objection: str | None = None
        """Why nothing may be run: the tab shows something other than what the work would be about."""
        wanted, found = conversation or self.tab.conversation, None
        try:
            found = visits.benches.find(self.user, wanted) if wanted else None
        except ExplainerError as error:
            self.objection = str(error)
        seen = self.tab.changes if self.tab.conversation == wanted else None
        self.bench = found or visits.benches.new(self.user)
        # A request that was sent before the tab moved on must not bring it back.
        if not (found and self.tab.conversation):
            self.show(self.bench)
        if wanted and not found:
            self.objection = self.objection or _GONE
        elif seen not in (None, self.bench.changes) and self.bench.changed_by != self._session:
            self.objection = _MOVED_ON

    def show(self, bench: Workbench) -> None:
        self.bench, self.tab.conversation = bench, bench.id

    def run(
        self, area: str, task: Callable[[Workbench], object], question: str | None = None, *, changes: bool = True
    ) -> Updates:
        """`changes` says that it alters what the next question is about, which other tabs must see first."""
        bench, self.tab.faults = self.bench, {}
        if self.objection == _GONE or (self.objection and changes):
            self.tab.faults[area] = self.objection
            yield self.whole()
            return

        def do() -> None:
            try:
                task(bench)
            finally:
                if changes:
                    bench.changes, bench.changed_by = bench.changes + 1, self._session
            bench.keep_place()

        for other in bench.running:
            if other.is_drawing:
                other.job.stop.set()
        bench.works.append(work := self._visits.workers.start(Work(area, question), do))
        yield from self._follow(work)
        # The chat itself says why a conversation can only be read.
        if (fault := work.fault.result()) and (fault != bench.obstacle or question is not None):
            self.tab.faults[area] = fault
        yield self.whole()

    def follow_others(self) -> Updates:
        """After a reload, the answers that are still being worked out."""
        for work in [work for work in self.bench.running if not work.is_drawing]:
            yield from self._follow(work)
            if fault := work.fault.result():
                self.tab.faults[work.area] = fault
            yield self.whole()

    def draw_panes(self) -> Updates:
        bench = self.bench
        if bench.conversation is None:
            return
        for name in sorted(("text", bench.place.pane), key=("rows", "review", "text", "overview").index):
            work = Work(name, is_drawing=True)
            if any(other.area == name and other.is_drawing and not other.job.stop.is_set() for other in bench.running):
                work = next(other for other in reversed(bench.running) if other.area == name and other.is_drawing)
            else:
                bench.works.append(self._visits.drawers.start(work, partial(draw, bench, name)))
            yield from self._follow(work)
            if (fault := work.fault.result()) == STOPPED:
                break
            if fault:
                self.tab.faults[name], bench.panes[name] = fault, ""
        yield self._news(screen.passing)

    def _follow(self, work: Work) -> Updates:
        while not wait([work.fault], timeout=_POLL_SECONDS).done:
            yield self._news(screen.passing)

    def whole(self) -> Values:
        self.tab.changes = self.bench.changes
        return self._news(screen.whole)

    def _news(self, values_of: Callable[[Layout, Workbench, Tab], Values]) -> Values:
        """Nothing, once the tab has gone to another conversation."""
        ui, tab, bench = self.ui, self.tab, self.bench
        return tab.news(lambda: values_of(ui, bench, tab) if tab.conversation == bench.id else {}, ui.counter)


def draw(bench: Workbench, name: str) -> None:
    for shown in _PANES[name](bench):
        progress.checkpoint()
        bench.panes[name] = shown
