"""Sharing a run's rows among Ray workers. Rows come back in order, and a worker that dies is replaced."""

import heapq
import logging
import os
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch

from explainer.apps.batch.row_runner import Line, RowRange, RowRunner, RunPlan, row_operation
from explainer.core import progress
from explainer.core.errors import ExplainerError, first_line, needing
from explainer.core.text import listed
from explainer.data.dataset import Dataset
from explainer.methods.versions import versions
from explainer.models.classifiers.loading import llm_behind, model_path
from explainer.models.remote.protocols import TOKEN, is_address
from explainer.models.runtime import hub

_CHECKED_RAY = "2.61"
_ATTEMPTS = 3
_SECONDS_FOR_ROOM = 600
# Finished pieces wait for those before them, so only this many a worker may be ahead of the file.
_PIECES_AHEAD = 4
# What a worker needs with the default models: all of them for edits and judges, else the classifier.
_WORKER_BYTES = {"Edits": 6 * 2**30, "Judges": 4 * 2**30}
_LEAST_WORKER_BYTES = 2**30


class Worker:
    """Lives in a Ray process, and loads each model once."""

    def started(self) -> None:
        """Returns once the cluster has found it room."""

    def load(
        self, plan: RunPlan, sample: Dataset | None, contents: dict[str, object], folder: Path, threads: int
    ) -> str | None:
        """Returns what went wrong, since Ray would wrap an error in its traceback."""
        with suppress(OSError):
            os.chdir(folder)
        torch.set_num_threads(threads)
        try:
            self._runner = RowRunner(plan, sample)
        except ExplainerError as error:
            return str(error)
        own = self._runner.contents() | _versions(plan)
        differing = [name for name in own.keys() & contents.keys() if own[name] != contents[name]]
        return f"Its machine has another copy of {listed(differing)}." if differing else None

    def lines(self, piece: RowRange) -> list[Line]:
        return list(self._runner.lines(piece))


def _versions(plan: RunPlan) -> dict[str, object]:
    """Of the code, and of the hub's helper models that this machine has."""
    settings = plan.settings
    helpers = [*settings.judges, settings.steer, settings.filler, settings.fluency, settings.embedder, settings.editor]
    commits = {name: hub.stamp(name) for name in helpers if name and not model_path(name).exists()}
    return {"Explainer or its libraries": versions()} | {name: own for name, own in commits.items() if own}


def _passed_on(plan: RunPlan) -> dict[str, str]:
    """The variables that workers need: the hub's token, and those of the LLM providers that this run names."""
    settings = plan.settings
    specs = [settings.llm or "", str(settings.model), *settings.judges]
    prefixes = tuple(f"{spec.removeprefix('llm:').partition(':')[0].upper()}_" for spec in specs if ":" in spec)
    keys = [TOKEN] * any(map(is_address, specs)) + [
        name for spec in specs if (llm := llm_behind(spec, settings)) for name in llm.variables
    ]
    wanted = ("HF_TOKEN", "HF_ENDPOINT", *prefixes, *keys)
    return {name: value for name, value in os.environ.items() if name.startswith(wanted)}


@dataclass(order=True)
class _Task:
    start: int
    piece: RowRange = field(compare=False)
    deaths: int = 0


def on_ray(
    address: str,
    workers: int | None,
    plan: RunPlan,
    sample: Dataset | None,
    contents: dict[str, object],
    pieces: Iterator[RowRange],
) -> Generator[Line, None, None]:
    with _connected(address) as ray:
        count, resources = _shares(ray, workers, plan)
        # Ray shows each worker one GPU, so a number would name the wrong one.
        setup = (
            plan.on(plan.settings.device.partition(":")[0]),
            sample,
            contents | _versions(plan),
            Path.cwd(),
            max(1, int(resources["num_cpus"])),
        )
        yield from _Pool(
            ray, ray.remote(**resources, runtime_env={"env_vars": _passed_on(plan)})(Worker), setup, count
        ).lines(pieces)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    with needing("ray", "--ray"):
        import ray
    progress.report("Starting Ray" if address == "local" else f"Joining Ray at {address}")
    quiet = {"logging_level": logging.ERROR, "log_to_driver": False}
    try:
        if address == "local":
            with without_usage_reporter():
                ray.init("local", include_dashboard=False, _node_ip_address="127.0.0.1", **quiet)
        else:
            ray.init(address, **quiet)
    except ExplainerError:
        raise
    except Exception as error:
        advice = " HOST:PORT works on a machine of the cluster; from any other, use ray://HOST:10001."
        raise ExplainerError(
            f"Ray at {address} could not be reached: {first_line(error)}{advice * ('//' not in address)}"
        ) from error
    try:
        yield ray
    except ray.exceptions.RayError as error:
        cause = first_line(getattr(error, "cause", None) or error)
        raise ExplainerError(f"Ray failed: {cause} The same command goes on from the rows written.") from error
    finally:
        ray.shutdown()


def without_usage_reporter() -> Any:
    """Even with the dashboard and its statistics off, that process asks cloud metadata servers where it runs.

    No setting stops it, so this is the one place that reaches into another library.
    """
    import ray
    from ray._private.node import Node

    is_checked = ray.__version__.startswith(f"{_CHECKED_RAY}.")
    if not is_checked or "start_api_server" not in Node.start_head_processes.__code__.co_names:
        raise ExplainerError(
            f"Ray {ray.__version__} was not started, since its usage reporter could not be kept off. "
            f'Run: pip install "ray=={_CHECKED_RAY}.*"'
        )
    return patch.object(Node, "start_api_server")


def _shares(ray: Any, workers: int | None, plan: RunPlan) -> tuple[int, dict[str, float]]:
    """How many workers, and what each reserves: a worker a GPU, else as many as cores and memory allow."""
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    if not nodes:
        # An autoscaler adds nodes once workers ask for room.
        return workers or 1, {"num_cpus": 1, "num_gpus": int(plan.settings.device.startswith("cuda"))}
    with_gpus = [node for node in nodes if node.get("GPU") and plan.settings.device.startswith(("auto", "cuda"))]
    nodes, need = with_gpus or nodes, _WORKER_BYTES.get(row_operation(plan.operation).group, _LEAST_WORKER_BYTES)
    room = [
        max(1, int(node["GPU"] if with_gpus else min(node["CPU"], node.get("memory", 0) // need))) for node in nodes
    ]
    count, free = workers or sum(room), ray.available_resources().get("CPU", 0)
    if free < sum(node["CPU"] for node in nodes):
        # Others are using the cluster, so each worker asks for no more than its part of what is free.
        count = workers or max(1, min(count, int(free)))
        return count, {"num_cpus": min(1, max(int(100 * free / count), 10) / 100), "num_gpus": int(bool(with_gpus))}
    on_each = [-(-count * own // sum(room)) for own in room]

    def share(resource: str) -> float:
        """Ray takes a whole number, or a fraction of one."""
        amount = min(node[resource] / many for node, many in zip(nodes, on_each, strict=True))
        return int(amount) or int(amount * 100) / 100

    return count, {"num_cpus": share("CPU"), "num_gpus": min(share("GPU"), 1) if with_gpus else 0}


class _Pool:
    def __init__(self, ray: Any, worker_class: Any, setup: tuple[Any, ...], count: int) -> None:
        self._ray, self._worker_class, self._setup, self._count = ray, worker_class, setup, count
        self._idle: list[Any] = []
        self._busy: dict[Any, tuple[Any, _Task | None]] = {}
        self._waiting: list[_Task] = []
        self._finished: dict[int, list[Line]] = {}
        self._failed_starts = 0

    def lines(self, pieces: Iterator[RowRange]) -> Iterator[Line]:
        ahead: deque[RowRange] = deque(islice(pieces, _PIECES_AHEAD * self._count))
        self._waiting, position = [_Task(piece.start, piece) for piece in ahead], ahead[0].start
        with progress.loading():
            self._wait_for_a_worker()
        while ahead:
            while self._idle and self._waiting:
                worker, task = self._idle.pop(), heapq.heappop(self._waiting)
                self._busy[worker.lines.remote(task.piece)] = (worker, task)
            self._collect()
            while ahead and (lines := self._finished.pop(position := max(position, ahead[0].start), None)):
                position += len(lines)
                if position == ahead[0].start + len(ahead[0].data):
                    ahead.popleft()
                    for piece in islice(pieces, 1):
                        ahead.append(piece)
                        heapq.heappush(self._waiting, _Task(piece.start, piece))
                yield from lines

    def _wait_for_a_worker(self) -> None:
        first = [self._worker_class.remote() for _ in range(self._count)]
        started, deadline = [worker.started.remote() for worker in first], time.monotonic() + _SECONDS_FOR_ROOM
        while not self._ray.wait(started, timeout=1)[0]:
            progress.report("Waiting for room on the cluster")
            if time.monotonic() > deadline:
                raise ExplainerError(
                    f"The Ray cluster had no room for a worker in {_SECONDS_FOR_ROOM} s. Try again later."
                )
        for worker in first:
            self._busy[worker.load.remote(*self._setup)] = (worker, None)
        progress.report(f"Loading the models on {self._count} workers")
        while not self._idle:
            self._collect()

    def _start_worker(self) -> None:
        """It is given rows only once it has loaded, so a worker that the cluster has no room for holds up nothing."""
        worker = self._worker_class.remote()
        self._busy[worker.load.remote(*self._setup)] = (worker, None)

    def _collect(self) -> None:
        progress.checkpoint()
        errors = self._ray.exceptions
        for call in self._ray.wait(list(self._busy), timeout=1)[0]:
            worker, task = self._busy.pop(call)
            try:
                answer = self._ray.get(call)
            except (errors.RayActorError, errors.OutOfMemoryError, errors.ObjectLostError) as error:
                self._replace(worker, task, error)
                continue
            if task:
                self._finished[task.start], self._failed_starts = answer, 0
            elif answer:
                raise ExplainerError(f"A Ray worker could not start. {answer}")
            self._idle.append(worker)

    def _replace(self, worker: Any, task: _Task | None, error: Exception) -> None:
        self._ray.kill(worker)
        self._failed_starts += task is None
        if self._failed_starts >= _ATTEMPTS * self._count:
            raise ExplainerError(f"Ray's workers keep dying as they load; try fewer --workers. {first_line(error)}")
        self._start_worker()
        if task is None:
            return
        size, task.deaths = len(task.piece.data), task.deaths + 1
        if size == 1 and task.deaths >= _ATTEMPTS:
            self._finished[task.start] = [task.piece.failed(0, "This row ended every worker that was given it.")]
            return
        # A second death suggests that a row is the cause, so the piece is halved until that row is alone.
        parts = [task.piece[: size // 2], task.piece[size // 2 :]] if size > 1 and task.deaths > 1 else [task.piece]
        for part in parts:
            heapq.heappush(self._waiting, _Task(part.start, part, min(task.deaths, 1) if size > 1 else task.deaths))
