"""Delete each word in turn (Zeiler and Fergus, 2014)."""

import torch

from explainer.methods.attribution.method import AttributionRequest, Scores, attributor


@attributor("occlusion", "occlusion")
def occlusion(request: AttributionRequest) -> Scores:
    from captum.attr import Occlusion

    method = Occlusion(lambda kept: torch.from_numpy(request.log_odds_keeping(kept.numpy())))
    everything = torch.ones(1, len(request.units), dtype=torch.float64)
    return Scores(method.attribute(everything, sliding_window_shapes=(1,), perturbations_per_eval=64)[0].numpy())
