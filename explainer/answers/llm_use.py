"""What an answer asked of an LLM, and where the text went."""

from typing import Any

from explainer.core.blocks import Block, note, warning
from explainer.core.settings import DEFAULT_LLM
from explainer.core.text import counted
from explainer.models.llm.client import Usage


def llm_report(usage: Usage) -> tuple[dict[str, Any], list[Block]]:
    if not usage.asked:
        return {}, []
    (llm,) = usage.asked
    calls, cached = len(usage.cached), sum(usage.cached)
    read, written = (sum(pair[side] for pair in usage.tokens) for side in (0, 1))
    line = f"{llm.name}: {counted(calls, 'request')}" + (f", {cached} from the cache" if cached else "")
    line += f", {read:,} tokens read and {written:,} written." if usage.tokens else "."
    if llm.name == DEFAULT_LLM:
        line += " This is a small model; a larger one, named with --llm, does better."
    blocks: list[Block] = [note(line)]
    if llm.is_remote and cached < calls:
        blocks.append(warning(f"Text left this machine: it was sent to {llm.server}."))
    counts = {"requests": calls, "cached": cached, "input_tokens": read, "output_tokens": written}
    return {"llm": {"name": llm.name, **counts, "remote": llm.is_remote}}, blocks
