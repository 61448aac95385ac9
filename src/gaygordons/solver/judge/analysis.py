"""Win probability and solution count of a position and of each legal pair.

One traversal of the reachable positions gives every value. The pairing search is not used, because
it can be slower than the traversal when few positions are reachable.
"""

from dataclasses import dataclass

from ...core.cards import CARD_INDEX, Card, Pair
from ...core.game import Game, as_position
from ...core.position import Position
from ..search.chance import MAX_CHILDREN, list_children, load_toggle_masks
from ..search.grades import Grade, classify_chance
from ..search.masks import encode_position
from .causes import Cause, build_cause

# The chance that random play wins, and the number of winning lines.
Odds = tuple[float, int]
WON: Odds = (1.0, 1)
LOST: Odds = (0.0, 0)


@dataclass(frozen=True)
class MoveAnalysis:
    """The evaluation of the position after `pair`. Only a losing move has a `cause`."""

    pair: Pair
    winnable: bool
    grade: Grade | None
    chance: float
    lines: int
    cause: Cause | None = None


@dataclass(frozen=True)
class Analysis:
    """`chance` is that of random play, and `lines` counts the orders of moves that win.

    `moves` has every legal pair, the best chance first.
    """

    winnable: bool
    grade: Grade | None
    chance: float
    lines: int
    moves: tuple[MoveAnalysis, ...]


def analyse(position: Position | Game) -> Analysis:
    """Evaluate `position` and each of its legal pairs."""
    position = as_position(position)
    tree = _GameTree(position)
    chance, line_count = tree.get_odds(position)
    moves = [_analyse_move(position, pair, tree) for pair in position.legal_pairs()]
    moves.sort(key=lambda move: move.chance, reverse=True)
    grade = classify_chance(chance) if line_count else None
    return Analysis(line_count > 0, grade, chance, line_count, tuple(moves))


def _analyse_move(position: Position, pair: Pair, tree: _GameTree) -> MoveAnalysis:
    chance, line_count = tree.get_odds(position.play(*pair))
    if line_count:
        return MoveAnalysis(pair, True, classify_chance(chance), chance, line_count)
    cause = None
    if tree.get_odds(position) is not LOST:
        cause = build_cause(position, {card: tree.find_winning_partners(card) for card in pair})
    return MoveAnalysis(pair, False, None, chance, line_count, cause)


class _GameTree:
    """The odds of every position reachable from `start`, keyed by the mask of exposed cards."""

    def __init__(self, start: Position) -> None:
        remaining_mask, self.partner_masks, workspace = encode_position(start)
        self.cards = start.cards
        self.toggle_masks, self.children = [0] * 52, [0] * MAX_CHILDREN
        self.odds_by_mask = {0: WON}
        if remaining_mask:
            self._compute_odds(load_toggle_masks(remaining_mask, workspace, self.toggle_masks))
        self.winnable_masks = {mask for mask, odds in self.odds_by_mask.items() if odds is not LOST}

    def get_odds(self, position: Position) -> Odds:
        return self.odds_by_mask[sum(1 << CARD_INDEX[card] for card in position.exposed)]

    def find_winning_partners(self, card: Card) -> tuple[Card, ...]:
        """Return the cards that `card` is paired with in at least one solution."""
        return tuple(
            other
            for other in self.cards
            if self._is_in_solution(CARD_INDEX[card], CARD_INDEX[other])
        )

    def _is_in_solution(self, first_index: int, second_index: int) -> bool:
        pair_mask = 1 << first_index | 1 << second_index
        toggle_mask = self.toggle_masks[first_index] ^ self.toggle_masks[second_index]
        return bool(self.partner_masks[first_index] >> second_index & 1) and any(
            mask ^ toggle_mask in self.winnable_masks
            for mask in self.winnable_masks
            if mask & pair_mask == pair_mask
        )

    def _compute_odds(self, exposed_mask: int) -> Odds:
        count = list_children(exposed_mask, self.partner_masks, self.toggle_masks, self.children, 0)
        chance_sum, line_count = 0.0, 0
        for child in self.children[:count]:
            odds = self.odds_by_mask.get(child) or self._compute_odds(child)
            if odds is not LOST:
                chance_sum += odds[0]
                line_count += odds[1]
        odds = (chance_sum / count, line_count) if line_count else LOST
        self.odds_by_mask[exposed_mask] = odds
        return odds
