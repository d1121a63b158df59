"""What one browser tab has open. Tabs share the starting model and data, and nothing that can change."""

import threading
from dataclasses import dataclass, replace
from typing import Any

from explainer.apps.web.review_queue import ReviewQueue
from explainer.core import progress
from explainer.core.blocks import Block, Text
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings, comma_separated, label_mapping
from explainer.engine.checks import loading_report
from explainer.engine.workspace import Workspace, load_workspace
from explainer.language.intents import intents
from explainer.methods.concepts.generation import causal_model_beside
from explainer.operations.shared.display import causal_graph
from explainer.session.conversation import RESUMED_ELSEWHERE, Conversation
from explainer.store.history import History

_opening = threading.Lock()


@dataclass(frozen=True)
class Loaded:
    workspace: Workspace
    report: list[Text]


class Start:
    """The model and data from the command line, loaded once, after the page is up."""

    def __init__(self, settings: Settings, public: bool) -> None:
        # A public demo keeps nothing of what its visitors type.
        self.settings, self.public = replace(settings, cache=settings.cache and not public), public
        self._loaded: Loaded | None = None
        self._lock = threading.RLock()
        self._loader = progress.Job()

    def loaded(self) -> Loaded:
        while not self._lock.acquire(timeout=0.2):
            # Another thread is loading: show its progress here too.
            update = self._loader.latest or progress.Progress("Loading")
            progress.report(update.message, update.done, update.total)
        try:
            if self._loaded is None:
                self._loader = progress.current()
                workspace = load_workspace(self.settings)
                intents(self.settings.embedder)
                self._loaded = Loaded(workspace, loading_report(workspace))
            return self._loaded
        finally:
            self._lock.release()


@dataclass(frozen=True)
class LoadForm:
    """The page's form. It has no field for a path, a URL or code: those are for the command line."""

    model: str = ""
    data: str | None = None
    train: str | None = None
    labels: str = ""
    task: str = ""
    text_column: str = ""
    pair_column: str = ""
    label_column: str = ""
    id_column: str = ""
    label_map: str = ""


class Tab:
    def __init__(self) -> None:
        self.conversation: Conversation | None = None
        self.report: list[Text] = []
        self.ratings: dict[str, int] = {}
        self.reviewing = ReviewQueue()
        self.graph: list[Block] = []

    def open(self, start: Start, user: str) -> Conversation:
        if self.conversation is None:
            loaded = start.loaded()
            # A question asked while the models load races the page's own opening.
            with _opening:
                if self.conversation is None:
                    self._begin(loaded, start, user)
        assert self.conversation is not None
        return self.conversation

    def _begin(self, loaded: Loaded, start: Start, user: str) -> None:
        own = replace(loaded.workspace, user=None if start.public else user, is_trusted=False)
        self.conversation = Conversation(own, None if start.public else History(user))
        self.report, self.ratings, self.reviewing = loaded.report, {}, ReviewQueue()
        self.graph = causal_graph(causal_model_beside(own.settings.data))

    def restart(self, start: Start, user: str) -> None:
        self._begin(Loaded(self.open(start, user).base, self.report), start, user)

    def reopen(self, start: Start, user: str, conversation_id: str) -> None:
        stored = History(user).load(conversation_id)
        self.restart(start, user)
        if not self.open(start, user).resume(stored):
            raise ExplainerError(RESUMED_ELSEWHERE)
        self.ratings = stored.ratings

    def rate(self, position: int, rating: int | None) -> None:
        conversation = self.conversation
        if conversation and conversation.history and 0 <= position < len(conversation.turns):
            uid = conversation.turns[position].uid
            conversation.history.rate(conversation.id, uid, rating)
            self.ratings[uid] = rating or 0

    def load(self, start: Start, user: str, form: LoadForm) -> None:
        """Nothing changes until the new model and data have both loaded."""
        current = self.conversation.base if self.conversation else None
        before = current.settings if current else start.settings
        settings = _with_form(before, form)
        keeps_model = (settings.model, settings.labels, settings.task) == (before.model, before.labels, before.task)
        if start.public and not keeps_model:
            raise ExplainerError("This is a public demo, so the model cannot be changed.")
        if settings == before and current:
            raise ExplainerError("Name a model or upload a file first.")
        classifier = current.classifier if current and keeps_model else None
        if start.public:
            classifier = start.loaded().workspace.classifier
        workspace = load_workspace(settings, classifier, trusted=settings.model == start.settings.model)
        self._begin(Loaded(workspace, loading_report(workspace)), start, user)


def _with_form(settings: Settings, form: LoadForm) -> Settings:
    """Blank fields keep what is loaded, except where that described the model or the file being replaced."""
    if (model := form.model.strip()) and model != settings.model:
        settings = replace(
            settings, model=model, labels=None, task=None, label_map=None, versus=None, descriptions=None
        )
    columns = ("text_column", "pair_column", "label_column", "id_column")
    if form.data and form.data != settings.data:
        unset: dict[str, Any] = dict.fromkeys([*columns, "train", "label_map", "split", "encoding"])
        settings = replace(settings, data=form.data, **unset)
    given = {name: getattr(form, name).strip() for name in (*columns, "task")}
    given |= {
        "train": form.train,
        "labels": form.labels.strip() and comma_separated(form.labels),
        "label_map": form.label_map.strip() and label_mapping(form.label_map),
    }
    return replace(settings, **{name: value for name, value in given.items() if value})
