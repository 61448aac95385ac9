"""The file's formats. docs/formats.md describes each column.

A new file goes through every migration, so an old file and a new one end up alike. A released
migration never changes. A new one needs a fixture in tests/cases/.
"""

import sqlite3
from contextlib import closing
from functools import cache

from .game_text import hash_layout_text

_TO_VERSION_1 = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, rules TEXT NOT NULL, deal TEXT, layout TEXT NOT NULL,
    moves TEXT NOT NULL, promised INTEGER NOT NULL, daily TEXT, timed INTEGER NOT NULL, grade TEXT,
    started TEXT, seconds REAL NOT NULL, aided INTEGER NOT NULL, won INTEGER NOT NULL);
CREATE INDEX games_by_deal ON games (deal, rules);
CREATE INDEX games_daily ON games (daily) WHERE daily NOT NULL;
CREATE INDEX games_ungraded ON games (id) WHERE grade IS NULL;
CREATE TABLE lines (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, moves TEXT NOT NULL);
CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1), line INTEGER NOT NULL, played INTEGER NOT NULL,
    revision INTEGER NOT NULL, paused INTEGER NOT NULL, clock_at REAL NOT NULL,
    settings TEXT NOT NULL)
"""

_TO_VERSION_2 = """
ALTER TABLE games ADD COLUMN played INTEGER;
ALTER TABLE games ADD COLUMN undone TEXT;
ALTER TABLE games ADD COLUMN coached TEXT NOT NULL DEFAULT '';
UPDATE games SET undone = '' WHERE started IS NULL AND moves = '';
CREATE INDEX games_won ON games (grade, aided, undone) WHERE won;
CREATE INDEX games_known ON games (id) WHERE undone NOT NULL;

ALTER TABLE lines RENAME TO attempts;
ALTER TABLE attempts ADD COLUMN shown INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN replay_seconds REAL;
ALTER TABLE attempts ADD COLUMN replay_aided INTEGER;

ALTER TABLE state RENAME COLUMN line TO attempt;
ALTER TABLE state ADD COLUMN writes INTEGER NOT NULL DEFAULT 0;
-- Version 1 stored its default as if the player had chosen it.
UPDATE state SET settings = replace(settings, '"deals": "winnable"', '"deals": null');

CREATE TABLE tries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, game INTEGER NOT NULL, moves TEXT NOT NULL,
    losing_move INTEGER, trap TEXT, solved INTEGER NOT NULL DEFAULT 0);
CREATE INDEX tries_by_game ON tries (game);
CREATE INDEX tries_unexamined ON tries (id) WHERE losing_move IS NULL;
CREATE INDEX tries_mistakes ON tries (trap, solved, game) WHERE losing_move > 0;
INSERT INTO tries (game, moves)
    SELECT id, moves FROM games WHERE started NOT NULL AND NOT won AND moves != ''
    UNION
    SELECT game, attempts.moves FROM attempts JOIN games ON games.id = game
    WHERE started NOT NULL AND attempts.moves NOT IN ('', games.moves)
    ORDER BY 1;

CREATE TABLE practice (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, number INTEGER NOT NULL,
    part INTEGER NOT NULL, solved INTEGER NOT NULL, slipped INTEGER NOT NULL,
    UNIQUE (kind, number, part));
CREATE TABLE damaged (id INTEGER PRIMARY KEY, source TEXT NOT NULL, row TEXT NOT NULL)
"""

_TO_VERSION_3 = """
ALTER TABLE games ADD COLUMN given TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN pencilled TEXT NOT NULL DEFAULT '';
-- The end of a layout tells its cards from nearly all others, and keeps the index small.
CREATE INDEX games_by_cards ON games (substr(layout, -24));
-- Where it is not known which move had the help, it is put down to the first.
UPDATE games SET timed = 0, coached = CASE coached WHEN '' THEN '1' ELSE coached END WHERE aided;

CREATE TABLE help (
    id INTEGER PRIMARY KEY, cards TEXT NOT NULL, replay INTEGER NOT NULL, moves TEXT NOT NULL,
    UNIQUE (cards, replay));
INSERT INTO help (cards, replay, moves)
    SELECT cards, EXISTS (SELECT 1 FROM games WHERE substr(layout, -24) = substr(cards, -24)
        AND substr(layout, -length(cards)) = cards AND +won), group_concat(moves, ' ')
    FROM (
        SELECT substr(layout, instr(layout, 'Reserve:')) AS cards, coached AS moves
        FROM games WHERE aided AND NOT won AND cards NOT NULL
        UNION
        SELECT substr(layout, instr(layout, 'Reserve:')) AS cards, '1'
        FROM games JOIN attempts ON games.id = game WHERE replay_aided AND cards NOT NULL)
    GROUP BY cards;

ALTER TABLE attempts ADD COLUMN began TEXT NOT NULL DEFAULT 'deal';
UPDATE attempts SET began = 'restart' WHERE game =
    (SELECT game FROM attempts AS earlier WHERE earlier.id < attempts.id ORDER BY id DESC LIMIT 1);

-- Version 2 could count one position as two mistakes. These are looked at again.
UPDATE tries SET losing_move = NULL, trap = NULL WHERE losing_move > 0 AND NOT solved AND EXISTS
    (SELECT 1 FROM tries AS other WHERE other.game = tries.game AND other.id != tries.id
        AND other.losing_move = tries.losing_move);

ALTER TABLE practice ADD COLUMN slipped_at_first INTEGER NOT NULL DEFAULT 0;
ALTER TABLE practice ADD COLUMN seen_at INTEGER NOT NULL DEFAULT 0;
UPDATE practice SET slipped_at_first = slipped
"""

_TO_VERSION_4 = """
-- Moves that came in a link now belong to the attempt, until the player plays on from them.
CREATE TABLE new_attempts (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL, moves TEXT NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0, practice_seconds REAL, given INTEGER NOT NULL DEFAULT 0);
INSERT INTO new_attempts SELECT id, game, moves, shown, replay_seconds, moves != '' AND game IN
    (SELECT id FROM games WHERE started IS NULL AND given != '' AND moves = given) FROM attempts;
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;
UPDATE games SET given = '', moves = '', played = NULL, undone = ''
    WHERE started IS NULL AND given != '' AND moves = given;

-- An untouched second deal of the same cards must not become another game.
CREATE TEMP TABLE twins AS SELECT id, (SELECT other.id FROM games AS other
    WHERE substr(other.layout, -24) = substr(games.layout, -24) AND +other.rules = games.rules
        AND instr(other.layout, substr(games.layout, instr(games.layout, 'Reserve:')))
    ORDER BY other.started IS NULL, other.won, other.id DESC) AS kept
    FROM games WHERE started IS NULL;
UPDATE attempts SET given = 1, (game, practice_seconds) = (SELECT kept, CASE WHEN won THEN 0 END
    FROM twins JOIN games ON games.id = kept WHERE twins.id = game)
    WHERE game IN (SELECT id FROM twins WHERE kept != id);
DROP TABLE twins;

-- Version 3 kept the help from before a first win apart from the help since.
CREATE TABLE new_help (id INTEGER PRIMARY KEY, cards TEXT NOT NULL UNIQUE, moves TEXT NOT NULL);
INSERT INTO new_help (cards, moves) SELECT cards, group_concat(moves, ' ') FROM help GROUP BY cards;
DROP TABLE help;
ALTER TABLE new_help RENAME TO help;

-- Until now, new deals had the rules of the game in hand.
ALTER TABLE state ADD COLUMN rules TEXT NOT NULL DEFAULT 'standard';
UPDATE state SET rules = ifnull((SELECT games.rules FROM attempts JOIN games ON games.id = game
    WHERE attempts.id = attempt), rules);
ALTER TABLE state ADD COLUMN grade_since INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tries ADD COLUMN slipped INTEGER NOT NULL DEFAULT 0
"""

_TO_VERSION_5 = """
CREATE TABLE backups (
    id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, created_at REAL NOT NULL,
    game_count INTEGER NOT NULL, write_count INTEGER NOT NULL);
CREATE TABLE last_restore (id INTEGER PRIMARY KEY CHECK (id = 1), digest TEXT NOT NULL);

-- Version 4 could redo moves only in the current attempt.
ALTER TABLE attempts ADD COLUMN played INTEGER;
UPDATE attempts SET played = (SELECT played FROM state WHERE attempt = attempts.id);
ALTER TABLE state DROP COLUMN played;

-- Version 4 ordered games by id, so copying the id leaves every list and streak unchanged.
ALTER TABLE games ADD COLUMN play_order INTEGER;
ALTER TABLE games ADD COLUMN cards_hash INTEGER;
DROP INDEX IF EXISTS games_known;
DROP INDEX IF EXISTS games_by_cards;
UPDATE games SET play_order = CASE WHEN started NOT NULL THEN id END,
    cards_hash = hash_layout_text(CAST(ifnull(layout, '') AS BLOB));
CREATE INDEX games_by_cards ON games (cards_hash);
CREATE INDEX games_by_play_order ON games (play_order) WHERE started NOT NULL;
CREATE INDEX games_known ON games (play_order) WHERE started NOT NULL AND undone NOT NULL;
CREATE INDEX games_clean ON games (grade, play_order) WHERE won AND timed AND undone = '';
-- grade_since was an id, which untouched deals could raise above the next play_order.
UPDATE state SET grade_since = min(grade_since,
    (SELECT ifnull(max(play_order), 0) + 1 FROM games WHERE started NOT NULL))
"""

MIGRATIONS = [_TO_VERSION_1, _TO_VERSION_2, _TO_VERSION_3, _TO_VERSION_4, _TO_VERSION_5]
VERSION = len(MIGRATIONS)


class UnknownFormatError(Exception):
    """The database is not corrupt, but this release cannot use it. The message is a predicate."""


def get_format_version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate_database(db: sqlite3.Connection, to: int = VERSION) -> None:
    """Migrate `db`, which has passed `check_format`, within the caller's transaction."""
    version = get_format_version(db)
    if version == to:
        return
    db.create_function("hash_layout_text", 1, hash_layout_text)
    for migration in MIGRATIONS[version:to]:
        # `executescript` would commit.
        for statement in migration.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {to}")


def begin_transaction(db: sqlite3.Connection) -> None:
    """Take the write lock, and bring `db` to the current format."""
    db.execute("BEGIN IMMEDIATE")
    check_format(db)
    migrate_database(db)


def check_format(db: sqlite3.Connection) -> None:
    """Raise UnknownFormatError unless the tables of `db` match its format version."""
    version = get_format_version(db)
    if version > VERSION:
        raise UnknownFormatError("is from a newer release of gaygordons")
    expected, actual = get_expected_tables(max(version, 0)), _list_tables(db)
    if expected:
        is_match = all(
            name in actual and _list_columns(db, name) == expected[name] for name in expected
        )
    else:
        is_match = version == 0 and not actual
    if not is_match:
        raise UnknownFormatError("does not have the tables of a gaygordons file")
    if db.execute("SELECT 1 FROM sqlite_master WHERE type LIKE 'trigger'").fetchone():
        raise UnknownFormatError("has a trigger, which no gaygordons file has")


@cache
def get_expected_tables(version: int) -> dict[str, list[tuple[object, ...]]]:
    """Map each table of format `version` to its rows of `PRAGMA table_xinfo`."""
    with closing(sqlite3.connect(":memory:")) as db:
        migrate_database(db, version)
        return {name: _list_columns(db, name) for name in _list_tables(db)}


def _list_tables(db: sqlite3.Connection) -> list[str]:
    """Virtual tables are omitted, because inspecting one can run a query."""
    query = """SELECT name FROM sqlite_master
        WHERE sql LIKE 'CREATE TABLE %' AND name NOT LIKE 'sqlite%'"""
    return [name for (name,) in db.execute(query)]


def _list_columns(db: sqlite3.Connection, table: str) -> list[tuple[object, ...]]:
    return [tuple(column) for column in db.execute(f"PRAGMA table_xinfo({table})")]
