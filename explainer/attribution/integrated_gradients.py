"""Integrated gradients (Sundararajan et al., 2017) on the word embeddings."""

import torch

from explainer.attribution.method import Request, Scores, attributor
from explainer.models.batching import BATCH_TOKENS

_STEPS = (8, 32, 128)
_RETRY_TOKENS = 4096
_GOOD_GAP = 0.05


@attributor("integrated_gradients", "integrated gradients", needs_gradients=True)
def integrated_gradients(request: Request) -> Scores:
    from captum.attr import IntegratedGradients

    embedded = request.classifier.embed(request.source)
    length = len(embedded.spans)
    with torch.no_grad():
        real, blank = embedded.log_odds(torch.cat([embedded.embeddings, embedded.baseline]))[:, request.label]
    change = float(real - blank)
    attempts = []
    for steps in _STEPS:
        tokens = IntegratedGradients(embedded.log_odds).attribute(
            embedded.embeddings,
            embedded.baseline,
            target=request.label,
            n_steps=steps,
            method="riemann_middle",
            internal_batch_size=max(1, BATCH_TOKENS // length),
        )[0]
        gap = abs(float(tokens.sum()) - change) / max(abs(change), 1e-6)
        attempts.append((gap, steps, tokens.sum(dim=1).tolist()))
        if gap <= _GOOD_GAP or 4 * steps * length > _RETRY_TOKENS:
            break
    # More steps need not help, so the best attempt is kept rather than the last.
    gap, steps, scores = min(attempts)
    caveat = f"With {steps} steps, the scores are {gap:.0%} away from summing to the change in output."
    if gap > _GOOD_GAP:
        caveat += " Their sizes are unreliable; read them as a ranking."
    return Scores(request.gather(embedded.spans, scores), embedded.baseline_name, gap, caveat)
