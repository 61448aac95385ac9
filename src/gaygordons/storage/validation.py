"""Validation and repair of stored values. A repair resets one value or deletes one row.

`read_valid_rows` validates each row read, and `check_table` validates a table before aggregation.
On InvalidRowError the transaction is rolled back, `repair_rows` runs in a separate transaction, and
the command is retried. The original row is copied to the table `damaged`.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.game import Game
from ..core.rules import ALL_RULES
from ..core.text.writer import write_moves
from ..model.settings import SETTING_TYPES, is_valid_setting
from ..solver.explain.proofs import TRAP_NAMES
from ..solver.search.grades import GRADES
from .game_text import hash_layout_text, parse_layout, replay_moves


class Check(NamedTuple):
    # The SQL condition for a valid row, and the SET clause for an invalid one. None deletes it.
    condition: str
    repair: str | None
    # The player-facing description of the lost data.
    loss: str
    values: tuple[object, ...] = ()


class InvalidRowError(Exception):
    """The row `row_id` is invalid or, if that is None, every row that fails `checks`."""

    def __init__(self, table: str, *checks: Check, row_id: int | None = None) -> None:
        self.table, self.checks, self.row_id = table, checks, row_id


def _format_sql_list(values: Iterable[object]) -> str:
    return "(" + ", ".join(f"'{value}'" for value in values) + ")"


def _make_time_condition(column: str) -> str:
    return f"typeof({column}) = 'real' AND {column} BETWEEN 0 AND 1e11"


def _make_numbers_condition(column: str) -> str:
    return f"typeof({column}) = 'text' AND {column} NOT GLOB '*[^0-9 ]*'"


_DETAILS = "a game's details"
_CHECKS = {
    "games": [
        Check(f"rules IN {_format_sql_list(ALL_RULES)} AND won IN (0, 1)", None, "a game"),
        Check(_make_time_condition("seconds"), "seconds = 0, timed = 0", "a game's time"),
        Check(
            f"grade IS NULL OR grade IN {_format_sql_list([*GRADES, 'unwinnable'])}",
            "grade = NULL",
            "a grade",
        ),
        Check("typeof(deal) IN ('text', 'null')", "deal = NULL", "a deal's number"),
        Check(
            "started IS NULL OR (typeof(started) = 'text' AND julianday(started) > 2e6)",
            "started = date('now')",
            "a game's date",
        ),
        Check(
            "daily IS NULL OR (daily IS date(daily, '+0 days') AND daily > '0001')",
            "daily = NULL",
            "a daily deal's date",
        ),
        Check(
            "started IS NULL OR (typeof(play_order) = 'integer' AND play_order < 1e15)",
            "play_order = id",
            "the order of a game",
        ),
        Check("promised IN (0, 1)", "promised = 0", _DETAILS),
        Check("timed IN (0, 1)", "timed = 0", _DETAILS),
        Check("aided IN (0, 1)", "aided = 1", _DETAILS),
        Check(
            f"undone IS NULL OR ({_make_numbers_condition('undone')})", "undone = NULL", _DETAILS
        ),
        Check(_make_numbers_condition("coached"), "coached = '1'", _DETAILS),
        Check("typeof(given) = 'text'", "given = ''", _DETAILS),
        Check("typeof(pencilled) = 'text'", "pencilled = ''", "some pencil marks"),
    ],
    "help": [Check(_make_numbers_condition("moves"), "moves = '1'", _DETAILS)],
    "attempts": [
        Check(
            f"practice_seconds IS NULL OR ({_make_time_condition('practice_seconds')})",
            "practice_seconds = 0",
            "the time of some practice",
        ),
    ],
    "state": [
        Check(
            f"{_make_time_condition('clock_at')}"
            " AND typeof(revision) = 'integer' AND revision BETWEEN 0 AND 1e15",
            "clock_at = 0, revision = 0",
            "the clock's state",
        ),
        Check(
            "attempt IN (SELECT id FROM attempts) OR NOT EXISTS (SELECT 1 FROM attempts)",
            "attempt = (SELECT max(id) FROM attempts)",
            "the place in the game",
        ),
        Check(f"rules IN {_format_sql_list(ALL_RULES)}", "rules = 'standard'", "a setting"),
        Check("typeof(grade_since) = 'integer'", "grade_since = 0", "a setting"),
    ],
    "tries": [
        Check(
            f"trap IS NULL OR trap IN {_format_sql_list(TRAP_NAMES)}",
            "losing_move = NULL, trap = NULL",
            "a mistake's details",
        ),
    ],
    "practice": [
        Check("typeof(number) = 'integer' AND typeof(part) = 'integer'", None, "a puzzle's result"),
        Check("typeof(seen_at) = 'integer'", "seen_at = 0", "a puzzle's details"),
    ],
}
_CONDITIONS = {
    table: " AND ".join(f"({check.condition})" for check in checks)
    for table, checks in _CHECKS.items()
}


def read_valid_rows(
    db: sqlite3.Connection, table: str, condition: str = "true", values: Sequence[object] = ()
) -> list[sqlite3.Row]:
    """Return the rows that match `condition`. Raise InvalidRowError if any is invalid."""
    query = f"SELECT *, {_CONDITIONS[table]} AS is_valid FROM {table} WHERE {condition}"
    rows = db.execute(query, values).fetchall()
    for row in rows:
        if not row["is_valid"]:
            raise InvalidRowError(table, *_CHECKS[table])
        if table == "state":
            _check_settings(row)
        elif table in ("games", "attempts", "tries"):
            _check_moves(db, table, row)
    return rows


def check_table(db: sqlite3.Connection, table: str) -> None:
    """Run only the SQL checks, which suffice for aggregates. Replaying every game is slow."""
    if db.execute(f"SELECT 1 FROM {table} WHERE ({_CONDITIONS[table]}) IS NOT 1").fetchone():
        raise InvalidRowError(table, *_CHECKS[table])


def repair_rows(db: sqlite3.Connection, error: InvalidRowError) -> list[str]:
    """Repair the rows of `error`, and return the `loss` of each check that failed."""
    losses, table = [], error.table
    for condition, repair, loss, values in error.checks:
        where = f"({condition}) IS NOT 1" if error.row_id is None else f"id = {error.row_id}"
        rows = db.execute(f"SELECT * FROM {table} WHERE {where}").fetchall()
        copies = [(table, json.dumps(dict(row), default=repr)) for row in rows]
        db.executemany("INSERT INTO damaged (source, row) VALUES (?, ?)", copies)
        statement = f"UPDATE {table} SET {repair}" if repair else f"DELETE FROM {table}"
        db.execute(f"{statement} WHERE {where}", values)
        if rows:
            losses.append(loss)
    return losses


def _check_moves(db: sqlite3.Connection, table: str, row: sqlite3.Row) -> None:
    """The repair for an illegal move keeps the moves before it."""
    start = parse_layout(row["layout"]) if table == "games" else _read_initial_game(db, row["game"])
    if start is None:
        raise _make_row_error(table, row, None, "a game")
    if table == "games" and row["cards_hash"] != (key := hash_layout_text(row["layout"].encode())):
        raise _make_row_error(table, row, "cards_hash = ?", _DETAILS, key)
    moves = replay_moves(start, str(row["moves"])).moves
    if write_moves(moves) != row["moves"]:
        raise _make_row_error(table, row, "moves = ?", "some of a game's moves", write_moves(moves))
    move_counts = (None, *range(len(moves) + 1))
    if table != "tries" and row["played"] not in move_counts:
        raise _make_row_error(table, row, "played = NULL", "the place where a game was left")
    if table == "tries" and row["losing_move"] not in move_counts:
        raise _make_row_error(table, row, "losing_move = NULL", "a mistake's details")


def _check_settings(row: sqlite3.Row) -> None:
    try:
        stored = json.loads(str(row["settings"]))
    except ValueError, RecursionError:
        stored = None
    if not isinstance(stored, dict):
        raise _make_row_error("state", row, "settings = '{}'", "the settings")
    # An unknown name is valid, because it may belong to a later release.
    for name in SETTING_TYPES.keys() & stored.keys():
        if not is_valid_setting(name, stored[name]):
            del stored[name]
            raise _make_row_error("state", row, "settings = ?", "a setting", json.dumps(stored))


def _read_initial_game(db: sqlite3.Connection, game_id: object) -> Game | None:
    rows = read_valid_rows(db, "games", "id = ?", [game_id])
    return parse_layout(rows[0]["layout"]) if rows else None


def _make_row_error(
    table: str, row: sqlite3.Row, repair: str | None, loss: str, *values: object
) -> InvalidRowError:
    return InvalidRowError(table, Check("false", repair, loss, values), row_id=row["id"])
