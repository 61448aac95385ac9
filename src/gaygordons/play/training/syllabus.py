"""The Learn dialog's data: progress in lessons, puzzles and the player's own mistakes."""

from ...solver.catalog import puzzles
from ...solver.catalog.lessons import BASICS, LESSONS
from ..context import Context
from ..view.dialogs import LessonSummary, Syllabus
from . import curriculum
from .rating import format_level


def build_syllabus(context: Context) -> Syllabus:
    practice = context.database.practice
    lesson_progress = practice.list_progress("lesson")
    solved = {(row.number, row.part_index) for row in lesson_progress if row.solved}
    outlines = [(curriculum.BASICS_TITLE, len(BASICS))]
    outlines += [(lesson.title, len(lesson.positions)) for lesson in LESSONS]
    lessons = [
        LessonSummary(number, title, [(number, index) in solved for index in range(part_count)])
        for number, (title, part_count) in enumerate(outlines)
    ]
    variations, hidden_layout = context.database.variations, curriculum.get_unaided_layout(context)
    mistake_count = variations.count_unsolved(hidden_layout)
    notices = []
    if variations.count_unsolved(hidden_layout, only_unwon=True):
        notices.append("For a deal that you have yet to win, this counts as help: one star.")
    if curriculum.is_hiding_mistakes(context):
        notices.append(f"{curriculum.HIDDEN_MISTAKES_NOTICE}.")
    if not (notices or mistake_count):
        notices.append("None is waiting. A move that loses a game comes back here.")
    puzzle_progress = practice.list_progress("puzzle")
    return Syllabus(
        lessons=lessons,
        puzzles_solved=sum(row.solved for row in puzzle_progress),
        puzzle_count=puzzles.count_puzzles(),
        level=format_level(puzzle_progress),
        mistake_count=mistake_count,
        mistakes_notice=" ".join(notices),
        weakness=curriculum.find_weakness(context),
    )
