"""Whether labels say how something is, or what a text is about."""

from functools import lru_cache

from explainer.core.resources import prompt_file
from explainer.models.helpers.embedder import embedder
from explainer.models.task import Task


@lru_cache(maxsize=16)
def kind_of_labels(task: Task, embedder_name: str) -> str:
    """Attitudes or subjects, whichever its labels are most like."""
    if not task.has_names:
        return "attitudes" if len(task.labels) == 2 else "subjects"
    embed, kinds = embedder(embedder_name), prompt_file("wording")["kinds_of_label"]
    own = embed(task.words)
    return max(kinds, key=lambda kind: float((own @ embed(kinds[kind]).T).max(axis=1).mean()))
