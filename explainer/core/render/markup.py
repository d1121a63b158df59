"""Elements whose text stays text."""

import re

_SPECIAL = re.compile(r"[!-/:-@\[-`{-~\n\r\t]")


def literal(text: str) -> str:
    """Every ASCII mark as an entity, so that it is neither HTML, Markdown nor maths."""
    return _SPECIAL.sub(lambda match: f"&#{ord(match[0])};", text)


def tag(name: str, content: str, css: str = "", **attributes: str) -> str:
    classes = f' class="{" ".join(f"ex-{part}" for part in css.split())}"' if css else ""
    others = "".join(f' {key}="{literal(value)}"' for key, value in attributes.items())
    return f"<{name}{classes}{others}>{content}</{name}>"
