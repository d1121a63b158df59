"""One open conversation, and all that the page shows around it. Tabs on the same conversation share it."""

import threading
import uuid
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

from cachetools import LRUCache

from explainer.answers.display import causal_graph
from explainer.apps.web.place import Place
from explainer.apps.web.start import Loaded, Start
from explainer.apps.web.work import Work
from explainer.core import progress
from explainer.core.blocks import Block, Text, warning
from explainer.core.errors import ExplainerError
from explainer.core.turns import Turn
from explainer.data.columns import NO_COLUMN
from explainer.methods.concepts.generation import causal_model_beside
from explainer.session.conversation import Conversation, with_interruption
from explainer.session.sources import Sources
from explainer.store.history import History, Stored
from explainer.store.reviews import Item

_READ_ONLY = "You can read this conversation. To go on with it, load its model and data under “Load a model or data”."


class Workbench:
    def __init__(self, start: Start, user: str, stored: Stored | None = None) -> None:
        self.start, self.user, self.stored = start, user, stored
        self.id = stored.id if stored else uuid.uuid4().hex[:16]
        self.history = None if start.public else History(user)
        self.conversation: Conversation | None = None
        self.loaded: Loaded | None = None
        self.opening: list[Block] = []
        self.obstacle: str | None = None
        """Why it can only be read."""
        self.ratings = dict(stored.ratings) if stored else {}
        self.place = Place.model_validate_json(stored.place) if stored and stored.place else Place()
        self.panes: dict[str, str] = {}
        """As last drawn."""
        self.drawn: LRUCache[Hashable, Any] = LRUCache(32)
        self.waiting: list[Item] = []
        self.outcome: list[Block] = []
        self.works: list[Work] = []
        self.successor: Workbench | None = None
        """Where a load leads, until a tab has gone there."""
        self.is_paused = False
        """Set by Stop, so that nothing long starts again by itself."""
        self.changes, self.changed_by = 0, ""
        self._lock = threading.RLock()

    @property
    def turns(self) -> list[Turn]:
        return self.conversation.turns if self.conversation else with_interruption(self.stored) if self.stored else []

    @property
    def running(self) -> list[Work]:
        self.works = [work for work in self.works if not work.fault.done()]
        return self.works

    def ready(self) -> Conversation:
        """Loads its model and data if that is still to do."""
        with progress.holding(self._lock):
            if self.conversation is None:
                try:
                    self.begin(self._load_again())
                except ExplainerError as error:
                    if not self.stored:
                        raise
                    self.obstacle = f"{error} {_READ_ONLY}"
                    raise ExplainerError(self.obstacle) from error
            assert self.conversation is not None
            return self.conversation

    def _load_again(self) -> Loaded:
        if not self.stored or not self.stored.sources:
            return self.start.loaded()
        sources = Sources.model_validate_json(self.stored.sources)
        loaded = self.start.load(settings := sources.settings(self.start.settings), sources.is_typed)
        if loaded.workspace.data.dataset.fingerprint != sources.rows and not settings.id_column:
            # Its rows may have been counted from 0, where a column such as ticket_id now gives the ids.
            return self.start.load(replace(settings, id_column=NO_COLUMN), sources.is_typed)
        return loaded

    def begin(self, loaded: Loaded) -> None:
        own = replace(loaded.workspace, user=None if self.start.public else self.user, is_trusted=False)
        conversation, changed = Conversation(own, self.history), list[Block]()
        conversation.id = self.id
        if self.stored:
            if not conversation.fits(self.stored):
                raise ExplainerError(self._difference(conversation))
            conversation.resume(self.stored)
            then = self.stored.sources and Sources.model_validate_json(self.stored.sources)
            if then and then.weights != conversation.sources.weights:
                changed.append(
                    warning("The model has changed since the earlier answers here. New ones are by the new model.")
                )
        lines = [Text(text=line.text, tone="note") if line.tone == "plain" else line for line in loaded.report]
        self.opening = [*lines, *changed, *causal_graph(causal_model_beside(own.settings.data))]
        self.conversation, self.loaded, self.obstacle = conversation, loaded, None

    def _difference(self, conversation: Conversation) -> str:
        if not (self.stored and self.stored.sources):
            return "This conversation was about another model or other data, and does not record where they were."
        then = Sources.model_validate_json(self.stored.sources)
        if then.rows == conversation.sources.rows:
            return f"The model {then.options['model']} has other labels than it had."
        return f"The rows of {Path(then.options['data'] or 'the demo data').name} have changed since this conversation."

    def keep_place(self) -> None:
        if self.history:
            self.history.keep_place(self.id, self.place.model_dump_json())

    def rate(self, position: int, rating: int | None) -> None:
        if self.history and 0 <= position < len(turns := self.turns):
            self.history.rate(self.id, turns[position].uid, rating)
            self.ratings[turns[position].uid] = rating or 0
