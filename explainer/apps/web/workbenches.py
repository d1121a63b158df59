"""Finding, starting and ending a user's conversations."""

import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cachetools import TTLCache

from explainer.apps.web.form import LoadForm, with_form
from explainer.apps.web.start import Start, model_of
from explainer.apps.web.workbench import Workbench
from explainer.core.errors import ExplainerError
from explainer.session.sources import Sources
from explainer.store import uploads
from explainer.store.history import UNTITLED, History, NotStored

_KEPT, _IDLE_SECONDS = 200, 4 * 3_600


class Workbenches:
    """One that is left idle is dropped from memory, and read from the history when it is wanted again."""

    def __init__(self, start: Start) -> None:
        self._start = start
        self._open: TTLCache[tuple[str, str], Workbench] = TTLCache(_KEPT, _IDLE_SECONDS)
        self._lock = threading.RLock()

    def find(self, user: str, conversation: str) -> Workbench | None:
        with self._lock:
            if (bench := self._open.get((user, conversation))) is None and not self._start.public:
                try:
                    bench = Workbench(self._start, user, History(user).load(conversation))
                except NotStored:
                    return None
            return bench and self._kept(bench)

    def new(self, user: str, like: Workbench | None = None) -> Workbench:
        """On the same model and data as `like`, else on those of the command line."""
        bench = Workbench(self._start, user)
        if like and like.loaded:
            bench.begin(like.loaded)
            if like.loaded.workspace.settings != self._start.settings:
                # Stored at once, or a restart would forget what it is about.
                bench.ready().save()
        return self._kept(bench)

    def _kept(self, bench: Workbench) -> Workbench:
        with self._lock:
            self._open[bench.user, bench.id] = bench
        return bench

    def load(self, bench: Workbench, form: LoadForm) -> Workbench:
        """A new conversation, or this one if it was waiting for just these files. A fault changes nothing."""
        start, now = self._start, bench.loaded and bench.loaded.workspace
        before = (now and now.given) or start.settings
        if not start.public:
            data, train = (path and uploads.keep(bench.user, path) for path in (form.data, form.train))
            form = replace(form, data=data, train=train)
        try:
            settings = with_form(before, form)
            if start.public and model_of(settings) != model_of(before):
                raise ExplainerError("This is a public demo, so the model cannot be changed.")
            if settings == before and now:
                raise ExplainerError("Name a model or upload another file first.")
            is_typed = bool(now and now.has_typed_model) if settings.model == before.model else True
            loaded = start.load(settings, is_typed)
        except ExplainerError:
            self._discard(bench.user, [path for path in (form.data, form.train) if path])
            raise
        if bench.obstacle:
            with suppress(ExplainerError):
                bench.begin(loaded)
        if bench.loaded is not loaded or now:
            (bench := Workbench(start, bench.user)).begin(loaded)
        bench.ready().save()
        return self._kept(bench)

    def drop_empty(self, user: str, in_view: Collection[str]) -> None:
        """Those that no tab shows, and in which nothing was asked, named, typed or reviewed."""
        for summary in History(user).summaries() if not self._start.public else ():
            bench = self.find(user, summary.id) if summary.title == UNTITLED and summary.id not in in_view else None
            if bench and not (bench.turns or bench.running or bench.place.draft or bench.place.decided):
                self.delete(user, summary.id)

    def delete(self, user: str, conversation: str) -> None:
        """With the uploads that no other conversation is about."""
        history = History(user)
        if bench := self.find(user, conversation):
            for work in bench.running:
                work.job.stop.set()
            if bench.conversation:
                # Or an answer that is still running would store it again.
                bench.conversation.history = None
        sources = history.load(conversation).sources
        history.delete(conversation)
        with self._lock:
            self._open.pop((user, conversation), None)
        self._discard(user, Sources.model_validate_json(sources).files if sources else [])

    def _discard(self, user: str, files: list[str]) -> None:
        if not self._start.public:
            stored = [Sources.model_validate_json(one.sources) for one in History(user).summaries() if one.sources]
            uploads.discard(
                user, {str(Path(file).resolve()) for file in files} - {f for one in stored for f in one.files}
            )
