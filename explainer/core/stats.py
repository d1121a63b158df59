"""Estimates with 95% intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.stats import binomtest, sem, t

RESAMPLES = 1_000


@dataclass(frozen=True)
class Estimate:
    value: float | None
    """None where it is undefined, as precision is when nothing is predicted."""
    interval: tuple[float, float] | None = None

    def shown(self, style: str = ".2f") -> str:
        if self.value is None:
            return "–"
        low, high = self.interval or (0, 0)
        return f"{self.value:{style}}" + (f" ({low:{style}} to {high:{style}})" if self.interval else "")

    def as_json(self) -> dict[str, Any]:
        return {"value": self.value, "interval": list(self.interval) if self.interval else None}


def wilson(hits: int, total: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    interval = binomtest(hits, total).proportion_ci(method="wilson")
    return float(interval.low), float(interval.high)


def share(hits: int, total: int) -> Estimate:
    return Estimate(hits / total, wilson(int(hits), int(total))) if total else Estimate(None)


def share_of(flags: Sequence[bool] | np.ndarray) -> Estimate:
    return share(int(np.sum(flags)), len(flags))


def mean(values: Sequence[float] | np.ndarray) -> Estimate:
    """With Student's interval."""
    if len(values) < 2:
        return Estimate(float(values[0]) if len(values) else None)
    centre, margin = float(np.mean(values)), float(t.ppf(0.975, len(values) - 1) * sem(values))
    return Estimate(centre, (centre - margin, centre + margin))


def bootstrap(values: Any, statistic: Callable[[np.ndarray], Any] = np.mean, seed: int = 0) -> Estimate:
    """With a percentile interval from resampled rows. It has none when every resample agrees."""
    rows, random = np.asarray(values), np.random.default_rng(seed)
    if not len(rows) or np.isnan(value := float(statistic(rows))):
        return Estimate(None)
    draws = [statistic(rows[random.integers(len(rows), size=len(rows))]) for _ in range(RESAMPLES)]
    low, high = np.nanpercentile(draws, [2.5, 97.5])
    return Estimate(value, (float(low), float(high)) if low < high else None)


def paired_difference(gained: int, lost: int, total: int) -> Estimate:
    """The change in a share between two readings of the same rows, with Agresti and Min's interval."""
    size = total + 2
    centre = (gained - lost) / size
    margin = 1.96 * float(np.sqrt(gained + lost + 1 - (gained - lost) ** 2 / size)) / size
    return Estimate((gained - lost) / total, (max(centre - margin, -1.0), min(centre + margin, 1.0)))
