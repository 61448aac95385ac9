"""Puzzle rating and selection. Puzzles are ordered by difficulty, so ratings are puzzle numbers."""

from collections.abc import Sequence

from ...model.rows import ExerciseProgress
from ...solver.catalog.puzzles import list_puzzle_themes
from ...solver.explain.proofs import Trap

MAX_RATING_CHANGE = 30
# The odds of solving a puzzle at the player's rating are 2:1, and halve per this many puzzles.
ODDS_HALVING_DISTANCE = 50
# Added to the distance from the rating if a puzzle has the previous puzzle's theme.
SAME_THEME_PENALTY = 40
# A failed puzzle is due again after this many new puzzles.
RETRY_INTERVAL = 4


def compute_rating(progress_rows: Sequence[ExerciseProgress]) -> float:
    """Return an Elo-style rating from the first try at each puzzle."""
    rating = 1.0
    for row in progress_rows:
        number = min(row.number, len(list_puzzle_themes()))
        expected = 2 / (2 + 2 ** ((number - rating) / ODDS_HALVING_DISTANCE))
        rating = max(1, rating + MAX_RATING_CHANGE * ((not row.had_first_try_error) - expected))
    return rating


def format_level(progress_rows: Sequence[ExerciseProgress]) -> str:
    """Describe the rating and the change that the latest new puzzle made to it."""
    if not progress_rows:
        return ""
    rating = round(compute_rating(progress_rows))
    change = rating - round(compute_rating(progress_rows[:-1]))
    step = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"
    return f"Your level is {rating}, {step} after puzzle {progress_rows[-1].number}."


def is_due(row: ExerciseProgress, tried_count: int) -> bool:
    return row.had_error and tried_count - row.last_seen_count >= RETRY_INTERVAL


def choose_next_puzzle(
    progress_rows: Sequence[ExerciseProgress], current_number: int | None, theme: Trap | None
) -> int:
    """Return a failed puzzle that is due, or else the new puzzle nearest to the rating."""
    themes, rating = dict(enumerate(list_puzzle_themes(), 1)), compute_rating(progress_rows)
    progress_by_number = {row.number: row for row in progress_rows}
    due_numbers = {row.number for row in progress_rows if is_due(row, len(progress_rows))}
    last_number = current_number or (progress_rows[-1].number if progress_rows else 0)
    # After a skip, exclude lower numbers, or repeated skips would alternate between two puzzles.
    is_skipping = (
        current_number
        and current_number not in progress_by_number
        and abs(current_number - rating) < 2 * SAME_THEME_PENALTY
    )
    skipped_numbers = range(1, last_number + 1 if is_skipping else 1)

    def get_sort_key(number: int) -> tuple[bool, bool, bool, int, float]:
        is_off_theme = theme not in (None, themes[number])
        # New puzzles first, then failed, then solved.
        row = progress_by_number.get(number)
        repeat_rank = 0 if not row else 1 if row.had_error else 2
        is_same_theme = themes[number] == themes.get(last_number)
        distance = abs(number - rating) + SAME_THEME_PENALTY * is_same_theme
        is_excluded = number == current_number or number in skipped_numbers
        return is_excluded, is_off_theme, number not in due_numbers, repeat_rank, distance

    return min(themes, key=get_sort_key)
