"""Asking back, and taking the next turn as the answer."""

import re
from collections.abc import Sequence

from explainer.core.text import Input, quoted, shortened
from explainer.data.filters import Condition, Filter
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.workspace import Workspace
from explainer.language.clauses import guesses
from explainer.language.intents import OWN_TEXT
from explainer.language.reader.situation import Situation
from explainer.language.request import Pending, Reading, Request
from explainer.language.scan import Scan, Token, literal
from explainer.language.slots import Filled, fill

AS_TEXT = "Classify it as a text"
CONTAINING = "The rows that contain it"
_NEW_REQUEST = 0.7
_BUTTON = 90


def checked(filled: Filled) -> Reading:
    """The requests, or a question when something in the turn found no place in them."""
    requests = filled.requests
    if not filled.unplaced and not filled.doubtful:
        return Reading(requests=requests)
    pending, buttons = Pending(awaiting="consent", requests=requests), ["Yes"]
    reply = f"I read that as {requests[0].operation}, which has no use for {quoted(filled.unplaced)}. "
    if not filled.unplaced:
        reply = f"{no_such_value(filled.doubtful)} "
        pending, buttons = pending.model_copy(update={"words": filled.doubtful}), [*buttons, CONTAINING]
    reply += "Shall I go ahead without that? Otherwise, please ask in other words."
    return Reading(requests=requests, status="clarify", reply=reply, pending=pending, suggestions=buttons)


def no_such_value(words: list[str]) -> str:
    return f"I do not know which rows are meant by {quoted(words)}: no label or column has that value."


def ask_which(question: str, options: Sequence[str], may_be_text: bool) -> Reading:
    choices = "".join(f"\n{n}. {OPERATIONS[name].description}" for n, name in enumerate(options, 1))
    return Reading(
        status="clarify",
        reply=f"I am not sure what you mean. Is it one of these?{choices}",
        pending=Pending(awaiting="operation", question=question, options=list(options)),
        suggestions=[*(f"{n}: {name}" for n, name in enumerate(options, 1)), *[AS_TEXT] * may_be_text],
    )


def as_text(question: str) -> list[Request]:
    return [Request(operation="predict", text=Input(question.strip()))]


def ask_between(question: str, lead: str, readings: Sequence[list[Request]], situation: Situation) -> Reading:
    """Whole readings, each of which is a button."""
    offered = [
        situation.with_models(one)
        for one in readings
        if situation.identity(one) != situation.identity(as_text(question))
    ]
    lines, names = [situation.described(one) for one in offered], [one[0].operation for one in offered]
    reply = f"{lead} {'Is it one of these?' if lines[1:] else 'Is it this?' if lines else 'Please ask in other words.'}"
    for at, (line, name) in enumerate(zip(lines, names, strict=True)):
        reply += f"\n{at + 1}. {line}" + f" ({OPERATIONS[name].description[:-1]})" * (name not in names[:at])
    buttons = [shortened(f"{n}: {line}", _BUTTON) for n, line in enumerate(lines, 1)]
    return Reading(
        status="clarify",
        reply=reply,
        pending=Pending(awaiting="operation", question=question, options=names, readings=offered),
        suggestions=[*buttons, *[AS_TEXT] * (len(offered) < len(readings))] or ["Help"],
    )


def or_containing(asked: Reading, doubt: Pending) -> Reading:
    """With one more button, for when the words that were not understood are meant as words of the rows."""
    assert asked.pending
    pending = asked.pending.model_copy(update={"requests": doubt.requests, "words": doubt.words})
    buttons = [button for button in asked.suggestions if button != AS_TEXT]
    return asked.model_copy(update={"pending": pending, "suggestions": [*buttons, CONTAINING]})


def declined(question: str, nearest: str | None) -> Reading:
    reply = "That is outside what I can do. "
    if nearest:
        reply += f"The nearest thing that I can do: {OPERATIONS[nearest].description}"
    else:
        reply += "I answer questions about this classifier and its data."
    offers = [AS_TEXT] if nearest is None else [f"1: {nearest}"]
    pending = Pending(awaiting="operation", question=question, options=[nearest] if nearest else [])
    return Reading(status="declined", reply=reply, pending=pending, suggestions=[*offers, "Help"])


def is_a_choice(question: str) -> bool:
    """Whether it is the text of a button under a question back."""
    found = re.match(r"\d: (\w+)(?:$| ·|; then )", question.strip())
    return found is not None and found[1] in OPERATIONS.all


def chosen_option(scan: Scan, pending: Pending) -> int | None:
    """By its button, its number, its place or its operation's name."""
    places = ("first|former|<consent>", "second|latter", "third", "fourth")
    for at, (name, place) in enumerate(zip(pending.options, places, strict=False)):
        is_named = scan.has(
            rf"^(?:the |option |\( )?(?:{at + 1}|{place}|{name.replace('_', ' ')})(?: one| \)| please| \.)*$"
        )
        if is_named or scan.question.strip().startswith(f"{at + 1}: {name}"):
            return at
    return None


def answered(question: str, tokens: list[Token], pending: Pending, workspace: Workspace) -> Reading | None:
    """The waiting requests, completed by this turn. None when the turn is a new request instead."""
    scan = Scan(question, tokens)
    if scan.has("^<refusal>$"):
        return Reading(reply="All right, I have left it.")
    if pending.words and question.strip() == CONTAINING:
        holding = Filter.of(*(Condition(subject="text", test="contains", values=[word]) for word in pending.words))
        *earlier, last = pending.requests
        return Reading(requests=[*earlier, last.model_copy(update={"filter": holding.narrowed(last.filter)})])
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
