"""Integrated gradients (Sundararajan et al., 2017) on the word embeddings."""

import torch

from explainer.methods.attribution.method import AttributionRequest, Scores, attributor
from explainer.models.classifiers.classifier import Embedded
from explainer.models.runtime import devices

# On development reviews, five steps rank the words as well as eight.
_STEPS = (5, 25, 125)
_RETRY_TOKENS = 3200
_GOOD_GAP = 0.05


def token_scores(embedded: Embedded, label: int, steps: int) -> list[float]:
    from captum.attr import IntegratedGradients

    def attribute(tokens: int) -> torch.Tensor:
        return IntegratedGradients(embedded.log_odds).attribute(
            embedded.embeddings,
            embedded.baseline,
            target=label,
            n_steps=steps,
            method="riemann_middle",
            internal_batch_size=max(1, tokens // len(embedded.spans)),
        )

    return devices.halving(attribute)[0].sum(dim=1).tolist()


@attributor("integrated_gradients", "integrated gradients", needs_gradients=True)
def integrated_gradients(request: AttributionRequest) -> Scores:
    embedded = request.embedded()
    with torch.no_grad():
        blank = float(embedded.log_odds(embedded.baseline)[0, request.label])
    change = float(request.classifier.log_odds([request.source], request.label, request.against)[0]) - blank
    attempts = []
    for steps in _STEPS:
        scores = token_scores(embedded, request.label, steps)
        gap = abs(sum(scores) - change) / max(abs(change), 1e-6)
        attempts.append((gap, steps, scores))
        if gap <= _GOOD_GAP or 5 * steps * len(scores) > _RETRY_TOKENS:
            break
    # More steps need not help, so the best attempt is kept rather than the last.
    gap, steps, scores = min(attempts)
    caveat = f"With {steps} steps, the scores are {gap:.0%} away from summing to the change in output."
    if gap > _GOOD_GAP:
        caveat += " Their sizes are unreliable; read them as a ranking."
    return Scores(request.gather(embedded.spans, scores), embedded.baseline_name, gap, caveat)
