"""A private SQLite file whose format version is the number of migrations applied to it."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from explainer.core.errors import ExplainerError, check_format
from explainer.core.text import counted
from explainer.store.salvage import copy_readable, is_damage

Migrations = Sequence[Sequence[str]]


@contextmanager
def transaction(
    path: Path, migrations: Migrations, what: str, *, only_reads: bool = False
) -> Iterator[sqlite3.Connection]:
    """Committed on leaving, so a kill afterwards loses nothing. `what` names the contents in errors."""
    try:
        with closing(_copy_of(path) if only_reads and not _is_writable(path) else _opened(path)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE")
            _migrate(database, migrations, what)
            yield database
            database.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise ExplainerError(_set_aside(path, migrations, what)) from error
        cause = error.strerror if isinstance(error, OSError) else error
        raise ExplainerError(f"The {what} in {path.name} could not be read or written: {cause}.") from error


def _opened(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    return sqlite3.connect(path, timeout=30, isolation_level=None)


def _is_writable(path: Path) -> bool:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    return os.access(folder, os.W_OK) and (not path.exists() or os.access(path, os.W_OK))


def _copy_of(path: Path) -> sqlite3.Connection:
    """In memory, where an older format can still be migrated."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    if path.exists():
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as stored:
            stored.backup(copy)
    return copy


def _set_aside(path: Path, migrations: Migrations, what: str) -> str:
    aside = path.with_name(f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
    try:
        path.rename(aside)
        with transaction(path, migrations, what):
            pass
        kept = copy_readable(aside, path)
    except (sqlite3.Error, OSError) as error:
        return f"The {what} in {path.name} is damaged, and could not be mended: {error}."
    return (
        f"The {what} was damaged, and is set aside as {aside.name}. A new one holds the "
        f"{counted(kept, 'record')} that could still be read. Please try again."
    )


def _migrate(database: sqlite3.Connection, migrations: Migrations, what: str) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    check_format(f"The {what}", version, len(migrations))
    for number, statements in enumerate(migrations[version:], version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")
