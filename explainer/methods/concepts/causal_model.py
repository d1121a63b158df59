"""A structural causal model, declared in YAML: sampling, and intervening with the noise held fixed."""

import ast
import graphlib
import math
import operator
import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import ConfigDict, Field, ValidationError
from simpleeval import SimpleEval

from explainer.core import limits
from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError, first_line
from explainer.core.resources import ASSETS
from explainer.core.text import listed

SHIPPED = ASSETS / "causal-models"
RESERVED = ("id", "original_id", "is_original", "edit_type", "edit_goal", "text", "label", "written_by", "synthetic")
_FILE_BYTES = 2**20
_OPERATORS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.USub: operator.neg, ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
_SYNTAX = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Name, ast.Load, ast.Constant, *_OPERATORS)


class _Declared(Frozen):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class Variable(_Declared):
    values: list[str] = Field(min_length=2, max_length=50)
    """In equations, a value is its position from 0."""
    probabilities: list[float] | None = None
    equation: str | None = Field(None, max_length=500)
    noise: tuple[float, float] = (0.0, 0.0)
    """The mean and standard deviation of a normal term."""
    phrases: dict[str, list[str]] = {}


@dataclass(frozen=True)
class Unit:
    """Everything random about one text, which an intervention leaves alone."""

    noise: Mapping[str, float]
    persona: str
    template: str
    style: int


class CausalModel(_Declared):
    format: Literal[1]
    name: str
    genre: str = "a short first-person text"
    outcome: str
    variables: dict[str, Variable] = Field(min_length=2, max_length=40)
    personas: list[str] = Field([""], min_length=1)
    templates: list[str] = Field(["{persona} {facts}"], min_length=1)

    @property
    def concepts(self) -> list[str]:
        return [name for name in self.variables if name != self.outcome]

    @cached_property
    def _trees(self) -> dict[str, Any]:
        return {name: _parsed(name, v.equation) for name, v in self.variables.items() if v.equation is not None}

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        named = {name: [n.id for n in ast.walk(tree) if isinstance(n, ast.Name)] for name, tree in self._trees.items()}
        return {name: list(dict.fromkeys(named.get(name, []))) for name in self.variables}

    @cached_property
    def order(self) -> list[str]:
        try:
            return list(graphlib.TopologicalSorter(self.parents).static_order())
        except graphlib.CycleError as error:
            raise ExplainerError(f"The equations form a cycle: {' → '.join(error.args[1])}.") from error

    def descendants(self, name: str) -> list[str]:
        found = [name]
        for other in self.order:
            found += [other] if set(self.parents[other]) & set(found) else []
        return found[1:]

    def draw(self, shuffler: random.Random) -> Unit:
        """A root's noise is its value."""
        noise = {
            name: shuffler.gauss(*v.noise) if v.equation else shuffler.choices(range(len(v.values)), v.probabilities)[0]
            for name, v in self.variables.items()
        }
        return Unit(noise, shuffler.choice(self.personas), shuffler.choice(self.templates), shuffler.getrandbits(48))

    def solve(self, unit: Unit, fixed: Mapping[str, int] | None = None) -> dict[str, int]:
        """Each variable is its equation plus its noise, rounded and clipped to its values, unless it is `fixed`."""
        solved: dict[str, int] = {}
        evaluator = SimpleEval(operators=_OPERATORS, functions={}, names=lambda node: solved[node.id])
        for name in self.order:
            try:
                level = evaluator.eval("", self._trees[name].body) if name in self._trees else 0
                level = math.floor(level + unit.noise[name] + 0.5)
            except (ArithmeticError, ValueError) as error:
                raise ExplainerError(f"The equation of “{name}” failed: {error}.") from error
            solved[name] = (fixed or {}).get(name, min(max(level, 0), len(self.variables[name].values) - 1))
        return solved

    def checked(self) -> "CausalModel":
        if self.outcome not in self.variables:
            raise ExplainerError(f"The outcome “{self.outcome}” is not a variable.")
        for name, variable in self.variables.items():
            if unknown := [parent for parent in self.parents[name] if parent not in self.variables]:
                raise ExplainerError(f"The equation of “{name}” uses “{unknown[0]}”, which is not a variable.")
            if not name.isidentifier() or (name in RESERVED and name != self.outcome):
                raise ExplainerError(
                    f"“{name}” cannot name a variable. Use letters and underscores, and no column's name."
                )
            _check_variable(name, variable)
        if not all("{facts}" in template for template in self.templates):
            raise ExplainerError("Each template needs {facts}, where the concepts are written.")
        _ = self.order
        return self


def _check_variable(name: str, variable: Variable) -> None:
    chances = variable.probabilities
    if len(set(variable.values)) < len(variable.values):
        raise ExplainerError(f"“{name}” lists a value twice.")
    if chances and (variable.equation or len(chances) != len(variable.values)):
        raise ExplainerError(f"“{name}” needs either an equation or one probability for each value.")
    if chances and (min(chances) < 0 or abs(sum(chances) - 1) > 0.011):
        raise ExplainerError(f"The probabilities of “{name}” must be positive and sum to 1.")
    if variable.noise[1] < 0 or (any(variable.noise) and not variable.equation):
        raise ExplainerError(f"The noise of “{name}” needs an equation, and a standard deviation of 0 or more.")
    if unknown := [value for value, phrases in variable.phrases.items() if value not in variable.values or not phrases]:
        raise ExplainerError(f"“{name}” has phrases for “{unknown[0]}”, which is not one of its values, or has none.")


def _parsed(name: str, equation: str) -> ast.Expression:
    complaint = f"The equation of “{name}” may hold only numbers, variables, + - * /, brackets and comparisons."
    try:
        tree = ast.parse(equation.strip(), mode="eval")
    except (SyntaxError, ValueError, RecursionError) as error:
        raise ExplainerError(complaint) from error
    for node in ast.walk(tree):
        if not isinstance(node, _SYNTAX) or (isinstance(node, ast.Constant) and type(node.value) not in (int, float)):
            raise ExplainerError(complaint)
    return tree


def load_causal_model(name: str | Path) -> CausalModel:
    """A shipped model's name, or a YAML file."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}
    path = shipped.get(str(name), Path(name).expanduser())
    if not path.is_file():
        raise ExplainerError(f"“{name}” is neither a file nor one of the causal models {listed(list(shipped))}.")
    limits.check(path.name, path.stat().st_size, _FILE_BYTES, "bytes")
    try:
        # Every scalar is read as text, so that the values "no" and "none" stay words.
        return CausalModel.model_validate(_numbered(yaml.load(path.read_bytes(), yaml.BaseLoader))).checked()
    except ValidationError as error:
        problem = error.errors()[0]
        raise ExplainerError(
            f"{path.name}: {'.'.join(map(str, problem['loc'])) or 'the file'}: {problem['msg']}."
        ) from error
    except (yaml.YAMLError, RecursionError, OSError) as error:
        mark = getattr(error, "problem_mark", None)
        raise ExplainerError(
            f"{path.name} is not valid YAML{f' at line {mark.line + 1}' if mark else ''}: {first_line(error)}"
        ) from error
    except ExplainerError as error:
        raise ExplainerError(f"{path.name}: {error}") from error


def _numbered(declared: Any) -> Any:
    return declared | {"format": 1} if isinstance(declared, dict) and declared.get("format") == "1" else declared
