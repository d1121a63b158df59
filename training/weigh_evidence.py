"""Print the weights for explainer/language/reader/candidates.py, from turns that the network was not trained on."""

import json
from collections.abc import Iterator

import numpy as np
from examples import QUESTIONS, benchmark_routers, request_of
from scipy.optimize import minimize
from scipy.special import logsumexp

from explainer.core.errors import ExplainerError
from explainer.language.reader.candidates import WEIGHTS
from explainer.language.reader.situation import Situation
from explainer.language.second_opinion import ranked_readings

_RIDGE = 3e-4

Choice = tuple[np.ndarray, np.ndarray]
"""The evidence for each candidate of a turn, and which are right. The last candidate is "something else"."""


def choices() -> Iterator[Choice]:
    routers = benchmark_routers()
    for case in map(json.loads, (QUESTIONS / "tasks-tuning.jsonl").read_text(encoding="utf-8").splitlines()):
        router, situation = routers[case["task"]], Situation()
        for turn in case["turns"]:
            try:
                wanted = [request_of(step, router) for step in turn.get("steps") or []]
            except (ExplainerError, ValueError):
                break
            spans, meant = router.spans(turn["say"], situation.last), situation.identity(wanted)
            if ranked := ranked_readings(router.by_rules(turn["say"], spans.tokens, situation), spans, situation):
                right = [one.requests is not None and situation.identity(one.requests) == meant for one in ranked]
                right = [*right, False] if any(right) else [*(one.requests is None for one in ranked), True]
                evidence = [[*one.evidence, 0] for one in ranked] + [[*[0] * len(WEIGHTS), 1]]
                yield np.array(evidence, dtype=float), np.array(right)
            for request in wanted:
                situation = situation.after(request)


def loss(weights: np.ndarray, turns: list[Choice]) -> float:
    surprises = [logsumexp(scores := evidence @ weights) - logsumexp(scores[right]) for evidence, right in turns]
    return float(np.mean(surprises) + _RIDGE * weights @ weights)


if __name__ == "__main__":
    *fitted, something_else = minimize(loss, np.zeros(len(WEIGHTS) + 1), (list(choices()),)).x.round(2).tolist()
    print(f"WEIGHTS = {tuple(fitted)}\nSOMETHING_ELSE = {something_else}")
