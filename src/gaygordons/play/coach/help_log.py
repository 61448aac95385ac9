"""Recording of help. It is stored per layout, and lowers the stars of the first win."""

from ...core.game import Game, truncate_game
from ...model.errors import CommandRejectedError
from ...model.wins import make_move_range
from ...solver.judge.reviews import find_losing_move
from ..context import Context
from ..modes import Exercise


def record_help(context: Context, game: Game) -> None:
    """Record help for the move that follows the last move of `game`."""
    context.database.help_log.add_assisted_moves(game.start, frozenset([len(game.moves) + 1]))


def record_help_request(context: Context, game: Game | None = None) -> None:
    """Record help for the move after `game`, which defaults to the displayed game."""
    # Puzzles and lessons have no saved game, and `open_mistake` has already recorded help.
    if not isinstance(context.state.mode, Exercise):
        record_help(context, game or context.cursor.game)


def begin_help(context: Context) -> None:
    """Reject a request in a won position. Record help for the losing move, or else the next."""
    game = context.cursor.game
    if game.position.result == "won":
        raise CommandRejectedError("the game is won already")
    losing_move = context.tasks.require_result(find_losing_move, game)
    record_help_request(context, truncate_game(game, losing_move - 1) if losing_move else game)


def record_live_status_help(context: Context) -> None:
    """Record help if the live winnability status is visible."""
    saved_game = context.history.current_attempt.saved_game
    # Before the first move, the status of a known winnable deal reveals nothing.
    is_started = saved_game.start_date or context.cursor.move_count
    is_known = saved_game.known_winnable and not is_started
    is_visible = context.history.settings.live_status and not context.state.mode
    if is_visible and context.cursor.position.cards and not is_known:
        record_help_request(context)


def record_review_help(context: Context, game: Game) -> None:
    """Record help for `game`, and for the current game if its layout contains `game.start`."""
    move_numbers = make_move_range(0, len(game.moves) + 1)
    context.database.help_log.add_assisted_moves(game.start, move_numbers)
    if context.history.current_game:
        current_game = context.history.current_attempt.cursor.game
        pile_pairs = zip(current_game.start.piles, game.start.piles, strict=False)
        if all(pile[: len(prefix)] == prefix for pile, prefix in pile_pairs):
            record_help(context, current_game)
