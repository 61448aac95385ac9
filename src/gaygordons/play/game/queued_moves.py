"""Replay of the moves that the static site queued while Python was loading."""

from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NotRequired, TypedDict

from ...core.cards import Pair
from ...core.text.reader import read_game
from ...model.clock import IDLE_TIMEOUT, is_clock_running
from ...model.errors import reject_invalid_input
from ..context import Context
from .deals import open_winnable_deal
from .moves import play_game_pair, undo_move
from .saved_games import open_game


class QueuedStep(TypedDict):
    """The full move list after one move or undo, and the seconds since the previous step."""

    moves: list[Pair]
    seconds: float
    # Unix time of the step. Absent from steps stored by release 1.2.
    made: NotRequired[float]


def apply_queued_moves(context: Context, cards: str, steps: list[QueuedStep]) -> None:
    """Replay `steps` on the game text `cards`. `steps[0]` is the page's initial position.

    Steps that do not start at the current position are skipped, so two tabs may both send them.
    """
    history = context.history
    with reject_invalid_input():
        game = read_game(cards)
        positions = [replace(game, moves=tuple(step["moves"])).position for step in steps]
    if not history.current_game and game.deal:
        open_winnable_deal(context, game)
    for (before, after), step in zip(pairwise(positions), steps[1:], strict=True):
        if not history.current_game or history.current_game.layout != game.start:
            open_game(context, game)
        if context.cursor.position != before:
            continue
        if is_clock_running(history):
            # Time before `clock_at` is already counted, possibly by another tab.
            seconds = min(step["seconds"], step.get("made", inf) - history.clock_at)
            history.current_attempt.add_seconds(min(max(seconds, 0), IDLE_TIMEOUT))
        if len(after.cards) < len(before.cards):
            play_game_pair(context, step["moves"][-1])
        elif after != before:
            undo_move(context)
