"""Opening saved games. Each layout and rule set maps to one saved game."""

import zlib
from dataclasses import replace

from ...core.cards import PACK, format_count
from ...core.game import Game
from ...core.rules import Rules
from ...core.text.writer import write_game
from ...model.cursor import Cursor
from ...model.errors import CommandRejectedError
from ...model.saved_game import Attempt, SavedGame
from ...solver.catalog.finder import find_daily_date, get_indexed_grade
from ..context import Context
from ..modes import ReviewState
from ..view.feedback import Feedback
from ..view.text import format_saved_game_title, list_caveats

PRACTICE_NOTICE = "You have won these cards, so this is practice."


def open_game(
    context: Context, game: Game, *, day: str | None = None, from_start: bool = False
) -> Feedback:
    """Open `game` at its last move. If it has no moves, resume its unfinished saved game.

    `day` is the date of a daily deal. `from_start` disables resuming.
    """
    saved_game = get_or_create_saved_game(context, game, day)
    resume_cursor = _get_resume_cursor(context, saved_game)
    if game.moves or from_start:
        cursors = resume_cursor, Cursor.from_game_end(saved_game.cursor.full_game)
        matches = (cursor for cursor in cursors if cursor.game.positions == game.positions)
        return _switch_to_game(context, saved_game, next(matches, game))
    can_resume = resume_cursor.position.cards and not saved_game.won
    return _switch_to_game(context, saved_game, resume_cursor if can_resume else game)


def get_or_create_saved_game(context: Context, game: Game, day: str | None = None) -> SavedGame:
    """Return the saved game for `game.start`. This is the only function that creates one."""
    games, current_game = context.database.games, context.history.current_game
    # Earlier releases could store several per layout. Prefer an unfinished one.
    saved_game = games.find_unwon_game(game.start)
    if current_game and current_game.is_unfinished and current_game.layout == game.start:
        saved_game = current_game
    if not saved_game or not saved_game.start_date:
        saved_game = games.find_first_win(game.start) or saved_game
    if not saved_game:
        initial_cursor = Cursor(replace(game, moves=()), 0)
        saved_game = SavedGame(initial_cursor, is_timed=len(game.start.cards) == len(PACK))
        games.add_game(saved_game)
    if game.deal and not saved_game.initial_game.deal:
        numbered_game = replace(saved_game.cursor.full_game, deal=game.deal)
        saved_game.cursor = Cursor(numbered_game, saved_game.cursor.move_count)
    if game.deal and not saved_game.grade:
        saved_game.grade = get_indexed_grade(game.deal, game.start.rules)
    # A layout that is already won is practice, and must not count as a daily win.
    if not saved_game.won:
        saved_game.daily_date = saved_game.daily_date or day or _find_daily_date(context, game)
    saved_game.known_winnable |= bool(saved_game.daily_date)
    return saved_game


def find_daily_game(context: Context, day: str, rules: Rules | None = None) -> SavedGame | None:
    """Return the saved game of `day`, which has one per rule set. Prefer the current game."""
    current_game = context.history.current_game
    if current_game and current_game.daily_date == day and not rules:
        return current_game
    return context.database.games.find_daily_game(day, rules)


def resume_game(
    context: Context, game_id: int | None = None, checksum: int | None = None
) -> Feedback:
    """Resume saved game `game_id`, or by default the current saved game."""
    saved_game = require_saved_game(context, game_id, checksum)
    if saved_game.won:
        raise CommandRejectedError("that game is won already")
    cursor = _get_resume_cursor(context, saved_game)
    target = cursor if cursor.position.cards else saved_game.initial_game
    return _switch_to_game(context, saved_game, target)


def play_from_review(context: Context, mode: ReviewState) -> Feedback:
    """Begin a new attempt from the position that the review displays."""
    game = mode.cursor.game
    if not game.position.legal_pairs():
        raise CommandRejectedError("there is no move to play from here: step back first")
    if saved_game := find_reviewed_saved_game(context, mode):
        cursor = Cursor.from_game_end(replace(saved_game.initial_game, moves=game.moves))
        notice = begin_attempt(context, saved_game, cursor)
    else:
        notice = begin_attempt(context, get_or_create_saved_game(context, game), game)
    attempt = context.history.current_attempt
    sentences = _list_warnings(attempt) if attempt.is_practice else ["Playing on from here."]
    return Feedback(" ".join([*sentences, notice]).strip())


def require_saved_game(
    context: Context, game_id: int | None, checksum: int | None = None
) -> SavedGame:
    """Return game `game_id` (None: the current one). `checksum` detects a reassigned id."""
    if game_id is None:
        return context.history.current_attempt.saved_game
    saved_game = context.database.games.find_game(game_id)
    if checksum is not None and (
        not saved_game or checksum != compute_layout_checksum(write_game(saved_game.initial_game))
    ):
        raise CommandRejectedError(
            "your games have changed since this list was made. Open it again"
        )
    if not saved_game:
        raise CommandRejectedError("that is not one of your games")
    return saved_game


def compute_layout_checksum(layout: str) -> int:
    return zlib.crc32(layout.encode())


def find_reviewed_saved_game(context: Context, mode: ReviewState) -> SavedGame | None:
    """Return the reviewed saved game, or None. A restore may have reassigned its id."""
    saved_game = context.database.games.find_game(mode.game_id) if mode.game_id else None
    return saved_game if saved_game and saved_game.layout == mode.analysis.game.start else None


def begin_attempt(context: Context, saved_game: SavedGame, target: Cursor | Game) -> str:
    """Begin an attempt at `target`: a Cursor of the player's own moves, or an imported Game.

    Return a notice if this replaces a game that is still in progress, or else "".
    """
    history, notice = context.history, ""
    previous = history.current_game
    is_other_game = previous is not saved_game
    if previous and is_other_game and previous.cursor.full_game.moves and not previous.won:
        # A reset clears `start_date`, and a game without one is not listed.
        previous.start_date = previous.start_date or context.today
        if history.current_attempt.cursor.position.result == "playing":
            notice = f"{format_saved_game_title(previous)} is kept in My games."
    if isinstance(target, Cursor):
        history.begin_attempt(Attempt(saved_game, target))
    else:
        cursor = Cursor.from_game_end(replace(saved_game.initial_game, moves=target.moves))
        history.begin_attempt(Attempt(saved_game, cursor, is_untouched=True))
    context.set_mode(None)
    return notice


def _switch_to_game(context: Context, saved_game: SavedGame, target: Cursor | Game) -> Feedback:
    game = target.game if isinstance(target, Cursor) else target
    history = context.history
    is_resuming = isinstance(target, Cursor) and saved_game.is_unfinished
    is_current = saved_game is history.current_game
    is_shown = is_current and history.current_attempt.cursor.game.positions == game.positions
    if is_shown and not (is_resuming and history.current_attempt.hides_own_game):
        context.set_mode(None)
        return Feedback()
    notice = begin_attempt(context, saved_game, target)
    context.announcement = f"{format_saved_game_title(saved_game)} is on the table."
    sentences = _list_warnings(history.current_attempt)
    if is_resuming:
        sentences = ["You are back where you left off."]
    return Feedback(" ".join([*sentences, notice]).strip())


def _list_warnings(attempt: Attempt) -> list[str]:
    """Return sentences on how playing from `attempt`'s position affects the record."""
    saved_game, game = attempt.saved_game, attempt.cursor.game
    if not game.position.cards:
        return []
    if saved_game.won:
        return [PRACTICE_NOTICE]
    if attempt.is_practice:
        return ["You have begun these cards, so this is practice."]
    if attempt.is_untouched and game.moves:
        moves = format_count(len(game.moves), "move")
        return [*list_caveats(game), f"It came with {moves}. To play on from here is help."]
    if len(game.moves) < len(saved_game.cursor.full_game.moves):
        return ["To play on from here takes back moves of your own."]
    return list_caveats(game)


def _get_resume_cursor(context: Context, saved_game: SavedGame) -> Cursor:
    """Return the player's own latest position in `saved_game`."""
    history = context.history
    is_current = saved_game is history.current_game
    if is_current and not saved_game.won and history.current_attempt.has_own_moves:
        return history.current_attempt.cursor
    return saved_game.cursor


def _find_daily_date(context: Context, game: Game) -> str | None:
    """Return the ISO date whose daily deal is `game`, even if it was opened by number."""
    # A daily deal's number is YYYYMMDD followed by six digits.
    if game.deal is None or game.deal < 10**13:
        return None
    day = context.tasks.require_result(find_daily_date, game.deal, game.start.rules)
    return day.isoformat() if day else None
