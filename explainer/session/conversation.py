"""One person's conversation: each turn is understood, run, remembered and stored."""

import threading
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from explainer.answers.verdicts import judged, read
from explainer.core import background, limits, progress
from explainer.core.blocks import RowId, Verdict, warning
from explainer.core.errors import ExplainerError, NeedsAnswer, Stopped, message
from explainer.core.text import Input
from explainer.core.turns import Option, Turn
from explainer.data.filters import Filter
from explainer.engine.adjustments import adjusted
from explainer.engine.call import Call
from explainer.engine.execute import execute_for_user
from explainer.engine.memory import Memory, Subject
from explainer.engine.models import models, name_of, with_model
from explainer.engine.operation import OPERATIONS
from explainer.engine.result import Result
from explainer.engine.selection import kept_selection
from explainer.engine.workspace import Workspace
from explainer.language.names import Names
from explainer.language.saying import sentence
from explainer.models.remote import traffic
from explainer.session.draft import Draft
from explainer.session.options import options_of
from explainer.session.policy import Decision, Policy
from explainer.session.sources import Sources
from explainer.session.state import Pending, State
from explainer.session.understanding import Request, chosen, requests_in
from explainer.store import cache
from explainer.store.history import History, Stored

RESUMED_ELSEWHERE = "That conversation had another model or other data, so this is a copy that forgets its rows."
_TEXTS_A_PAGE = 5


class Conversation:
    def __init__(self, workspace: Workspace, history: History | None = None) -> None:
        self.base, self.history = workspace, history
        self.id = uuid.uuid4().hex[:12]
        self.state = State(memory=Memory(judges_on=list(workspace.default_judges)))
        self.turns: list[Turn] = []
        self._unsaved: set[int] = set()
        self._saved_memory = Memory(judges_on=[])
        self._unanswered: str | None = None
        self._clicked: dict[str, Any] = {}
        """What clicks changed in the state since the last turn began. It outlasts what that turn changes."""
        # One is held for a whole turn, and the other only to change or store the state.
        self._lock, self._state_lock = threading.RLock(), threading.RLock()

    @property
    def workspace(self) -> Workspace:
        """As this conversation has adjusted it."""
        return adjusted(self.base, self.state.memory.adjustments)

    @property
    def names(self) -> Names:
        workspace, memory = self.workspace, self.state.memory
        known = list(models(self.base, memory))
        return workspace.kept(("names", *known), lambda: Names.of(workspace, known, name_of(workspace, memory)))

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
        self._saved_memory = self.state.memory.model_copy(deep=True)
        if (key := self.state.memory.adjustments.model) not in models(self.base, self.state.memory).values():
            self.state.memory.adjust(model=None)
            gone = warning(f"The model {key} is gone, so answers come from the original model again.")
            self.turns[-1] = self.turns[-1].model_copy(update={"blocks": [*self.turns[-1].blocks, gone]})
        self.state.memory.judges_on = [name for name in self.state.memory.judges_on if name in self.workspace.judges]
        return True

    def point_at(self, subject: Subject) -> None:
        """As a click does: it becomes "this one", and no turn is added."""
        self._click(focus=subject, pending=None, last=None)

    def choose_rows(self, selection: Filter | None) -> None:
        """Likewise, for the rows that questions are about."""
        forgotten = dict.fromkeys(("rows", "found", "last", "pending", "listed"))
        self._click(selection=selection, selected=len(kept_selection(self.workspace, selection)), **forgotten)

    def show_list(self, ids: list[RowId]) -> None:
        """Likewise, for the rows that "the first one" counts in."""
        self._click(listed=ids)

    def clear_selection(self) -> None:
        self._click(metric=None)
        self.choose_rows(None)

    def _click(self, **changes: Any) -> None:
        """It does not wait for a turn that is being answered."""
        with self._state_lock:
            self._clicked |= changes
            self._publish(self.state)
            self.save()

    def _publish(self, state: State) -> None:
        with self._state_lock:
            self.state = state.model_copy(update=self._clicked)

    def ask(self, question: str) -> Turn:
        question = question.encode("utf-8", "replace").decode()
        limit = 2 * limits.TEXT_CHARACTERS + 1_000

        def understand(draft: Draft) -> list[Request]:
            limits.check("The question", len(question), limit, "characters")
            return requests_in(question, draft.state, self.turns, self.names, self.workspace.llm, draft.remarks)

        return self._turn(question, understand)

    def do(self, question: str, *calls: Call) -> Turn:
        """A turn whose meaning is known already, as from a click."""
        return self._turn(question, lambda _: [Decision(calls)])

    def press(self, option: Option) -> Turn:
        """One that answers a question of the chat's goes on with the rest of that turn."""

        def understand(draft: Draft) -> list[Request]:
            is_an_answer = draft.state.pending and option in self.turns[-1].options
            return chosen(option, draft.state.pending if is_an_answer else None)

        return self._turn(option.say, understand)

    def run(self, call: Call) -> Turn:
        """For a program, whose call means what it says: it inherits the judges and the edits so far, but no selection.

        A question can follow it up. A fault raises ExplainerError.
        """
        if (operation := OPERATIONS[call.operation]).scope == "text" and not (call.is_named or operation.sums_up_rows):
            raise ExplainerError(f"{call.operation} needs text=... or rows=[...].")
        with self._lock:
            try:
                result = execute_for_user(self.base, call, self.state.memory, self.turns)
            except NeedsAnswer as need:
                self.state.pending = Pending(call=call.plain, awaiting=need.argument)
                raise
            except Stopped as stop:
                raise ExplainerError("Stopped.") from stop
            except Exception as error:
                raise ExplainerError(message(error)) from error
            panel, self.state.pending = _panel(self.state.memory), None
            self.state.remember(call, result, self.workspace)
            turn = call.answered(call.operation, result, sentence(call, result.size))
            self.turns.append(turn.model_copy(update={"options": options_of(call, result, self.state)}))
            if _panel(self.state.memory) != panel:
                self._redraw_verdicts(self.state.memory)
            return self.turns[-1]

    def _turn(self, question: str, understand: Callable[[Draft], list[Request]]) -> Turn:
        with self._lock:
            with self._state_lock:
                draft, self._clicked, self._unanswered = Draft(question, self.state.model_copy()), {}, question
            early = self._fault_in_saving()
            with background.answering(), cache.owned_by(self.id):
                turn, redrawn = self._answer(draft, understand)
            self._publish(draft.state)
            self.turns.append(turn)
            self._unanswered = None
            if fault := self._fault_in_saving([*redrawn, len(self.turns) - 1]) or early:
                self.turns[-1] = turn.model_copy(update={"blocks": [*turn.blocks, warning(fault)]})
            return self.turns[-1]

    def _fault_in_saving(self, changed: Iterable[int] = ()) -> str | None:
        try:
            self.save(changed)
        except ExplainerError as error:
            return str(error)
        return None

    def save(self, changed: Iterable[int] = ()) -> None:
        """Turns that could not be stored are tried again with the next."""
        with self._state_lock:
            self._unsaved.update(changed)
            if self.history:
                turns, sources = [self.turns[at] for at in sorted(self._unsaved)], self.sources.model_dump_json()
                state, loaded = self.state.model_dump(mode="json"), self.base.fingerprint
                self.history.save(self.id, loaded, state, turns, sources, self._unanswered, self._merged_state)
                self._unsaved.clear()
                self._saved_memory = self.state.memory.model_copy(deep=True)

    def _merged_state(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """The conversation may be open elsewhere too, so only its own changes to the pins and notes are applied."""
        state, before = self.state.model_dump(mode="json"), self._saved_memory.model_dump(mode="json")
        for name in ("pinned", "notes"):
            ours, theirs = state["memory"][name], stored.get("memory", {}).get(name, [])
            kept = [one for one in theirs if one in ours or one not in before[name]]
            state["memory"][name] = kept + [one for one in ours if one not in theirs and one not in before[name]]
        return state

    def switch_judges(self, names: list[str]) -> None:
        """As the side panel does: the verdicts change where they stand, and no turn is added."""
        with progress.holding(self._lock):
            chosen = [name for name in self.workspace.judges if name in names]
            memory = self.state.memory.model_copy(update={"judges_on": chosen})
            redrawn = self._redraw_verdicts(memory)
            with self._state_lock:
                self.state.memory = memory
                self.save(redrawn)

    def _answer(self, draft: Draft, understand: Callable[[Draft], list[Request]]) -> tuple[Turn, list[int]]:
        redrawn, waiting = list[int](), list[Request]()
        try:
            waiting = understand(draft)
            while waiting and draft.status == "ok":
                # Each is decided only now, since it may point at the answer to the one before.
                decision = self._decided(waiting.pop(0), draft.state)
                draft.state.pending = None
                draft.take(decision)
                for call in decision.calls:
                    if not draft.has_just_shown(call):
                        redrawn += self._run(call, draft)
        except NeedsAnswer as need:
            draft.ask_for(need)
        except Stopped:
            draft.fail("Stopped." + " The answer above is only the part that had finished." * bool(draft.done))
        except Exception as error:
            draft.fail(message(error))
        later = [request for request in waiting if not isinstance(request, Decision)]
        draft.state.pending = draft.pending and draft.pending.model_copy(update={"later": later})
        return draft.turn([readings[0].operation for readings in later]), redrawn

    def _decided(self, request: Request, state: State) -> Decision:
        def ids_of(rows: Filter | None, model: str | None) -> list[RowId]:
            workspace = with_model(self.base, state.memory, model) if model else self.workspace
            with traffic.watched(traffic.refusal):
                return kept_selection(workspace, rows).ids

        return request if isinstance(request, Decision) else Policy(state, self.names, ids_of).decide(request)

    def _run(self, call: Call, draft: Draft) -> list[int]:
        """A call that fails or is stopped changes nothing but the current text. Returns the turns that were redrawn."""
        workspace, draft.attempted = self.workspace, call
        draft.state.point_at(call, workspace)
        # In "find the slices, then pin that", the answer to pin belongs to this very turn.
        turns = [*self.turns, *([draft.so_far()] if draft.done else [])]
        result = execute_for_user(workspace, replace(call, most_texts=_TEXTS_A_PAGE), draft.state.memory, turns)
        state = draft.state.model_copy(deep=True)
        state.remember(call, result, workspace)
        redrawn = self._redraw_verdicts(state.memory) if _panel(state.memory) != _panel(draft.state.memory) else []
        draft.state = state
        self._publish(state)
        draft.add(call, result)
        return redrawn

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
        draft = Draft(question, state := State(memory=Memory(judges_on=[])))
        try:
            for request in requests_in(question, state, [], self.names, self.workspace.llm, draft.remarks):
                draft.take(decision := self._decided(request, state))
                for call in decision.calls:
                    draft.attempted = call
                    call.arguments.check(self.workspace.classifier)
                    ids = call.filter.named_ids if call.filter else None
                    one = Subject(source=call.text or Input(""), row_id=ids and ids[0]) if call.is_about_one else None
                    state.remember(call, result := Result(ids=ids, one=one), self.workspace)
                    draft.add(call, result, is_run=False)
                if draft.status != "ok":
                    break
        except Exception as error:
            draft.fail(message(error))
        turn = draft.turn([])
        routed = turn.model_dump(mode="json", include={"question", "status", "ids", "filter", "steps", "understood"})
        routed["steps"] = [{"operation": step["operation"], "args": step["args"]} for step in routed["steps"]]
        return routed | ({"understood": turn.text} if turn.status == "error" else {})


def with_interruption(stored: Stored) -> list[Turn]:
    if stored.unanswered is None:
        return list(stored.turns)
    said = warning("Explainer stopped before this was answered. Ask again to have the answer.")
    return [*stored.turns, Turn(question=stored.unanswered, status="error", blocks=[said])]


def _panel(memory: Memory) -> object:
    return memory.judges_on, memory.adjustments.offsets
