"""The queries for statistics and for the list of past games."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from ...core.cards import PACK
from ...model.rows import GameSummary, Outcome
from ...model.saved_game import Difficulty, SavedGame
from ...model.wins import WinKind, classify_win
from ...solver.search.grades import Grade
from ..validation import check_table
from .games import GameTable

# SQL for a game's kind of win, or null. It is generated from `classify_win`.
_WIN = "CASE WHEN NOT won THEN NULL {} END".format(
    " ".join(
        f"WHEN aided = {is_assisted} AND (undone IS '') = {has_no_undo}"
        f" THEN '{classify_win(is_assisted=is_assisted, has_no_undo=has_no_undo)}'"
        for is_assisted, has_no_undo in product((False, True), repeat=2)
    )
)
# In canonical game text, every space from "Reserve:" on precedes one card.
_CARDS = "substr(layout, instr(layout, 'Reserve:'))"
_HAS_FULL_PACK = f"length({_CARDS}) - length(replace({_CARDS}, ' ', '')) = {len(PACK)}"


class StatisticsQueries:
    def __init__(self, games: GameTable) -> None:
        self._games = games
        self._is_validated = False

    def count_wins(self, limit: int) -> int:
        query = "SELECT 1 FROM games WHERE won LIMIT ?"
        return len(self._games.execute_query(query, [limit]).fetchall())

    def count_full_pack_wins(self, limit: int, grade: Grade | None = None) -> int:
        condition = "grade = ?1" if grade else "true"
        query = f"SELECT 1 FROM games WHERE won AND {condition} AND {_HAS_FULL_PACK} LIMIT ?2"
        return len(self._games.execute_query(query, [grade, limit]).fetchall())

    def count_qualifying_wins(self, grade: Grade, min_play_order: int, limit: int) -> int:
        """Count clean wins of a full pack whose play order is at least `min_play_order`."""
        # `timed` implies a full pack and no help. The condition matches the index games_clean.
        query = """SELECT 1 FROM games WHERE won AND timed AND undone = ''
            AND grade = ? AND play_order >= ? LIMIT ?"""
        return len(self._games.execute_query(query, [grade, min_play_order, limit]).fetchall())

    def get_best_other_time(self, saved_game: SavedGame) -> float | None:
        """Return the best time of the other games with the same rules and grade."""
        query = """SELECT min(CAST(seconds AS REAL)) FROM games
            WHERE won AND timed AND grade = ? AND rules = ? AND id != ?"""
        values = [saved_game.grade, str(saved_game.layout.rules), saved_game.id]
        best: float | None = self._games.execute_query(query, values).fetchone()[0]
        return best

    def list_latest_grades(self, limit: int) -> list[tuple[Difficulty | None, bool]]:
        """List the grade and the `won` flag of the latest started games."""
        condition = "started NOT NULL ORDER BY play_order DESC LIMIT ?"
        rows = self._games.read_rows("games", condition, limit)
        return [(row["grade"], bool(row["won"])) for row in rows]

    def iter_outcomes(self) -> Iterator[Outcome]:
        time = "CASE WHEN won AND timed THEN CAST(seconds AS INTEGER) END"
        columns = f"id, rules, grade, {_WIN}, {time}"
        rows = self._select_started_games(columns, "ORDER BY play_order")
        # The rows are validated, so the faster strict decoder cannot fail.
        db = self._games.db
        lenient_decoder, db.text_factory = db.text_factory, str
        try:
            yield from rows
        finally:
            db.text_factory = lenient_decoder

    def list_chart_games(
        self, limit: int, current_game_id: int | None
    ) -> list[tuple[Grade, str, WinKind | None]]:
        """List the grade, date and win of the latest games, in ascending play order."""
        columns = f"grade, substr(started, 1, 10), {_WIN}"
        clauses = """AND undone NOT NULL AND grade != 'unwinnable' AND (won OR id IS NOT ?)
            ORDER BY play_order DESC LIMIT ?"""
        return list(self._select_started_games(columns, clauses, current_game_id, limit))[::-1]

    def get_daily_results(self) -> dict[str, bool]:
        rows = self._select_started_games("daily, max(won)", "AND daily NOT NULL GROUP BY daily")
        return {day: bool(won) for day, won in rows}

    def list_summaries(self, limit: int, before_game_id: int | None) -> list[GameSummary]:
        columns = f"""id, substr(started, 1, 10), deal, daily, rules, grade,
            CAST(seconds AS INTEGER), CAST(layout AS TEXT), {_WIN}"""
        clauses = """AND play_order < ifnull((SELECT play_order FROM games WHERE id = ?1), ?1)
            ORDER BY play_order DESC LIMIT ?2"""
        before_id = math.inf if before_game_id is None else str(before_game_id)
        rows = self._select_started_games(columns, clauses, before_id, limit)
        return [GameSummary(*row) for row in rows]

    def _select_started_games(self, columns: str, clauses: str, *values: object) -> Iterator[Any]:
        if not self._is_validated:
            check_table(self._games.db, "games")
            self._is_validated = True
        query = f"SELECT {columns} FROM games WHERE started NOT NULL {clauses}"
        rows = self._games.execute_query(query, values)
        # Tuples are much faster to create than `sqlite3.Row` objects.
        rows.row_factory = None
        return rows
