"""Serves the tools over standard input and output. The model loads meanwhile, so that a client is answered at once."""

import json
import sys
from concurrent.futures import Future
from contextlib import redirect_stdout
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TextIO, TypeVar

import anyio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult, TextContent
from pydantic import ValidationError

from explainer.apps.mcp.paging import Pages
from explainer.apps.mcp.tools import PAGE, PageArguments, instructions, tools
from explainer.core import progress
from explainer.core.errors import NeedsAnswer, message
from explainer.core.settings import Settings
from explainer.core.turns import Turn
from explainer.engine.checks import loading_report
from explainer.engine.operation import CONFIRM
from explainer.engine.tools import to_call
from explainer.engine.workspace import load_workspace
from explainer.models.classifiers.loading import names_llm
from explainer.models.remote.protocols import is_address
from explainer.session.conversation import Conversation

T = TypeVar("T")

_TICK = 0.1
_TEXT_CHARACTERS = 5_000


class Tools:
    """An agent may be steered by a text that it read, so it names no code, and no file outside `folder`."""

    def __init__(self, settings: Settings, folder: Path) -> None:
        self._pages, self._loading, self._unsaid = Pages(), progress.Job(), list[str]()

        def load() -> Conversation:
            workspace = replace(load_workspace(settings), is_trusted=False, folder=folder.expanduser().resolve())
            self._unsaid = [line.text for line in loading_report(workspace)]
            return Conversation(workspace)

        with progress.running(self._loading):
            self._conversation = progress.started(load)

    async def call(self, context: Any, request: CallToolRequestParams) -> CallToolResult:
        given = request.arguments or {}
        try:
            if request.name == PAGE:
                page = self._pages.page(**PageArguments.model_validate(given).model_dump())
                return _result(json.dumps(page, ensure_ascii=False), page)
            call, reporter = to_call(request.name, given), _Reporter(context)
            conversation = await reporter.awaited(self._conversation, self._loading)
            with progress.running(job := progress.Job()):
                answer = progress.started(lambda: conversation.run(call))
            try:
                turn = await reporter.awaited(answer, job)
            finally:
                # A cancellation ends up here.
                job.stop.set()
        except NeedsAnswer as need:
            again = (
                "If the user agrees, call again with confirm." if need.argument == CONFIRM else f"Give {need.argument}."
            )
            return _result(f"{need} {again}", None)
        except ValidationError:
            return _result("Give answer, field and skip, as a result's `more` has them.", None)
        except Exception as error:
            return _result(message(error), None)
        loaded, self._unsaid = "".join(f"{line}\n" for line in self._unsaid), []
        data = self._pages.first(turn.as_json()["steps"][0]["result"])
        return _result(f"{loaded}\n{_said(turn, data.get('more', []))}".strip(), data)


class _Reporter:
    def __init__(self, context: Any) -> None:
        self._context, self._count = context, 0

    async def awaited(self, outcome: "Future[T]", job: progress.Job) -> T:
        """The protocol wants progress to rise, and a piece of work has several stages, so reports are counted."""
        told = None
        while not outcome.done():
            if job.latest != told:
                told, self._count = job.latest, self._count + 1
                await self._context.session.report_progress(self._count, None, str(told))
            await anyio.sleep(_TICK)
        return outcome.result()


def _said(turn: Turn, more: list[dict[str, Any]]) -> str:
    text = turn.text
    if len(text) > _TEXT_CHARACTERS:
        text = text[:_TEXT_CHARACTERS].rpartition("\n")[0] + "\n…"
    offers = [
        f"\n- {option.say} → {call.operation} {json.dumps(call.arguments, ensure_ascii=False)}"
        for option in turn.options
        for call in option.calls
        # It would pass over what was cut.
        if not (more and "skip" in call.arguments)
    ]
    for rest in more:
        arguments = {name: rest[name] for name in PageArguments.model_fields}
        offers.insert(0, f"\n- The rest of {rest['field']} ({rest['of']:,} in all) → {PAGE} {json.dumps(arguments)}")
    return text + "".join(["\n\nTo go on:", *offers] if offers else [])


def _result(text: str, data: dict[str, Any] | None) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=text)], structured_content=data, is_error=data is None)


def serve(settings: Settings, folder: Path, out: TextIO) -> None:
    models = [str(one) for one in (settings.model, *(settings.versus or {}).values(), *settings.judges)]
    listing = ListToolsResult(tools=tools(any(is_address(one) or names_llm(one) for one in models)))

    async def list_tools(*_: Any) -> ListToolsResult:
        return listing

    async def run() -> None:
        sys.stdout = out
        async with stdio_server() as (reading, writing):
            # A user's model may print.
            with redirect_stdout(sys.stderr):
                server = Server(
                    "explainer",
                    version=version("explainer-chat"),
                    instructions=instructions(),
                    on_list_tools=list_tools,
                    on_call_tool=Tools(settings, folder).call,
                )
                await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)
