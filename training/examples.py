"""The turns that the second reader learns from, as features and moves."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.dummy import DummyClassifier

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input, name_key
from explainer.data.filters import Filter
from explainer.data.loading import frame_dataset
from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import DEMO_DATA, FIRST, load_workspace
from explainer.language.argument_rules import is_list
from explainer.language.intents import OUT_OF_SCOPE, OWN_TEXT, examples
from explainer.language.reader.features import Features, features
from explainer.language.reader.notation import Move, written
from explainer.language.reader.situation import Situation
from explainer.language.replies import as_text
from explainer.language.request import Request
from explainer.language.router import Router
from explainer.language.slots import fill

CONVERSATIONS = Path(__file__).parent / "conversations"
QUESTIONS = Path(__file__).parents[1] / "benchmarks" / "questions"
_ROWS = 200
_IN_ANOTHER_CONVERSATION, _JOINED = 0.3, 0.2
_SHORT = 55
_JOINTS = (" and ", " and ", ", and ", ", then ", "? Also ", ". And ", " + ", "; ", ". ", ", plus ")
_EXAMPLE_TASK = {"labels": ["positive", "negative"], "columns": {"column": ["hotel", "restaurant"]}, "first_id": 0}


@dataclass(frozen=True)
class Example:
    features: Features
    moves: list[Move]


def router_for(rows: pd.DataFrame, models: list[str]) -> Router:
    """Only names matter here, so the model need not predict anything."""
    settings = Settings(DummyClassifier().fit(rows["text"], rows["label"]), steer=None, fluency=None, editor=None)
    return Router(load_workspace(settings, data=frame_dataset(rows, Settings())), [FIRST, *models])


def invented(task: dict[str, Any]) -> Router:
    cells = {"text": ["a text"], "label": task["labels"]}
    cells |= {name: values or range(100) for name, values in task["columns"].items()}
    rows = pd.DataFrame({name: [own[at % len(own)] for at in range(_ROWS)] for name, own in cells.items()})
    if first := re.fullmatch(r"(.*?)(\d+)", str(task["first_id"])):
        rows["id"] = [f"{first[1]}{int(first[2]) + at:0{len(first[2])}}" for at in range(_ROWS)]
    return router_for(rows, task.get("models", []))


def request_of(step: dict[str, Any], router: Router) -> Request:
    labels = {name_key(label): label for label in router.workspace.classifier.labels}
    args = {name: value for name, value in step.get("args", {}).items() if value is not None and name != "within"}
    args |= {name: labels.get(name_key(str(args[name])), args[name]) for name in args.keys() & {"target", "against"}}
    operation = OPERATIONS[step["operation"]]
    args |= {name: [value] for name, value in args.items() if is_list(operation, name) and isinstance(value, str)}
    rows = Filter(groups=step["where"]) if step.get("where") else None
    request = Request(
        operation=operation.name,
        args=args,
        filter=Filter.of_ids(step["rows"]) if step.get("rows") else rows,
        text=Input(step["text"]) if step.get("text") else None,
        ordinal=(step["nth"] - 1 if step["nth"] > 0 else -1) if "nth" in step else None,
        pointer=None if operation.scope == "text" else "all",
    )
    return request.model_copy(update={"args": request.args | request.arguments.model_dump(exclude_unset=True)})


def example(say: str, requests: list[Request], router: Router, situation: Situation) -> Example:
    spans = router.spans(say, situation.last)
    return Example(features(spans, situation), written(requests, spans, situation))


def from_conversations(path: Path, routers: dict[str, Router]) -> Iterator[Example]:
    chance, seen = random.Random(0), dict[str, list[Situation]]()
    openings: dict[tuple[str, bool], tuple[str, list[Request]]] = {}
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if "turns" not in line:
            routers[line["task"]] = invented(line)
            continue
        router, situation, others = routers[line["task"]], Situation(), seen.setdefault(line["task"], [])
        for number, turn in enumerate(line["turns"]):
            try:
                requests = [request_of(step, router) for step in turn.get("steps") or []]
            except (ExplainerError, ValueError):
                print(f"{path.name}: left out from “{turn['say']}” on, which is not a valid call")
                break
            # A turn that names its rows means the same wherever it stands.
            stands_alone = all(one.names_rows or OPERATIONS[one.operation].scope == "none" for one in requests)
            is_moved = not number and stands_alone and others and chance.random() < _IN_ANOTHER_CONVERSATION
            yield example(turn["say"], requests, router, chance.choice(others) if is_moved else situation)
            if not number and len(requests) == 1 and not requests[0].text and len(turn["say"]) < _SHORT:
                # Two requests in one message are rarer than the network needs.
                before, earlier = openings.get((line["task"], stands_alone), ("", []))
                if earlier and earlier[0].operation != requests[0].operation and chance.random() < _JOINED:
                    say = before.rstrip(".?!") + chance.choice(_JOINTS) + turn["say"]
                    yield example(say, earlier + requests, router, Situation())
                openings[line["task"], stands_alone] = turn["say"], requests
            for request in requests:
                situation = situation.after(request)
        if situation.last and "model" not in situation.last.args:
            others.append(situation)


def from_routing_examples() -> Iterator[Example]:
    """Each operation's own questions, with the arguments that the rules find in them."""
    router = invented(_EXAMPLE_TASK)
    for say, name in examples():
        if name in (OUT_OF_SCOPE, OWN_TEXT):
            yield example(say, as_text(say) if name == OWN_TEXT else [], router, Situation())
        elif name in OPERATIONS.all:
            filled = fill(say, router.spans(say).tokens, name, router.workspace)
            if not filled.unplaced and not filled.doubtful:
                yield example(say, filled.requests, router, Situation())


def benchmark_routers() -> dict[str, Router]:
    tables = {"sentiment": DEMO_DATA, "tickets": QUESTIONS / "tickets.csv", "intents": QUESTIONS / "intents.csv"}
    return {task: router_for(pd.read_csv(path), ["v2"] * (task == "tickets")) for task, path in tables.items()}


def all_examples() -> list[Example]:
    found = [*from_routing_examples(), *from_conversations(QUESTIONS / "tasks-development.jsonl", benchmark_routers())]
    routers: dict[str, Router] = {}
    return found + [one for path in sorted(CONVERSATIONS.glob("*.jsonl")) for one in from_conversations(path, routers)]
