"""The SQL table `help`: assisted move numbers, keyed by layout and shared by all rule sets."""

from ...core.position import Position
from ..game_text import format_cards
from .games import GameTable, format_move_numbers, parse_move_numbers


class HelpLog:
    def __init__(self, games: GameTable) -> None:
        self._games = games

    def get_assisted_moves(self, start: Position) -> frozenset[int]:
        rows = self._games.read_rows("help", "cards = ?", format_cards(start))
        return parse_move_numbers(rows[0]["moves"] if rows else "")

    def add_assisted_moves(self, start: Position, moves: frozenset[int]) -> None:
        stored_moves = self.get_assisted_moves(start)
        if not moves <= stored_moves:
            values = [format_cards(start), format_move_numbers(stored_moves | moves)]
            self._games.execute_query("REPLACE INTO help (cards, moves) VALUES (?, ?)", values)
