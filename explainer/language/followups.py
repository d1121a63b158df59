"""Turns that lean on the last request: "more", "same with SHAP", "and 41?"."""

from explainer.core.resources import routing
from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import Workspace
from explainer.language.request import Reading, Request
from explainer.language.scan import Scan
from explainer.language.slots import fill

# These belong to one text, and do not carry over to the next.
_OF_ONE_TEXT = ("protect", "change", "different", "of", "blanks", "edit")


def follow_up(scan: Scan, last: Request | None, workspace: Workspace) -> Reading | None:
    if scan.has("^<more>$"):
        if last is None:
            return Reading(status="clarify", reply="More of what? Ask for a list or an edit first.")
        return Reading(requests=[_more(scan, last)])
    return _again(scan, last, workspace) if last else None


def _more(scan: Scan, last: Request) -> Request:
    fields = OPERATIONS[last.operation].arguments.model_fields
    args = last.args | ({"different": True} if "different" in fields else {})
    numbers = [int(token.word) for token in scan.tokens if token.word.isdecimal()]
    if scan.has("another|one more") and "count" in args:
        numbers = numbers or [1]
    amount = next((name for name in ("count", "top") if name in fields), None)
    return last.model_copy(
        update={"args": args | ({amount: numbers[0]} if amount and numbers else {}), "next_page": True}
    )


def _again(scan: Scan, last: Request, workspace: Workspace) -> Reading | None:
    """The last request, with its rows or some arguments swapped."""
    operation = OPERATIONS[last.operation]
    filled = fill(scan.question, scan.tokens, last.operation, workspace)
    new = filled.requests[0]
    is_fragment = new.args and not new.names_rows and not scan.has("which|what|how|is|are")
    # "Accuracy by channel" after a comparison is a question of its own.
    is_fragment = is_fragment and not routing(last.operation).get("repeats_on_cue")
    if not filled.is_bare or filled.unplaced or scan.has("what (?:is|are)") or not (scan.has("<again>") or is_fragment):
        return None
    moves = new.names_rows or new.pointer not in (None, "it", "this")
    is_comparison = scan.has("compare|versus|vs|side|beside") and "versus" in operation.arguments.model_fields
    if is_comparison and new.args.keys() == {"method"} and not moves:
        return Reading(requests=[last.model_copy(update={"args": last.args | {"versus": new.args["method"]}})])
    dropped = [*(_OF_ONE_TEXT if moves else ()), *(["versus"] if "method" in new.args else [])]
    is_replaced = operation.scope == "none" or (new.args and routing(last.operation).get("arguments_go_together"))
    kept = {} if is_replaced else {k: v for k, v in last.args.items() if k not in dropped}
    requests = [request.model_copy(update={"args": kept | request.args}) for request in filled.requests]
    return Reading(requests=requests if moves else [request.about_same_as(last) for request in requests])
