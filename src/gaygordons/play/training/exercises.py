"""Commands for playing an exercise. They do not modify the current game."""

from dataclasses import replace

from ...core.cards import Pair, describe_pair
from ...model.errors import CommandRejectedError
from ...model.rows import ExerciseProgress
from ..coach.explanations import ExerciseVerdict, judge_exercise_moves
from ..coach.hints import show_hint
from ..context import Context
from ..modes import Exercise
from ..view.feedback import TRY_AGAIN_BUTTON, Feedback


def play_exercise_pair(context: Context, exercise: Exercise, pair: Pair) -> Feedback:
    """Play `pair` immediately. `judge_exercise` undoes it later if it loses."""
    verified_count = min(exercise.verified_move_count, exercise.cursor.move_count)
    cursor = exercise.cursor.play(pair)
    context.set_mode(replace(exercise, cursor=cursor, verified_move_count=verified_count))
    return Feedback()


def judge_exercise(context: Context) -> Feedback | None:
    """Verify new moves once the solver's result is ready, and rewind to before a losing one."""
    exercise = context.state.mode
    if not isinstance(exercise, Exercise):
        return None
    cursor = exercise.cursor
    if exercise.verified_move_count >= cursor.move_count:
        return None
    # A won position needs no solver task, so it is recorded even if the player exits immediately.
    verdict: ExerciseVerdict | None = ExerciseVerdict(None, ())
    if cursor.position.result != "won":
        verdict = context.tasks.request_result(judge_exercise_moves, cursor.game)
    if verdict is None:
        return None
    if verdict.losing_move:
        cursor = cursor.go_to_move(verdict.losing_move - 1)
    # A lesson must be won. Other exercises need one correct move.
    is_solved = exercise.solved or (
        cursor.position.result == "won" if exercise.kind == "lesson" else cursor.move_count > 0
    )
    exercise = replace(
        exercise, cursor=cursor, verified_move_count=cursor.move_count, solved=is_solved
    )
    _store_progress(context, exercise)
    if not verdict.losing_move:
        return None
    _store_progress(context, replace(exercise, had_error=True))
    context.clear_selection()
    context.event = "refused"
    return Feedback(tone="bad", pages=verdict.pages, buttons=(TRY_AGAIN_BUTTON,))


def show_exercise_hint(context: Context, exercise: Exercise) -> Feedback:
    feedback = show_hint(context)
    _store_progress(context, replace(exercise, had_error=True))
    return feedback


def undo_exercise_move(context: Context, exercise: Exercise) -> Feedback:
    if not (pair := exercise.cursor.last_pair):
        raise CommandRejectedError("there is nothing to undo")
    context.set_mode(replace(exercise, cursor=exercise.cursor.step_back()))
    context.announcement = f"Put back {describe_pair(pair)}."
    return Feedback()


def restart_exercise(context: Context, exercise: Exercise) -> Feedback:
    if not exercise.cursor.move_count:
        raise CommandRejectedError("the position is at its start already")
    context.set_mode(replace(exercise, cursor=exercise.cursor.go_to_move(0)))
    context.announcement = "Back at the start."
    return Feedback()


def _store_progress(context: Context, exercise: Exercise) -> None:
    """Make `exercise` the mode and store its progress, which is final once it is solved."""
    previous, context.state.mode = context.state.mode, exercise
    if isinstance(previous, Exercise) and previous.solved:
        context.state.mode = replace(exercise, had_error=previous.had_error)
    elif exercise.kind == "mistake":
        mistake = context.database.variations.find_variation(exercise.number)
        # A restore may have reassigned the id.
        if mistake and exercise.cursor.full_game.start in mistake.game.positions:
            is_solved, had_error = exercise.solved, exercise.had_error
            # A mistake stays unsolved until it is solved without an error or a hint.
            context.database.variations.update_progress(
                mistake, solved=is_solved and not had_error, had_error=had_error and not is_solved
            )
    elif exercise.solved or exercise.had_error:
        practice, had_error = context.database.practice, exercise.had_error
        numbers = {exercise.number, *(row.number for row in practice.list_progress(exercise.kind))}
        part = exercise.number, exercise.part_index
        progress = ExerciseProgress(*part, exercise.solved, had_error, had_error, len(numbers))
        practice.save_progress(exercise.kind, progress)
