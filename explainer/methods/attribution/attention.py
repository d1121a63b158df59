"""Where the last layer looks from the position that the label is read at, averaged over heads."""

from explainer.methods.attribution.method import AttributionRequest, Scores, attributor

_CAVEAT = (
    "Attention shows where the model looked, not what moved the label: it has no sign, is the same for every "
    "label, and often disagrees with what deleting words shows (Jain and Wallace, 2019)."
)


@attributor("attention", "attention", needs_gradients=True)
def attention(request: AttributionRequest) -> Scores:
    embedded = request.classifier.embed(request.source)
    return Scores(request.gather(embedded.spans, embedded.attention().tolist()), "none", caveat=_CAVEAT)
