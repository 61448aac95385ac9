"""The numbered puzzles: positions from real deals in which the player must find a winning pair.

Line N of puzzles.txt is puzzle N: its theme, its deal number, the height of each pile and reserve
slot, and its winning pairs. `tools/make_puzzles.py` generates the file.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from ...core.cards import Pair
from ...core.deals import deal
from ...core.errors import InputError, require_type
from ...core.position import Position, get_stacks
from ..explain.proofs import Trap

PATH = Path(__file__).with_name("puzzles.txt")


class Puzzle(NamedTuple):
    """At least half of the legal pairs lose, each to a trap. `theme` is the hardest such trap."""

    number: int
    theme: Trap
    position: Position
    winning: tuple[Pair, ...]


def get_puzzle(number: int) -> Puzzle:
    """Return puzzle `number`, which is 1-based and has the same cards in every release."""
    require_type(number, int, "number must be an integer")
    if not 1 <= number <= count_puzzles():
        raise InputError(f"there is no such puzzle (they run from 1 to {count_puzzles()})")
    _, deal_number, heights, *winning = _load_lines()[number - 1].split()
    stacks = zip(get_stacks(deal(deal_number)), map(int, heights), strict=True)
    *piles, lower, upper = (stack[:height] for stack, height in stacks)
    position = Position(tuple(piles), lower + upper)
    pairs = tuple((pair[:2], pair[3:]) for pair in winning)
    return Puzzle(number, list_puzzle_themes()[number - 1], position, pairs)


def count_puzzles() -> int:
    return len(_load_lines())


@cache
def list_puzzle_themes() -> tuple[Trap, ...]:
    """Return the theme of each puzzle, in puzzle order."""
    return tuple(cast(Trap, line.split()[0]) for line in _load_lines())


@cache
def _load_lines() -> list[str]:
    return PATH.read_text("ascii").splitlines()
