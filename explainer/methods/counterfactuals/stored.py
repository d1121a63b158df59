"""The edits that a method found before, under a key of all that decides them."""

from dataclasses import dataclass, fields
from typing import Any

from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Input
from explainer.methods.counterfactuals.method import EditRequest, Method, Proposals, Substitution
from explainer.methods.counterfactuals.shared.syntax import has_parser
from explainer.models.helpers.critic import Review
from explainer.models.runtime import hub
from explainer.store.memo import Key, keep, recall

_KEYED_APART = ("classifier", "settings", "steer", "corpus", "on_found", "examples")
_ASKED = [field.name for field in fields(EditRequest) if field.name not in _KEYED_APART]


@dataclass(frozen=True)
class _Stored:
    texts: list[Input]
    steered_by: str | None
    notes: list[str]
    substitutions: list[list[Substitution]]
    queries: int
    method: str | None
    writer: str | None
    reviews: list[Review | None]


def recall_edits(method: Method, request: EditRequest) -> tuple[Proposals, int] | None:
    """With the queries that finding them took."""
    if not (key := _key(method, request)) or not (stored := recall(key, _Stored)):
        return None
    substitutions = dict(zip(stored.texts, stored.substitutions, strict=True))
    reviews = {text: review for text, review in zip(stored.texts, stored.reviews, strict=True) if review}
    made: dict[str, Any] = {"method": stored.method, "writer": stored.writer, "reviews": reviews}
    return Proposals(stored.texts, stored.steered_by, stored.notes, substitutions, **made), stored.queries


def keep_edits(method: Method, request: EditRequest, proposals: Proposals, queries: int) -> None:
    if not proposals.is_makeshift and (key := _key(method, request)):
        parts = [proposals.substitutions.get(text, []) for text in proposals.texts]
        made = proposals.method, proposals.writer, [proposals.reviews.get(text) for text in proposals.texts]
        keep(key, _Stored(proposals.texts, proposals.steered_by, proposals.notes, parts, queries, *made))


def _is_prompted(request: EditRequest) -> bool:
    return bool(request.settings.llm) or request.settings.editor not in (None, DEFAULT_EDITOR)


def _key(method: Method, request: EditRequest) -> Key | None:
    """None for the methods that prompt an LLM, whose replies have a cache of their own and a bill to report."""
    is_editor = method.name == "editor"
    if method.needs_llm or request.options.backend == "llm" or (is_editor and _is_prompted(request)):
        return None
    settings, identity, steer = request.settings, request.classifier.identity, request.steer
    names = [settings.filler, settings.fluency, settings.embedder, settings.closs_mlm, settings.polyjuice]
    names += [settings.editor]
    helpers = [(name, name and hub.stamp(name)) for name in names], steer and (steer.stamp or steer.token), has_parser()
    asked = [getattr(request, name) for name in _ASKED]
    corpus = list(request.corpus) if method.reads_corpus else None, list(request.examples) if settings.editor else None
    is_lasting = identity.is_lasting and settings.cache and (steer is None or steer.stamp is not None)
    return Key(("edits", method.name, identity.key, helpers, settings.seed, asked, corpus), is_lasting)
