"""The tables `attempts` and `state`, which together hold a `History`."""

import json
import sqlite3
from dataclasses import asdict
from functools import partial

from ...core.rules import Rules
from ...core.text.writer import write_moves
from ...model.cursor import Cursor
from ...model.history import History
from ...model.saved_game import Attempt
from ...model.settings import SETTING_TYPES, Settings
from ..ancestry import WRITE_COUNT
from .games import GameTable

# Attempts loaded on each side of the current one: one for a command, and one more for the view.
LOAD_RADIUS = 2


class StoredHistory:
    """Loads the attempts around the current one, and saves a command's changes to them."""

    def __init__(self, db: sqlite3.Connection, games: GameTable) -> None:
        self._db, self._games = db, games
        states = games.read_rows("state", "true")
        # Unknown settings belong to a later release, and are written back unchanged.
        self._settings = json.loads(str(states[0]["settings"])) if states else {}
        self.history = self._load_history(states[0]) if states else History()
        attempts = self.history.attempts
        self._saved_attempts = {attempt.id: _serialize_attempt(attempt) for attempt in attempts}
        self._saved_state = self._serialize_state()

    def save_changes(self) -> None:
        """Write only the changed rows, so that refreshing an idle view writes nothing."""
        self._delete_dropped_attempts()
        for attempt in self.history.attempts:
            row = _serialize_attempt(attempt)
            if attempt.id is None or row != self._saved_attempts[attempt.id]:
                statement = "REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)"
                attempt.id = self._db.execute(statement, [attempt.id, *row]).lastrowid
        if (state := self._serialize_state()) != self._saved_state:
            statement = f"REPLACE INTO state VALUES (1, ?, ?, ?, ?, ?, {WRITE_COUNT}, ?, ?)"
            self._db.execute(statement, state)

    def _serialize_state(self) -> tuple[object, ...]:
        history = self.history
        if not history.attempts:
            return ()
        settings = json.dumps(self._settings | asdict(history.settings))
        location = history.current_attempt.id, history.revision
        choices = settings, str(history.rules), history.grade_start_index
        return *location, history.paused, history.clock_at, *choices

    def _delete_dropped_attempts(self) -> None:
        """Delete the attempts that redo can no longer reach, and their unstarted games."""
        retained = [attempt for attempt in self.history.attempts if attempt.id is not None]
        if not retained or retained[-1].id == list(self._saved_attempts)[-1]:
            return
        used_game_ids = ", ".join(str(attempt.saved_game.id) for attempt in self.history.attempts)
        unstarted_games = f"""SELECT game FROM attempts JOIN games ON games.id = game
            WHERE attempts.id > ?1 AND started IS NULL AND pencilled = ''
            AND game NOT IN ({used_game_ids})
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE game = games.id AND id <= ?1)"""
        self._db.execute(f"DELETE FROM tries WHERE game IN ({unstarted_games})", [retained[-1].id])
        self._db.execute(f"DELETE FROM games WHERE id IN ({unstarted_games})", [retained[-1].id])
        self._db.execute("DELETE FROM attempts WHERE id > ?", [retained[-1].id])

    def _load_history(self, state: sqlite3.Row) -> History:
        read_rows, current_id = partial(self._games.read_rows, "attempts"), state["attempt"]
        earlier = read_rows("id <= ? ORDER BY id DESC LIMIT ?", current_id, LOAD_RADIUS + 1)
        later = read_rows("id > ? ORDER BY id LIMIT ?", current_id, LOAD_RADIUS)
        known = {name: value for name, value in self._settings.items() if name in SETTING_TYPES}
        return History(
            attempts=[self._load_attempt(row) for row in (*reversed(earlier), *later)],
            current_index=max(0, len(earlier) - 1),
            revision=state["revision"],
            paused=bool(state["paused"]),
            clock_at=state["clock_at"],
            settings=Settings(**known),
            rules=Rules.parse(state["rules"]),
            grade_start_index=state["grade_since"],
        )

    def _load_attempt(self, row: sqlite3.Row) -> Attempt:
        saved_game, game = self._games.replay_row(row)
        move_count = len(game.moves) if row["played"] is None else row["played"]
        cursor, seconds = Cursor(game, move_count), row["practice_seconds"]
        return Attempt(
            saved_game, cursor, bool(row["given"]), bool(row["shown"]), seconds, row["id"]
        )


def _serialize_attempt(attempt: Attempt) -> tuple[object, ...]:
    moves, seconds = write_moves(attempt.cursor.full_game.moves), attempt.practice_seconds
    status = attempt.is_demo_move, seconds, attempt.is_untouched
    return attempt.saved_game.id, moves, *status, attempt.cursor.move_count
