"""Export of the displayed game as text, URL queries and a daily result."""

from datetime import date
from urllib.parse import urlencode

from ...core.cards import PACK
from ...core.game import truncate_game
from ...core.rules import STANDARD
from ...core.text.writer import write_game, write_url_query
from ...model.saved_game import SavedGame
from ...solver.catalog.fair_index import get_table_deal
from ..context import Context
from ..game.saved_games import find_reviewed_saved_game
from ..modes import Exercise, ReviewState
from ..view.dialogs import Sharing
from ..view.help import format_duration, format_rules_label
from ..view.text import format_day, format_saved_game_title

# A daily result has one mark per segment of the game.
RESULT_SEGMENT_COUNT = 5
UNAIDED_MARK, UNDO_MARK, ASSISTED_MARK, UNKNOWN_MARK = "🟢", "🟨", "🔷", "⬜"
RESULT_LEGEND = f"{UNAIDED_MARK} on my own  {UNDO_MARK} took moves back  {ASSISTED_MARK} had help"


def build_sharing(context: Context) -> Sharing:
    mode, game = context.state.mode, context.cursor.game
    saved_game = _find_displayed_saved_game(context)
    if isinstance(mode, ReviewState) and not mode.variation:
        game = mode.analysis.game
    result = None
    if saved_game and saved_game.daily_date and saved_game.won:
        result = format_daily_result(context, saved_game, saved_game.daily_date)
    history = context.history
    return Sharing(
        title=mode.title if mode else format_saved_game_title(history.current_attempt.saved_game),
        text=write_game(game),
        file_name=f"gaygordons-{game.deal or 'layout'}.txt",
        url_query=_build_start_query(context, saved_game),
        url_query_with_moves=write_url_query(game) if game.moves else None,
        result=result,
        legend=RESULT_LEGEND if result else None,
    )


def build_url_query(context: Context) -> str:
    """Return the query for the page's URL, which is empty for the current game."""
    mode = context.state.mode
    if isinstance(mode, ReviewState):
        return f"{write_url_query(mode.analysis.game)}&view=review&step={mode.step}"
    if mode and mode.game:
        return f"{write_url_query(mode.game)}&view=mistake"
    return _build_start_query(context, None) if mode else ""


def _build_start_query(context: Context, saved_game: SavedGame | None) -> str:
    mode, game = context.state.mode, truncate_game(context.cursor.full_game, 0)
    if isinstance(mode, Exercise) and mode.kind == "puzzle":
        return f"puzzle={mode.number}"
    if isinstance(mode, Exercise) and mode.kind == "lesson":
        return f"lesson={mode.number}-{mode.part_index + 1}"
    day = saved_game.daily_date if saved_game else None
    # Release 1.3.0 may have stored other cards for a date of the daily table.
    if day and get_table_deal(date.fromisoformat(day), game.start.rules) in (None, game.deal):
        rules = {} if game.start.rules == STANDARD else {"rules": str(game.start.rules)}
        return urlencode({"daily": day} | rules)
    return write_url_query(game)


def format_daily_result(context: Context, saved_game: SavedGame, day: str) -> str:
    """Format the layout's first win for sharing, without revealing any card."""
    start = saved_game.layout
    first_win = context.database.games.find_first_win(start) or saved_game
    heading = [f"Gay Gordons, {format_day(day)}", saved_game.grade, format_rules_label(start.rules)]
    marks = "".join(
        _get_segment_mark(first_win.assisted_moves, first_win.undone_moves, segment_index)
        for segment_index in range(RESULT_SEGMENT_COUNT)
    )
    return f"{', '.join(filter(None, heading))}\n{marks} {format_duration(first_win.seconds)}"


def _find_displayed_saved_game(context: Context) -> SavedGame | None:
    mode = context.state.mode
    if isinstance(mode, ReviewState):
        return find_reviewed_saved_game(context, mode)
    return None if mode else context.history.current_attempt.saved_game


def _get_segment_mark(
    assisted_moves: frozenset[int], undone_moves: frozenset[int] | None, segment_index: int
) -> str:
    if undone_moves is None:
        return UNKNOWN_MARK
    if segment_index in map(_get_segment_index, assisted_moves):
        return ASSISTED_MARK
    return UNDO_MARK if segment_index in map(_get_segment_index, undone_moves) else UNAIDED_MARK


def _get_segment_index(move_number: int) -> int:
    total_move_count = len(PACK) // 2
    index = (move_number - 1) * RESULT_SEGMENT_COUNT // total_move_count
    return min(index, RESULT_SEGMENT_COUNT - 1)
