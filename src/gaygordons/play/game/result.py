"""The result card of a win: the stars, the time, one achievement, and the next goal."""

from dataclasses import replace
from datetime import date
from functools import lru_cache

from ...core.cards import PACK, format_count
from ...core.deals import deal
from ...core.rules import Rules
from ...model.saved_game import SavedGame
from ...model.wins import STARS
from ...solver.catalog.finder import daily_deal, get_indexed_grade
from ...solver.search.grades import GRADES
from ..context import Context
from ..record.background import compute_difficulty
from ..record.progression import get_next_grade
from ..record.statistics import summarise_dailies
from ..view.feedback import REVIEW_BUTTON, SHARE_BUTTON
from ..view.help import format_duration
from ..view.text import build_message
from ..view.types import ActionButton, View, WinResult
from .saved_games import find_daily_game

NEXT_DEAL_BUTTON = ActionButton("new", "Next deal", primary=True)


def grade_won_game(context: Context) -> None:
    """Store the current game's grade ahead of the background tasks: the result card needs it."""
    saved_game = context.history.current_attempt.saved_game
    if saved_game.won and not (saved_game.grade or context.state.mode):
        saved_game.grade = context.tasks.request_result(compute_difficulty, saved_game.layout)


def add_result_fields(context: Context, view: View) -> View:
    attempt = context.history.current_attempt
    saved_game = attempt.saved_game
    is_own_finish = not (attempt.is_demo_move or attempt.is_untouched)
    if not (saved_game.won and is_own_finish):
        text = "Your own win stands." if saved_game.won else "It does not count as a win."
        retry_button = ActionButton("restart", "Try it myself", primary=True)
        is_practice_win = attempt.is_practice and is_own_finish
        return replace(
            view,
            headline="Won, as practice." if is_practice_win else "Won, though not by you.",
            message=build_message(text),
            buttons=(retry_button, replace(NEXT_DEAL_BUTTON, primary=False), REVIEW_BUTTON),
        )

    view, daily_buttons = replace(view, headline="You won!"), list_daily_buttons(context)
    # Show the card only when it is complete, so that no late line moves its buttons.
    if not saved_game.grade or daily_buttons is None:
        return view
    stars, time = STARS[saved_game.win_kind], format_duration(attempt.seconds)
    buttons: list[ActionButton] = []
    if attempt.is_practice:
        result = WinResult(stars, time, "That was practice. Your first win stands.", "")
    else:
        goal, buttons = _describe_next_goal(context, stars)
        result = WinResult(stars, time, _describe_achievement(context, saved_game), goal)
        buttons += [SHARE_BUTTON] if saved_game.daily_date else []
    buttons = [NEXT_DEAL_BUTTON, *buttons, *daily_buttons, REVIEW_BUTTON]
    return replace(view, result=result, buttons=tuple(buttons[:3]))


def list_daily_buttons(context: Context) -> list[ActionButton] | None:
    """The button for today's deal, unless that was started. None while its grade is pending."""
    saved_game = find_daily_game(context, context.today)
    if saved_game and saved_game.start_date:
        return []
    rules = saved_game.layout.rules if saved_game else context.history.rules
    grade = context.tasks.request_result(compute_daily_grade, context.today, rules)
    return [ActionButton("daily", f"Today's deal ({grade})")] if grade else None


@lru_cache(maxsize=4)
def compute_daily_grade(day: str, rules: Rules) -> str:
    number = daily_deal(date.fromisoformat(day), rules)
    return get_indexed_grade(number, rules) or compute_difficulty(deal(number, rules))


def _describe_achievement(context: Context, saved_game: SavedGame) -> str:
    statistics, grade = context.database.statistics, saved_game.grade
    if saved_game.daily_date and (streak := summarise_dailies(context).streak):
        return f"Daily streak: {format_count(streak, 'day')}."
    if statistics.count_wins(limit=2) == 1:
        return "Your first win!"
    is_full_pack = len(saved_game.layout.cards) == len(PACK)
    if is_full_pack and grade in GRADES and statistics.count_full_pack_wins(2, grade) == 1:
        return f"Your first {grade} win!"
    best_seconds = statistics.get_best_other_time(saved_game) if saved_game.is_timed else None
    is_fastest = best_seconds is not None and int(saved_game.seconds) < int(best_seconds)
    return f"Your fastest {grade} win!" if is_fastest else ""


def _describe_next_goal(context: Context, stars: int) -> tuple[str, list[ActionButton]]:
    """What would earn the next star or grade, and the button for a grade that is earned."""
    grade, remaining_wins = get_next_grade(context)
    if grade and remaining_wins <= 0:
        return f"You are ready for {grade} deals.", [ActionButton("harder", f"Try {grade}")]
    if stars == 1:
        help_kind = "warnings" if context.history.settings.live_status else "help"
        return f"Next time, win without {help_kind} for more stars.", []
    if stars == 2:
        return "Next time, take no move back for three stars.", []
    return f"{remaining_wins} more like this, and {grade} is next." if grade else "", []
