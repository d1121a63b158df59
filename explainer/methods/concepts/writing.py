"""Turning concept values into a text, by a seeded grammar or by an LLM."""

import random
import re
from collections.abc import Callable, Mapping, Sequence

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.methods.concepts.causal_model import CausalModel, Unit
from explainer.models.llm import prompts
from explainer.models.llm.client import Prompt, writer
from explainer.models.remote.requests import AT_ONCE

GRAMMAR = "grammar"
Case = tuple[Unit, Mapping[str, int]]
Writer = Callable[[CausalModel, Sequence[Case]], list[str]]
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_ATTEMPTS = 3


def _chosen(text: str, shuffler: random.Random) -> str:
    return _CHOICE.sub(lambda match: shuffler.choice(match[1].split("|")), text)


def _facts(model: CausalModel, unit: Unit, values: Mapping[str, int]) -> list[str]:
    """Each concept has its own seed, so changing one leaves the others' sentences to the letter."""
    facts = []
    for name in random.Random(unit.style).sample(model.concepts, len(model.concepts)):
        variable, shuffler = model.variables[name], random.Random(f"{unit.style} {name}")
        value = variable.values[values[name]]
        phrases = variable.phrases.get(value) or [f"{{My|The}} {name.replace('_', ' ')} is {value}."]
        facts.append(_chosen(shuffler.choice(phrases), shuffler))
    return facts


def _frame(unit: Unit, facts: str) -> str:
    shuffler = random.Random(unit.style)
    text = _chosen(unit.template, shuffler).replace("{persona}", _chosen(unit.persona, shuffler))
    return " ".join(text.replace("{facts}", facts).split())


def by_grammar(model: CausalModel, cases: Sequence[Case]) -> list[str]:
    return [_frame(unit, " ".join(_facts(model, unit, values))) for unit, values in cases]


def by_llm(settings: Settings) -> Writer:
    llm, wording = writer(settings), prompts.editing_prompts(settings.prompts)

    def prompt(model: CausalModel, case: Case, attempt: int) -> Prompt:
        unit, values = case
        facts = "\n".join(f"- {n.replace('_', ' ')}: {model.variables[n].values[values[n]]}" for n in model.concepts)
        ask = wording["narrate"].format(genre=model.genre, facts=facts, template=_frame(unit, "[the facts go here]"))
        # At temperature 0, as in the paper, so that a text and its counterfactual differ only by the facts.
        return Prompt([("human", ask)], 0.3 * attempt, attempt, prompts.OPENING, prompts.CLOSING, 320)

    def write(model: CausalModel, cases: Sequence[Case]) -> list[str]:
        texts: list[str] = []
        for at in range(0, len(cases), AT_ONCE):
            progress.report(f"Writing texts with {llm.name}", at, len(cases))
            chunk = cases[at : at + AT_ONCE]
            for case, reply in zip(chunk, llm.write_all([prompt(model, case, 0) for case in chunk]), strict=True):
                text, fault = prompts.new_text(reply)
                for attempt in range(1, _ATTEMPTS):
                    text, fault = (text, fault) if text else prompts.new_text(llm.write(prompt(model, case, attempt)))
                if not text:
                    raise ExplainerError(
                        f"{llm.name} wrote no usable text in {_ATTEMPTS} tries: its reply was {fault}."
                    )
                texts.append(text)
        return texts

    return write
