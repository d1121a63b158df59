"""A turn that points at what an earlier answer found: "above that threshold", "examples of that"."""

import math
from collections.abc import Callable, Sequence

from explainer.core.turns import Turn
from explainer.data.filters import Condition, Filter
from explainer.language.request import Reading, Request
from explainer.language.scan import Scan

_WHICH_THRESHOLD = "Which threshold do you mean? Give it as a confidence, as in “rows with confidence above 0.8”."
_THRESHOLD = (
    r"(?:(?P<under><below>)|(?:at or )?<above>) (?:that|this|the) (?:confidence )?(?:threshold|cutoff|cut - off)"
    r"(?! (?:of )?[\d.]+)"
)
_EXAMPLES = r"(?:examples?|cases|instances) of (?:that|this|it)(?: mistake| confusion| error)?(?: [?.!])*$"
_DECIMALS = 10**6


def filled_in(reading: Reading, scan: Scan, turns: Sequence[Turn], read: Callable[[str], Reading]) -> Reading:
    """Neither reader sees answers, so both would pass over such words."""
    if any(request.text or request.operation == "threshold" for request in reading.requests):
        return reading
    if found := next(scan.take(_THRESHOLD), None):
        if (cut := _latest_threshold(turns)) is None:
            return Reading(status="clarify", reply=_WHICH_THRESHOLD) if reading.requests else reading
        words = f"with confidence {'below' if found.words('under') else 'at least'} {cut:f}"
        return read(scan.question[: found.tokens[0].start] + words + scan.question[found.tokens[-1].end :])
    request, *others = reading.requests or [Request(operation="show")]
    is_plain_list = request.operation in ("show", "mistakes") and not (request.filter or others)
    if is_plain_list and scan.has(_EXAMPLES) and (rows := _commonest_mistake(turns)):
        return Reading(requests=[Request(operation="show", args=request.args, filter=rows, pointer="those")])
    return reading


def _latest_threshold(turns: Sequence[Turn]) -> float | None:
    """Rounded down, so that the row which set it is kept. One for a label or another model is no confidence here."""
    steps = [step for turn in turns for step in turn.steps if step.operation == "threshold"]
    if not steps or steps[-1].args.keys() & {"target", "model"}:
        return None
    cut = (steps[-1].result or {}).get("threshold")
    return None if cut is None else math.floor(cut * _DECIMALS + 1e-6) / _DECIMALS


def _commonest_mistake(turns: Sequence[Turn]) -> Filter | None:
    last = turns[-1].steps[-1] if turns and turns[-1].steps else None
    if last is None or last.operation != "confusion" or not (pairs := (last.result or {}).get("pairs")):
        return None
    return Filter.of(*(Condition(subject=side, values=[pairs[0][side]]) for side in ("gold", "predicted")))
