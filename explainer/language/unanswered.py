"""A follow-up to a question that was asked back about, and never answered."""

from collections.abc import Callable
from functools import reduce

from explainer.language import replies
from explainer.language.reader.situation import Situation
from explainer.language.request import Pending, Reading, Request
from explainer.language.scan import Scan

_LEAD = "The last question was not answered, so I am not sure what this one follows."
_SUPPOSED = 2
_THERE = r"(?<!\b(?:is|are|was|were|be|in) )there(?: [?.!])*$"


def followed_up(
    scan: Scan, read: Callable[[Situation], Reading], situation: Situation, pending: Pending
) -> Reading | None:
    """Asks which question it follows, rather than take the one before. None for a turn that stands alone."""
    if pending.awaiting not in ("operation", "consent"):
        return None
    alone, options = read(Situation()), list[list[Request]]()
    says_there = scan.has(_THERE)
    for earlier in [*(pending.readings or [pending.requests])[:_SUPPOSED], []]:
        supposed = reduce(Situation.after, earlier, situation)
        own = read(supposed)
        if own.reply is None and supposed.last and (says_there or _leans(own, alone)):
            needs_its_list = any(request.ordinal is not None for request in own.requests)
            options.append([*earlier, *own.requests] if needs_its_list else list(supposed.each_meant(own.requests)))
    distinct = {situation.identity(option): option for option in options}
    is_clear = pending.readings and len(distinct) == 1 and situation.identity(read(situation).requests) in distinct
    if is_clear or not options:
        return None
    return replies.ask_between(scan.question, _LEAD, list(distinct.values()), situation)


def _leans(own: Reading, alone: Reading) -> bool:
    points_back = any(request.pointer == "those" or request.ordinal is not None for request in own.requests)
    return points_back or own.requests != alone.requests
