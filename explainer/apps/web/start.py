"""The models and data that conversations share. Nothing in them changes."""

import threading
from dataclasses import dataclass, replace

from cachetools import LRUCache

from explainer.core import progress
from explainer.core.blocks import Text
from explainer.core.settings import Settings
from explainer.engine.checks import loading_report
from explainer.engine.workspace import Workspace, load_workspace
from explainer.language.reader import reader
from explainer.models.classifiers.classifier import Classifier
from explainer.session.sources import MODEL_OPTIONS, options_of

_KEPT_MODELS = 3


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
        self._models: LRUCache[str, Classifier] = LRUCache(_KEPT_MODELS)

    def loaded(self) -> Loaded:
        while not self._lock.acquire(timeout=0.2):
            # Another thread is loading: show its progress here too.
            update = self._loader.latest or progress.Progress("Loading")
            progress.report(update.message, update.done, update.total)
        try:
            if self._loaded is None:
                self._loader = progress.current()
                workspace = load_workspace(self.settings)
                reader()
                self._loaded = Loaded(workspace, loading_report(workspace))
            return self._loaded
        finally:
            self._lock.release()

    def load(self, settings: Settings, is_typed: bool) -> Loaded:
        """Other data, or another model. A model that is loaded already is not loaded again."""
        if options_of(settings) == options_of(self.settings):
            return self.loaded()
        if (key := model_of(settings)) == model_of(self.settings):
            classifier: Classifier | None = self.loaded().workspace.classifier
        else:
            classifier = self._models.get(key)
        workspace = load_workspace(settings, classifier, trusted=not is_typed)
        self._models[key] = workspace.classifier
        return Loaded(workspace, loading_report(workspace))


def model_of(settings: Settings) -> str:
    return repr([options_of(settings)[name] for name in MODEL_OPTIONS])
