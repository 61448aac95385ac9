"""Two heuristics for choosing a pair, taught to players as habits. Neither guarantees a win."""

from typing import Literal

from ...core.cards import Card, Pair
from ...core.position import Position
from ...core.rules import are_partners
from .kinds import get_stack

Habit = Literal["tall-piles", "pairs-coming"]

HABIT_NAMES: dict[Habit, str] = {
    "tall-piles": "Tall piles first",
    "pairs-coming": "Keep pairs coming",
}
# The value of one newly playable card in cards of pile height, tuned by simulation.
PLAYABLE_CARD_WEIGHT = 1.5


def count_pile_cards(position: Position, pair: Pair) -> int:
    return sum(len(get_stack(position, card)) for card in pair)


def list_uncovered_playable_cards(position: Position, pair: Pair) -> list[Card]:
    """Return the cards that `pair` exposes and that then have an exposed partner."""
    exposed_before, exposed_after = position.exposed, position.play(*pair).exposed
    return [
        card
        for card in exposed_after
        if card not in exposed_before
        and any(are_partners(card, other, position.rules) for other in exposed_after)
    ]


def score_pair(position: Position, pair: Pair) -> float:
    playable_count = len(list_uncovered_playable_cards(position, pair))
    return count_pile_cards(position, pair) + PLAYABLE_CARD_WEIGHT * playable_count


def find_preferring_habit(position: Position, better: Pair, worse: Pair) -> Habit | None:
    """Return a habit that prefers `better` to `worse`, or None if neither does or they disagree."""
    height_gain = count_pile_cards(position, better) - count_pile_cards(position, worse)
    playable_gain = len(list_uncovered_playable_cards(position, better))
    playable_gain -= len(list_uncovered_playable_cards(position, worse))
    if min(height_gain, playable_gain) < 0 or height_gain == playable_gain == 0:
        return None
    return "pairs-coming" if playable_gain else "tall-piles"
