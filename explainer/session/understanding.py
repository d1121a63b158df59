"""The requests in a turn: a button, the answer to a question of the chat's, or what a reader makes of it."""

from collections.abc import Sequence
from dataclasses import replace

from explainer.core.blocks import RowId
from explainer.core.resources import prompt_file
from explainer.core.text import Input, tokens
from explainer.core.turns import Option, Turn
from explainer.data.filters import Filter
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.tools import restored
from explainer.language.grounding import Grounding
from explainer.language.llm_reader import read_by_llm
from explainer.language.mentions import Word
from explainer.language.names import Names
from explainer.language.parse import Parse
from explainer.language.reader import reader
from explainer.language.reading import Reading
from explainer.models.llm.client import LLM
from explainer.models.remote.failures import ServerFailure
from explainer.session.policy import Decision
from explainer.session.state import Pending, State

Request = Decision | list[Reading]
"""Settled already, or the readings to decide between."""
_A_NEW_QUESTION = 0.9


def requests_in(
    question: str, state: State, turns: Sequence[Turn], names: Names, llm: LLM | None, remarks: list[str]
) -> list[Request]:
    pending, offered = state.pending, turns[-1].options if turns else []
    menu = {str(number): one for number, one in enumerate(offered, 1)} if pending and not pending.awaiting else {}
    if option := (menu | {one.say: one for one in offered}).get(question.strip()):
        return chosen(option, pending)
    if not question.replace("_", "").strip():
        return [Decision(reply=prompt_file("replies")["empty"], status="clarify")]
    requests = _read(question, state, turns, names, llm, remarks)
    return (pending and _as_answer(question, requests, pending, menu)) or list(requests)


def chosen(option: Option, pending: Pending | None) -> list[Request]:
    if not option.calls:
        return [Decision(reply=prompt_file("replies")["no"])]
    return [Decision([restored(call) for call in option.calls]), *(pending.later if pending else [])]


def _read(
    question: str, state: State, turns: Sequence[Turn], names: Names, llm: LLM | None, remarks: list[str]
) -> list[list[Reading]]:
    if llm and not llm.is_in_process:
        focus = state.focus and ("a typed text" if state.focus.row_id is None else state.focus.row_id)
        asked = (
            state.pending
            and state.pending.call
            and {"for": state.pending.call.operation, "needs": state.pending.awaiting}
        )
        screen = {"current_text": focus, "selection": state.selection and str(state.selection), "chat_asked": asked}
        try:
            return [[reading] for reading in read_by_llm(llm, question, turns, names, screen)]
        except ServerFailure as error:
            remarks.append(f"{error} The local reader took over.")
    words = reader().words(question, names)
    grounding = Grounding(question, words, names)
    parses = reader().parses(question, words, state.recent(len(names.models) > 1))
    requests = [[_by_its_digits(grounding.reading(p), p, question, words, state) for p in own] for own in parses]
    if state.focus is None and (row_id := _described(question, state, names)) is not None:
        return [[_about_row(reading, row_id) for reading in own] for own in requests]
    return requests


def _by_its_digits(reading: Reading, parse: Parse, question: str, words: list[Word], state: State) -> Reading:
    """The reader sees that "number 9" picks one row, but not which number it is."""
    free = [w for w in words if not any(one.start <= w.start < one.end for one in parse.pointed)]
    numbers = [word for word in free if question[word.start : word.end].isdecimal()]
    if not reading.about.isdecimal() or len(numbers) != 1:
        return reading
    number, listed = int(question[numbers[0].start : numbers[0].end]), state.listed or []
    is_ordinal = question[numbers[0].end :][:2].lower() in ("st", "nd", "rd", "th")
    if (
        is_ordinal
        or reading.where
        or reading.operation == "yes"
        or (0 < number <= len(listed) and number not in listed)
    ):
        return reading.model_copy(update={"about": str(number)})
    return reading.model_copy(update={"about": "", "where": Filter.of_ids([number])})


def _described(question: str, state: State, names: Names) -> RowId | None:
    """As in "why the senator one?": the only row in the last list that has a telling word of the turn."""
    said = {word for word in tokens(question.lower()) if reader().is_uncommon(word)}
    listed = [row_id for row_id in state.listed or [] if not isinstance(row_id, Input)] if said else []
    found = [row_id for row_id in listed if said.intersection(tokens(names.text_of(row_id).lower()))]
    return found[0] if len(found) == 1 else None


def _about_row(reading: Reading, row_id: RowId) -> Reading:
    is_of_a_text = reading.operation in OPERATIONS.all and OPERATIONS[reading.operation].scope == "text"
    is_open = (reading.about == "this" or (is_of_a_text and not reading.about)) and not (reading.where or reading.text)
    return reading.model_copy(update={"about": "", "where": Filter.of_ids([row_id])}) if is_open else reading


def _as_answer(
    question: str, requests: list[list[Reading]], pending: Pending, menu: dict[str, Option]
) -> list[Request] | None:
    """None where the turn asks something new."""
    best = max(requests[0], key=lambda reading: reading.chance)
    is_a_glance = best.operation in OPERATIONS.all and OPERATIONS[best.operation].is_a_glance
    is_a_place = best.about.isdecimal() and is_a_glance and len(question.split()) < 4
    if (best.operation == "yes" or is_a_place) and (option := menu.get(best.about or "1")):
        return chosen(option, pending)
    if not pending.awaiting or pending.call is None or best.operation == "no":
        return None
    waiting, name = restored(pending.call), pending.awaiting
    if name == CONFIRM:
        agreed = restored(pending.call.model_copy(update={"arguments": pending.call.arguments | {CONFIRM: True}}))
        return [Decision([agreed]), *pending.later] if best.operation == "yes" else None
    is_same = best.operation == waiting.operation
    if name == "rows":
        # A bare id, place or text reads as a request to show or classify it.
        is_bare = (
            is_same or ((is_a_glance or best.operation == "yes") and len(question.split()) < 4) or best.about == "turn"
        )
        if not is_bare or not (best.where or best.text or best.about):
            return None
        said = {"operation": waiting.operation, "args": waiting.arguments.given | (best.args if is_same else {})}
        return [[best.model_copy(update=said | {"kept": ["model"], "chance": 1.0})], *pending.later]
    is_request = best.operation in OPERATIONS.all and best.about != "turn" and not (best.text or is_same)
    if (
        is_request
        and best.chance > _A_NEW_QUESTION
        and (len(question.split()) > 2 or OPERATIONS[best.operation].scope == "none")
    ):
        return None
    own = best.text.text if best.text and best.about != "turn" else question.strip()
    args = waiting.arguments.given | (best.args if is_same and best.args else {name: own})
    return [Decision([replace(waiting, arguments=OPERATIONS[waiting.operation].parse(args))]), *pending.later]
