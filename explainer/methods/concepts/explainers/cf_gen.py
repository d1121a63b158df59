"""Counterfactual generation: an LLM rewrites the text, holding other concepts fixed and leaving mediators free."""

from collections.abc import Sequence

import numpy as np

from explainer.core import progress
from explainer.core.text import Input, listed
from explainer.methods.concepts.method import effects_of, local
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.table import Change, is_absent
from explainer.models.llm import prompts
from explainer.models.llm.client import Prompt, writer
from explainer.models.remote.requests import AT_ONCE


@local("cf_gen", needs_llm=True)
def generated(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    llm, wording, edits = writer(pool.settings), prompts.editing_prompts(pool.settings.prompts), list[list[Input]]()

    def prompt(change: Change) -> Prompt:
        free = [name for name in pool.graph.descendants(change.concept) if name in pool.concepts] if pool.graph else []
        fixed = [name for name in pool.concepts if name != change.concept and name not in free]
        ask = wording["concept_absent" if is_absent(change.new) else "concept"].format(
            input=wording["input"].format(text=prompts.escaped(change.source.text)),
            concept=change.concept.replace("_", " "),
            new=change.new,
            fixed=listed(fixed) or "everything else",
            free=wording["concept_mediators"].format(free=listed(free)) if free else "",
        )
        most = len(change.source.text.encode()) // 3 + 48
        messages = [("system", wording["system"].format()), ("human", ask)]
        return Prompt(messages, 0.0, 0, prompts.OPENING, prompts.CLOSING, most)

    for at in range(0, len(changes), AT_ONCE):
        progress.report(f"Rewriting with {llm.name}", at, len(changes))
        chunk = changes[at : at + AT_ONCE]
        for change, reply in zip(chunk, llm.write_all([prompt(change) for change in chunk]), strict=True):
            text = prompts.new_text(reply)[0]
            is_usable = text and not prompts.is_refusal(text, change.source.text)
            edits.append([change.source.with_field("text", text)] if text and is_usable else [])
    return effects_of(pool, changes, edits)
