"""Regenerate puzzles.txt: `python -m tools.make_puzzles`.

Released puzzles must keep their cards, so a change may append lines but must not alter any.
"""

import random
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import NamedTuple

from gaygordons.core.cards import Pair
from gaygordons.core.deals import FIRST_TWISTER_DEAL, deal
from gaygordons.core.position import Position, get_stacks
from gaygordons.core.rules import STANDARD
from gaygordons.core.text.writer import write_moves
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.catalog.puzzles import PATH
from gaygordons.solver.explain.cores import find_small_core
from gaygordons.solver.explain.deadlocks import get_partner_options
from gaygordons.solver.explain.deduction import Argument, find_argument, find_core_argument
from gaygordons.solver.explain.kinds import is_wholly_exposed
from gaygordons.solver.explain.proofs import TRAP_NAMES, Trap, classify_trap
from gaygordons.solver.judge.solve import trap
from gaygordons.solver.search.verdicts import evaluate_pairs

THEMES = list(TRAP_NAMES)
PUZZLES_PER_THEME = 120
MIN_LEGAL_PAIRS = 3
MAX_PROOF_STEPS = 5


class Candidate(NamedTuple):
    deal: int
    position: Position
    # The hardest trap of the losing pairs' cores. Released puzzles were selected by it.
    core_trap: Trap
    difficulty: int


def find_short_trap(position: Position) -> Argument | None:
    argument = find_core_argument(position)
    return argument if argument and _count_steps(argument) <= MAX_PROOF_STEPS else None


def find_large_tangle(position: Position) -> Argument | None:
    """Return the argument for a tangle with no small core, if `position` has legal moves."""
    argument = find_argument(get_stacks(position), get_partner_options(position))
    if (
        not argument
        or len(argument.deadlock.waits) < 3
        or classify_trap(position, argument) != "tangle"
    ):
        return None
    return argument if position.legal_pairs() and not find_small_core(position) else None


def find_theme(position: Position) -> Trap:
    """Return the hardest trap that the coach names for a losing pair of `position`."""
    traps = {trap(position.play(*pair)) for pair in position.legal_pairs()}
    return next(theme for theme in reversed(THEMES) if theme in traps)


def try_make_puzzle(
    number: int, position: Position, find_trap: Callable[[Position], Argument | None]
) -> Candidate | None:
    """Return a candidate if no pair is trivially safe and `find_trap` explains each losing pair."""
    pairs = position.legal_pairs()
    if len(pairs) < MIN_LEGAL_PAIRS or any(is_wholly_exposed(position, card) for card, _ in pairs):
        return None
    lost_positions = [
        position.play(*pair) for pair, wins in evaluate_pairs(position).items() if not wins
    ]
    if not len(pairs) / 2 <= len(lost_positions) < len(pairs):
        return None
    theme_index = step_count = 0
    for lost_position in lost_positions:
        if not (argument := find_trap(lost_position)):
            return None
        theme_index = max(theme_index, THEMES.index(classify_trap(lost_position, argument)))
        step_count += _count_steps(argument)
    # Difficulty combines the card count, the proof lengths and the hardest trap.
    return Candidate(
        number, position, THEMES[theme_index], len(position.cards) + step_count + 4 * theme_index
    )


def generate_puzzle_lines(count_per_theme: int) -> list[str]:
    """Return the lines of puzzles.txt: short traps, then large tangles, each by difficulty."""
    short = list(_iter_short_trap_puzzles(count_per_theme))
    large = list(
        islice(_iter_large_tangle_puzzles({candidate.deal for candidate in short}), count_per_theme)
    )
    for candidates in short, large:
        candidates.sort(key=lambda candidate: candidate.difficulty)
    return list(map(_format_line, short + large))


def _iter_short_trap_puzzles(count_per_theme: int) -> Iterator[Candidate]:
    """Yield at most one puzzle per deal, preferring the theme that has the fewest so far."""
    missing_counts, numbers = dict.fromkeys(THEMES, count_per_theme), count(FIRST_TWISTER_DEAL)
    while any(missing_counts.values()):
        rng = random.Random(number := next(numbers))
        candidates = (
            try_make_puzzle(number, position, find_short_trap)
            for position in _iter_random_win(deal(number), rng)
        )
        eligible = [
            candidate
            for candidate in candidates
            if candidate and missing_counts[candidate.core_trap]
        ]
        rng.shuffle(eligible)
        if eligible:
            best = max(eligible, key=lambda candidate: missing_counts[candidate.core_trap])
            missing_counts[best.core_trap] -= 1
            yield best


def _iter_large_tangle_puzzles(used_deals: set[int]) -> Iterator[Candidate]:
    """Yield at most one puzzle per hard or expert deal that is not in `used_deals`."""
    for number, grade in load_grade_index(STANDARD).items():
        if grade in ("hard", "expert") and number not in used_deals:
            positions = _iter_random_win(deal(number), random.Random(number))
            candidates = (
                try_make_puzzle(number, position, find_large_tangle) for position in positions
            )
            yield from islice(filter(None, candidates), 1)


def _count_steps(argument: Argument) -> int:
    """Count one step per claim and per waiting card, plus one for any conclusion."""
    has_no_conclusion = argument.claims and len(argument.deadlock.waits) == 1
    return argument.length + (0 if has_no_conclusion else 1)


def _list_winning_pairs(position: Position) -> list[Pair]:
    return [pair for pair, wins in evaluate_pairs(position).items() if wins]


def _iter_random_win(position: Position, rng: random.Random) -> Iterator[Position]:
    while pairs := _list_winning_pairs(position):
        yield position
        position = position.play(*rng.choice(pairs))


def _format_line(candidate: Candidate) -> str:
    number, remaining_cards = candidate.deal, set(candidate.position.cards)
    heights = "".join(
        str(len(remaining_cards.intersection(stack))) for stack in get_stacks(deal(number))
    )
    winning_moves = write_moves(_list_winning_pairs(candidate.position))
    return f"{find_theme(candidate.position)} {number} {heights} {winning_moves}"


if __name__ == "__main__":
    PATH.write_text(
        "".join(f"{line}\n" for line in generate_puzzle_lines(PUZZLES_PER_THEME)),
        "ascii",
        newline="\n",
    )
