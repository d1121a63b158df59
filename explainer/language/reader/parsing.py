"""From the network's moves back to requests."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.core.resources import routing
from explainer.core.text import Input
from explainer.data.filters import Condition, Filter
from explainer.engine.operation import OPERATIONS
from explainer.language.argument_rules import is_list
from explainer.language.reader import notation
from explainer.language.reader.notation import Move
from explainer.language.reader.situation import Situation
from explainer.language.reader.spans import NAMES, Kind, Span, Spans
from explainer.language.request import Request
from explainer.language.scan import QUOTE, Scan
from explainer.language.values import SYNONYM

Values = list[Span | None]
"""None is the column that goes without saying."""


class Unreadable(Exception):
    """The moves make no request. `name` is set when the reason is a word that names nothing in this task."""

    def __init__(self, name: tuple[Kind, str] | None = None) -> None:
        self.name = name


@dataclass
class Parsed:
    requests: list[Request] = field(default_factory=list)
    guesses: int = 0
    """How much of it the words only hint at, as a name that is merely akin to one of them."""


def parsed(moves: Sequence[Move], spans: Spans, situation: Situation) -> Parsed:
    result = Parsed()
    for step in _steps(moves):
        request = _Step(step, spans, situation, result).request()
        if not result.requests or situation.identity([request]) != situation.identity([situation.last or request]):
            result.requests.append(request)
        situation = situation.after(request)
    return result


def _steps(moves: Sequence[Move]) -> list[list[tuple[str, Values]]]:
    steps: list[list[tuple[str, Values]]] = []
    values: Values = []
    for before, move in zip([None, *moves], moves, strict=False):
        is_new_step = isinstance(move, str) and move.startswith(notation.DO)
        is_boundary = is_new_step or move == notation.END
        if move == notation.UNKNOWN or (values if is_boundary else not steps):
            raise Unreadable
        if isinstance(move, int) and before == notation.TO:
            if not values or not values[-1] or move <= values[-1][0]:
                raise Unreadable
            values[-1] = values[-1][0], move
        elif isinstance(move, int) or move == notation.IMPLIED_COLUMN:
            values.append((move, move) if isinstance(move, int) else None)
        elif is_new_step:
            steps.append([(move.removeprefix(notation.DO), [])])
        elif move not in (notation.TO, notation.END):
            steps[-1].append((move, values))
            values = []
    return steps


class _Step:
    def __init__(self, parts: list[tuple[str, Values]], spans: Spans, situation: Situation, result: Parsed) -> None:
        (name, _), *self.parts = parts
        if name not in OPERATIONS.all:
            raise Unreadable
        self.operation, self.spans, self.situation, self.result = OPERATIONS[name], spans, situation, result
        self.args: dict[str, Any] = {}
        self.about: dict[str, Any] = {}
        self.groups: list[list[Condition]] = [[]]

    def request(self) -> Request:
        for symbol, values in self.parts:
            self._take(symbol, values)
        request = Request(operation=self.operation.name, args=self.args, **(self._rows() | self.about))
        try:
            _ = request.arguments
        except ExplainerError as error:
            raise Unreadable from error
        scope = self.operation.scope
        if (scope == "none" and request.names_rows) or (request.text and (scope == "rows" or request.filter)):
            raise Unreadable
        return request

    def _take(self, symbol: str, values: Values) -> None:
        last = self.situation.last
        if symbol.startswith(notation.WHERE):
            condition = self._condition(symbol.removeprefix(notation.WHERE), values)
            self.groups[-1] += [condition] * (condition not in self.groups[-1])
        elif symbol == notation.OR:
            self.groups.append([])
        elif symbol == notation.WHOLE_TURN:
            self.about["text"] = Input(self.spans.question.strip())
        elif symbol == notation.TEXT:
            self.about["text"] = self._text(values)
        elif symbol.startswith(notation.NTH):
            self.about["ordinal"] = int(symbol.removeprefix(notation.NTH))
        elif symbol == notation.ALL_ROWS or (symbol == notation.THIS and self._says_all):
            self.about["pointer"] = "all"
        elif symbol == notation.THIS:
            self._take_current_text()
        elif symbol.startswith(notation.KEEP):
            if not last or (name := symbol.removeprefix(notation.KEEP)) not in last.args:
                raise Unreadable
            self.args[name] = last.args[name]
        elif "=" in symbol:
            name, _, value = symbol.partition("=")
            self._set(name, json.loads(value))
        elif symbol not in (notation.THOSE, notation.AMONG, notation.SWAPPING):
            if len(values) != 1:
                raise Unreadable
            self._set(symbol, self._value(notation.kind_of(self.operation.name, symbol), values[0]))

    def _take_current_text(self) -> None:
        """An operation that is usually about many rows is about this one only if the turn points at it."""
        if routing(self.operation.name).get("usually") == "many" and not self._says("<this>"):
            if not self.situation.focus:
                raise Unreadable
            self.result.guesses += not self._says("<it>")
        self.about["pointer"] = "this"

    def _set(self, name: str, value: Any) -> None:
        if is_list(self.operation, name):
            self.args[name] = list(dict.fromkeys([*self.args.get(name, []), value]))
        elif self.args.setdefault(name, value) != value:
            raise Unreadable

    def _text(self, values: Values) -> Input:
        if len(values) != 1 or not values[0]:
            raise Unreadable
        (start, end), tokens = values[0], self.spans.tokens
        ends_the_turn = tokens[end].word != QUOTE and all(token.word in ".!?" for token in tokens[end + 1 :])
        return Input(self.spans.literal((start, len(tokens) - 1 if ends_the_turn else end)))

    def _value(self, kind: Kind, span: Span | None) -> Any:
        if span is None:
            value = notation.implied_column(self.spans, self.situation) if kind == "column" else None
        elif (value := self.spans.exactly(kind, span)) is None and kind in NAMES:
            value, likeness = self.spans.by_meaning(kind, span)
            if value is None:
                raise Unreadable((kind, self.spans.literal(span)))
            self.result.guesses += likeness < SYNONYM
        if value is None:
            raise Unreadable
        return value

    def _condition(self, symbol: str, places: Values) -> Condition:
        *negated, subject, test = symbol.split()
        if subject == "gold" and not self.spans.workspace.data.gold.known.any() and not self._says("<gold>"):
            subject = "predicted"
        column = self._value("column", places[0]) if subject == "column" and places else None
        kind = notation.SUBJECT_KINDS.get(subject, "number")
        values = list(dict.fromkeys(self._value(kind, span) for span in places[subject == "column" :]))
        if subject == "value" and len(columns := {owner for owner, _ in values}) == 1:
            subject, column, values = "column", columns.pop(), [value for _, value in values]
        wanted = 0 if subject in ("correct", "corrected") else 2 if test == "between" else 1
        may_have_more = wanted and test in ("is", "contains")
        if subject == "value" or len(values) < wanted or (len(values) > wanted and not may_have_more):
            raise Unreadable
        parts = {"subject": subject, "test": test, "column": column, "values": values, "negated": bool(negated)}
        return Condition.model_validate(parts)

    def _rows(self) -> dict[str, Any]:
        symbols, situation = [symbol for symbol, _ in self.parts], self.situation
        if (not all(self.groups) and self.groups != [[]]) or any(map(_is_contradiction, self.groups)):
            raise Unreadable
        named = Filter(groups=self.groups) if self.groups[0] else None
        if notation.SWAPPING in symbols and named and situation.selection:
            return {"filter": (situation.those or situation.selection).swapped(self.groups[0])}
        may_be_picked = named and situation.selection is None and self._says("of <those>")
        if notation.AMONG in symbols or notation.THOSE in symbols or may_be_picked:
            return {"filter": named, "pointer": "those"}
        if named or self.about or self.operation.scope in ("none", "text"):
            return {"filter": named}
        # The conversation knows better which rows were last listed.
        return {"pointer": "those" if self._says("<those>") else "all" if self._says_all else "many"}

    @property
    def _says_all(self) -> bool:
        return self._says("<all>|<verdict_on_model>") and not self._says("<this>")

    def _says(self, pattern: str) -> bool:
        return Scan(self.spans.question, self.spans.tokens).has(pattern)


def _is_contradiction(group: list[Condition]) -> bool:
    """No row has two labels, or two values in one column."""
    fixed = [(one.subject, one.column) for one in group if one.test == "is" and one.values and not one.negated]
    return len(set(fixed)) < len(fixed)
