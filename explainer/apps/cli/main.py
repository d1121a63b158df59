"""The `explainer` command. Heavy imports wait until a command needs them, so that --help is instant."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TextIO, get_origin

from explainer.apps.cli import options
from explainer.apps.cli.starting import load, serve
from explainer.apps.cli.studies import COMMANDS
from explainer.apps.cli.terminal import printable, showing_progress, tell, tell_report
from explainer.core.errors import ExplainerError, needing
from explainer.core.settings import comma_separated

ROWS_FAILED, MENDABLE = 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper):
        # Redirected on Windows, it would be in a code page that lacks most characters.
        out.reconfigure(encoding=None if out.isatty() else "utf-8", errors="backslashreplace")
    try:
        parser = options.parser()
        arguments, extra = parser.parse_known_args(options.with_leading_minuses(sys.argv[1:] if argv is None else argv))
        if "second_method" in arguments:
            if getattr(arguments, "operation", None) != "attribute":
                parser.error("Write --versus as NAME=MODEL, as in --versus v2=path/to/model")
            extra += ["--versus", arguments.second_method]
        if extra and arguments.command != "run":
            parser.error(f"unrecognized arguments: {' '.join(extra)}")
        if arguments.command is None:
            return serve(arguments)
        # A user's model may print, and standard output is for results alone.
        with redirect_stdout(sys.stderr):
            if arguments.command == "run":
                return _run(arguments, extra)
            own = {"ask": _ask, "route": _route, "mcp": _mcp, "history": _history, "clear-cache": _clear_cache}
            return {**own, **COMMANDS}[arguments.command](arguments, out)
    except ExplainerError as error:
        tell(f"explainer: {error}")
        return MENDABLE
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if not isinstance(error, BrokenPipeError) and (error.errno != errno.EINVAL or error.filename):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
        return 141


def _ask(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.session.conversation import RESUMED_ELSEWHERE, Conversation
    from explainer.store.history import History

    history, turns = History(), list(map(_option, arguments.turns)) if arguments.calls else arguments.turns
    stored = history.load(arguments.resume) if arguments.resume else None
    conversation = Conversation(load(arguments), history)
    if stored and not conversation.resume(stored):
        tell(f"Warning: {RESUMED_ELSEWHERE}")
    if "judges" in arguments:
        conversation.state.memory.judges_on = list(conversation.workspace.default_judges)
    failed = False
    for question in turns:
        with showing_progress():
            turn = conversation.ask(question) if isinstance(question, str) else conversation.press(question)
        failed |= turn.status == "error"
        if arguments.json:
            print(json.dumps(turn.as_json()), file=out, flush=True)
        else:
            understood = f"({turn.understood})\n" if turn.understood else ""
            others = "".join(
                f"\nOr did you mean: {one.say}"
                for one in turn.options
                if one.kind == "reading" and turn.status != "clarify"
            )
            print(printable(f"> {turn.question}\n{understood}{turn.text}{others}\n"), file=out, flush=True)
    return MENDABLE if failed else 0


def _option(turn: str) -> Any:
    from explainer.core.turns import Option
    from explainer.engine.tools import restored
    from explainer.language.saying import sentence

    try:
        own = Option.model_validate({"say": ""} | json.loads(turn))
    except (ValueError, TypeError) as error:
        example = '{"calls": [{"operation": "attribute", "arguments": {"rows": [3]}}]}'
        raise ExplainerError(f"With --calls, write each turn as in {example}, not as “{turn}”.") from error
    return own.model_copy(update={"say": own.say or "; then ".join(sentence(restored(call)) for call in own.calls)})


def _route(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.session.conversation import Conversation

    conversation = Conversation(load(arguments, report=False))
    for line in sys.stdin.buffer:
        question = line.decode("utf-8-sig", "replace").rstrip("\r\n")
        print(json.dumps(conversation.route(question)), file=out, flush=True)
    return 0


def _mcp(arguments: argparse.Namespace, out: TextIO) -> int:
    with needing("mcp", "explainer mcp"):
        import mcp  # noqa: F401
    from explainer.apps.mcp import server
    from explainer.store.files import user_folder

    server.serve(options.settings(arguments), arguments.out or user_folder(""), out)
    return 0


def _run(arguments: argparse.Namespace, flags: list[str]) -> int:
    from explainer.apps.batch.row_runner import RunPlan, row_operation
    from explainer.apps.batch.run import run_once, run_to_file

    operation = row_operation(arguments.operation)
    parser = options.Parser(prog="explainer run", argument_default=argparse.SUPPRESS)
    for name, field in operation.arguments.model_fields.items():
        kind: dict[str, Any] = {"action": "store_true"} if field.annotation is bool else {}
        parser.add_argument(
            f"--{name}", **({"type": comma_separated} if get_origin(field.annotation) is list else kind)
        )
    values = vars(parser.parse_args(flags))
    if operation.scope == "rows" and "train" in arguments and getattr(arguments, "split", None) == "train":
        values["split"] = vars(arguments).pop("split")
    operation.parse(values)
    if not arguments.out.endswith(".jsonl"):
        raise ExplainerError(f"--out is written as JSON Lines, so its name must end in .jsonl, not “{arguments.out}”.")
    if arguments.workers and not arguments.ray:
        raise ExplainerError("--workers counts Ray's workers, so it needs --ray local or --ray ADDRESS.")
    plan = RunPlan(options.settings(arguments), operation.name, values)
    if operation.scope == "rows":
        with showing_progress():
            run_once(plan, Path(arguments.out), tell_report, arguments.overwrite)
        tell(f"Wrote the result for all rows to {arguments.out}.")
        return 0
    with showing_progress():
        tally = run_to_file(
            plan, Path(arguments.out), tell_report, arguments.overwrite, arguments.ray, arguments.workers
        )
    kept = f", {tally.kept:,} of them kept from an earlier start" if tally.kept else ""
    failed = f"; {tally.failed:,} of them hold an error. The same command tries those again" if tally.failed else ""
    if tally.kept == tally.rows:
        tell(f"{arguments.out} has all {tally.rows:,} rows already. --overwrite makes them again.")
    else:
        tell(f"Wrote {tally.rows:,} rows to {arguments.out}{kept}{failed}.")
    return ROWS_FAILED if tally.failed else 0


def _clear_cache(_arguments: argparse.Namespace, _out: TextIO) -> int:
    from explainer.store import cache

    cache.clear()
    return 0


def _history(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.store.history import History

    history = History(arguments.user)
    if arguments.action == "list":
        for summary in history.summaries():
            print(printable(f"{summary.id}  {summary.updated[:16]}  {summary.title}"), file=out)
    elif not arguments.id:
        raise ExplainerError(f"Say which conversation to {arguments.action}; `explainer history` lists their ids.")
    elif arguments.action == "export":
        print(history.export(arguments.id), file=out)
    else:
        history.delete(arguments.id)
    return 0
