"""The buttons that an operation offers, completed with the text, rows and model of its answer."""

from dataclasses import replace

from explainer.answers.options import HELP, ROWS
from explainer.core.turns import Option, PlainCall, option
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS
from explainer.engine.result import Result
from explainer.session.state import State

_SUBJECTS = {"rows", "where", "text"}


def options_of(call: Call, result: Result, state: State) -> list[Option]:
    """`state` is as the call has left it."""
    more = (
        [Option(say="More", calls=[replace(call, skip=result.next_skip).plain])]
        if result.next_skip and result.listed
        else []
    )
    completed = [(one, [_completed(own, call, state) for own in one.calls]) for one in result.options]
    return [*more, *(one.model_copy(update={"calls": calls}) for one, calls in completed if None not in calls)]


def _completed(offered: PlainCall, call: Call, state: State) -> PlainCall | None:
    """None where it has nothing to be about."""
    operation, own = OPERATIONS[offered.operation], offered.arguments
    if operation.is_about_nothing(own):
        return offered
    inherited = {"model": call.model} if call.model else {}
    is_of_one = operation.scope == "text" or (operation.scope == "either" and call.is_about_one)
    is_of_its_rows = own.get("rows") or own.get("where") or not (is_of_one or own.keys() & _SUBJECTS)
    if call.is_on_training_rows and is_of_its_rows:
        inherited["split"] = "train"
    if not own.keys() & _SUBJECTS:
        if is_of_one and state.focus is None:
            return None
        if is_of_one and state.focus:
            own = own | state.focus.as_arguments()
        elif (
            rows := state.selection if call.is_about_one or OPERATIONS[call.operation].scope == "none" else call.filter
        ):
            own = own | {"where": rows.model_dump(exclude_defaults=True)}
    arguments = {name: value for name, value in (inherited | own).items() if value is not None}
    return offered.model_copy(update={"arguments": arguments})


def starters(state: State) -> list[Option]:
    """For a turn that ran nothing, and so has no answer of its own to go on from."""
    if state.focus is None:
        return [ROWS, HELP]
    about = state.focus.as_arguments()
    return [
        option("Why this label?", "attribute", **about),
        option("What would flip it?", "counterfactual", **about),
        HELP,
    ]
