"""The three kinds of win. Stars, marks and statistics are derived from these."""

from typing import Literal

WinKind = Literal["clean win", "won", "won with help"]
STARS: dict[WinKind | None, int] = {"clean win": 3, "won": 2, "won with help": 1, None: 0}


def classify_win(*, is_assisted: bool, has_no_undo: bool) -> WinKind:
    """`has_no_undo` is False if a move was undone, or if that is unknown."""
    if is_assisted:
        return "won with help"
    return "clean win" if has_no_undo else "won"


def make_move_range(start_count: int, end_count: int) -> frozenset[int]:
    """Return the move numbers from `start_count` + 1 to `end_count`, inclusive."""
    return frozenset(range(start_count + 1, end_count + 1))
