"""Whether labels say how something is, or what a text is about."""

from functools import lru_cache

from explainer.core.resources import prompt_file
from explainer.models.helpers.embedder import embedder
from explainer.models.task import Task


@lru_cache(maxsize=16)
def kind_of_labels(task: Task, embedder_name: str) -> str:
    """The editor's lesson whose labels are most like them: attitudes or subjects."""
    if not task.has_names:
        return "attitudes" if len(task.labels) == 2 else "subjects"
    embed, lessons = embedder(embedder_name), prompt_file("rewriting")["lessons"]
    own = embed(task.words)

    def likeness(kind: str) -> float:
        taught = embed([label for example in lessons[kind]["examples"] for label in example[:2]])
        return float((own @ taught.T).max(axis=1).mean())

    return max(("attitudes", "subjects"), key=likeness)
