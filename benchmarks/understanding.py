"""How often whole conversations are understood, over three tasks, and how often a wrong reading is answered.

A reading is right only if its operations, arguments, models and rows all are. The questions are model-written. Slow
operations are not run, since only their calls are compared.
"""

import argparse
import json
import os
import tempfile
import time
from collections import Counter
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
from explainer.data.filters import Filter
from explainer.data.loading import frame_dataset
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS, Context
from explainer.engine.result import Result
from explainer.engine.selection import select
from explainer.engine.workspace import DEMO_DATA, FIRST, Workspace, load_workspace
from explainer.session import steps
from explainer.session.conversation import Conversation

QUESTIONS = Path(__file__).parent / "questions"
RUN = {"show", "predict", "mistakes", "count", "reset", "similar", "use_model", "labels"}
# The questions' writers give these only now and then, since each also follows from the rest.
UNSTATED = {"of", "using", "different", "within", "format", "only"}
CALLS: list[tuple[Call, Result | None]] = []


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
    is_list = name in ("suspects", "compare") and not context.one
    return Result(data={"skipped": True}, listed=context.rows.ids[::-1][:10] if is_list else None)


def record_calls() -> None:
    execute = steps.execute

    def recording(workspace: Workspace, call: Call) -> Result:
        CALLS.append((call, None))
        CALLS[-1] = call, (result := execute(workspace, call))
        return result

    steps.execute = recording
    for name in OPERATIONS.all.keys() - RUN:
        OPERATIONS.all[name] = replace(OPERATIONS[name], function=partial(skipped, name))


def plain(value: Any) -> Any:
    if isinstance(value, list):
        return plain(value[0]) if len(value) == 1 else sorted(map(plain, value))
    return float(value) if isinstance(value, int | float) else name_key(str(value).partition("-large")[0]).strip(" .!?")


def is_same(call: Call, step: dict[str, Any], workspace: Workspace, listed: list[Any]) -> bool:
    wrong = {"subject": "correct", "negated": True}
    if step["operation"] == "mistakes" and call.operation == "show":
        step = step | {"operation": "show", "where": [[*group, wrong] for group in step.get("where", [[]])]}
    if call.operation == "mistakes" and step["operation"] in ("count", "show") and wrong in step.get("where", [[]])[0]:
        # Its answer both counts the wrong rows and lists them.
        call = replace(call, filter=Filter(groups=[[wrong]]).narrowed(call.filter))
    elif call.operation != step["operation"]:
        return False
    defaults = {name: field.default for name, field in type(call.arguments).model_fields.items()} | {"model": FIRST}
    # With two models loaded, comparing means the second.
    defaults |= {"other": "v2"} if "other" in defaults else {}
    defaults |= {"count": 1} if call.operation == "predict" else {}
    ours, theirs = (defaults | args for args in (call.args, step.get("args", {})))
    if any(
        plain(ours.get(name)) != plain(theirs.get(name)) for name in ours.keys() - UNSTATED | theirs.keys() - UNSTATED
    ):
        return False
    if OPERATIONS[call.operation].is_about_nothing(call.args):
        return True
    if "text" in step or call.text:
        return call.text is not None and plain(call.text.text) == plain(step.get("text"))
    wanted = (
        Filter(groups=step["where"]) if "where" in step else Filter.of_ids(step["rows"]) if "rows" in step else None
    )
    if "nth" in step:
        wanted = Filter.of_ids(listed[step["nth"] - 1 :][:1])
    try:
        return set(select(workspace.rows, call.filter).ids) == set(select(workspace.rows, wanted).ids)
    except ExplainerError:
        return False


def outcome(chat: Conversation, say: str, turn: dict[str, Any]) -> str:
    """Right, wrong (another question was answered) or asked (nothing was)."""
    listed, wanted = chat.state.listed or [], turn.get("steps", [])
    CALLS.clear()
    chat.ask(say)
    marks = [is_same(call, step, chat.base, listed) for (call, _), step in zip(CALLS, wanted, strict=False)]
    if len(CALLS) == len(wanted) and all(marks):
        return "right"
    return "wrong" if any(result for _, result in CALLS) else "asked"


def judged(chat: Conversation, turn: dict[str, Any]) -> str:
    mark = outcome(chat, turn["say"], turn)
    if mark == "asked" and chat.turns[-1].status in ("clarify", "declined"):
        state, turns = chat.state, chat.turns
        for button in turns[-1].suggestions:
            chat.state, chat.turns = deepcopy(state), list(turns)
            if outcome(chat, button, turn) == "right":
                return "click"
        chat.state, chat.turns = state, turns
    return mark


def texts_misread(path: Path) -> tuple[list[str], int]:
    """With the first half of the rows loaded, and up to 300 of the others typed."""
    rows = pd.read_csv(path, dtype=str)
    loaded, typed = rows[: len(rows) // 2], list(rows["text"][len(rows) // 2 :][:300].str.strip())
    chat = Conversation(load_workspace(Settings(fitted(loaded)), data=frame_dataset(loaded, Settings())))
    routes = {text: chat.route(text) for text in typed}
    ran = {text: str(route["understood"]) for text, route in routes.items() if route["status"] == "ok"}
    return [text for text, read in ran.items() if not read.startswith(f"predict · the text “{text[:5]}")], len(typed)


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
    parser.add_argument("file", type=Path)
    parser.add_argument("--texts", type=Path, nargs="*", default=[], help="tables whose later rows are typed unquoted")
    parser.add_argument("--show", action="store_true", help="print each miss")
    args = parser.parse_args()
    loaded, marks = workspaces(), Counter[str]()
    cases = [json.loads(line) for line in args.file.read_text(encoding="utf-8").splitlines()]
    for path in args.texts:
        misread, count = texts_misread(path)
        print(f"{path.name}: {len(misread)} of {count} texts were taken for a command", misread * args.show)
    record_calls()
    for case in cases:
        chat = Conversation(loaded[case["task"]])
        for number, turn in enumerate(case["turns"]):
            before = len(chat.turns)
            marks[mark := judged(chat, turn)] += 1
            if args.show and mark != "right":
                got = chat.turns[before]
                print(mark, "…" * number, turn["say"], "\n   ", json.dumps(turn.get("steps")).replace('"', ""))
                print("   ", got.understood if got.status == "ok" else got.text[:150].replace("\n", " "))
    total = marks.total()
    print(f"{total} turns. Right at once {marks['right'] / total:.3f}, or after one click", end=" ")
    print(
        f"{(marks['right'] + marks['click']) / total:.3f}. Answered as another question {marks['wrong'] / total:.3f}."
    )
    print(f"Median time {time_in_f(loaded['sentiment'], [case['turns'][0]['say'] for case in cases[::3]]):.1f} F")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("EXPLAINER_HOME", folder)
        main()
