"""One HTML file that needs nothing else: no script, no link out, no font or image to fetch."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from string import Template

from explainer.core.blocks import SAY_MORE, Block, File, Text
from explainer.core.render.html import answer, blocks
from explainer.core.render.markup import literal, tag
from explainer.core.resources import ASSETS
from explainer.core.text import shortened
from explainer.core.turns import Turn

FORMAT = 1


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    understood: str = ""


def _suits_paper(block: Block) -> bool:
    """Nobody can download a file from a report, or ask it for more."""
    return not isinstance(block, File) and not (isinstance(block, Text) and block.text.endswith(SAY_MORE))


def fragment(turn: Turn) -> str:
    """One answer for a notebook, with its styles."""
    style = (ASSETS / "style.css").read_text(encoding="utf-8")
    shown = turn.model_copy(update={"blocks": [block for block in turn.blocks if not isinstance(block, File)]})
    # Nested, so that the rules reach nothing else in the notebook.
    scoped = f".ex-notebook {{ --border-color-primary: #8886; --body-text-color: currentColor; {style} }}"
    return f"<style>{scoped}</style>" + tag("div", tag("div", answer(shown), id="chat"), "notebook")


def page(title: str, verdict: Sequence[Block], sections: Sequence[Section], command: str) -> str:
    contents, parts = [], []
    for number, section in enumerate(sections, 1):
        contents.append(tag("li", tag("a", literal(shortened(section.title, 100)), href=f"#part-{number}")))
        understood = tag("div", literal(section.understood), "understood") if section.understood else ""
        body = tag("div", understood + blocks(block for block in section.blocks if _suits_paper(block)), "answer")
        parts.append(
            tag("section", tag("h2", literal(f"{number}. {shortened(section.title, 300)}")) + body, id=f"part-{number}")
        )
    return Template((ASSETS / "report.html").read_text(encoding="utf-8")).substitute(
        format=FORMAT,
        title=literal(title),
        date=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        style=(ASSETS / "style.css").read_text(encoding="utf-8"),
        verdict=tag("div", blocks(verdict), "answer"),
        contents="".join(contents),
        sections="\n".join(parts),
        command=literal(command),
    )
