"""Asking back, and taking the next turn as the answer."""

from explainer.core.text import Input, listed, quoted
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.workspace import Workspace
from explainer.language.clauses import guesses
from explainer.language.intents import OWN_TEXT, Guess
from explainer.language.request import Pending, Reading
from explainer.language.scan import Scan, Token, literal
from explainer.language.slots import Filled, fill

_NEW_REQUEST = 0.7


def checked(filled: Filled, workspace: Workspace) -> Reading:
    """The requests, or a question when something in the turn found no place in them."""
    if filled.unplaced:
        reply = (
            f"I read that as {filled.requests[0].operation}, which has no use for {quoted(filled.unplaced)}. "
            "Shall I go ahead without that? Otherwise, please ask in other words."
        )
        pending = Pending(awaiting="consent", requests=filled.requests)
        return Reading(requests=filled.requests, status="clarify", reply=reply, pending=pending, suggestions=["Yes"])
    labels = listed(workspace.classifier.labels)
    notes = [f"“{word}” was not used: it is no label ({labels}) and no filter that I know." for word in filled.doubtful]
    return Reading(requests=filled.requests, notes=notes)


def ask_which(question: str, guess: Guess) -> Reading:
    options = [name for name, _ in guess.ranked if name in OPERATIONS.all][:2]
    choices = "".join(f"\n{n}. {OPERATIONS[name].description}" for n, name in enumerate(options, 1))
    return Reading(
        status="clarify",
        reply=f"I am not sure what you mean. Is it one of these?{choices}\nA text to classify needs quotation marks.",
        pending=Pending(awaiting="operation", question=question, options=options),
        suggestions=[f"{n}: {name}" for n, name in enumerate(options, 1)],
    )


def chosen_option(scan: Scan, pending: Pending) -> str | None:
    places = ("first|former|<consent>", "second|latter")
    for number, (name, place) in enumerate(zip(pending.options, places, strict=False), 1):
        spoken = name.replace("_", " ")
        if scan.has(rf"^(?:the |option |\( )?(?:{number}|{place}|{spoken})(?: one| \)| : {spoken}| please| \.)*$"):
            return name
    return None


def answered(question: str, tokens: list[Token], pending: Pending, workspace: Workspace) -> Reading | None:
    """The waiting requests, completed by this turn. None when the turn is a new request instead."""
    scan = Scan(question, tokens)
    if scan.has("^<refusal>$"):
        return Reading(reply="All right, I have left it.")
    if pending.awaiting in ("consent", "operation"):
        return Reading(requests=pending.requests) if pending.awaiting == "consent" and scan.has("^<consent>$") else None
    first, *rest = pending.requests
    if pending.awaiting == CONFIRM:
        agreed = first.model_copy(update={"args": first.args | {CONFIRM: True}})
        return Reading(requests=[agreed, *rest]) if scan.has("^<consent>$") else None
    filled = fill(question, tokens, first.operation, workspace)
    given, guess = filled.requests[0], guesses(question, [tokens], workspace)[0]
    args = first.args | given.args
    if pending.awaiting == "rows":
        asks_nothing = filled.is_bare or (
            not scan.has("^<opener>") and (guess.name == "show" or guess.confidence < _NEW_REQUEST)
        )
        if asks_nothing and (given.names_rows or given.pointer in ("random", "those")) and not filled.unplaced:
            first = first.about_same_as(given)
        elif guess.name == OWN_TEXT:
            first, args = first.model_copy(update={"text": Input(question.strip()), "pointer": None}), first.args
        else:
            return None
    elif not (given.args and (guess.name == first.operation or filled.is_bare)):
        if guess.name in OPERATIONS.all and guess.confidence > _NEW_REQUEST and scan.has("^<opener>|help|reset"):
            return None
        args = first.args | {pending.awaiting: literal(question, tokens)}
    return Reading(requests=[first.model_copy(update={"args": args}), *rest])
