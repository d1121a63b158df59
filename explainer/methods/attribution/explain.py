"""Choose a method, run it, and check its top words by deleting them."""

from dataclasses import dataclass

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input, Span, read_parts, sentence_spans, without, word_spans
from explainer.methods.attribution.method import ATTRIBUTORS, AttributionRequest, Attributor, Scores
from explainer.models.classifiers.classifier import Classifier
from explainer.store.cache import Key, keep, recall

# Occlusion costs one call a word, and in a long text no single word matters much.
_SHORT_TEXT = 60
_LONG_TEXT = 300


@dataclass(frozen=True)
class Attribution:
    request: AttributionRequest
    method: Attributor
    scores: Scores

    @property
    def scored(self) -> list[tuple[Span, float]]:
        return list(zip(self.request.units, map(float, self.scores.values), strict=True))

    @property
    def ranked(self) -> list[tuple[Span, float]]:
        return sorted(self.scored, key=lambda pair: -pair[1])

    def supporters(self, count: int) -> list[Span]:
        """The strongest supporters of the label, but never the whole text."""
        most = min(count, max(1, len(self.request.units) - 1))
        return [span for span, score in self.ranked[:most] if score > 0]

    def probability_without(self, spans: list[Span]) -> float:
        request = self.request
        rest = without(request.source, [*spans, *request.unread])
        return float(request.classifier.probabilities([rest])[0, request.label])


def explain(
    classifier: Classifier,
    source: Input,
    label: int,
    settings: Settings,
    method: str = "auto",
    level: str = "word",
    *,
    quick: bool = False,
    against: int | None = None,
) -> Attribution:
    """With `quick`, for one text of many, `auto` settles for a single deletion of each word."""
    unread = classifier.unread(source)
    units = read_parts(sentence_spans(source) if level == "sentence" else word_spans(source), unread)
    if not units:
        raise ExplainerError("The model reads no words in this text.")
    chosen = choose(classifier, method, len(units), quick=quick or level != "word")
    request = AttributionRequest(classifier, source, units, unread, label, settings.seed, against)
    identity = classifier.identity
    parts = (identity.key, source, label, against, level, settings.seed)
    key = Key(f"attribution {chosen.name}", chosen.version, parts, identity.is_lasting and settings.cache)
    if stored := recall(key, tuple[list[float], str, float | None, str | None, tuple[tuple[int, int], ...]]):
        return Attribution(request, chosen, Scores(np.array(stored[0]), *stored[1:]))
    scores = chosen.score(request)
    if not np.isfinite(scores.values).all():
        raise ExplainerError(f"The scores from {chosen.title} are not finite numbers for this model. Try occlusion.")
    keep(key, (scores.values.tolist(), scores.baseline, scores.gap, scores.caveat, scores.phrases))
    return Attribution(request, chosen, scores)


def choose(classifier: Classifier, method: str, units: int, *, quick: bool = False) -> Attributor:
    if method == "auto":
        if units <= _SHORT_TEXT and classifier.has_probabilities and not quick:
            return ATTRIBUTORS["both_ends"]
        if units > _SHORT_TEXT and classifier.has_gradients:
            return ATTRIBUTORS["integrated_gradients"]
        return ATTRIBUTORS["occlusion" if units <= _LONG_TEXT else "shap"]
    chosen = ATTRIBUTORS[method]
    if chosen.needs_gradients and not classifier.has_gradients:
        others = ", ".join(name for name, entry in ATTRIBUTORS.all.items() if not entry.needs_gradients)
        raise ExplainerError(
            f"{chosen.title.capitalize()} needs the model's gradients and inner weights, which {classifier.name} "
            f"does not offer. These methods work on it: {others}."
        )
    return chosen
