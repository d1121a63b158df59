"""One person's conversation: each turn is understood, run, remembered and stored."""

import threading
import uuid
from collections.abc import Callable, Iterable
from functools import cached_property

from explainer.core import limits, progress
from explainer.core.blocks import Block, RowId, Text, Verdict, note, warning
from explainer.core.errors import ExplainerError, NeedsAnswer, Stopped, message
from explainer.core.text import Input, shortened
from explainer.core.turns import Status, Step, Turn
from explainer.data.filters import Filter
from explainer.engine.adjustments import adjusted
from explainer.engine.call import Call, spelled
from explainer.engine.memory import Memory, Subject
from explainer.engine.models import models, name_of
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.result import Result
from explainer.engine.selection import kept_selection
from explainer.engine.workspace import Workspace
from explainer.language.llm_routing import ask_llm
from explainer.language.request import Pending, Reading, Request
from explainer.language.router import Router
from explainer.models.llm.failures import LLMFailure
from explainer.operations.shared.verdicts import judged, read
from explainer.session.sources import Sources
from explainer.session.state import State, Target
from explainer.session.steps import perform, remember, to_call
from explainer.store.history import History, Stored

RESUMED_ELSEWHERE = "That conversation had another model or other data, so this is a copy that forgets its rows."
_MOST_REQUESTS = 12

Done = tuple[Call, Result]


class Conversation:
    def __init__(self, workspace: Workspace, history: History | None = None) -> None:
        self.base, self.history = workspace, history
        self.id = uuid.uuid4().hex[:12]
        self.state = State(memory=Memory(judges_on=list(workspace.default_judges)))
        self.turns: list[Turn] = []
        self._unsaved: set[int] = set()
        self._router: Router | None = None
        self._lock = threading.RLock()

    @property
    def workspace(self) -> Workspace:
        """As this conversation has adjusted it."""
        return adjusted(self.base, self.state.memory.adjustments)

    @property
    def router(self) -> Router:
        workspace, names = self.workspace, list(models(self.base, self.state.memory))
        if self._router is None or self._router.workspace is not workspace or self._router.models != names:
            self._router = Router(workspace, names, name_of(workspace, self.state.memory))
        return self._router

    @cached_property
    def sources(self) -> Sources:
        return Sources.of(self.base)

    def fits(self, stored: Stored) -> bool:
        """Whether its rows and labels mean the same here."""
        if stored.workspace == self.base.fingerprint or not stored.sources:
            return stored.workspace == self.base.fingerprint
        then = Sources.model_validate_json(stored.sources)
        return (then.rows, then.weights) == (self.sources.rows, self.sources.weights)

    def resume(self, stored: Stored) -> bool:
        """Continue a stored conversation. Under another model or other data, continue a copy and return False."""
        self.turns = with_interruption(stored)
        fits = self.fits(stored)
        self._unsaved = set(range(len(stored.turns) if fits else 0, len(self.turns)))
        if not fits:
            return False
        self.id = stored.id
        self.state = State.model_validate(stored.state)
        if (key := self.state.memory.adjustments.model) not in models(self.base, self.state.memory).values():
            self.state.memory.adjust(model=None)
            gone = warning(f"The model {key} is gone, so answers come from the original model again.")
            self.turns[-1] = self.turns[-1].model_copy(update={"blocks": [*self.turns[-1].blocks, gone]})
        self.state.memory.judges_on = [name for name in self.state.memory.judges_on if name in self.workspace.judges]
        return True

    def point_at(self, subject: Subject) -> None:
        """As a click does: it becomes "this one", and no turn is added."""
        with progress.holding(self._lock):
            self.state.focus, self.state.pending, self.state.last = subject, None, None
            self.save()

    def choose_rows(self, selection: Filter | None) -> None:
        """Likewise, for the rows that questions are about."""
        with progress.holding(self._lock):
            count = len(kept_selection(self.workspace, selection))
            self.state.selection, self.state.selected = selection, count
            self.state.those = self.state.last = self.state.pending = self.state.listed = None
            self.save()

    def ask(self, question: str) -> Turn:
        question = question.encode("utf-8", "replace").decode()
        return self._turn(question, lambda: self._understand(question, self.state))

    def do(self, question: str, call: Call) -> Turn:
        """A turn whose meaning is known already, as from a button."""
        return self._turn(question, lambda: Reading(requests=[Request.of(call, "all")]))

    def witness(self, call: Call, outcome: Result | NeedsAnswer) -> None:
        """Take note of a call that someone else executed, so that a question can follow it up."""
        request = Request.of(call, "all")
        with self._lock:
            if isinstance(outcome, NeedsAnswer):
                self.state.pending = Pending(awaiting=outcome.argument, requests=[request])
                return
            panel, self.state.pending = _panel(self.state.memory), None
            remember(self.state, request, to_call(request, self.state, self.base)[1], call, outcome, self.base)
            self.turns.append(call.answered(call.operation, outcome))
            if _panel(self.state.memory) != panel:
                self._redraw_verdicts(self.state.memory)

    def _understand(self, question: str, state: State) -> Reading:
        limits.check("The question", len(question), 2 * limits.TEXT_CHARACTERS + 1_000, "characters")
        reading = self.router.read(question, state.situation, state.pending, self.turns)
        llm = self.workspace.llm
        if llm and reading.pending and reading.status == "clarify" and not llm.is_in_process:
            try:
                labels, last = self.workspace.classifier.labels, state.last and state.situation.meant(state.last)
                reading = ask_llm(llm, *self.router.masked(question), labels, last, reading.pending.options)
            except LLMFailure as error:
                return reading.model_copy(update={"notes": [f"{error} Carrying on without it."]})
            reading = reading.model_copy(update={"requests": state.situation.with_models(reading.requests)})
        limits.check("The question", len(reading.requests), _MOST_REQUESTS, "requests")
        return reading

    def _turn(self, question: str, understand: Callable[[], Reading]) -> Turn:
        with self._lock:
            early = self._fault_in_saving(unanswered=question)
            turn, redrawn = self._answer(question, understand)
            self.turns.append(turn)
            if fault := self._fault_in_saving([*redrawn, len(self.turns) - 1]) or early:
                self.turns[-1] = turn.model_copy(update={"blocks": [*turn.blocks, warning(fault)]})
            return self.turns[-1]

    def _fault_in_saving(self, changed: Iterable[int] = (), unanswered: str | None = None) -> str | None:
        try:
            self.save(changed, unanswered)
        except ExplainerError as error:
            return str(error)
        return None

    def save(self, changed: Iterable[int] = (), unanswered: str | None = None) -> None:
        """Turns that could not be stored are tried again with the next."""
        self._unsaved.update(changed)
        if self.history:
            state, turns = self.state.model_dump(mode="json"), [self.turns[at] for at in sorted(self._unsaved)]
            self.history.save(self.id, self.base.fingerprint, state, turns, self.sources.model_dump_json(), unanswered)
            self._unsaved.clear()

    def switch_judges(self, names: list[str]) -> None:
        """As the side panel does: the verdicts change where they stand, and no turn is added."""
        with self._lock:
            chosen = [name for name in self.workspace.judges if name in names]
            memory = self.state.memory.model_copy(update={"judges_on": chosen})
            redrawn = self._redraw_verdicts(memory)
            self.state.memory = memory
            self.save(redrawn)

    def _answer(self, question: str, understand: Callable[[], Reading]) -> tuple[Turn, list[int]]:
        reading, done, redrawn = Reading(), list[Done](), list[int]()
        status: Status
        closing: list[Block] = []
        uid = uuid.uuid4().hex
        try:
            reading = understand()
            status, self.state.pending = reading.status, reading.pending
            closing += [Text(text=reading.reply)] if reading.reply else []
            for request in [] if reading.reply else reading.requests:
                self._check_pointer(request)
                # A step that fails or is stopped changes nothing but the current text.
                state = self.state.model_copy(deep=True)
                # In "find the slices, then pin that", the answer to pin belongs to this very turn.
                so_far = [*self.turns, *([_assemble(uid, question, "ok", reading, done, [])] if done else [])]
                try:
                    step = perform(request, state, self.workspace, so_far)
                finally:
                    self.state.focus = state.focus
                if _panel(state.memory) != _panel(self.state.memory):
                    redrawn += self._redraw_verdicts(state.memory)
                self.state = state
                done.append(step)
        except NeedsAnswer as need:
            status, closing = "clarify", [Text(text=str(need))]
            reading = reading.model_copy(update={"suggestions": ["Yes", "No"] * (need.argument == CONFIRM)})
            self.state.pending = Pending(awaiting=need.argument, requests=reading.requests[len(done) :])
        except Stopped:
            partial = " The answer above is only the part that had finished." if done else ""
            status, closing = "error", [warning(f"Stopped.{partial}")]
        except Exception as error:
            status, closing = "error", [warning(message(error))]
        if status == "error" and (skipped := reading.requests[len(done) + 1 :]):
            closing.append(note(f"Not run: {', '.join(request.operation for request in skipped)}."))
        return _assemble(uid, question, status, reading, done, closing), redrawn

    def _check_pointer(self, request: Request) -> None:
        """After a question that was not answered, "those" means its rows, which are not known."""
        is_of_rows = OPERATIONS[request.operation].scope != "none" and OPERATIONS[request.operation].group != "Judges"
        is_unknown = self.turns and self.turns[-1].status != "ok" and not (self.state.those or self.state.selection)
        if is_unknown and request.pointer == "those" and not request.filter and is_of_rows:
            raise NeedsAnswer("Which rows do you mean? The last question did not pick any out.", "rows")

    def _redraw_verdicts(self, memory: Memory) -> list[int]:
        """Bring the verdicts on screen in line with the judges now on. Returns the turns that changed."""
        workspace = adjusted(self.base, memory.adjustments)
        verdicts = {key: judged(workspace, memory, edit)[1] for key, edit in memory.edits.items()}
        verdicts |= {key: read(workspace, memory, reading)[1] for key, reading in memory.readings.items()}
        changed = []
        for at, turn in enumerate(self.turns):
            blocks = [verdicts.get(block.key, block) if isinstance(block, Verdict) else block for block in turn.blocks]
            if blocks != turn.blocks:
                self.turns[at] = turn.model_copy(update={"blocks": blocks})
                changed.append(at)
        return changed

    def route(self, question: str) -> dict[str, object]:
        """How a question would be understood with no history. Nothing runs, and rows need not exist."""
        state, steps, lines = State(memory=Memory(judges_on=[])), [], []
        targets: list[Target] = []
        status: Status
        try:
            reading = self._understand(question, state)
            status = reading.status
            steps = [{"operation": request.operation, "args": request.args} for request in reading.requests]
            for request in [] if reading.reply else reading.requests:
                request.arguments.check(self.workspace.classifier)
                call, target = to_call(request, state, self.workspace)
                targets.append(target)
                lines.append(call.described())
                if target.is_one:
                    row_id = target.filter.named_ids[0] if target.filter and target.filter.named_ids else None
                    state.focus = Subject(source=target.text or Input(""), row_id=row_id)
                elif target.filter:
                    state.selection = target.filter
        except NeedsAnswer:
            status = "clarify"
        except Exception as error:
            status, lines = "error", [message(error)]
        filters = [target.filter for target in targets if target.filter]
        return {
            "question": question,
            "status": status,
            "ids": _union([selection.named_ids for selection in filters]),
            "filter": str(filters[-1]) if filters else None,
            "steps": steps,
            "understood": "; then ".join(lines),
        }


def with_interruption(stored: Stored) -> list[Turn]:
    if stored.unanswered is None:
        return list(stored.turns)
    said = warning("Explainer stopped before this was answered. Ask again to have the answer.")
    return [*stored.turns, Turn(question=stored.unanswered, status="error", blocks=[said])]


def _panel(memory: Memory) -> object:
    return memory.judges_on, memory.adjustments.offsets


def _union(lists: list[list[RowId] | None]) -> list[RowId] | None:
    known = [ids for ids in lists if ids is not None]
    return list(dict.fromkeys(row_id for ids in known for row_id in ids)) if known else None


def _assemble(
    uid: str, question: str, status: Status, reading: Reading, done: list[Done], closing: list[Block]
) -> Turn:
    results = [result for _, result in done]
    attempted = reading.requests[: len(done) + 1]
    filters = [call.filter for call, _ in done if call.filter]
    suggestions = (
        [*(["More"] if results[-1].next_skip and results[-1].listed else []), *results[-1].suggestions]
        if done and status == "ok"
        else []
    )
    lines = [result.understood for result in results] + [spelled(r.operation, r.args) for r in attempted[len(done) :]]
    return Turn(
        uid=uid,
        question=question,
        status=status,
        ids=_union([result.ids for result in results]),
        filter=str(filters[-1]) if filters else None,
        steps=[
            Step(operation=request.operation, args=request.args, result=results[at].data if at < len(results) else None)
            for at, request in enumerate(attempted)
        ],
        understood=shortened("; then ".join(lines), 600),
        blocks=[*map(note, reading.notes), *(block for result in results for block in result.blocks), *closing],
        suggestions=suggestions or reading.suggestions,
    )
