"""Each written turn in the state that it was said in, and the changes that make many lessons of one."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from explainer.engine.operation import OPERATIONS
from explainer.language.mentions import quotations
from explainer.language.names import Names
from explainer.language.parse import ACTS, CONDITIONS, KEPT, ROW_CHOICES, Parse, Pointed, Recent
from training.reader.notation import ALL_KEPT, PARTIAL, Block, arguments_of

_POINTING_BACK = ("those", "same", "rest", "reverse")
_OF_MANY = ("", "all", *_POINTING_BACK)
_LISTING = ("show", "mistakes", "suspects", "slices", "diagnose", "compare", "predict")
# A new value of one of these ends the others, though a writer's ^ keeps "all".
_ALTERNATIVES = [[{"precision"}, {"coverage"}, {"at"}], [{"old", "new"}, {"remove"}, {"add", "before", "after"}]]
_ALTERNATIVES += [[{"on"}, {"off"}, {"only"}], [{"before"}, {"after"}], [{"random"}, {"sort"}]]
_KINDS = {"gold": "label", "predicted": "label", "target": "label", "against": "label", "cell": "value", "by": "column"}
_KINDS |= dict.fromkeys(("contains", "old", "new", "remove", "add", "protect", "change", "word"), "words")
_KINDS |= {"labels": "label", "merge": "label", "model": "model", "text": "text"}
_JOINTS = (" and ", " and ", ", and ", ", then ", "? Also ", ". And ", " + ", "; ", ". ", ", plus ", " and then ")


@dataclass(frozen=True)
class Lesson:
    said: str
    parses: Sequence[Parse]
    names: Names
    recent: Recent
    stands_alone: bool = False
    """Whether it would mean the same after any other turn."""


def lessons_of(block: Block, chance: random.Random) -> Iterator[Lesson]:
    start = recent = Recent(has_models=len(block.names.models) > 1)
    for turn in block.turns:
        if block.follows is not None:
            recent = after(start, chance.choice(block.follows)) if block.follows else start
        parses, state = [], recent
        for parse in turn.parses:
            parses.append(_spelled_out(parse, state))
            state = after(state, parses[-1])
        first = parses[0]
        is_open = first.about in ("", "all", "turn") and KEPT not in first.choices.values()
        yield Lesson(
            turn.said, parses, block.names, recent, recent == start and is_open and PARTIAL not in first.choices
        )
        recent = state


def _spelled_out(parse: Parse, recent: Recent) -> Parse:
    """With each kept argument named, and one way to say "the current text"."""
    given = {*parse.choices, *(one.role for one in parse.pointed)}
    ended = {
        n
        for group in _ALTERNATIVES
        if any(given & own for own in group)
        for own in group
        if not given & own
        for n in own
    }
    kept = recent.args.keys() & arguments_of(parse.operation).keys() - given - ended if ALL_KEPT in given else ()
    chosen = {name: value for name, value in parse.choices.items() if name != ALL_KEPT} | dict.fromkeys(kept, KEPT)
    is_text = parse.operation in OPERATIONS.all and OPERATIONS[parse.operation].scope == "text"
    names_its_own = any(one.role in ("id", "text") and one.sense == "plain" for one in parse.pointed)
    is_said = (is_text and parse.about == "this") or (names_its_own and parse.about in ("this", "same"))
    return replace(parse, choices=chosen, about="" if is_said else parse.about)


def after(recent: Recent, parse: Parse) -> Recent:
    """What a conversation would remember once this had been answered."""
    if parse.operation in ACTS:
        return recent
    scope, roles = OPERATIONS[parse.operation].scope, [one.role for one in parse.pointed]
    if scope == "none" or parse.operation in ("select", "export_table"):
        is_scoped = parse.operation == "select" or (recent.has_selection and parse.operation != "reset")
        return replace(recent, aside=parse.operation, has_selection=is_scoped)
    args = {role: "" for role in roles if role not in (*CONDITIONS, "text")}
    for name, value in parse.choices.items():
        if name not in (*ROW_CHOICES, PARTIAL, ALL_KEPT):
            args[name] = recent.args.get(name, "") if value == KEPT else "" if name == "model" else value
    subjects = {CONDITIONS[role] for role in roles if role in CONDITIONS}
    subjects |= {subject for name, subject in ROW_CHOICES.items() if name in parse.choices}
    is_one = parse.about not in _OF_MANY or "text" in roles or (roles.count("id") == 1 and subjects == {"id"})
    is_one |= not subjects and (
        (scope == "text" and not parse.about) or (parse.about == "same" and recent.is_about_one)
    )
    if "model" in recent.args and (parse.about not in ("", "all", "turn") or (is_one and not roles)):
        args["model"] = ""
    recent = replace(recent, operation=parse.operation, args=args, aside="", is_about_one=is_one and scope != "rows")
    if recent.is_about_one:
        return replace(recent, has_text=True)
    subjects |= recent.subjects if parse.about in _POINTING_BACK else set()
    return replace(recent, subjects=frozenset(subjects), has_text=recent.has_text and parse.operation not in _LISTING)


class Variety:
    """Other names, other histories, typos, courtesies and second requests, drawn anew each time."""

    def __init__(self, lessons: Sequence[Lesson], chance: random.Random) -> None:
        self._chance, self._pools = chance, defaultdict[str, list[str]](list)
        self._states = [lesson.recent for lesson in lessons if lesson.recent.operation] or [Recent()]
        self._singles = defaultdict[Names, list[Lesson]](list)
        for lesson in lessons:
            first = lesson.parses[0]
            if first.about == "turn":
                self._pools["text"].append(lesson.said)
            elif first.operation in ("hello", "thanks", "okay") and len(lesson.said) < 30 and "?" not in lesson.said:
                self._pools["courtesy"].append(lesson.said)
            elif _is_short_request(lesson):
                self._singles[lesson.names].append(lesson)
            self._pools["words"] += [
                lesson.said[p.start : p.end] for p in first.pointed if _KINDS.get(p.role) == "words"
            ]
        for names in dict.fromkeys(lesson.names for lesson in lessons):
            for kind, own in (("label", names.labels), ("value", names.values), ("column", names.columns)):
                self._pools[kind] += own
            self._pools["model"] += names.models[1:]

    def __call__(self, lesson: Lesson) -> Lesson:
        changes = (
            (0.15, self._joined), (0.35, self._renamed), (0.6, self._moved), (0.12, self._mistyped),
            (0.05, self._courteous), (0.25, self._unpunctuated), (0.15, self._half_remembered),
        )  # fmt: skip
        for share, change in changes:
            lesson = change(lesson) if self._chance.random() < share else lesson
        return lesson

    def _joined(self, lesson: Lesson) -> Lesson:
        if not _is_short_request(lesson) or (other := self._chance.choice(self._singles[lesson.names])) is lesson:
            return lesson
        if _asks(other) == _asks(lesson) or _names_rows(other) != _names_rows(lesson):
            return lesson
        other = _spliced(other, 0, 0, lesson.said.rstrip(".?!") + self._chance.choice(_JOINTS))
        return replace(other, parses=[*lesson.parses, *other.parses])

    def _renamed(self, lesson: Lesson) -> Lesson:
        quoted = quotations(lesson.said)
        places = [
            one
            for parse in lesson.parses
            for one in parse.pointed
            if one.role in _KINDS and not any(start <= one.start < end for start, end in quoted)
        ]
        if not places:
            return lesson
        one, names = self._chance.choice(places), lesson.names
        name = self._chance.choice(self._pools[kind := _KINDS[one.role]])
        if kind == "label":
            names = replace(names, labels=[*names.labels, name])
        elif kind in ("value", "column"):
            names = replace(names, columns={**names.columns, **({"": [name]} if kind == "value" else {name: []})})
        elif kind == "model":
            names = replace(names, models=[*names.models, name])
        typed = name.replace("_", " ") if self._chance.random() < 0.6 else name
        return lesson if '"' in typed else _spliced(replace(lesson, names=names), one.start, one.end, typed)

    def _moved(self, lesson: Lesson) -> Lesson:
        """So that an old filter, argument or model is seen not to carry over."""
        state = replace(self._chance.choice(self._states), has_models=lesson.recent.has_models)
        is_open = lesson.parses[0].operation in OPERATIONS.all and not _names_rows(lesson)
        # Such a turn may be about the text in hand once there is one, and about the rows without.
        if is_open and OPERATIONS[lesson.parses[0].operation].scope != "none" and state.is_about_one:
            state = state if self._chance.random() < 0.3 else lesson.recent
        return replace(lesson, recent=state) if lesson.stands_alone else lesson

    def _mistyped(self, lesson: Lesson) -> Lesson:
        if not (words := list(re.finditer(r"[a-zA-Z]{4,}", lesson.said))):
            return lesson
        word = self._chance.choice(words)
        at = self._chance.randrange(word.start() + 1, word.end() - 1)
        pair = lesson.said[at : at + 2]
        slips = [pair[::-1], pair[1], pair[0] + pair, self._chance.choice("aeiousrtn") + pair[1]]
        return _spliced(lesson, at, at + 2, self._chance.choice(slips))

    def _courteous(self, lesson: Lesson) -> Lesson:
        if lesson.parses[0].operation in ACTS or lesson.parses[0].about == "turn":
            return lesson
        opening = self._chance.choice(self._pools["courtesy"]).rstrip(".!,") + self._chance.choice((", ", ". ", "! "))
        return _spliced(lesson, 0, 0, opening)

    def _unpunctuated(self, lesson: Lesson) -> Lesson:
        said = lesson.said.rstrip("?.!") or lesson.said
        return replace(lesson, said=said.lower() if self._chance.random() < 0.5 and said.isascii() else said)

    def _half_remembered(self, lesson: Lesson) -> Lesson:
        """Real conversations reach states that written ones seldom do."""
        recent = lesson.recent
        other = self._chance.choice(self._states)
        changes = [{"has_selection": True}, {"has_text": not recent.has_text}, {"aside": other.aside}]
        changes += [{"subjects": other.subjects}] if recent.is_about_one else []
        if recent.is_about_one and not lesson.parses[0].about and KEPT not in lesson.parses[0].choices.values():
            changes += [{"operation": "", "args": {}, "is_about_one": False}]
        return replace(lesson, recent=replace(recent, **self._chance.choice(changes)))  # type: ignore[arg-type]


def _asks(lesson: Lesson) -> object:
    first = lesson.parses[0]
    return first.operation, first.choices, [lesson.said[one.start : one.end] for one in first.pointed]


def _names_rows(lesson: Lesson) -> bool:
    return any(one.role in (*CONDITIONS, "text") for one in lesson.parses[0].pointed)


def _is_short_request(lesson: Lesson) -> bool:
    first, *rest = lesson.parses
    is_request = first.operation not in ACTS and first.about != "turn" and all(p.role != "text" for p in first.pointed)
    return lesson.stands_alone and is_request and not rest and len(lesson.said) < 55


def _spliced(lesson: Lesson, start: int, end: int, new: str) -> Lesson:
    shift = len(new) - (end - start)

    def moved(one: Pointed) -> Pointed:
        return replace(one, start=one.start + shift * (one.start >= end), end=one.end + shift * (one.end > start))

    parses = [replace(parse, pointed=tuple(map(moved, parse.pointed))) for parse in lesson.parses]
    return replace(lesson, said=lesson.said[:start] + new + lesson.said[end:], parses=parses)
