"""Commands that play, undo and redo moves in the current game."""

from ...core.cards import Pair, describe_pair
from ...model.clock import is_clock_running
from ...model.cursor import Cursor
from ...model.errors import CommandRejectedError
from ...model.saved_game import SavedGame
from ...model.settings import apply_setting_changes
from ..coach.help_log import record_help_request
from ..context import Context
from ..view.feedback import Feedback
from ..view.text import format_saved_game_title
from .saved_games import PRACTICE_NOTICE, begin_attempt, open_game

# The `taught` setting, which ends pair highlighting for beginners, is set after this many moves.
INTRO_MOVE_COUNT = 3


def play_game_pair(context: Context, pair: Pair, *, is_demo: bool = False) -> Feedback:
    history, game = context.history, context.cursor.game
    if is_demo:
        record_help_request(context)
    assisted_moves = context.database.help_log.get_assisted_moves(game.start)
    # Repeating a stored mistake marks it unsolved again.
    mistake = context.database.variations.find_mistake_at(game)
    if mistake and game.position.play(*pair) in mistake.game.positions:
        context.database.variations.update_progress(mistake, solved=False)
    history.current_attempt.play(pair, context.today, assisted_moves, shown=is_demo)
    history.drop_later_attempts()
    history.mark_changed()
    cursor = history.current_attempt.cursor
    if cursor.move_count >= INTRO_MOVE_COUNT and not is_demo:
        history.settings = apply_setting_changes(history.settings, {"taught": True})
    if cursor.position.result == "stuck":
        dead_ends = min(2, history.settings.dead_ends + 1)
        history.settings = apply_setting_changes(history.settings, {"dead_ends": dead_ends})
    return Feedback()


def undo_move(context: Context) -> Feedback:
    history = context.history
    if not history.can_undo:
        raise CommandRejectedError("there is nothing to undo")
    previous_attempt, pair = history.current_attempt, history.current_attempt.cursor.last_pair
    history.undo_step()
    context.clear_selection()
    if pair:
        context.announcement = f"Put back {describe_pair(pair)}."
        return Feedback()
    return _describe_attempt_change(context, previous_attempt.saved_game)


def redo_move(context: Context) -> Feedback:
    history = context.history
    if not history.can_redo:
        raise CommandRejectedError("there is nothing to redo")
    previous_attempt, pair = history.current_attempt, history.current_attempt.cursor.next_pair
    history.redo_step()
    context.clear_selection()
    if pair:
        context.announcement = f"Removed {describe_pair(pair)} again."
        return Feedback()
    return _describe_attempt_change(context, previous_attempt.saved_game)


def restart_game(context: Context) -> Feedback:
    attempt = context.history.current_attempt
    if not attempt.cursor.move_count:
        raise CommandRejectedError("the game is at its start already")
    if not attempt.has_own_moves:
        return open_game(context, attempt.saved_game.initial_game, from_start=True)
    begin_attempt(context, attempt.saved_game, Cursor(attempt.saved_game.initial_game, 0))
    is_won = attempt.saved_game.won
    return Feedback(PRACTICE_NOTICE if is_won else "Restarted. Undo takes that back.")


def toggle_pause(context: Context) -> Feedback:
    history = context.history
    if not history.paused and not is_clock_running(history):
        raise CommandRejectedError("the clock is not running")
    history.paused = not history.paused
    if not history.paused:
        context.announcement = "The clock is running."
    return Feedback()


def _describe_attempt_change(context: Context, previous_game: SavedGame) -> Feedback:
    """Return the feedback for an undo or redo that switched to another attempt."""
    attempt = context.history.current_attempt
    if previous_game is attempt.saved_game:
        has_moves = attempt.cursor.move_count > 0
        return Feedback("Back where you were." if has_moves else "Back at the start.")
    text = f"{format_saved_game_title(attempt.saved_game)} is back on the table."
    if previous_game.is_unfinished:
        text += f" {format_saved_game_title(previous_game)} is kept in My games."
    return Feedback(text)
