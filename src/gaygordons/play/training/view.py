"""The view's title, text and buttons in a lesson, a puzzle or a mistake."""

from dataclasses import replace

from ...core.cards import format_count
from ...core.position import find_forced_finish
from ...solver.catalog.lessons import BASICS, LESSONS
from ...solver.catalog.puzzles import list_puzzle_themes
from ...solver.explain.proofs import TRAP_NAMES
from ..context import Context
from ..modes import Exercise
from ..view.feedback import CLOSE_BUTTON, FINISH_BUTTON
from ..view.text import build_message
from ..view.types import ActionButton, View
from .curriculum import find_next_lesson_part, list_unsolved_lesson_parts
from .rating import format_level


def add_exercise_fields(context: Context, exercise: Exercise, view: View) -> View:
    position, has_moves = exercise.cursor.position, exercise.cursor.move_count > 0
    is_lesson = exercise.kind == "lesson"
    view = replace(
        view,
        mode="lesson" if is_lesson else "puzzle",
        title=exercise.title,
        headline=_format_lesson_headline(exercise) if is_lesson else "",
        # A lesson's instruction stays visible. A puzzle's prompt goes after the first move.
        message=build_message(exercise.prompt if is_lesson or not has_moves else ""),
        toolbar=(
            ActionButton("undo", "Undo", enabled=has_moves),
            ActionButton("restart", "Restart", enabled=has_moves, collapsible=True),
            ActionButton("hint", "Hint", enabled=position.result != "won"),
            ActionButton("new", "Skip", enabled=not exercise.solved, collapsible=True),
            CLOSE_BUTTON,
        ),
    )
    buttons = []
    if exercise.solved and has_moves:
        if exercise.verified_move_count >= exercise.cursor.move_count:
            message = build_message(_describe_success(context, exercise))
            view = replace(view, headline="Solved!", message=message, tone="good")
        buttons.append(ActionButton("new", _get_next_label(context, exercise), primary=True))
    # The basics, lesson 0, are played to the end by hand.
    if has_moves and exercise.number and find_forced_finish(position):
        buttons.append(replace(FINISH_BUTTON, primary=not buttons))
    return replace(view, buttons=tuple(buttons))


def _format_lesson_headline(exercise: Exercise) -> str:
    if not exercise.number:
        return f"{exercise.part_index + 1} of {len(BASICS)}"
    lesson = LESSONS[exercise.number - 1]
    return f"{lesson.title}, {exercise.part_index + 1} of {len(lesson.positions)}"


def _describe_success(context: Context, exercise: Exercise) -> str:
    if exercise.kind == "lesson" or exercise.cursor.move_count > 1:
        if exercise.cursor.position.cards:
            return "Still winnable."
        return f"The table is clear. {_describe_course_progress(context, exercise)}".strip()
    retry = " This one will come back later." if exercise.had_error else ""
    if exercise.kind == "mistake":
        return f"That pair still wins.{retry}"
    level = format_level(context.database.practice.list_progress("puzzle"))
    if retry:
        return f"That pair still wins.{retry} {level}"
    trap_name = TRAP_NAMES[list_puzzle_themes()[exercise.number - 1]].lower()
    return f"That pair avoids the trap: {trap_name}. {level}"


def _describe_course_progress(context: Context, exercise: Exercise) -> str:
    if exercise.kind != "lesson" or not exercise.number:
        return ""
    unsolved_parts = list_unsolved_lesson_parts(context)
    next_part = find_next_lesson_part(context, exercise)
    if not next_part:
        return "That ends the lessons. Try their ideas on puzzles from real deals, or in your game."
    if next_part < (exercise.number, exercise.part_index):
        tables = format_count(len(unsolved_parts), "table")
        return f"The lessons have {tables} that you have yet to clear."
    if any(number == exercise.number for number, _ in (next_part, *unsolved_parts)):
        return ""
    return f"That ends lesson {exercise.number} of {len(LESSONS)}."


def _get_next_label(context: Context, exercise: Exercise) -> str:
    """The label of the button that calls `open_next_exercise`."""
    if exercise.kind != "lesson":
        return "Next puzzle" if exercise.kind == "puzzle" else "Next"
    if not exercise.number:
        return "Next table" if exercise.part_index + 1 < len(BASICS) else "Play"
    if not (next_part := find_next_lesson_part(context, exercise)):
        return "Puzzles"
    return "Next lesson" if next_part[0] == exercise.number + 1 else "Next table"
