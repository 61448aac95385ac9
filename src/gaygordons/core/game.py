"""A game: a starting position and the moves played from it."""

import copy
from dataclasses import dataclass, field

from . import deals
from .cards import Card, Pair, format_count
from .errors import InputError, require_type
from .pictures import render_table
from .position import Position


@dataclass(frozen=True)
class Game:
    """An immutable game. The constructor validates `moves` by replaying them."""

    start: Position
    moves: tuple[Pair, ...] = ()
    deal: int | None = None
    # Assumptions that the parser made, such as assigned suits.
    note: str | None = field(default=None, repr=False, compare=False)
    positions: tuple[Position, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", as_position(self.start))
        object.__setattr__(self, "moves", tuple(map(tuple, self.moves)))
        if self.deal is not None:
            number = deals.parse_deal_number(self.deal)
            if deals.deal(number, self.start.rules) != self.start:
                raise InputError(f"these cards are not the opening position of deal {number}")
            object.__setattr__(self, "deal", number)
        positions = [self.start]
        for move in self.moves:
            positions.append(positions[-1].play(*move))
        object.__setattr__(self, "positions", tuple(positions))

    def _repr_svg_(self) -> str:
        title = "Your layout" if self.deal is None else f"Deal {self.deal}"
        suffix = f", after {format_count(len(self.moves), 'move')}" if self.moves else ""
        piles, reserve, rules = self.position.piles, self.position.reserve, self.start.rules
        return render_table(piles, reserve, rules, f"{title} ({rules}){suffix}")

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return self.positions[-1]

    def play(self, one: Card, other: Card) -> Game:
        """Return the game with one more move. Raise IllegalMoveError if the pair is illegal."""
        next_position = self.position.play(one, other)
        return _copy_with_moves(self, (*self.moves, (one, other)), (*self.positions, next_position))


def as_position(value: Position | Game) -> Position:
    """Return a Position unchanged, or the position after the last move of a Game."""
    require_type(value, Position | Game, "position must be a Position or a Game")
    return value.position if isinstance(value, Game) else value


def as_game(value: Game | Position) -> Game:
    """Return a Game unchanged, or wrap a Position in a Game with no moves."""
    return value if isinstance(value, Game) else Game(value)


def truncate_game(game: Game, move_count: int) -> Game:
    """Return `game` with only its first `move_count` moves."""
    return _copy_with_moves(game, game.moves[:move_count], game.positions[: move_count + 1])


def _copy_with_moves(game: Game, moves: tuple[Pair, ...], positions: tuple[Position, ...]) -> Game:
    # Bypass the constructor, which would deal again and replay every move.
    result = copy.copy(game)
    vars(result).update(moves=moves, positions=positions)
    return result
