"""How often the router gets the operation, the rows and the arguments of a question all right.

The questions in benchmarks/questions/ are model-written, apart from the examples in prompts/, over the demo data.
Single questions are only routed; dialogues are run, without judges or steering.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.data.filters import Filter
from explainer.engine.operation import OPERATIONS
from explainer.engine.selection import select
from explainer.engine.workspace import Workspace, load_workspace
from explainer.language.reader.situation import Situation
from explainer.session.conversation import Conversation
from explainer.session.state import resolve


def normal(value: Any) -> Any:
    return (
        sorted(map(normal, value)) if isinstance(value, list) else re.sub("^(bart|flan).*", r"\1", str(value).lower())
    )


def operations(turn: dict[str, Any]) -> list[str]:
    """Two terms are defined in two steps, where the questions' authors wrote one."""
    names = turn["operations"] if "operations" in turn else [step["operation"] for step in turn["steps"]]
    return names[:1] if set(names) == {"define"} else names


def arguments_agree(steps: list[dict[str, Any]], expected: dict[str, Any]) -> bool:
    """Every stated argument is there, and no other differs from its default."""
    if any(step["operation"] == "define" for step in steps):
        return True
    given = {name: value for step in steps for name, value in step["args"].items()}
    fields = {name: f.default for s in steps for name, f in OPERATIONS[s["operation"]].arguments.model_fields.items()}
    # The questions' authors were not told of these arguments.
    names = (given.keys() | expected.keys()) - {"different", "what", "of", "before", "after", "concept", "using"}
    return all(normal(given.get(n, fields.get(n))) == normal(expected.get(n, fields.get(n))) for n in names)


def faults(workspace: Workspace, expected: dict[str, Any], got: dict[str, Any]) -> list[str]:
    if got["status"] != expected.get("status", "ok"):
        return ["status"]
    if "operations" in expected and operations(got) != operations(expected):
        return ["operation"]
    found = []
    if "filter" in expected:
        wanted = select(workspace.rows, Filter(groups=expected["filter"])).ids
        found += ["rows"] * (set(got["ids"] or []) != set(wanted) or not got["filter"])
    elif "ids" in expected and got["ids"] != expected["ids"]:
        found.append("rows")
    return found + ["arguments"] * ("args" in expected and not arguments_agree(got["steps"], expected["args"]))


def routed(conversation: Conversation, question: str) -> dict[str, Any]:
    """What `explainer route` prints, with the rows that its filter selects."""
    got: dict[str, Any] = conversation.route(question)
    if got["filter"] and got["ids"] is None:
        requests = [request for request in conversation.router.read(question, Situation()).requests if request.filter]
        try:
            target = resolve(requests[-1], conversation.state, conversation.workspace)
            got["ids"] = select(conversation.workspace.rows, target.filter).ids
        except ExplainerError:
            got["status"] = "error"
    return got


def time_in_f(conversation: Conversation, questions: list[str]) -> list[float]:
    """Routing time over one unbatched call of the classifier on the same text."""
    ratios = []
    for question in questions:
        start = time.perf_counter()
        conversation.route(question)
        middle = time.perf_counter()
        conversation.workspace.classifier._predict([Input(question)])
        ratios.append((middle - start) / (time.perf_counter() - middle))
    return sorted(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--data", help="by default the demo data")
    parser.add_argument("--kinds", nargs="+", default=["single", "out_of_scope", "dialogue"])
    parser.add_argument("--show", action="store_true", help="print each miss")
    args = parser.parse_args()
    workspace = load_workspace(Settings(data=args.data, judges=[], steer=None, fluency=None))
    cases = [json.loads(line) for line in args.file.read_text(encoding="utf-8").splitlines()]
    marks: dict[str, list[bool]] = defaultdict(list)
    stateless = Conversation(workspace)
    for case in cases:
        kind, conversation = case.get("kind", "dialogue"), Conversation(workspace)
        for turn in case["turns"] if kind in args.kinds else []:
            got = conversation.ask(turn["say"]).as_json() if kind == "dialogue" else routed(stateless, turn["say"])
            wrong = faults(workspace, turn, got)
            marks[kind].append(not wrong)
            if kind == "single":
                marks[f"single, {case['voice']}"].append(not wrong)
                marks["single, operation alone"].append(operations(got) == operations(turn))
            if wrong and args.show:
                print(
                    f"{wrong} {json.dumps(turn)}\n    {got['status']}: {got['understood']} {got.get('text', '')[:90]!r}"
                )
    for name, hits in sorted(marks.items()):
        print(f"{name}: {sum(hits)} of {len(hits)} turns ({sum(hits) / len(hits):.1%})")
    ratios = time_in_f(stateless, [case["turns"][0]["say"] for case in cases[::4]])
    print(f"time: median {median(ratios):.2f} F, 95th percentile {ratios[int(0.95 * len(ratios))]:.2f} F")


if __name__ == "__main__":
    main()
