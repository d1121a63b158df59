"""Someone else's counterfactuals: the JSON Lines that `explainer run` writes, or a table with an edit a row."""

import json
from pathlib import Path

from pydantic import BaseModel, ValidationError, field_validator

from explainer.core import limits
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, name_key, quoted
from explainer.data.encodings import read_text
from explainer.data.formats import read_table

_SOURCE_COLUMNS = ("text", "original", "source", "original_text")
_EDIT_COLUMNS = ("counterfactual", "edit", "edited_text", "counterfactual_text")


class Version(BaseModel):
    text: str
    text_pair: str | None = None

    @property
    def input(self) -> Input:
        return Input(self.text, self.text_pair)


class Attempt(Version):
    """One source and its edits, best first. With none, the method failed there."""

    counterfactuals: list[Version] = []
    seconds: float | None = None
    queries: int | None = None
    recorded_flip: bool | None = None
    """For edits aimed at another classifier: whether they flipped that one."""
    error: str | None = None

    @field_validator("counterfactuals", mode="before")
    @classmethod
    def _bare_texts(cls, value: object) -> object:
        if isinstance(value, list):
            return [{"text": item} if isinstance(item, str) else item for item in value]
        return value or []

    @field_validator("counterfactuals")
    @classmethod
    def _not_empty(cls, versions: list[Version]) -> list[Version]:
        """Some tools write an empty edit for a failure."""
        return [version for version in versions if version.text.strip()]


def read_attempts(path: Path) -> list[Attempt]:
    attempts = _nested(path) if path.suffix.lower() in (".jsonl", ".ndjson") and path.is_file() else None
    attempts = _flat(path) if attempts is None else attempts
    if not attempts:
        raise ExplainerError(f"{path.name} holds no rows.")
    return attempts


def _nested(path: Path) -> list[Attempt] | None:
    limits.check(path.name, path.stat().st_size, limits.FILE_BYTES, "bytes")
    text = read_text(path)
    if '"counterfactuals"' not in text:
        return None
    attempts = []
    for number, line in enumerate(text.replace("\r", "\n").replace("\n\n", "\n").split("\n"), 1):
        try:
            attempts += [Attempt.model_validate(json.loads(line))] if line.strip() else []
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"])) or "the line"
            raise ExplainerError(f"{path.name}, record {number}: {place}: {problem['msg']}.") from error
        except (ValueError, RecursionError) as error:
            raise ExplainerError(f"{path.name}, record {number}, is not JSON.") from error
    return attempts


def _flat(path: Path) -> list[Attempt]:
    table = read_table(str(path), set(map(name_key, (*_SOURCE_COLUMNS, *_EDIT_COLUMNS))))
    columns = {name_key(name): cells for name, cells in table.columns.items()}
    if name_key("text_pair") in columns:
        raise ExplainerError(f"{path.name} holds pairs. Give those as JSON Lines, with a text_pair in each edit.")
    found = []
    for names in (_SOURCE_COLUMNS, _EDIT_COLUMNS):
        if not (present := [columns[key] for key in map(name_key, names) if key in columns]):
            raise ExplainerError(f"{path.name} needs a column called {quoted(names, 'or')}.")
        found.append(present[0])
    edits: dict[str, list[Version]] = {}
    for source, edit in zip(*found, strict=True):
        if source.strip():
            edits.setdefault(source.strip(), []).extend([Version(text=edit.strip())] if edit.strip() else [])
    return [Attempt(text=source, counterfactuals=versions) for source, versions in edits.items()]
