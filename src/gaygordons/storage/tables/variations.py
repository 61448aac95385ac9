"""The table `tries`, which holds the variations."""

from ...core.game import Game
from ...core.position import Position
from ...model.rows import Variation
from ...solver.explain.proofs import Trap
from ..game_text import hash_cards
from ..validation import check_table
from .games import GameTable

_HAS_CARDS = "game IN (SELECT id FROM games WHERE cards_hash = ?1)"
_IS_MISTAKE = f"losing_move > 0 AND NOT {_HAS_CARDS}"


class VariationTable:
    """`losing_move` is null until a variation is analysed, and 0 if it has no new mistake.

    A method with the parameter `excluded` omits the mistakes in games with that layout's cards.
    """

    def __init__(self, games: GameTable) -> None:
        self._games = games

    def list_for_game(self, game_id: int) -> list[Variation]:
        return self._select_variations("game = ? ORDER BY id DESC", game_id)

    def list_unanalysed(self, limit: int) -> list[Variation]:
        return self._select_variations("losing_move IS NULL ORDER BY id DESC LIMIT ?", limit)

    def store_analysis(
        self, variation: Variation, losing_move: int | None, trap: Trap | None
    ) -> None:
        statement = "UPDATE tries SET losing_move = ?, trap = ? WHERE id = ?"
        self._games.execute_query(statement, [losing_move or 0, trap, variation.id])

    def find_mistake_at(self, game: Game) -> Variation | None:
        """Find the mistake whose losing move was played from `game.position`."""
        move_count, condition = len(game.moves), f"{_HAS_CARDS} AND losing_move = ?2"
        for mistake in self._select_variations(condition, hash_cards(game.start), move_count + 1):
            if mistake.game.positions[move_count] == game.position:
                return mistake
        return None

    def find_next_mistake(
        self, excluded: Position | None, previous_id: int | None
    ) -> Variation | None:
        """Cycle through the unsolved mistakes: those with a trap first, then by descending id."""
        query = f"""SELECT id FROM tries WHERE {_IS_MISTAKE} AND (NOT solved OR id = ?2)
            ORDER BY trap IS NULL, id DESC"""
        rows = self._games.execute_query(query, [excluded and hash_cards(excluded), previous_id])
        ids = [variation_id for (variation_id,) in rows]
        start_index = ids.index(previous_id) + 1 if previous_id in ids else 0
        for variation_id in ids[start_index:] + ids[:start_index]:
            if mistakes := self._select_variations("id = ? AND NOT solved", variation_id):
                return mistakes[0]
        return None

    def count_unsolved(self, excluded: Position | None, *, only_unwon: bool = False) -> int:
        query = f"SELECT count(*) FROM tries WHERE {_IS_MISTAKE} AND NOT solved"
        if only_unwon:
            query += " AND NOT (SELECT won FROM games WHERE games.id = tries.game)"
        rows = self._games.execute_query(query, [excluded and hash_cards(excluded)])
        return int(rows.fetchone()[0])

    def count_traps(self, excluded: Position | None) -> dict[Trap, int]:
        check_table(self._games.db, "tries")
        query = f"SELECT trap, count(*) FROM tries WHERE {_IS_MISTAKE} AND trap NOT NULL GROUP BY 1"
        rows = self._games.execute_query(query, [excluded and hash_cards(excluded)])
        return dict(map(tuple, rows))

    def find_variation(self, variation_id: int) -> Variation | None:
        return next(iter(self._select_variations("id = ?", variation_id)), None)

    def update_progress(
        self, variation: Variation, *, solved: bool, had_error: bool = False
    ) -> None:
        statement = "UPDATE tries SET solved = ?, slipped = ? WHERE id = ?"
        self._games.execute_query(statement, [solved, had_error, variation.id])

    def _select_variations(self, condition: str, *values: object) -> list[Variation]:
        variations = []
        for row in self._games.read_rows("tries", condition, *values):
            _, game = self._games.replay_row(row)
            variations.append(
                Variation(row["id"], row["game"], game, row["losing_move"], bool(row["slipped"]))
            )
        return variations
