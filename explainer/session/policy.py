"""Whether to answer a request, what else to offer, or what to ask: decided by what a mistake would cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.resources import prompt_file
from explainer.core.turns import Option, PlainCall, Status
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS
from explainer.language.names import Names
from explainer.language.parse import SMALL_TALK
from explainer.language.reading import Reading
from explainer.language.saying import sentence
from explainer.session.resolver import IdsOf, resolve
from explainer.session.state import Pending, State

_SURE_ENOUGH = {"quick": 0.0, "slow": 0.4, "switches": 0.4, "changes": 0.65}
_NEARLY_AS_LIKELY, _WORTH_OFFERING = 0.35, 0.03
_MOST_OFFERED = 3


@dataclass(frozen=True)
class Decision:
    """Calls to run, or else something to say."""

    calls: Sequence[Call] = ()
    reply: str = ""
    status: Status = "ok"
    options: list[Option] = field(default_factory=list)
    pending: Pending | None = None
    remark: str = ""


@dataclass
class _Candidate:
    reading: Reading
    calls: list[Call]
    fault: ExplainerError | None
    chance: float


@dataclass(frozen=True)
class Policy:
    state: State
    names: Names
    ids_of: IdsOf

    def decide(self, readings: Sequence[Reading]) -> Decision:
        """Between the readings of one request."""
        best, *others = candidates = self._candidates(readings)
        reading = best.reading
        likely = [one for one in others if one.chance >= _WORTH_OFFERING and not one.reading.doubt]
        offers = self._offers(likely)
        if reading.operation not in OPERATIONS.all:
            return self._reply(reading, offers)
        if best.fault:
            return self._unresolved(best, offers)
        operation = OPERATIONS[reading.operation]
        # A label's name adds little to a question about one text, and with two labels there is only one way to flip.
        is_harmless = operation.cost == "quick" or (operation.cost == "slow" and len(self.names.labels) == 2)
        if reading.doubt and not (is_harmless and best.calls[0].is_about_one):
            instead = self._offers([*self._candidates(reading.instead, keep_order=True), best], 6)
            return _ask(f"{reading.doubt} Did you mean one of these?", best, instead)
        alike = [one for one in candidates if one.reading.operation == operation.name]
        sureness = sum(one.chance for one in alike)
        if sureness < _SURE_ENOUGH[operation.cost]:
            return _ask("Before I start on that, is it what you mean?", best, self._offers([best, *likely], 4))
        elsewhere = [one for one in alike if one.calls and self._subjects(one.calls) != self._subjects(best.calls)]
        if (
            elsewhere
            and elsewhere[0].chance >= _NEARLY_AS_LIKELY * sureness
            and not best.calls[0].is_about_one
            and operation.scope != "none"
        ):
            return _ask("Which do you mean?", best, self._offers([best, *elsewhere[:2]]))
        remark = f"{reading.doubt} This answer does without it." if reading.doubt else ""
        return Decision(best.calls, options=offers, remark=remark)

    def _subjects(self, calls: Sequence[Call]) -> object:
        """Their texts, rows and models."""
        return [(c.text, c.filter, c.model or self.names.current_model, c.is_on_training_rows) for c in calls]

    def _candidates(self, readings: Sequence[Reading], *, keep_order: bool = False) -> list[_Candidate]:
        """Readings that come to the same calls are one."""
        found: dict[str, _Candidate] = {}
        for reading in readings:
            calls, fault = list[Call](), None
            try:
                calls = (
                    resolve(reading, self.state, self.names, self.ids_of) if reading.operation in OPERATIONS.all else []
                )
            except ExplainerError as error:
                fault = error
            same = [call.arguments.model_dump() for call in calls] or (reading.args, str(fault))
            key = repr((reading.operation, same, self._subjects(calls), reading.doubt))
            found.setdefault(key, _Candidate(reading, calls, fault, 0.0)).chance += reading.chance
        candidates = list(found.values())
        if keep_order:
            return candidates
        totals = {
            one.reading.operation: sum(o.chance for o in candidates if o.reading.operation == one.reading.operation)
            for one in candidates
        }
        best = max(candidates, key=lambda one: (totals[one.reading.operation], one.chance))
        return sorted(candidates, key=lambda one: (one is not best, -one.chance))

    def _offers(self, candidates: Sequence[_Candidate], most: int = _MOST_OFFERED) -> list[Option]:
        offers = {
            (said := "; then ".join(map(sentence, one.calls))): _option(said, one.calls)
            for one in candidates
            if one.calls
        }
        return list(offers.values())[:most]

    def _unresolved(self, best: _Candidate, offers: list[Option]) -> Decision:
        reading, fault = best.reading, best.fault
        assert fault is not None
        if not isinstance(fault, NeedsAnswer):
            return Decision(reply=str(fault), status="error", options=offers)
        marks = [
            *(["1", "2", "those"] if self.state.listed else []),
            "random" if OPERATIONS[reading.operation].scope == "text" else "all",
            *["all"] * OPERATIONS[reading.operation].sums_up_rows,
        ]
        guesses = [reading.model_copy(update={"about": mark}) for mark in marks]
        call = PlainCall(
            operation=reading.operation, arguments=reading.args | {"model": next(iter(reading.models), None)}
        )
        options = [*self._offers(self._candidates(guesses, keep_order=True)), *offers]
        return Decision(
            reply=str(fault), status="clarify", options=options, pending=Pending(call=call, awaiting="rows")
        )

    def _reply(self, reading: Reading, offers: list[Option]) -> Decision:
        replies, last = prompt_file("replies"), self.state.followed
        if reading.operation == "more" and last:
            if self.state.next_skip:
                return Decision([replace(last, skip=self.state.next_skip)], options=offers)
            if last.filter and last.is_about_one and OPERATIONS[last.operation].scope == "either" and not last.args:
                return self.decide([Reading(operation=last.operation, about="next")])
            if "different" in type(last.arguments).model_fields or last.args.get("random"):
                fresh = {"different": True} if "random" not in last.args else {}
                return Decision(
                    [replace(last, arguments=OPERATIONS[last.operation].parse(last.arguments.given | fresh))],
                    options=offers,
                )
        if reading.operation != "cannot":
            return Decision(reply=replies[reading.operation], options=offers if reading.operation in SMALL_TALK else [])
        kind = replies["cannot"][reading.args.get("what", "general")]
        nearest = self._offers(self._candidates([Reading(operation=name) for name in kind["nearest"]], keep_order=True))
        options = [one.model_copy(update={"kind": "next"}) for one in nearest]
        return Decision(
            reply=kind["says"], status="declined", options=[*options, *(o for o in offers if o not in nearest)]
        )


def _option(say: str, calls: Sequence[Call]) -> Option:
    return Option(say=say, calls=[call.plain for call in calls], kind="reading")


def _ask(question: str, best: _Candidate, options: list[Option]) -> Decision:
    return Decision(reply=question, status="clarify", options=options, pending=Pending(call=best.calls[0].plain))
