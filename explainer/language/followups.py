"""Turns that change one thing in the last request: "more", "same with SHAP", "and for billing?"."""

from collections.abc import Container
from typing import Any

from explainer.core.resources import routing
from explainer.data.filters import WRONG, Condition, Filter
from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import FIRST, Workspace
from explainer.language.conditions import MEASURE, measure
from explainer.language.intents import Guess
from explainer.language.replies import checked
from explainer.language.request import Reading, Request
from explainer.language.scan import Scan, Token, compiled
from explainer.language.slots import Filled, fill
from explainer.language.spellings import is_content

# These belong to one text, and do not carry over to the next.
_OF_ONE_TEXT = ("protect", "change", "different", "of", "blanks", "edit")
_SHARES = ("precision", "coverage", "at")
_LABELS = ("gold", "predicted")
_SURELY_ANOTHER = 0.8


def follow_up(
    scan: Scan, last: Request | None, selection: Filter | None, guess: Guess, workspace: Workspace
) -> Reading | None:
    if scan.has("^<more>$"):
        if last is None:
            return Reading(status="clarify", reply="More of what? Ask for a list or an edit first.")
        return Reading(requests=[_more(scan, last)])
    if last is None:
        return None
    if last.operation == "set_judges" and scan.has("it back") and (off := last.args.get("off")):
        return Reading(requests=[Request(operation="set_judges", args={"on": off})])
    if "model" in last.args and scan.has(rf"^(?:<filler> )+{FIRST}(?: <filler>| model)*$"):
        return Reading(requests=[last.model_copy(update={"args": last.args | {"model": FIRST}})])
    rows = last.filter or (selection if last.pointer == "many" else None)
    if last.operation == "mistakes" and scan.has("^(?:<carrying_on> )*(?:by|per) §c(?: <filler>)*$"):
        rows = Filter.of(WRONG).narrowed(rows)
        last = Request(operation="count", args={k: v for k, v in last.args.items() if k == "model"}, filter=rows)
    changed = _other_number(scan, last, rows) or _other_labels(scan, last, rows) or _reversed(scan, last, rows)
    return Reading(requests=[changed]) if changed else _again(scan, last, rows, guess, workspace)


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


def _conditions(rows: Filter | None) -> list[Condition]:
    """Those that a follow-up can change one at a time."""
    return rows.groups[0] if rows and len(rows.groups) == 1 and rows.named_ids is None else []


def _other_number(scan: Scan, last: Request, rows: Filter | None) -> Request | None:
    """After "more than 3 stars", "what about fewer than 2?" is about stars."""
    numeric = [one for one in _conditions(rows) if one.values and not isinstance(one.values[0], str)]
    share = next((name for name in _SHARES if name in last.args), None)
    own = Scan(scan.question, scan.tokens)
    found = next(own.take(rf"(?<!<row_noun> |top |# ){MEASURE}"), None)
    if (
        not found
        or not (share or numeric)
        or sum(not _carries_on([token]) and is_content(token.word) for token in own.rest)
        > scan.has("^(?:and|what about|how about)|that to")
    ):
        return None
    if share and not scan.has("cut|cutoff|threshold|precision|coverage"):
        return last.model_copy(update={"args": last.args | {share: measure(found, True)["values"][0]}})
    if scan.has(r"\d+ (?:<row_nouns>|of)|§[clq]|<opener> (?!about|that|it \d|\d)\S+") or (
        len(numeric) > 1 and not scan.has("%")
    ):
        return None
    if not numeric:
        return None
    old = next((one for one in numeric if one.subject == "confidence"), numeric[0])
    new = measure(found, old.subject == "confidence")
    is_same_test = not found.groups.keys() & {"test", "tail", "b"} and old.test != "between"
    changed = old.model_copy(update={"values": new["values"]} if is_same_test else new)
    return _about(last, Filter.of(*(changed if one == old else one for one in _conditions(rows))))


def _other_labels(scan: Scan, last: Request, rows: Filter | None) -> Request | None:
    """As in "no, I meant the gold label"."""
    own = Scan(scan.question, scan.tokens)
    own.claim("not (?:the |by )?(?:<gold>|<predicted>)")
    found = next(own.take("(?P<gold>(?!actually|really)<gold>)|<predicted>"), None)
    if not found or not scan.has("<again>|^no") or not _carries_on(own.rest, ["labels"]):
        return None
    new, old = _LABELS if "gold" in found.groups else _LABELS[::-1]
    if last.args.get("by") == old:
        return last.model_copy(update={"args": last.args | {"by": new}})
    if [one.subject for one in _conditions(rows) if one.subject in _LABELS] == [old]:
        swapped = [one.model_copy(update={"subject": new}) if one.subject == old else one for one in _conditions(rows)]
        return _about(last, Filter.of(*swapped))
    twin = {("predict", "gold"): "labels", ("labels", "predicted"): "predict"}.get((last.operation, new))
    return last.model_copy(update={"operation": twin, "args": {}}) if twin and not last.text else None


def _reversed(scan: Scan, last: Request, rows: Filter | None) -> Request | None:
    """After "billing rows predicted as refund", "and the other way round?" swaps the two."""
    own, conditions = Scan(scan.question, scan.tokens), _conditions(rows)
    is_said = own.claim("(?:the )?(?:other way a?round|reverse|opposite(?: direction)?)|vice versa")
    if not is_said or not _carries_on(own.rest) or not set(_LABELS) <= {one.subject for one in conditions}:
        return None
    other = dict(zip(_LABELS, _LABELS[::-1], strict=True))
    swapped = [one.model_copy(update={"subject": other.get(one.subject, one.subject)}) for one in conditions]
    return _about(last, Filter.of(*swapped))


def _about(request: Request, rows: Filter) -> Request:
    return request.model_copy(update={"filter": rows, "pointer": None})


def _again(scan: Scan, last: Request, rows: Filter | None, guess: Guess, workspace: Workspace) -> Reading | None:
    """The last request, with its rows or some arguments swapped."""
    operation = OPERATIONS[last.operation]
    filled = fill(
        scan.question, scan.tokens, last.operation, workspace, after="one" if last.is_about_one_text else "many"
    )
    new = filled.requests[0]
    if not _is_follow_up(scan, filled, last, rows, guess):
        return None
    moves = new.names_rows or new.pointer not in (None, "it", "this", "many" if new.args else None)
    is_comparison = scan.has("compare|versus|vs|side|beside") and "versus" in operation.arguments.model_fields
    if is_comparison and new.args.keys() == {"method"} and not moves:
        return Reading(requests=[last.model_copy(update={"args": last.args | {"versus": new.args["method"]}})])
    dropped = [*(_OF_ONE_TEXT if moves else ()), *(["versus"] if "method" in new.args else []), "within"]
    dropped += _SHARES if new.args.keys() & set(_SHARES) else ()
    is_replaced = (
        operation.scope == "none"
        or "undo" in new.args
        or (new.args.keys() - {"model"} and routing(last.operation).get("arguments_go_together"))
    )
    kept = {} if is_replaced else {k: v for k, v in last.args.items() if k not in dropped}
    requests = [_changed(scan, request, kept, last, rows, moves) for request in filled.requests]
    return checked(Filled(requests, [], filled.doubtful, []))


def _is_follow_up(scan: Scan, filled: Filled, last: Request, rows: Filter | None, guess: Guess) -> bool:
    """It gives the last operation something new, and asks for nothing of its own."""
    new, asks_for = filled.requests[0], guess.name if guess.name != last.operation else None
    if filled.unplaced or scan.has("what (?:is|are)"):
        return False
    has_cue = scan.has(
        r"<again>|^no ,|^no wait|(?:split|break) (?:it|that|this|those)|(?:make|restrict|limit) (?:it|that)"
        r"|^give me \d|^(?:group|split) by|undo"
    )
    if scan.has("(?:what|which) <label_noun>"):
        return False
    if last.is_about_one_text and new.filter and new.filter.named_ids is None and not scan.has("<row_nouns>|ones"):
        return False
    if new.args.keys() == {"model"} and _carries_on(filled.rest):
        return True
    gives = bool(new.args or (new.filter and (rows or has_cue)))
    if filled.is_bare and has_cue:
        return True
    others = [token for token in filled.rest if is_content(token.word) and not _carries_on([token])]
    others = [token for token in others if scan.question[token.start : token.end] not in filled.doubtful]
    names_another = any(
        compiled(cue).search(" ".join(token.word for token in others))
        for name in OPERATIONS.all.keys() - {last.operation}
        if (cue := routing(name).get("cue"))
    )
    if names_another or not (gives or filled.doubtful):
        return False
    if has_cue:
        is_sure_of_another = asks_for and guess.confidence > _SURELY_ANOTHER
        return _carries_on(filled.rest, filled.doubtful) or (
            len(others) <= 2 and not is_sure_of_another and gives and not scan.has("<opener>")
        )
    # "Accuracy by channel" after a comparison is a question of its own.
    is_own = scan.has("which|what|how|is|are") or ("metric" in new.args and last.operation == "compare")
    is_another = asks_for in OPERATIONS.all and guess.confidence > _SURELY_ANOTHER and not new.args
    names_ids = new.filter is not None and new.filter.named_ids is not None and not new.args
    return _carries_on(filled.rest) and not (is_own or is_another or names_ids)


def _carries_on(tokens: list[Token], besides: Container[str] = ()) -> bool:
    return all(token.word in besides or compiled("<carrying_on>").fullmatch(token.word) for token in tokens)


def _changed(
    scan: Scan, new: Request, kept: dict[str, Any], last: Request, rows: Filter | None, moves: bool
) -> Request:
    old, fresh = _conditions(rows), list(_conditions(new.filter))
    args = kept | new.args
    if "target" in new.args and "target" not in kept and any(one.subject in _LABELS for one in old):
        fresh.append(Condition(subject="gold", values=[args.pop("target")]))
    new = new.model_copy(update={"args": args})
    if not fresh or not old:
        return new if moves else new.about_same_as(last)
    was = [one.subject for one in old if one.subject in _LABELS]
    if len(was) == 1 and not scan.has("<gold>|<predicted>|labelled"):
        fresh = [one.model_copy(update={"subject": was[0]}) if one.subject in _LABELS else one for one in fresh]
    # In "phone, not email", the second half only says what is replaced.
    fresh = [one for one in fresh if not (one.negated and one.model_copy(update={"negated": False}) in old)] or fresh
    swapped = Filter.of(*old).swapped(fresh)
    replaces_some = len(swapped.conditions) < len(old) + len(fresh)
    return _about(new, swapped if replaces_some or scan.has("<narrowing>") else Filter.of(*fresh))
