"""TracIn (Pruthi et al., 2020) on the last layer, at the final checkpoint."""

import copy
import warnings

import numpy as np
import torch

from explainer.methods.repair.finetune import total_loss
from explainer.models.runtime.network import SequenceNetwork


def tracin(network: SequenceNetwork, train: np.ndarray, gold: np.ndarray, own: np.ndarray, label: int) -> np.ndarray:
    """For each training row, how far a step on it would lower the loss of `label` here. Rows are last-layer inputs."""
    from captum.influence import TracInCPFast

    # In double precision, since a confident prediction has a tiny gradient.
    layer = torch.nn.Sequential(copy.deepcopy(network.last_layer)).double().requires_grad_(True)
    rows = torch.utils.data.TensorDataset(torch.from_numpy(train).double(), torch.from_numpy(gold))
    with warnings.catch_warnings():
        # Captum asks whether the loss is a sum, which it is.
        warnings.simplefilter("ignore", UserWarning)
        method = TracInCPFast(layer, layer[0], rows, ["final"], lambda *_: 1.0, total_loss, batch_size=1024)
        return method.influence((torch.from_numpy(own[None]).double(), torch.tensor([label])))[0].detach().numpy()
