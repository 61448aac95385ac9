"""The table `games`."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from ...core.game import Game
from ...core.position import Position
from ...core.rules import Rules
from ...core.text.writer import write_game, write_moves
from ...model.cursor import Cursor
from ...model.saved_game import Attempt, Difficulty, SavedGame
from .. import ancestry, validation
from ..game_text import format_cards, hash_cards, parse_layout, replay_moves

_SAME_GAME = "cards_hash = ?1 AND +rules = ?2"


class GameTable:
    """An identity map of `SavedGame` objects, whose changes are saved with the transaction.

    In a query, a unary plus stops SQLite from choosing a slower index on that column.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._loaded_games: dict[int, SavedGame] = {}
        self._snapshots: dict[int, SavedGame] = {}

    def execute_query(self, query: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        """Save pending changes, then run `query`."""
        self.save_changes()
        return self.db.execute(query, values)

    def read_rows(self, table: str, condition: str, *values: object) -> list[sqlite3.Row]:
        """Save pending changes, then return the validated rows of `table`."""
        self.save_changes()
        return validation.read_valid_rows(self.db, table, condition, values)

    def replay_row(self, row: sqlite3.Row) -> tuple[SavedGame, Game]:
        """Return the saved game and the moves of a row of `attempts` or `tries`."""
        saved_game = self.find_game(row["game"])
        assert saved_game
        return saved_game, replay_moves(saved_game.initial_game, row["moves"])

    def add_game(self, saved_game: SavedGame) -> None:
        row = _serialize_game(saved_game)
        row["cards_hash"] = hash_cards(saved_game.layout)
        row["play_order"] = self.get_next_play_order() if saved_game.start_date else None
        columns, values = ", ".join(row), ", ".join(f":{name}" for name in row)
        statement = f"INSERT INTO games ({columns}) VALUES ({values})"
        saved_game.id = self.db.execute(statement, row).lastrowid
        self._track_game(saved_game)

    def save_changes(self) -> None:
        for game_id, saved_game in self._loaded_games.items():
            if saved_game == self._snapshots[game_id]:
                continue
            row, saved_row = _serialize_game(saved_game), _serialize_game(self._snapshots[game_id])
            if row["started"] and not saved_row["started"]:
                row["play_order"] = self.get_next_play_order()
            changed_columns = [name for name in row if row[name] != saved_row.get(name)]
            if changes := ", ".join(f"{name} = :{name}" for name in changed_columns):
                self.db.execute(f"UPDATE games SET {changes} WHERE id = {game_id}", row)
            for moves in saved_game.new_variations:
                self._add_variation(game_id, write_moves(moves))
            saved_game.new_variations = ()
            self._track_game(saved_game)

    def find_game(self, game_id: int) -> SavedGame | None:
        # `game_id` is bound as text, because user input may overflow a 64-bit integer.
        return self._loaded_games.get(game_id) or self._find_first("id = ?", str(game_id))

    def find_first_win(self, layout: Position) -> SavedGame | None:
        return self._find_first(f"{_SAME_GAME} AND +won ORDER BY id", *_make_game_key(layout))

    def find_unwon_game(self, layout: Position) -> SavedGame | None:
        """If an earlier release stored duplicates, prefer the latest started one."""
        order = "ORDER BY started IS NULL, id DESC"
        return self._find_first(f"{_SAME_GAME} AND NOT won {order}", *_make_game_key(layout))

    def list_unwon_ids(self, layout: Position) -> set[int]:
        """Return the ids of the unwon games with the cards of `layout`, under any rules."""
        query = "SELECT id FROM games WHERE cards_hash = ? AND NOT won"
        return {game_id for (game_id,) in self.execute_query(query, [hash_cards(layout)])}

    def find_daily_game(self, day: str, rules: Rules | None = None) -> SavedGame | None:
        """Find the first won game of `day`, or else the one that was opened last."""
        last_attempt = "(SELECT max(id) FROM attempts WHERE game = games.id AND NOT games.won)"
        condition = "daily = ? AND rules = ifnull(?, rules)"
        order = f"ORDER BY won DESC, {last_attempt} DESC, id"
        return self._find_first(f"{condition} {order}", day, rules and str(rules))

    def get_next_play_order(self) -> int:
        condition = "started NOT NULL ORDER BY play_order DESC LIMIT 1"
        rows = validation.read_valid_rows(self.db, "games", condition)
        return int(rows[0]["play_order"]) + 1 if rows else 1

    def find_ungraded_game(self) -> SavedGame | None:
        """Find an ungraded game that is started or known to be winnable."""
        return self._find_first("grade IS NULL AND (started NOT NULL OR promised) ORDER BY id DESC")

    def set_grade(self, saved_game: SavedGame, grade: Difficulty) -> None:
        """Set the grade of `saved_game`, and of any duplicate from an earlier release."""
        statement = f"UPDATE games SET grade = ?3 WHERE {_SAME_GAME} AND +grade IS NULL"
        self.execute_query(statement, [*_make_game_key(saved_game.layout), grade])
        saved_game.grade = grade

    def was_dealt(self, number: int, rules: Rules) -> bool:
        query = "SELECT 1 FROM games WHERE deal = ? AND rules = ?"
        return bool(self.db.execute(query, [str(number), str(rules)]).fetchone())

    def delete_other_games(self, attempt: Attempt) -> None:
        saved_game = attempt.saved_game
        self.execute_query("DELETE FROM games WHERE id != ?", [saved_game.id])
        self.db.execute("DELETE FROM help WHERE cards != ?", [format_cards(saved_game.layout)])
        self.db.execute("DELETE FROM attempts WHERE id IS NOT ?", [attempt.id])
        self.db.execute("DELETE FROM tries WHERE game != ?", [saved_game.id])
        self.db.execute("DELETE FROM damaged")
        ancestry.clear_tokens(self.db)

    def _find_first(self, condition: str, *values: object) -> SavedGame | None:
        for row in self.read_rows("games", f"{condition} LIMIT 1", *values):
            return self._loaded_games.get(row["id"]) or self._track_game(_deserialize_game(row))
        return None

    def _track_game(self, saved_game: SavedGame) -> SavedGame:
        assert saved_game.id is not None
        self._loaded_games[saved_game.id] = saved_game
        self._snapshots[saved_game.id] = replace(saved_game)
        return saved_game

    def _add_variation(self, game_id: int, moves: str) -> None:
        """Skip `moves` if it is a prefix of a stored variation, as it has no new mistake."""
        self.db.execute(
            """INSERT INTO tries (game, moves) SELECT :game, :moves WHERE NOT EXISTS
            (SELECT 1 FROM tries WHERE game = :game AND instr(moves, :moves) = 1)""",
            {"game": game_id, "moves": moves},
        )


def _make_game_key(layout: Position) -> tuple[int, str]:
    return hash_cards(layout), str(layout.rules)


def _serialize_game(saved_game: SavedGame) -> dict[str, object]:
    game, undone_moves = saved_game.cursor.full_game, saved_game.undone_moves
    return {
        "rules": str(game.start.rules),
        "deal": str(game.deal) if game.deal else None,
        "layout": write_game(saved_game.initial_game),
        "moves": write_moves(game.moves),
        "played": saved_game.cursor.move_count if saved_game.cursor.next_pair else None,
        "promised": saved_game.known_winnable,
        "daily": saved_game.daily_date,
        "timed": saved_game.is_timed,
        "grade": saved_game.grade,
        "started": saved_game.start_date,
        "seconds": saved_game.seconds,
        "aided": bool(saved_game.assisted_moves),
        "won": saved_game.won,
        "undone": None if undone_moves is None else format_move_numbers(undone_moves),
        "coached": format_move_numbers(saved_game.assisted_moves),
        "given": write_moves(saved_game.imported_moves),
        "pencilled": " ".join(f"{card}{mark}" for card, mark in saved_game.pencil_marks.items()),
    }


def _deserialize_game(row: sqlite3.Row) -> SavedGame:
    start = parse_layout(row["layout"])
    assert start
    game = replay_moves(start, row["moves"])
    marks = re.findall("(.[CDHS])([0-9]{0,2})", row["pencilled"])
    return SavedGame(
        Cursor.from_game_end(game) if row["played"] is None else Cursor(game, row["played"]),
        known_winnable=bool(row["promised"]),
        daily_date=row["daily"],
        is_timed=bool(row["timed"]),
        grade=row["grade"],
        start_date=row["started"],
        seconds=row["seconds"],
        imported_moves=replay_moves(start, row["given"]).moves,
        won=bool(row["won"]),
        undone_moves=None if row["undone"] is None else parse_move_numbers(row["undone"]),
        assisted_moves=parse_move_numbers(row["coached"]),
        pencil_marks={card: int(mark or 0) for card, mark in marks if card in start.start.cards},
        id=row["id"],
    )


def format_move_numbers(numbers: frozenset[int]) -> str:
    return " ".join(map(str, sorted(numbers)))


def parse_move_numbers(text: str) -> frozenset[int]:
    return frozenset(map(int, re.findall("[0-9]{1,2}", text)))
