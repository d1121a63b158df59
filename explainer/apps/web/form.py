"""The page's form for a model and data."""

from dataclasses import dataclass, replace
from typing import Any

from explainer.core.settings import Settings, comma_separated, label_mapping


@dataclass(frozen=True)
class LoadForm:
    """The page's form. It has no field for a path, a URL or code: those are for the command line."""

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


def with_form(settings: Settings, form: LoadForm) -> Settings:
    """Blank fields keep what is loaded, except where that described the model or the file being replaced."""
    if (model := form.model.strip()) and model != settings.model:
        settings = replace(
            settings, model=model, labels=None, task=None, label_map=None, versus=None, descriptions=None
        )
    columns = ("text_column", "pair_column", "label_column", "id_column")
    if form.data and form.data != settings.data:
        unset: dict[str, Any] = dict.fromkeys([*columns, "train", "label_map", "split", "encoding"])
        settings = replace(settings, data=form.data, **unset)
    given = {name: getattr(form, name).strip() for name in (*columns, "task")}
    given |= {
        "train": form.train,
        "labels": form.labels.strip() and comma_separated(form.labels),
        "label_map": form.label_map.strip() and label_mapping(form.label_map),
    }
    return replace(settings, **{name: value for name, value in given.items() if value})
