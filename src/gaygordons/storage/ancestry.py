"""Decides whether one database may be overwritten by another without a loss of data.

Each backup writes a random token into both the backup file and the record, and a restore brings
back the file's tokens. So a record descends from a backup if it has that backup's latest token.
"""

import hashlib
import sqlite3
import time

from .migrations import VERSION, begin_transaction, get_expected_tables, get_format_version

_FIRST_VERSION_WITH_TOKENS = 5
WRITE_COUNT = "ifnull((SELECT writes FROM state), 0)"
# These change with no input from the player: bookkeeping, the clock, and background analysis.
_UNHASHED_TABLES = {"backups", "last_restore"}
_UNHASHED_COLUMNS = {
    *("revision", "writes", "paused", "clock_at", "seconds", "practice_seconds"),
    *("grade", "losing_move", "trap"),
}


def add_token(db: sqlite3.Connection, token: str) -> None:
    """Make `token` the latest one, with the current game count and write count."""
    with db:
        begin_transaction(db)
        db.execute(
            f"""REPLACE INTO backups (token, created_at, game_count, write_count)
            SELECT ?, ?, count(started), {WRITE_COUNT} FROM games""",
            [token, time.time()],
        )


def remove_token(db: sqlite3.Connection, token: str) -> None:
    db.execute("DELETE FROM backups WHERE token = ?", [token])


def clear_tokens(db: sqlite3.Connection) -> None:
    """Call this when data is discarded, because the record then descends from no backup."""
    db.execute("DELETE FROM backups")


def has_token(db: sqlite3.Connection, token: str) -> bool:
    return bool(db.execute("SELECT 1 FROM backups WHERE token = ?", [token]).fetchone())


def read_latest_token(db: sqlite3.Connection) -> str | None:
    """Return None if `db` has no token, or was modified after its latest token was added."""
    if get_format_version(db) < _FIRST_VERSION_WITH_TOKENS:
        return None
    query = f"SELECT token, write_count = {WRITE_COUNT} FROM backups ORDER BY id DESC LIMIT 1"
    row = db.execute(query).fetchone()
    return row[0] if row and row[1] else None


def mark_restored(db: sqlite3.Connection) -> None:
    db.execute("REPLACE INTO last_restore VALUES (1, ?)", [_compute_digest(db)])


def read_restored_digest(db: sqlite3.Connection) -> str | None:
    row = db.execute("SELECT digest FROM last_restore").fetchone()
    return row[0] if row else None


def is_unchanged_since_restore(db: sqlite3.Connection) -> bool:
    digest = read_restored_digest(db)
    return digest is not None and digest == _compute_digest(db)


def has_progress(db: sqlite3.Connection) -> bool:
    """A numbered deal with no move and no pencil mark is not progress."""
    query = """SELECT 1 FROM games WHERE started NOT NULL OR pencilled != '' OR deal IS NULL
        UNION ALL SELECT 1 FROM practice UNION ALL SELECT 1 FROM damaged LIMIT 1"""
    return bool(db.execute(query).fetchone())


def _compute_digest(db: sqlite3.Connection) -> str:
    digest = hashlib.sha256()
    for table, columns in get_expected_tables(VERSION).items():
        if table not in _UNHASHED_TABLES:
            names = ", ".join(str(name) for _, name, *_ in columns if name not in _UNHASHED_COLUMNS)
            for row in db.execute(f"SELECT {names} FROM {table} NOT INDEXED"):
                digest.update(repr((table, *row)).encode())
    return digest.hexdigest()
