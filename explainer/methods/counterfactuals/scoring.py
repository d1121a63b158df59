"""One yardstick for any method's counterfactuals. The classifier decides what flipped, whatever a file says."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from explainer.core import progress
from explainer.core.settings import Settings
from explainer.core.stats import Estimate, bootstrap, share
from explainer.core.text import Input, share_changed
from explainer.data.edit_files import Attempt
from explainer.methods.judges.panel import Panel
from explainer.models.classifiers.classifier import Classifier
from explainer.models.helpers.embedder import embedder
from explainer.models.helpers.fluency import fluency

METRICS = {
    "flipped": "Flipped (share of rows)",
    "confirmed": "Confirmed by the judges (share of rows)",
    "words_changed": "Words changed (mean)",
    "similarity": "Similarity (mean)",
    "perplexity": "Perplexity, edit over source (median)",
    "diversity": "Diversity (mean)",
    "queries": "Classifier queries (mean)",
    "seconds": "Seconds (median)",
}
_PERPLEXITY_TOKENS = 1_000


def score(
    attempts: Sequence[Attempt],
    classifier: Classifier,
    panel: Panel,
    settings: Settings,
    language_model: str,
) -> dict[str, Estimate]:
    """A row counts by its first edit, and a row without one is a failure. Diversity is among a row's flips."""
    flips: list[tuple[Input, Input, str]] = []
    spreads = []
    for number, attempt in enumerate(attempts):
        progress.report("Checking the edits", number, len(attempts))
        source, edits = attempt.input, [edit.input for edit in attempt.counterfactuals]
        if not edits:
            continue
        rows = classifier.probabilities([source, *edits])
        old, *new = classifier.choices(rows).tolist()
        if new[0] != old if attempt.recorded_flip is None else attempt.recorded_flip:
            label = next(label for label in np.argsort(-rows[1]).tolist() if label != old)
            flips.append((source, edits[0], classifier.labels[label]))
        if len(others := [edit for edit, label in zip(edits, new, strict=True) if label != old]) > 1:
            spreads.append(np.mean([share_changed(a, b) for a, b in combinations(others, 2)]))
    ballots = panel.poll_all([edit for _, edit, _ in flips])
    confirmed = sum(ballot.label == label for ballot, (_, _, label) in zip(ballots, flips, strict=True))
    is_judged = bool(panel.judges) and (not flips or any(ballot.cast for ballot in ballots))
    similarities, ratios = [], []
    for number, (source, edit, _) in enumerate(flips):
        progress.report("Measuring the edits", number, len(flips))
        texts = [text.prose for text in (source, edit)]
        similarities.append(float(np.dot(*embedder(settings.embedder)(texts))))
        scored = fluency(language_model, settings.trust_remote_code).by_token(texts, _PERPLEXITY_TOKENS)
        before, after = (np.mean([nats for _, nats in tokens] or [0.0]) for tokens in scored)
        ratios.append(math.exp(after - before))
    seed = settings.seed
    return {
        "flipped": share(len(flips), len(attempts)),
        "confirmed": share(confirmed, len(attempts)) if is_judged else Estimate(None),
        "words_changed": bootstrap([share_changed(source, edit) for source, edit, _ in flips], np.mean, seed),
        "similarity": bootstrap(similarities, np.mean, seed),
        "perplexity": bootstrap(ratios, np.median, seed),
        "diversity": bootstrap(spreads, np.mean, seed),
        "queries": bootstrap([a.queries for a in attempts if a.queries is not None], np.mean, seed),
        "seconds": bootstrap([a.seconds for a in attempts if a.seconds is not None], np.median, seed),
    }
