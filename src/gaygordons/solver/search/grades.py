"""Difficulty grades: the lower the win probability of random play, the harder the grade."""

from typing import Literal

from ...core.game import Game, as_position
from ...core.position import Position
from .chance import compute_random_chance
from .masks import encode_position
from .verdicts import is_winnable

Grade = Literal["easy", "medium", "hard", "expert"]

# The minimum chance of each grade. Each grade has about a quarter of the winnable standard deals.
MIN_CHANCES: dict[Grade, float] = {"easy": 0.08, "medium": 0.03, "hard": 0.005, "expert": 0.0}
GRADES = tuple(MIN_CHANCES)


def win_chance(position: Position | Game) -> float:
    """Return the exact probability of winning by choosing uniformly among the legal pairs."""
    return compute_random_chance(*encode_position(as_position(position)))


def grade(position: Position | Game) -> Grade | None:
    """Return the grade of `position`, or None if it is unwinnable."""
    return classify_chance(win_chance(position)) if is_winnable(as_position(position)) else None


def classify_chance(chance: float) -> Grade:
    # Rounding makes the grade independent of the order of floating-point summation.
    chance = round(chance, 12)
    return next(name for name, min_chance in MIN_CHANCES.items() if chance >= min_chance)
