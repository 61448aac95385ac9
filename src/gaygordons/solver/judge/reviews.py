"""Move-by-move review of a played game."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from ...core.cards import Pair, describe_pair, format_count, format_text
from ...core.game import Game, as_game
from ...core.position import Position, Result
from ..search.verdicts import is_winnable, is_winning_pair
from .causes import Cause, find_cause
from .why import Why, explain_move

Mark = Literal["forced", "safe", "only", "losing", "lost"]

_MARK_NOTES: dict[Mark, str] = {
    "forced": "the only pair",
    "safe": "safe, like every pair here",
    "only": "the only winning choice",
    "losing": "the losing move",
    "lost": "already lost",
}


@dataclass(frozen=True)
class Review:
    """A mark for each move. `losing_move` counts from 1, and each of `better` would have won."""

    result: Result
    deal_winnable: bool
    marks: tuple[Mark, ...]
    losing_move: int | None
    better: tuple[Pair, ...]
    cause: Cause | None = None
    # Excluded from comparison, so that a review equals one constructed without `why`.
    why: Why | None = field(default=None, compare=False)


def review(game: Game | Position) -> Review:
    """Classify each move of `game`, and explain the losing move if there is one."""
    game = as_game(game)
    choices, move_number = _evaluate_choices(game), find_losing_move(game)
    marks = [_classify_winning_move(choice) for choice in choices]
    marks += ["lost"] * (len(game.moves) - len(marks))
    better: tuple[Pair, ...] = ()
    cause = why = None
    if move_number:
        index = move_number - 1
        marks[index] = "losing"
        better = tuple(pair for pair, is_winning in choices[index].items() if is_winning)
        cause = find_cause(game.positions[index], game.moves[index])
        why = explain_move(game, move_number).why
    result = game.position.result
    return Review(result, is_winnable(game.start), tuple(marks), move_number, better, cause, why)


def summarise_review(game: Game, game_review: Review) -> str:
    if game_review.result == "won":
        return _summarise_win(game)
    if not game_review.deal_winnable:
        return "No move was to blame: the game could not be won from the start."
    if not (number := game_review.losing_move):
        return f"Still winnable after {format_count(len(game.moves), 'move')}."
    return format_text(t"Move {number} lost the game: {describe_pair(game.moves[number - 1])}.")


def describe_moves(game: Game, game_review: Review) -> list[str]:
    """Return a short annotation for each move."""
    notes = [_MARK_NOTES[mark] for mark in game_review.marks]
    for number, choice in find_risky_moves(game).items():
        if game_review.marks[number - 1] == "safe":
            losing_count = list(choice.values()).count(False)
            notes[number - 1] = f"safe, but {losing_count} of the {len(choice)} pairs would lose"
    return notes


def find_riskiest_move(game: Game) -> int | None:
    """Return the number of the risky move with the smallest share of winning pairs, or None."""
    risky = find_risky_moves(game)
    return min(risky, key=lambda move: sum(risky[move].values()) / len(risky[move]), default=None)


def find_losing_move(game: Game) -> int | None:
    """Return the 1-based number of the move from a winnable position to a lost one, or None."""
    first_lost = bisect_left(game.positions, True, key=lambda position: not is_winnable(position))
    return first_lost if 0 < first_lost < len(game.positions) else None


def _summarise_win(game: Game) -> str:
    if not (number := find_riskiest_move(game)):
        return "Won, and no move offered a way to lose."
    risky = find_risky_moves(game)
    return (
        f"Won. {len(risky)} of the {len(game.moves)} moves offered a way to lose. The narrowest"
        f" escape was move {number}, where {sum(risky[number].values())} of the"
        f" {len(risky[number])} pairs kept the win."
    )


def find_risky_moves(game: Game) -> dict[int, dict[Pair, bool]]:
    """Return the choices that include a losing pair, by move number."""
    choices = enumerate(_evaluate_choices(game), 1)
    return {number: choice for number, choice in choices if not all(choice.values())}


# Cached because a review and its summary both call it.
@lru_cache(maxsize=4)
def _evaluate_choices(game: Game) -> list[dict[Pair, bool]]:
    """For each move from a winnable position, map each legal pair to whether it wins."""
    if not is_winnable(game.start):
        return []
    choices = []
    # A move only eliminates solutions, so a losing pair also loses in every later position.
    losing_pairs: set[Pair] = set()
    for position in game.positions[: find_losing_move(game) or len(game.moves)]:
        pairs = position.legal_pairs()
        for pair in pairs:
            if pair not in losing_pairs and not is_winning_pair(position, pair):
                losing_pairs.add(pair)
        choices.append({pair: pair not in losing_pairs for pair in pairs})
    return choices


def _classify_winning_move(choice: dict[Pair, bool]) -> Mark:
    if len(choice) == 1:
        return "forced"
    return "only" if sum(choice.values()) == 1 else "safe"
