"""The view's title, text and buttons while the current game is displayed."""

from dataclasses import replace

from ...core.position import find_forced_finish
from ..coach.explanations import get_winnability
from ..context import Context
from ..view.feedback import FINISH_BUTTON, NEW_DEAL_BUTTON, REWIND_BUTTON, STATUSES, WHY_BUTTON
from ..view.text import build_message, format_short_title
from ..view.types import ActionButton, Message, View
from .result import add_result_fields, list_daily_buttons

# With this many cards left or fewer, the result card's solver tasks start in advance.
PREFETCH_CARD_COUNT = 16


def add_game_fields(context: Context, view: View) -> View:
    history = context.history
    toolbar = (
        ActionButton("undo", "Undo", enabled=history.can_undo),
        ActionButton("redo", "Redo", enabled=history.can_redo, collapsible=True),
        ActionButton("hint", "Hint", enabled=context.cursor.position.result != "won"),
        ActionButton("restart", "Restart", enabled=view.step > 0, collapsible=True),
        ActionButton("new", "New deal"),
    )
    view = _add_progress_fields(context, replace(view, title=_format_title(context)))
    buttons = view.buttons
    if history.current_attempt.hides_own_game:
        # This replaces the restart button, which would take back the player's own moves.
        other_buttons = [button for button in buttons if button.action != "restart"]
        buttons = (ActionButton("carry-on", "Carry on my game"), *other_buttons[:2])
    return replace(view, toolbar=toolbar, buttons=buttons)


def _add_progress_fields(context: Context, view: View) -> View:
    settings, position, winnability = context.history.settings, context.cursor.position, None
    if settings.live_status and position.result != "won":
        winnability = context.tasks.request_result(get_winnability, context.cursor.game)
        view = replace(view, status=STATUSES[winnability] if winnability else None)
    if context.history.paused:
        message = build_message("Any move starts the clock.")
        resume_button = ActionButton("pause", "Resume", primary=True)
        return replace(view, headline="Paused.", message=message, buttons=(resume_button,))
    if position.result == "won":
        return add_result_fields(context, view)
    if position.result == "stuck":
        message, buttons = _warn_of_help(context), _list_dead_end_buttons(context)
        return replace(view, headline="No more pairs.", message=message, buttons=buttons)
    if len(position.cards) <= PREFETCH_CARD_COUNT:
        list_daily_buttons(context)
    if winnability == "lost":
        view = replace(view, buttons=(REWIND_BUTTON, WHY_BUTTON))
    elif winnability == "never winnable":
        view = replace(view, buttons=(WHY_BUTTON,))
    elif find_forced_finish(position):
        view = replace(view, buttons=(FINISH_BUTTON,))
    return view if settings.taught else _add_newcomer_fields(context, view)


def _format_title(context: Context) -> str:
    attempt = context.history.current_attempt
    saved_game = attempt.saved_game
    title = format_short_title(saved_game, context.today)
    if attempt.is_practice:
        return f"{title}, practice"
    # A grade would reveal that the deal is winnable.
    shows_grade = saved_game.grade and (saved_game.known_winnable or saved_game.won)
    return f"{title}, {saved_game.grade}" if shows_grade else title


def _warn_of_help(context: Context) -> Message:
    """Return an empty message if the coach's buttons can no longer cost a star."""
    attempt = context.history.current_attempt
    has_help = context.database.help_log.get_assisted_moves(attempt.saved_game.layout)
    if attempt.saved_game.won or has_help or not context.cursor.move_count:
        return build_message("")
    text = "Back to my mistake and Why count as help."
    # The short form fits one line of a phone, but would include "Carry on my game".
    return Message(text, text if attempt.hides_own_game else "These count as help.")


def _list_dead_end_buttons(context: Context) -> tuple[ActionButton, ...]:
    settings = context.history.settings
    if not context.cursor.move_count:
        return NEW_DEAL_BUTTON, WHY_BUTTON
    if settings.dead_ends == 1 and not settings.live_status:
        return REWIND_BUTTON, WHY_BUTTON, ActionButton("live", "Warn me")
    return REWIND_BUTTON, WHY_BUTTON


def _add_newcomer_fields(context: Context, view: View) -> View:
    """Name one kind of legal pair. That needs no solver, so it does not count as help."""
    ranks = {card[0] for pair in context.cursor.position.legal_pairs() for card in pair}
    if ranks - set("JQK"):
        primer = "two uncovered cards that add up to 11"
    else:
        primer = "an uncovered King and Queen" if "K" in ranks else "two uncovered Jacks"
    view, database = replace(view, primer=primer), context.database
    # A first move or lesson dismisses the tutorial's button.
    if database.statistics.list_latest_grades(1) or database.practice.list_progress("lesson"):
        return view
    tutorial_button = ActionButton("teach", "Learn in a minute")
    return replace(view, headline="Gay Gordons", buttons=(tutorial_button,))
