"""Each word embedding times its gradient (Shrikumar et al., 2016)."""

from explainer.methods.attribution.method import AttributionRequest, Scores, attributor


@attributor("gradient_x_input", "gradient × input", needs_gradients=True)
def gradient_x_input(request: AttributionRequest) -> Scores:
    from captum.attr import InputXGradient

    embedded = request.embedded()
    embeddings = embedded.embeddings.clone().requires_grad_()
    tokens = InputXGradient(embedded.log_odds).attribute(embeddings, target=request.label)[0].sum(dim=1)
    return Scores(request.gather(embedded.spans, tokens.tolist()), "zero vector")
