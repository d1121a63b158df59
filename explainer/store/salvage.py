"""Keeping what can still be read of a damaged SQLite file."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

_HEADER_BYTES = 100
_PAGE_COUNT = slice(28, 32)
_PAGE_BYTES = 4_096
# Rows are tried by number until this many in a row are not there.
_LONGEST_GAP = 20_000


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def copy_readable(damaged: Path, fresh: Path) -> int:
    """Into an empty store of the newest format. Returns how many records were kept."""
    with fresh.open("rb") as file:
        header = bytearray(file.read(_HEADER_BYTES))
    # With no page count, SQLite goes by the file's size.
    header[_PAGE_COUNT] = bytes(4)
    body = damaged.read_bytes()[_HEADER_BYTES:]
    with tempfile.TemporaryDirectory(dir=fresh.parent) as folder:
        (copy := Path(folder, "copy")).write_bytes(header + body + bytes(-(len(body) + _HEADER_BYTES) % _PAGE_BYTES))
        with closing(sqlite3.connect(copy)) as old, closing(sqlite3.connect(fresh)) as new, new:
            tables = new.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
            return sum(_copy_table(old, new, table) for (table,) in tables.fetchall())


def _copy_table(old: sqlite3.Connection, new: sqlite3.Connection, table: str) -> int:
    kept = number = last = 0
    while (number := number + 1) < last + _LONGEST_GAP:
        with suppress(sqlite3.Error):
            cursor = old.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,))
            if row := cursor.fetchone():
                names = ", ".join(column[0] for column in cursor.description)
                new.execute(f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(row))})", row)
                kept, last = kept + 1, number
    return kept
