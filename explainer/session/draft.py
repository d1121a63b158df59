"""A turn while it is being answered."""

import uuid
from dataclasses import dataclass, field, replace

from explainer.core.blocks import Block, Text, note, warning
from explainer.core.errors import NeedsAnswer
from explainer.core.text import shortened
from explainer.core.turns import Option, Status, Step, Turn, menu
from explainer.engine.call import Call
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.result import Result
from explainer.engine.tools import restored
from explainer.language.saying import sentence
from explainer.session.options import options_of, starters
from explainer.session.policy import Decision
from explainer.session.state import Pending, State


@dataclass
class Draft:
    question: str
    state: State
    """The turn's own, which a click meanwhile does not change."""
    status: Status = "ok"
    uid: str = field(default_factory=lambda: uuid.uuid4().hex)
    remarks: list[str] = field(default_factory=list)
    done: list[tuple[Call, Result]] = field(default_factory=list)
    attempted: Call | None = None
    """The call that has begun and has no result."""
    pending: Pending | None = None
    _blocks: list[Block] = field(default_factory=list)
    _offers: list[Option] = field(default_factory=list)
    _sentences: list[str] = field(default_factory=list)

    def take(self, decision: Decision) -> None:
        self.status, self.pending, self._offers = decision.status, decision.pending, decision.options
        self.remarks += filter(None, [decision.remark])
        if decision.reply:
            self._blocks.append(warning(decision.reply) if decision.status == "error" else Text(text=decision.reply))
        if self.pending and not self.pending.awaiting:
            self._blocks.append(menu(decision.options))
        self.attempted = restored(self.pending.call) if self.pending and self.pending.call else None

    def add(self, call: Call, result: Result, *, is_run: bool = True) -> None:
        self.done.append((call, result))
        self._blocks += result.blocks
        self._sentences.append(sentence(call, result.size if is_run else None))
        self.attempted = None

    def has_just_shown(self, call: Call) -> bool:
        """Two parts of a turn may come to the same, and looking twice shows nothing new."""
        last = self.done[-1][0] if self.done and OPERATIONS[call.operation].cost == "quick" else None
        return last is not None and replace(last, is_named=call.is_named) == call

    def ask_for(self, need: NeedsAnswer) -> None:
        assert self.attempted is not None, "only an operation asks for an argument"
        plain, self.status = self.attempted.plain, "clarify"
        self.pending = Pending(call=plain, awaiting=need.argument)
        self._blocks.append(Text(text=str(need)))
        if need.argument == CONFIRM:
            agreed = plain.model_copy(update={"arguments": plain.arguments | {CONFIRM: True}})
            self._offers = [Option(say="Yes", calls=[agreed]), Option(say="No", calls=[])]

    def fail(self, message: str) -> None:
        self.status = "error"
        self._blocks.append(warning(message))

    def so_far(self) -> Turn:
        calls, results = [call for call, _ in self.done], [result for _, result in self.done]
        chosen = [result.ids for result in results if result.ids is not None]
        steps = [Step(operation=call.operation, args=call.args, result=result.data) for call, result in self.done]
        return Turn(
            uid=self.uid,
            question=self.question,
            status=self.status,
            ids=list(dict.fromkeys(row_id for ids in chosen for row_id in ids)) if chosen else None,
            filter=next((str(call.filter) for call in reversed(calls) if call.filter), None),
            steps=steps + [Step(operation=call.operation, args=call.args) for call in filter(None, [self.attempted])],
            understood=shortened("; then ".join(self._sentences), 600),
            blocks=[*self._blocks, *map(note, self.remarks)],
            calls=[call.plain for call in calls],
            meaning=" ".join(result.meaning for result in results).strip(),
            trust=" ".join(result.trust for result in results).strip(),
        )

    def turn(self, not_run: list[str]) -> Turn:
        if not_run and not self.pending:
            self._blocks.append(note(f"Not run: {', '.join(not_run)}."))
        following = []
        if self.status == "ok":
            following = options_of(*self.done[-1], self.state) if self.done else starters(self.state)
        # A runner-up that the answer offers anyway is offered once.
        others = [one for one in self._offers if not any(_is_same(one, own) for own in following)]
        return self.so_far().model_copy(update={"options": [*following, *others]})


def _is_same(one: Option, other: Option) -> bool:
    return [(c.operation, c.arguments) for c in one.calls] == [(c.operation, c.arguments) for c in other.calls]
