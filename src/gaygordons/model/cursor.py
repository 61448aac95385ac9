"""A game with a cursor. The current game, a puzzle and a review's variation each have one."""

from dataclasses import dataclass
from functools import cached_property

from ..core.cards import Pair
from ..core.game import Game, truncate_game
from ..core.position import Position


@dataclass(frozen=True)
class Cursor:
    """The first `move_count` moves of `full_game` are applied. The rest can be redone."""

    full_game: Game
    move_count: int

    @classmethod
    def from_game_end(cls, game: Game) -> Cursor:
        return cls(game, len(game.moves))

    @cached_property
    def game(self) -> Game:
        """The game as far as the cursor."""
        return truncate_game(self.full_game, self.move_count)

    @property
    def position(self) -> Position:
        return self.full_game.positions[self.move_count]

    @property
    def last_pair(self) -> Pair | None:
        return self.full_game.moves[self.move_count - 1] if self.move_count else None

    @property
    def next_pair(self) -> Pair | None:
        return next(iter(self.full_game.moves[self.move_count :]), None)

    def play(self, pair: Pair) -> Cursor:
        return Cursor.from_game_end(self.game.play(*pair))

    def go_to_move(self, move_count: int) -> Cursor:
        return Cursor(self.full_game, move_count)

    def step_back(self) -> Cursor:
        return self.go_to_move(self.move_count - 1)

    def step_forward(self) -> Cursor:
        return self.go_to_move(self.move_count + 1)
