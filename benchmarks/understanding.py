"""How often the chat understands, and how often it answers another question. All questions are model-written.

In a conversation (.jsonl), a turn is right only if its operations, arguments, models and rows all are. A single
question (.tsv) is scored on its operation and row. Slow operations are not run, since only their calls are compared.
"""

import argparse
import json
import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input, name_key
from explainer.core.turns import Turn
from explainer.data.filters import WRONG, Filter
from explainer.data.loading import frame_dataset
from explainer.engine.call import Call
from explainer.engine.models import with_model
from explainer.engine.operation import OPERATIONS, Context
from explainer.engine.result import Result
from explainer.engine.selection import select
from explainer.engine.tools import restored, to_call
from explainer.engine.workspace import DEMO_DATA, Workspace, load_workspace
from explainer.session.conversation import Conversation

QUESTIONS = Path(__file__).parent / "questions"
RUN = {
    "show",
    "predict",
    "mistakes",
    "count",
    "reset",
    "select",
    "similar",
    "use_model",
    "labels",
    "confusion",
    "threshold",
}
RIGHT, CLICK, ASKED, OTHER_ROWS, MISREAD = (
    "right",
    "right after a click",
    "asked or declined",
    "other rows or model",
    "misread",
)


def fitted(rows: pd.DataFrame) -> Any:
    return make_pipeline(TfidfVectorizer(), LogisticRegression(C=30)).fit(rows["text"], rows["label"])


def workspaces() -> dict[str, Workspace]:
    quick: dict[str, Any] = {"steer": None, "fluency": None, "editor": None}
    loaded = {"sentiment": load_workspace(Settings(data=DEMO_DATA, train=DEMO_DATA, **quick))}
    for task, size in (("tickets", 60), ("intents", 170)):
        rows = pd.read_csv(path := QUESTIONS / f"{task}.csv")
        versus = {"v2": fitted(rows[-100:])} if task == "tickets" else None
        loaded[task] = load_workspace(Settings(fitted(rows[:size]), data=path, train=path, versus=versus, **quick))
    return loaded


def skipped(name: str, context: Context, _: object) -> Result:
    """An answer that would list rows still lists some, for "the second one" to mean."""
    is_list = name in ("suspects", "compare", "slices") and not context.one
    return Result(data={"skipped": True}, listed=context.rows.ids[::-1][:10] if is_list else None)


def skip_slow_operations() -> None:
    for name in OPERATIONS.all.keys() - RUN:
        OPERATIONS.all[name] = replace(OPERATIONS[name], function=partial(skipped, name))


def plain(value: Any) -> Any:
    if isinstance(value, list):
        return plain(value[0]) if len(value) == 1 else sorted(map(plain, value))
    return float(value) if isinstance(value, int | float) else name_key(str(value).partition("-large")[0]).strip(" .!?")


def wanted_call(step: dict[str, Any], listed: list[Any]) -> Call:
    fields = OPERATIONS[step["operation"]].arguments.model_fields
    args = {name: value for name, value in step.get("args", {}).items() if value is not None}
    args |= {n: [v] for n, v in args.items() if n in fields and fields[n].default == [] and isinstance(v, str)}
    ids = listed[step["nth"] - 1 if step["nth"] > 0 else -1 :][:1] or [-1] if "nth" in step else step.get("rows")
    rows = Filter.of_ids(ids) if ids else Filter(groups=step["where"]) if step.get("where") else None
    return replace(to_call(step["operation"], args), text=Input(step["text"]) if "text" in step else None, filter=rows)


def meaning(call: Call, chat: Conversation) -> tuple[object, object]:
    """What it asks, and of which rows and model. Calls that must get the same answer have the same meaning."""
    operation, args, rows = call.operation, call.arguments.model_dump(), call.filter
    model = call.model or chat.names.current_model
    workspace = with_model(chat.base, chat.state.memory, model)
    if (
        operation in ("show", "count")
        and rows
        and WRONG in rows.conditions
        and not call.args.keys() & {"by", "sort", "random"}
    ):
        # The answer about mistakes both counts and lists them.
        operation, args = "mistakes", {"count": args.get("count", 10)}
    elif operation == "mistakes":
        rows = Filter.of(WRONG).narrowed(rows)
    if operation == "labels":
        operation, args = "count", {"by": "gold", "within": None, "split": args["split"]}
    if operation == "judge" and args["of"] is None:
        args["of"] = "edit" if chat.state.memory.latest_edits else "original"
    if operation == "compare":
        model, args["other"] = "both", None if args["other"] in chat.names.models else args["other"]
    if operation == "use_model":
        model = call.model or chat.names.models[-1 if args["which"] == "new" else 0]
        args = {}
    if operation == "count":
        whole = Filter.model_validate(args["within"]) if args.get("within") else chat.state.selection
        args["within"] = select(workspace.rows, whole).ids
    usual = {
        "average": "macro",
        "metric": "accuracy" if args.get("by") else None,
        "count": 1 if args.get("random") else None,
    }
    usual |= {"of": "rows" if rows else "answer"} if operation == "export_table" else {}
    usual |= {"format": Path(args.get("out") or "a.csv").suffix[1:], "using": "rows" if rows else "augmented"}
    asks = operation, {name: plain(usual.get(name) if value is None else value) for name, value in args.items()}
    if OPERATIONS[operation].is_about_nothing(call.args):
        return asks, model if operation in ("use_model", "about_model") else None
    return asks, (model, plain(call.text.text) if call.text else set(select(workspace.rows, rows).ids))


def mark_of(turn: Turn, steps: list[dict[str, Any]], before: Conversation) -> str:
    try:
        got = [meaning(restored(call), before) for call in turn.calls]
    except ExplainerError:
        return MISREAD
    try:
        wanted = [meaning(wanted_call(step, before.state.listed or []), before) for step in steps]
    except ExplainerError:
        return RIGHT if turn.status == "error" else MISREAD
    # A method that the model does not offer is refused however well it was read.
    refused = [(step.operation, step.args) for step in turn.steps] if turn.status == "error" else None
    if got == wanted or refused == [(step["operation"], step.get("args", {})) for step in steps]:
        return RIGHT
    if [asks for asks, _ in got] == [asks for asks, _ in wanted]:
        return OTHER_ROWS
    return MISREAD if got else ASKED


def copied(chat: Conversation) -> Conversation:
    other = Conversation(chat.base)
    other.state, other.turns = deepcopy(chat.state), list(chat.turns)
    return other


def conversations(path: Path, loaded: dict[str, Workspace]) -> Iterator[tuple[list[str], str]]:
    """Each turn's marks, and a line about it. As a user would, it presses the right button where there is one."""
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        chat = Conversation(loaded[case["task"]])
        for number, turn in enumerate(case["turns"]):
            before, steps = copied(chat), turn.get("steps", [])
            marks = [mark_of(answer := chat.ask(turn["say"]), steps, before)]
            for option in answer.options if marks != [RIGHT] and steps else []:
                if option.kind == "reading" and mark_of((tried := copied(chat)).press(option), steps, before) == RIGHT:
                    chat, marks = tried, [*marks, CLICK]
                    break
            wanted = json.dumps(steps).replace('"', "")
            yield (
                marks,
                f"{'… ' * bool(number)}{turn['say']}\n    {wanted}\n    {answer.understood or answer.text[:200]}",
            )


def single_questions(path: Path, loaded: dict[str, Workspace]) -> Iterator[tuple[list[str], str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        operations, row_id, question = line.split("\t")
        chat = Conversation(loaded["sentiment"])
        if path.name.startswith("everyday"):
            chat.do("", to_call("predict", {"rows": [3]}))
        turn, right = chat.ask(question), operations.split(",")
        got = [step.operation for step in turn.steps] or ["none"]
        # With no history, "why?" is rightly answered by asking which row.
        is_answered = turn.status != "clarify" or bool(chat.state.pending and chat.state.pending.awaiting)
        mark = ASKED if not is_answered or got == ["none"] else MISREAD
        if got[0] in right and is_answered:
            mark = (
                RIGHT
                if not row_id or got == ["none"] or int(row_id) in (turn.ids or []) or turn.status != "ok"
                else OTHER_ROWS
            )
        offered = any(one.kind == "reading" and one.calls[0].operation in right for one in turn.options)
        yield (
            [mark, *[CLICK] * (mark != RIGHT and offered)],
            f"{question}\n    {operations}: {turn.understood or turn.text[:200]}",
        )


def texts_misread(path: Path) -> tuple[list[str], int]:
    """With the first half of the rows loaded, and up to 300 of the others typed."""
    rows = pd.read_csv(path, dtype=str).sample(frac=1, random_state=0)
    loaded, typed = rows[: len(rows) // 2], list(rows["text"][len(rows) // 2 :][:300].str.strip())
    chat = Conversation(load_workspace(Settings(fitted(loaded)), data=frame_dataset(loaded, Settings())))
    routes = {text: chat.route(text) for text in typed}
    return [text for text, route in routes.items() if f"label for “{text[:5]}" not in str(route["understood"])], len(
        typed
    )


def time_in_f(sentiment: Workspace, questions: list[str]) -> float:
    chat, ratios = Conversation(sentiment), []
    for question in questions:
        start = time.perf_counter()
        chat.route(question)
        middle = time.perf_counter()
        sentiment.classifier._predict([Input(question)])
        ratios.append((middle - start) / (time.perf_counter() - middle))
    return median(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--texts", type=Path, nargs="*", default=[], help="tables whose later rows are typed unquoted")
    parser.add_argument("--show", action="store_true", help="print each miss")
    args = parser.parse_args()
    loaded = workspaces()
    for path in args.texts:
        misread, count = texts_misread(path)
        print(f"{path.name}: {len(misread)} of {count} texts were not classified at once", misread * args.show)
    skip_slow_operations()
    for path in args.files:
        lines = list((conversations if path.suffix == ".jsonl" else single_questions)(path, loaded))
        for marks, line in lines if args.show else []:
            print(*[f"{', '.join(marks)}: {line}"] * (marks != [RIGHT]), end="\n" * (marks != [RIGHT]))
        counts = Counter(mark for marks, _ in lines for mark in marks)
        shares = [f"{mark} {counts[mark] / len(lines):.3f}" for mark in (RIGHT, CLICK, ASKED, OTHER_ROWS, MISREAD)]
        questions = [line.split("\n")[0].removeprefix("… ") for _, line in lines[::5]]
        print(
            f"{path.name}, {len(lines)} turns: {'; '.join(shares)}; {time_in_f(loaded['sentiment'], questions):.1f} F"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("EXPLAINER_HOME", folder)
        main()
