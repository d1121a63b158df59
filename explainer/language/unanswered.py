"""A follow-up to a question that was asked back about, and never answered."""

from collections.abc import Callable
from functools import reduce

from explainer.language import replies
from explainer.language.reader.situation import Situation
from explainer.language.request import Pending, Reading, Request

_LEAD = "The last question was not answered, so I am not sure what this one follows."
_SUPPOSED = 2


def followed_up(
    question: str, read: Callable[[Situation], Reading], situation: Situation, pending: Pending
) -> Reading | None:
    """Asks which question it follows, rather than take the one before. None for a turn that stands alone."""
    if pending.awaiting not in ("operation", "consent"):
        return None
    alone, options = read(Situation()), list[list[Request]]()
    for earlier in [*(pending.readings or [pending.requests])[:_SUPPOSED], []]:
        supposed = reduce(Situation.after, earlier, situation)
        own = read(supposed)
        if own.reply is None and supposed.last and _leans(own, alone):
            needs_its_list = any(request.ordinal is not None for request in own.requests)
            options.append([*earlier, *own.requests] if needs_its_list else list(supposed.each_meant(own.requests)))
    distinct = {situation.identity(option): option for option in options}
    is_clear = pending.readings and len(distinct) == 1 and situation.identity(read(situation).requests) in distinct
    return None if is_clear or not options else replies.ask_between(question, _LEAD, list(distinct.values()), situation)


def _leans(own: Reading, alone: Reading) -> bool:
    points_back = any(request.pointer == "those" or request.ordinal is not None for request in own.requests)
    return points_back or own.requests != alone.requests
