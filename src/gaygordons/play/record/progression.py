"""Grade progression: promotion after clean wins, and suggestions after losses."""

from ...core.cards import PACK
from ...model.errors import CommandRejectedError
from ...solver.catalog.lessons import LESSONS
from ...solver.search.grades import GRADES, Grade
from ..context import Context
from ..game.deals import deal_random_game, get_deal_kind
from ..training.curriculum import choose_recommended_lesson
from ..view.feedback import Feedback
from ..view.types import ActionButton

# Clean wins at a grade before the next grade is suggested.
WINS_FOR_PROMOTION = 3
# Consecutive unfinished games before a lesson or an easier grade is suggested.
LOSSES_BEFORE_SUGGESTION = 3


def get_next_grade(context: Context) -> tuple[Grade | None, int]:
    """Return (next grade, clean wins still needed), or (None, 0) if this game does not qualify."""
    saved_game = context.history.current_attempt.saved_game
    grade = saved_game.grade if len(saved_game.layout.cards) == len(PACK) else None
    if grade not in GRADES[:-1] or grade != get_deal_kind(context):
        return None, 0
    grade_index = GRADES.index(grade)
    win_count = context.database.statistics.count_qualifying_wins(
        GRADES[grade_index], context.history.grade_start_index, WINS_FOR_PROMOTION
    )
    return GRADES[grade_index + 1], WINS_FOR_PROMOTION - win_count


def raise_grade(context: Context) -> Feedback:
    grade, missing_win_count = get_next_grade(context)
    if not grade or missing_win_count > 0:
        raise CommandRejectedError(
            f"the next grade is offered after {WINS_FOR_PROMOTION} wins with three stars"
        )
    return _switch_grade(context, grade)


def lower_grade(context: Context) -> Feedback:
    if not (grade := _get_lower_grade(context)):
        raise CommandRejectedError("there is no easier grade")
    return _switch_grade(context, grade)


def deal_next_game(context: Context) -> Feedback:
    """Deal a random game, and suggest a lesson or an easier grade after consecutive losses."""
    # A resumed game keeps its play order, so a win need not be among the latest games.
    follows_win = context.history.current_attempt.saved_game.won
    feedback = deal_random_game(context)
    latest_games = context.database.statistics.list_latest_grades(LOSSES_BEFORE_SUGGESTION)
    lost_grades = [grade for grade, won in latest_games if not won and grade != "unwinnable"]
    if follows_win or len(lost_grades) < LOSSES_BEFORE_SUGGESTION:
        return feedback
    number, easier_grade = choose_recommended_lesson(context), _get_lower_grade(context)
    buttons = [ActionButton("lesson", "Lesson")] if number else []
    suggestion = f'The lesson "{LESSONS[number - 1].title}" may help.' if number else ""
    # Do not suggest the grade that the lost games had, as happens just after a promotion.
    if easier_grade and any(grade != easier_grade for grade in lost_grades):
        buttons.append(ActionButton("easier", f"Try {easier_grade}"))
        suggestion = "A lesson, or easier deals?" if number else "Would you like easier deals?"
    text = f"Your last {len(lost_grades)} games got away. {suggestion}"
    return Feedback(text, "coach", buttons=tuple(buttons), lesson=number) if buttons else feedback


def _get_lower_grade(context: Context) -> Grade | None:
    """Return None at the lowest grade, and the lowest grade if the deal kind is not a grade."""
    kind = get_deal_kind(context)
    if kind == GRADES[0]:
        return None
    return GRADES[GRADES.index(kind) - 1] if kind in GRADES else GRADES[0]


def _switch_grade(context: Context, grade: Grade) -> Feedback:
    notice = deal_random_game(context, kind=grade).text
    return Feedback(f"New deals are {grade} from now on. {notice}".strip())
