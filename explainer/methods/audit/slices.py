"""Which groups have more errors than chance explains, given how many groups were tried."""

from dataclasses import dataclass, field

import numpy as np
from scipy.stats import hypergeom

from explainer.core.stats import Estimate, share_of
from explainer.methods.audit.groups import Group

FALSE_ALARMS = 0.05
_OVERLAP = 0.3


@dataclass
class Slice:
    group: Group
    error_rate: Estimate
    p: float
    """Fisher's exact test, times the number of groups tried."""
    merged: list[Group] = field(default_factory=list)


def find_slices(groups: list[Group], wrong: np.ndarray) -> list[Slice]:
    """The worst first, by the low end of the error rate's interval. Low confidence is a symptom, so it comes last."""

    def chance(members: np.ndarray, among: np.ndarray) -> float:
        own = members[among[members]]
        p = hypergeom.sf(wrong[own].sum() - 1, among.sum(), wrong[among].sum(), len(own)) if len(own) else 1.0
        return min(1.0, float(p) * len(groups))

    sizes, errors = (
        np.array([measure(group.members) for group in groups], dtype=int) for measure in (len, lambda m: wrong[m].sum())
    )
    chances = hypergeom.sf(errors - 1, len(wrong), wrong.sum(), sizes) * len(groups)
    slices, unexplained = list[Slice](), np.ones(len(wrong), dtype=bool)
    # The strongest evidence first. A group whose errors an earlier slice explains is merged into that.
    for at in sorted(
        np.flatnonzero(chances < FALSE_ALARMS), key=lambda at: (groups[at].kind == "confidence", chances[at])
    ):
        group = groups[at]
        peers = [one for one in slices if (one.group.kind == "confidence") == (group.kind == "confidence")]
        shared = [_overlap(group, one.group, wrong) for one in peers]
        is_new = not peers or (group.kind != "confidence" and chance(group.members, unexplained) < FALSE_ALARMS)
        if is_new or (group.kind != "confidence" and max(shared) < _OVERLAP):
            slices.append(Slice(group, share_of(wrong[group.members]), float(chances[at])))
            unexplained[group.members] = False
        else:
            peers[int(np.argmax(shared))].merged.append(group)
    return sorted(slices, key=lambda one: (one.group.kind == "confidence", -(one.error_rate.interval or (0, 0))[0]))


def _overlap(group: Group, other: Group, wrong: np.ndarray) -> float:
    """The errors in both, as a share of those in the one with fewer."""
    both = wrong[np.intersect1d(group.members, other.members)].sum()
    return float(both / min(wrong[group.members].sum(), wrong[other.members].sum()))
