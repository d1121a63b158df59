"""From the words that the reader pointed at to the labels, columns, numbers and dates that they stand for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, get_args, get_origin

import pandas as pd
import regex
from boltons.iterutils import unique

from explainer.core.text import Input, listed, name_key, positive_label
from explainer.data.filters import WRONG, Condition, Filter
from explainer.data.numbers import is_code
from explainer.engine.operation import OPERATIONS, choices
from explainer.language.mentions import Word
from explainer.language.names import Names, meant_by, spelled_like
from explainer.language.parse import CONDITIONS, KEPT, ROW_CHOICES, Parse, Pointed
from explainer.language.reading import Reading
from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.methods.counterfactuals.polyjuice.blanks import BLANK

_CONSTANTS = {"true": True, "ALL": "all", "START": ""}
_OWN_GROUPS = {"label": "gold", "class": "gold", "category": "gold", "intent": "gold", "prediction": "predicted"}
_SURENESS = {"unsure": ("<", 0.7), "sure": (">", 0.9)}
_QUOTED = {"quotation", "long quotation"}


class _Unknown(Exception):
    def __init__(self, pointed: Pointed, message: str, nearest: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.pointed, self.nearest = pointed, nearest


@dataclass(frozen=True)
class Grounding:
    turn: str
    words: Sequence[Word]
    names: Names
    meant: Mapping[Pointed, str] = field(default_factory=dict)
    """Names to take in place of what was typed."""

    def reading(self, parse: Parse) -> Reading:
        try:
            return self._reading(parse)
        except _Unknown as unknown:
            one = unknown.pointed
            others = tuple(other for other in parse.pointed if other != one)
            tries = [(replace(self, meant={**self.meant, one: name}), parse) for name in unknown.nearest]
            is_of_rows = one.role == "target" and OPERATIONS[parse.operation].scope == "rows"
            if is_of_rows or one.role in ("cell", "gold", "predicted"):
                tries.insert(0, (self, replace(parse, pointed=(*others, replace(one, role="contains")))))
            instead = []
            for grounding, changed in tries:
                with suppress(_Unknown):
                    instead.append(grounding._reading(changed))
            rest = self.reading(replace(parse, pointed=others))
            return rest.model_copy(update={"doubt": f"{unknown} {rest.doubt}".strip(), "instead": instead})

    def _reading(self, parse: Parse) -> Reading:
        chosen = {name: value for name, value in parse.choices.items() if value != KEPT and name not in ROW_CHOICES}
        models, split = [chosen.pop("model")] if "model" in chosen else [], chosen.pop("split", "")
        args: dict[str, Any] = {name: _CONSTANTS.get(value, value) for name, value in chosen.items()}
        fields = OPERATIONS[parse.operation].arguments.model_fields if parse.operation in OPERATIONS.all else {}
        if "blanks" in fields:
            # Of two texts, the one with the marks is the template.
            marked = [one for one in parse.pointed if one.role == "text" and BLANK in self._typed(one)]
            roles = (replace(one, role="blanks") if one in marked else one for one in parse.pointed)
            parse = replace(parse, pointed=tuple(roles))
        for name, own in fields.items():
            if places := [one for one in parse.pointed if one.role == name]:
                is_list = get_origin(own.annotation) is list
                values = [self._argument(one, own) for one in (places if is_list else self._as_one(places))]
                is_nested = is_list and get_origin(get_args(own.annotation)[0]) is list
                args[name] = [values] if is_nested else values if is_list else values[0]
            elif name in args and get_origin(own.annotation) is list:
                args[name] = [args[name]]
        named = [self._typed(one) for one in parse.pointed if one.role == "model"]
        models = [next(iter(spelled_like(name, self.names.models)), name) for name in named] or models
        where, whole = self._filters(parse)
        args |= {"within": whole} if whole and "within" in fields else {}
        return Reading(
            operation=parse.operation,
            args={name: value for name, value in args.items() if value is not None},
            kept=[name for name, value in parse.choices.items() if value == KEPT],
            about=parse.about,
            where=where,
            text=self._text(parse),
            models=list(dict.fromkeys(models)),
            split=split,
            chance=parse.chance,
        )

    def _own(self, one: Pointed) -> list[Word]:
        return [word for word in self.words if one.start <= word.start < one.end]

    def _typed(self, one: Pointed) -> str:
        own, typed = self._own(one), self.turn[one.start : one.end]
        return self.meant.get(one, typed[1:-1] if len(own) == 1 and own[0].kinds & _QUOTED else typed)

    def _as_one(self, places: list[Pointed]) -> list[Pointed]:
        """A sentence of the user's, of which the reader left a word or two out."""
        is_prose = places[0].role in ("text", "words") and not self._own(places[0])[0].kinds & _QUOTED
        return [replace(places[0], end=places[-1].end)] if is_prose else places

    def _text(self, parse: Parse) -> Input | None:
        places = [one for one in parse.pointed if one.role == "text"]
        if parse.about == "turn":
            places = [Pointed("text", self.words[0].start, self.words[-1].end)]
        if not places:
            return None
        quoted = [w for one in places for w in self._own(one) if w.kinds & _QUOTED]
        if quoted and all(word in quoted or not word.shown.isalnum() for one in places for word in self._own(one)):
            return Input(*(self.turn[word.start + 1 : word.end - 1] for word in quoted[:2]))
        start, end = places[0].start, places[-1].end
        # A question mark is the text's own only where the request stands apart from it.
        marks = r"[.!?]*" if not self.turn[:start].strip() or self.turn[:start].rstrip()[-1] in ":?" else r"[.!]*"
        return Input(self.turn[start:end] + regex.match(marks, self.turn[end:])[0])

    def _argument(self, one: Pointed, declared: Any) -> Any:
        typed, kinds = self._typed(one), get_args(declared.annotation) or [declared.annotation]
        if int in kinds or float in kinds:
            if not any(getattr(bound, "le", None) == 1 for bound in declared.metadata):
                return self._number(one)
            return round(1 - self._share(one), 12) if one.sense == "negated" else self._share(one)
        if one.role in ("target", "against", "labels", "merge"):
            label = self._name(one, self.names.labels, "label")
            return label if one.sense != "negated" else f"not {label}" if self.names.is_multi_label else None
        if one.role == "by":
            group = self._name(one, [*self.names.columns, *_OWN_GROUPS, "length", "confidence"], "column")
            return group if group in self.names.columns else _OWN_GROUPS.get(group, group)
        if one.role in ("on", "off", "only", "judge") and (place := self._own(one)[0].number):
            return self.names.judges[int(place) - 1] if 1 <= place <= len(self.names.judges) else typed
        known: Sequence[str] = choices(declared.annotation)
        known = list(self.names.columns) if one.role == "concept" else known
        known = [*ATTRIBUTORS.all, *GENERATORS.all] if one.role in ("method", "methods", "versus") else known
        # Of a method's variants, the plain one has the shortest name.
        return min(spelled_like(typed, known), key=len, default=typed)

    def _number(self, one: Pointed) -> int | float:
        numbers = [word.number for word in self._own(one) if word.number is not None]
        if not numbers:
            raise _Unknown(one, f"I could not read “{self._typed(one)}” as a number.")
        return int(numbers[-1]) if float(numbers[-1]).is_integer() else numbers[-1]

    def _amount(self, one: Pointed) -> int | float | str:
        return typed if is_code(typed := self._typed(one)) else self._number(one)

    def _share(self, one: Pointed) -> float:
        number, is_percent = self._number(one), regex.search(r"%|per ?cent", self.turn[one.start : one.end + 8])
        return round(number / 100, 12) if number > 1 or is_percent else number

    def _name(self, one: Pointed, known: Sequence[str], kind: str) -> str:
        typed = self._typed(one)
        alike = spelled_like(typed, known) or spelled_like(" ".join(word.shown for word in self._own(one)), known)
        if len(alike) > 1:
            raise _Unknown(one, f"“{typed}” fits several {kind}s.", alike[:5])
        found, nearest = (alike[0], []) if alike else meant_by(typed, known, self.names.label_of)
        if found is None:
            raise _Unknown(one, f"There is no {kind} “{typed}” here.", nearest[:2])
        return found

    def _filters(self, parse: Parse) -> tuple[Filter | None, Filter | None]:
        """All of the turn's conditions, and those of them that a count is a share of."""
        groups, whole, columns = (
            [list[Condition]()],
            list[Condition](),
            [p for p in parse.pointed if p.role == "column"],
        )
        places = [one for one in parse.pointed if one.role in CONDITIONS and one.role != "column"]
        owners = {_nearest(column, places): column for column in reversed(columns)}
        for one in places:
            last = groups[-1][-1] if groups[-1] else None
            condition = self._condition(one, owners.get(one, next(iter(columns), None)), one in owners, last)
            if last and (joined := _joined(last, condition, one)):
                groups[-1][-1] = joined
                whole = [joined if own == last else own for own in whole]
                continue
            is_more_ids = last and last.subject == condition.subject == "id" and _lists(last) and _lists(condition)
            is_or = one.link == "or" or (one in owners and owners[one].link == "or")
            groups += [[]] if last and (is_or or is_more_ids) else []
            groups[-1].append(condition)
            whole += [condition] * (one.sense == "whole")
        groups = [unique(self._with_choices(parse, group), key=str) for group in groups]
        return Filter(groups=groups) if groups[0] else None, Filter.of(*whole) if whole else None

    def _condition(self, one: Pointed, column: Pointed | None, is_its: bool, last: Condition | None) -> Condition:
        own: dict[str, Any] = {"subject": CONDITIONS[one.role], "test": one.test, "negated": one.sense == "negated"}
        typed, names = self._typed(one), self.names
        match one.role:
            case "id":
                number = self._own(one)[-1].number
                own["values"] = [names.row_id(typed if number is None or typed.isdecimal() else f"{number:.0f}")]
            case "contains":
                own |= {"test": "contains", "values": [typed]}
            case "confidence":
                own["values"] = [self._share(one)]
            case "length" | "characters":
                own["values"] = [self._number(one)]
            case "amount" if regex.search(r"(?i)\bids?\W+(?:\w+\W+){0,2}$", self.turn[: one.start]) and not column:
                own |= {"subject": "id", "values": [self._amount(one)]}
            case "amount":
                own |= {"column": self._column(one, column, names.numeric, last), "values": [self._amount(one)]}
            case "date":
                own |= self._dates(one, self._column(one, column, list(names.dated), last))
            case _:
                own |= {"test": "is"} | self._label_or_value(one, column if is_its else None)
        return Condition(**own | ({"subject": "predicted"} if own["subject"] == "gold" and not names.has_gold else {}))

    def _label_or_value(self, one: Pointed, column: Pointed | None) -> dict[str, Any]:
        """The reader goes by the wording, so it may take one for the other."""
        typed, names = self._typed(one), self.names
        named = spelled_like(self._typed(column), names.columns) if column and one.role == "cell" else []
        if len(named) == 1 and not names.columns[named[0]]:
            return {"column": named[0], "values": [self._amount(one) if named[0] in names.numeric else typed]}
        values = [value for name in named for value in names.columns[name]] or names.values
        is_label, is_value = (bool(spelled_like(typed, own)) for own in (names.labels, values))
        if one.role != "cell" and (is_label or not is_value):
            return {"values": [self._name(one, names.labels, "label")]}
        value = self._name(one, values if is_value else [*values, *names.labels], "label or value")
        owners = [name for name in named or names.columns if value in names.columns[name]]
        if not owners:
            return {"subject": "gold", "values": [value]}
        mentioned = [name for name in owners if name_key(name) in name_key(self.turn)]
        return {"subject": "column", "column": (mentioned or owners)[0], "values": [value]}

    def _column(self, one: Pointed, named: Pointed | None, known: Sequence[str], last: Condition | None) -> str | None:
        """None leaves it to the last question's."""
        if one in self.meant:
            return self.meant[one]
        if not known:
            kind = "dates" if one.role == "date" else "numbers"
            raise _Unknown(one, f"No column holds {kind}, so I cannot keep to “{self._typed(one)}”.")
        if one.link == "also" and last and last.column in known:
            return last.column
        if len(known) == 1 and (named or one.role == "date"):
            return known[0]
        if named:
            with suppress(_Unknown):
                return self._name(named, known, "column")
            raise _Unknown(
                one, f"I cannot tell which column “{self._typed(named)}” is: {listed(known, 'or')}.", known[:4]
            )
        return None

    def _dates(self, one: Pointed, column: str | None) -> dict[str, Any]:
        """A month or a year stands for all of its days."""
        typed = self.turn[one.start : one.end]
        column = column or next(iter(self.names.dated))
        years = self.names.dated[column]
        if column in self.names.numeric:
            return {"column": column, "values": [self._number(one)]}
        if (
            (day := regex.fullmatch(r"(\d\d?)[./](\d\d?)[./]\d+", typed))
            and day[1] != day[2]
            and max(map(int, day.groups())) <= 12
        ):
            raise _Unknown(one, f"In “{typed}” I cannot tell the day from the month. Write it as in 2024-03-31.")
        said = regex.findall(r"\b(?:19|20)\d\d\b", self.turn[one.start :]) or [
            str(year) for year in years if len(years) == 1
        ]
        if not said and not day:
            raise _Unknown(one, f"I cannot tell which dates “{typed}” means. Give the year, as in “March {years[-1]}”.")
        written = typed if day or said[0] in typed else f"{typed} {said[0]}"
        try:
            period = pd.Period(regex.sub(r"(?i)^(q\d)\W*(\d{4})$", r"\2\1", written))
        except ValueError as error:
            raise _Unknown(one, f"I could not read “{typed}” as a date.") from error
        first, last = (f"{end:%Y-%m-%d}" for end in (period.start_time, period.end_time))
        ends = {">": [last], "<=": [last], "<": [first], ">=": [first]}.get(one.test, [first, last])
        return {"column": column, "values": ends, "test": "between" if len(ends) > 1 else one.test}

    def _with_choices(self, parse: Parse, group: list[Condition]) -> list[Condition]:
        chosen = {name: value for name, value in parse.choices.items() if name in ROW_CHOICES and value != KEPT}
        group = self._with_outcome(chosen["outcome"], group) if "outcome" in chosen else list(group)
        group += [Condition(subject="corrected")] * ("corrected" in chosen)
        if "sureness" in chosen and all(one.subject != "confidence" for one in group):
            test, bound = _SURENESS[chosen["sureness"]]
            group.append(Condition(subject="confidence", test=test, values=[bound]))
        if "size" in chosen and all(one.subject not in ("words", "characters") for one in group):
            test = "<=" if chosen["size"] == "short" else ">"
            group.append(Condition(subject="words", test=test, values=[int(self.names.usual_length)]))
        return group

    def _with_outcome(self, outcome: str, group: list[Condition]) -> list[Condition]:
        labels = self.names.labels
        named = [one for one in group if one.subject in ("gold", "predicted")]
        if outcome in ("wrong", "right") or len(named) > 1 or not (named or len(labels) == 2):
            return [*group, WRONG if outcome.startswith(("wrong", "false")) else WRONG.opposite()]
        positive = named[0].values if named else [labels[positive_label(labels)]]
        is_predicted = outcome.endswith("positives")
        is_gold = is_predicted == outcome.startswith("true")
        sides = [Condition(subject="gold", values=list(positive), negated=not is_gold)]
        sides.append(Condition(subject="predicted", values=list(positive), negated=not is_predicted))
        return [*(one for one in group if one not in named[:1]), *sides]


def _nearest(column: Pointed, places: list[Pointed]) -> Pointed | None:
    """The first value of the condition that stands nearest to a column's name."""
    own = [one for one in places if one.role in ("cell", "amount", "date")]
    nearest = min(own, key=lambda one: max(one.start - column.end, column.start - one.end), default=None)
    return next((one for one in reversed(own) if nearest and one.start <= nearest.start and one.link != "also"), None)


def _lists(one: Condition) -> bool:
    return one.test in ("is", "between") and not one.negated


def _joined(last: Condition, new: Condition, one: Pointed) -> Condition | None:
    """Two values of one thing are alternatives, since no row has both. Two words may both be wanted."""
    if (last.subject, last.column) != (new.subject, new.column):
        return None
    if last.test == "between" and (len(last.values) == 1 or one.role == "date") and one.link == "also":
        return last.model_copy(update={"values": [last.values[0], new.values[-1]]})
    is_another = last.test == new.test == "is" and (last.negated == new.negated or one.link == "also")
    is_another |= last.test == "contains" and one.link == "also"
    return last.model_copy(update={"values": list(dict.fromkeys([*last.values, *new.values]))}) if is_another else None
