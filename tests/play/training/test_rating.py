from itertools import pairwise

from gaygordons.model.rows import ExerciseProgress
from gaygordons.play.training.rating import (
    MAX_RATING_CHANGE,
    RETRY_INTERVAL,
    choose_next_puzzle,
    compute_rating,
)
from gaygordons.solver.catalog.puzzles import list_puzzle_themes


def make_progress(number, had_error=False, seen_at=1):
    return ExerciseProgress(number, 0, not had_error, had_error, had_error, seen_at)


def solve_next_puzzles(count, progress_rows=()):
    progress_rows = list(progress_rows)
    for _ in range(count):
        progress_rows.append(make_progress(choose_next_puzzle(progress_rows, None, None)))
    return progress_rows


def test_one_outlying_puzzle_changes_the_rating_by_at_most_one_step():
    assert compute_rating([make_progress(590, had_error=True)]) == 1
    assert 1 < compute_rating([make_progress(268)]) <= 1 + MAX_RATING_CHANGE
    progress_rows = solve_next_puzzles(30)
    rating_drop = compute_rating(progress_rows) - compute_rating(
        [*progress_rows, make_progress(1, had_error=True)]
    )
    assert 0 < rating_drop <= MAX_RATING_CHANGE


def test_clean_solves_raise_the_puzzle_number_and_consecutive_themes_differ():
    numbers = [row.number for row in solve_next_puzzles(20)]
    themes = [list_puzzle_themes()[number - 1] for number in numbers]
    assert numbers[0] == 1
    assert 120 < numbers[-1] < 260
    assert all(theme != next_theme for theme, next_theme in pairwise(themes))


def test_failed_puzzle_is_repeated_after_the_retry_interval():
    progress_rows = solve_next_puzzles(RETRY_INTERVAL, [make_progress(7, had_error=True)])
    assert 7 not in [row.number for row in progress_rows[1:]]
    assert choose_next_puzzle(progress_rows, None, None) == 7


def test_skipping_always_selects_a_higher_puzzle_number():
    numbers = [1]
    for _ in range(8):
        numbers.append(choose_next_puzzle([], numbers[-1], None))
    assert numbers == sorted(set(numbers))
