"""The page's form for a model and data."""

import re
from dataclasses import dataclass, replace
from typing import Any

from explainer.core.settings import Settings, comma_separated, label_mapping

OF_THE_MODEL = {"labels": "Labels", "task": "Task"}
OF_THE_FILE = {
    "text_column": "Text column",
    "pair_column": "Pair column",
    "label_column": "Label column",
    "id_column": "Id column",
    "label_map": "Label map",
    "split": "Sheet or split",
    "encoding": "Encoding",
}
OPTIONS = OF_THE_MODEL | OF_THE_FILE
"""By setting, its field's title."""
_FLAGS = {f"--{name.replace('_', '-')}": title for name, title in OPTIONS.items()}


@dataclass(frozen=True)
class LoadForm:
    """It has no field for a path, a URL or code: those are for the command line."""

    model: str = ""
    data: str | None = None
    train: str | None = None
    labels: str = ""
    task: str = ""
    text_column: str = ""
    pair_column: str = ""
    label_column: str = ""
    id_column: str = ""
    label_map: str = ""
    split: str = ""
    encoding: str = ""


def options_in(settings: Settings) -> dict[str, str]:
    """As the form shows them."""
    shown = {name: getattr(settings, name) or "" for name in OPTIONS}
    mapping = ",".join(f"{value}={label}" for value, label in (settings.label_map or {}).items())
    return shown | {"labels": ",".join(settings.labels or ()), "label_map": mapping}


def with_form(settings: Settings, form: LoadForm) -> Settings:
    """Without a model or a file, the loaded one stays. The options are as the form shows them, and empty means none."""
    before, typed = options_in(settings), {name: getattr(form, name).strip() for name in OPTIONS}
    parsers: dict[str, Any] = {"labels": comma_separated, "label_map": label_mapping}
    changed: dict[str, Any] = {
        name: parsers.get(name, str)(own) or None for name, own in typed.items() if own != before[name]
    }
    if (model := form.model.strip()) and model != settings.model:
        settings = replace(settings, model=model, labels=None, task=None, versus=None, descriptions=None)
    if form.data and form.data != settings.data:
        settings = replace(settings, data=form.data, train=None)
    return replace(settings, train=form.train or settings.train, **changed)


def in_page_words(message: str) -> str:
    """Advice that names the page's fields in place of the command line's flags."""
    return re.sub(rf"(?:{'|'.join(_FLAGS)})\b", lambda flag: f"the field “{_FLAGS[flag[0]]}”", message).replace(
        ". the field", ". The field"
    )
