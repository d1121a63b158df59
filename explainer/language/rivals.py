"""Readings that both readers are apt to miss, and that the chat therefore offers beside theirs."""

from itertools import product

from explainer.data.filters import Condition, Filter
from explainer.language import replies
from explainer.language.reader.situation import Situation
from explainer.language.request import Request
from explainer.language.scan import Scan

Options = list[list[Request]]

# One sentence that states something, and names nothing of the data, asks for nothing.
_STATEMENT = r"^(?:this|that|the|these|my|our) (?:\p{L}+ ){1,3}(?:is|are|was|were)(?: \p{L}+)+ [.!]$"
_BOTH_MODELS = r"(?:both|neither|either) (?:of the )?(?:models?|versions?|classifiers?)"
_IS_WRONG = r"(?:\S+ ){0,2}<wrong>"
_BOTH_WRONG = rf"{_BOTH_MODELS} {_IS_WRONG}|§m {_IS_WRONG} and §m {_IS_WRONG}"
_THE_REST = r"the (?:rest|remainder|others|remaining(?! <wrong>))"
_OTHER_SIDE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_GROUPED_BY = {"words": "length", "confidence": "confidence", "gold": "gold", "predicted": "predicted"}


def rivals(best: list[Request], scan: Scan, situation: Situation) -> Options:
    """Empty when the best reading needs no second thought."""
    if not best[0].text and scan.has(_STATEMENT):
        return [best, replies.as_text(scan.question)]
    found = (look(best, scan, situation) for look in (_both_models, _both_calibrations, _where_mostly, _the_rest))
    return next(filter(None, found), [])


def with_all_rows(options: Options, scan: Scan, situation: Situation) -> Options:
    """A selection made some turns ago is easily forgotten."""
    if not options or scan.has("<those>") or any(one.names_rows for one in options[0]):
        return options
    if situation.selection is None or situation.meant(options[0][0]).filter != situation.selection:
        return options
    unfiltered = [one.model_copy(update={"pointer": "all"}) for one in options[0]]
    return list({situation.identity(option): option for option in [*options, unfiltered]}.values())


def _both_models(best: list[Request], scan: Scan, _: Situation) -> Options:
    is_of_one = len(best) == 1 and best[0].operation in ("mistakes", "count", "show", "score")
    if "only" in best[0].args or not (scan.has(_BOTH_WRONG) or (is_of_one and scan.has(_BOTH_MODELS))):
        return []
    only = {"only": "both_wrong"} if scan.has("<wrong>|neither") else {}
    return [[Request(operation="compare", args=only).about_same_as(best[0])], best]


def _both_calibrations(best: list[Request], scan: Scan, situation: Situation) -> Options:
    """A comparison's "better" is about accuracy, and would read as a yes."""
    is_asked = scan.has(r"calibrat\w+") and scan.has(r"better|worse|than|compar\w+|versus|vs")
    if len(best) > 1 or not is_asked or not (best[0].operation == "compare" or scan.has("§m")):
        return []
    each = [Request(operation="calibration", args={"model": name}) for name in situation.models.names]
    return [[request.about_same_as(best[0]) for request in each], best]


def _where_mostly(best: list[Request], scan: Scan, _: Situation) -> Options:
    """The mistakes of one group cannot show whether they are mostly there."""
    request = best[0]
    conditions = [one for one in request.filter.conditions if one.subject != "correct"] if request.filter else []
    is_asked = scan.has("<wrong> .*(?:mostly|mainly|concentrated|more often)") and not scan.has("^(?:what|which)")
    if not is_asked or request.operation not in ("mistakes", "count", "show") or len(conditions) != 1:
        return []
    by = conditions[0].column or _GROUPED_BY.get(conditions[0].subject)
    model = {name: value for name, value in request.args.items() if name == "model"}
    return (
        [[Request(operation="score", args={"metric": "accuracy", "by": by} | model, pointer="all")], best] if by else []
    )


def _the_rest(best: list[Request], scan: Scan, situation: Situation) -> Options:
    rows = situation.meant(best[0]).filter or situation.selection
    if not rows or best[0].operation == "threshold" or not scan.has(_THE_REST):
        return []
    others = Filter(groups=[list(group) for group in product(*(map(_opposite, group) for group in rows.groups))])
    rest = [best[0].model_copy(update={"filter": others, "pointer": None}), *best[1:]]
    both = [*situation.each_meant(best), *rest]
    return [both, rest, best] if scan.has(f"(?:than|vs|versus|compar\\w+) .*{_THE_REST}") else [rest, best]


def _opposite(one: Condition) -> Condition:
    """A column's cell may be empty, and so on neither side of a bound."""
    if one.subject != "column" and one.test in _OTHER_SIDE:
        return one.model_copy(update={"test": _OTHER_SIDE[one.test]})
    return one.model_copy(update={"negated": not one.negated})
