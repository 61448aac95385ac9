"""Selecting and opening exercises: lessons, puzzles and the player's own mistakes."""

import re
from dataclasses import replace

from ...core.game import Game, truncate_game
from ...core.position import Position
from ...model.cursor import Cursor
from ...model.errors import CommandRejectedError, reject_invalid_input
from ...model.rows import Variation
from ...solver.catalog import puzzles
from ...solver.catalog.lessons import BASICS, LESSONS, get_lesson_number
from ...solver.explain.proofs import TRAP_NAMES, Trap
from ..coach.help_log import record_help
from ..context import Context
from ..game.pencil import CROSSED_OFF
from ..game.saved_games import require_saved_game
from ..modes import Exercise
from ..view.dialogs import Weakness
from ..view.feedback import Feedback
from ..view.text import format_saved_game_title
from .rating import choose_next_puzzle, is_due

PUZZLE_PROMPT = "Find a pair that still wins."
LESSON_GOAL = "Clear the table."
BASICS_TITLE = "The basics"
# (lesson number, part index) of every lesson part, excluding the basics.
LESSON_PARTS = [
    (number, part_index)
    for number, lesson in enumerate(LESSONS, 1)
    for part_index in range(len(lesson.positions))
]
BASICS_PARTS = [(0, part_index) for part_index in range(len(BASICS))]
# No final full stop, since it also ends an error message.
HIDDEN_MISTAKES_NOTICE = (
    "Any mistake in the game that you are playing is held back until you leave that game"
)


def find_weakness(context: Context) -> Weakness | None:
    counts = context.database.variations.count_traps(get_unaided_layout(context))
    if not counts:
        return None
    trap = max(counts, key=lambda trap: counts[trap])
    name, count = TRAP_NAMES[trap].lower(), counts[trap]
    if count == 1:
        return Weakness(trap, f"A trap that has caught you: {name}.")
    return Weakness(trap, f"Your commonest trap: {name} ({count} times).")


def open_lesson(context: Context, number: int | None = None, part: int | None = None) -> Feedback:
    """Open part index `part` of lesson `number`. Both default to the first unsolved one."""
    unsolved = list_unsolved_lesson_parts(context)
    if number is None:
        number = unsolved[0][0] if unsolved else 1
    if part is None:
        unsolved += list_unsolved_lesson_parts(context, BASICS_PARTS)
        part = next((index for lesson_number, index in unsolved if lesson_number == number), 0)
    if number == 0:
        instruction, position = BASICS[part]
        cursor = _create_cursor(position)
        exercise = Exercise("lesson", 0, BASICS_TITLE, instruction, cursor, part)
        return _start_exercise(context, exercise)
    if not 1 <= number <= len(LESSONS):
        raise CommandRejectedError(f"the lessons run from 1 to {len(LESSONS)}")
    lesson = LESSONS[number - 1]
    prompt = f"{lesson.get_instruction(part)} {LESSON_GOAL}"
    cursor = _create_cursor(lesson.positions[part])
    exercise = Exercise("lesson", number, f"Lesson {number}", prompt, cursor, part)
    feedback = _start_exercise(context, exercise)
    if (example := lesson.example) and example.part_index == part:
        crossed_off = dict.fromkeys(example.crossed_off, CROSSED_OFF)
        context.pencil_marks = dict.fromkeys(example.pair, 1) | crossed_off
    return feedback


def open_suggested_lesson(context: Context) -> Feedback:
    return open_lesson(context, context.state.feedback.lesson)


def choose_recommended_lesson(context: Context) -> int | None:
    """Return the lesson on the player's most frequent trap, or else the first unfinished one."""
    if weakness := find_weakness(context):
        return get_lesson_number(weakness.trap)
    return next((number for number, _ in list_unsolved_lesson_parts(context)), None)


def open_puzzle(
    context: Context, number: int | str | None = None, theme: Trap | None = None
) -> Feedback:
    """Open puzzle `number`, or by default the best match for the player's rating and `theme`."""
    progress_rows, mode = context.database.practice.list_progress("puzzle"), context.state.mode
    progress_by_number, tried_count = {row.number: row for row in progress_rows}, len(progress_rows)
    if isinstance(number, str):
        if not re.fullmatch(r"\s*#?\d{1,9}\s*", number):
            raise CommandRejectedError(f"the puzzles run from 1 to {puzzles.count_puzzles()}")
        number = int(number.replace("#", ""))
    if number is None:
        current_number = mode.number if isinstance(mode, Exercise) and mode.kind == "puzzle" else 0
        number = choose_next_puzzle(progress_rows, current_number, theme)
        current = progress_by_number.get(current_number)
        if current and is_due(current, tried_count):
            # Skipping a due puzzle restarts its retry interval.
            postponed = current._replace(last_seen_count=tried_count)
            context.database.practice.save_progress("puzzle", postponed)
    with reject_invalid_input():
        position = puzzles.get_puzzle(number).position
    progress = progress_by_number.get(number)
    prompt, had_error = PUZZLE_PROMPT, False
    if progress and progress.had_error:
        prompt = f"This one caught you before. {PUZZLE_PROMPT}"
        # The player may remember the solution, so solving it before it is due keeps the error.
        had_error = not is_due(progress, tried_count)
    exercise = Exercise("puzzle", number, f"Puzzle {number}", prompt, _create_cursor(position))
    return _start_exercise(context, replace(exercise, theme=theme, had_error=had_error))


def open_weakness_puzzle(context: Context) -> Feedback:
    """Open a puzzle on the player's most frequent trap."""
    weakness = find_weakness(context)
    return open_puzzle(context, theme=weakness.trap if weakness else None)


def open_next_mistake(context: Context) -> Feedback:
    """Open the first unsolved mistake, or the one after the mistake that is open."""
    mode = context.state.mode
    current_id = mode.number if isinstance(mode, Exercise) and mode.kind == "mistake" else None
    mistake = context.database.variations.find_next_mistake(get_unaided_layout(context), current_id)
    if not mistake:
        suffix = f". {HIDDEN_MISTAKES_NOTICE}" if is_hiding_mistakes(context) else ""
        raise CommandRejectedError(f"none of your mistakes is waiting to be solved{suffix}")
    return open_mistake(context, mistake)


def open_mistake(context: Context, mistake: Variation) -> Feedback:
    assert mistake.losing_move
    before = truncate_game(mistake.game, mistake.losing_move - 1)
    # This counts as help, because the player can resume the game knowing the solution.
    record_help(context, before)
    title = format_saved_game_title(require_saved_game(context, mistake.game_id))
    prompt = f"{title}, move {mistake.losing_move}: you went wrong here. {PUZZLE_PROMPT}"
    cursor = _create_cursor(before.position)
    exercise = Exercise("mistake", mistake.id, "Your mistake", prompt, cursor, game=before)
    return _start_exercise(context, replace(exercise, had_error=mistake.had_error))


def open_next_exercise(context: Context, exercise: Exercise) -> Feedback:
    """Open the successor of `exercise`. The basics end in the game; other kinds in puzzles."""
    if (exercise.kind, exercise.number) == ("lesson", 0):
        if exercise.part_index + 1 < len(BASICS):
            return open_lesson(context, 0, exercise.part_index + 1)
        context.set_mode(None)
        return Feedback("Now try a whole deal. Take from the tallest piles first.")
    if exercise.kind == "lesson" and (lesson_part := find_next_lesson_part(context, exercise)):
        return open_lesson(context, *lesson_part)
    if exercise.kind == "mistake":
        hidden_layout = get_unaided_layout(context)
        mistake = context.database.variations.find_next_mistake(hidden_layout, exercise.number)
        if mistake and mistake.id != exercise.number:
            return open_mistake(context, mistake)
        open_puzzle(context)
        return Feedback(
            f"No other mistake of yours is waiting, so here is a puzzle. {PUZZLE_PROMPT}"
        )
    return open_puzzle(context, theme=exercise.theme)


def find_next_lesson_part(context: Context, exercise: Exercise) -> tuple[int, int] | None:
    """Return the next (number, part index). Solving the last part returns to skipped parts."""
    later_parts = LESSON_PARTS[LESSON_PARTS.index((exercise.number, exercise.part_index)) + 1 :]
    if not later_parts and exercise.solved:
        later_parts = list_unsolved_lesson_parts(context)
    return next(iter(later_parts), None)


def list_unsolved_lesson_parts(
    context: Context, parts: list[tuple[int, int]] = LESSON_PARTS
) -> list[tuple[int, int]]:
    progress_rows = context.database.practice.list_progress("lesson")
    solved = {(row.number, row.part_index) for row in progress_rows if row.solved}
    return [lesson_part for lesson_part in parts if lesson_part not in solved]


def get_unaided_layout(context: Context) -> Position | None:
    """Return the current layout if it is unwon and has had no help. Its mistakes are hidden."""
    saved_game = context.history.current_game
    if not saved_game or saved_game.won:
        return None
    has_help = context.database.help_log.get_assisted_moves(saved_game.layout)
    return None if has_help else saved_game.layout


def is_hiding_mistakes(context: Context) -> bool:
    """True for any started, unaided game, so that it does not reveal whether there is a mistake."""
    layout = get_unaided_layout(context)
    return bool(layout and context.history.current_attempt.saved_game.start_date)


def _create_cursor(position: Position) -> Cursor:
    return Cursor(Game(position), 0)


def _start_exercise(context: Context, exercise: Exercise) -> Feedback:
    context.set_mode(exercise)
    # A previous hint for the same position would reveal the solution.
    context.state.hint = None
    context.announcement = f"{exercise.title}."
    return Feedback()
