"""The row types that storage queries return."""

from typing import Literal, NamedTuple

from ..core.game import Game
from .saved_game import Difficulty
from .wins import WinKind

# The status of a started game.
GameStatus = WinKind | Literal["in hand", "unfinished"]
# (game id, serialized rules, grade, win kind, seconds if the game is timed). A plain tuple is
# faster to construct than a NamedTuple.
Outcome = tuple[int, str, Difficulty | None, WinKind | None, int | None]
PracticeKind = Literal["lesson", "puzzle"]


class GameSummary(NamedTuple):
    """The columns of a started game that the list of past games shows."""

    id: int
    date: str
    deal: str | None
    daily: str | None
    rules: str
    grade: Difficulty | None
    seconds: int
    layout: str
    win: WinKind | None


class Variation(NamedTuple):
    """A move sequence that the player undid or abandoned. One with a losing move is a mistake."""

    id: int
    game_id: int
    game: Game
    losing_move: int | None
    # Whether a hint or a wrong pair has occurred since the mistake was last solved.
    had_error: bool


class ExerciseProgress(NamedTuple):
    """The player's results for a puzzle, or for one part of a lesson."""

    number: int
    part_index: int
    # Whether it has ever been solved.
    solved: bool
    # Whether the latest attempt included a hint or a wrong pair.
    had_error: bool
    # Whether the first attempt included a hint or a wrong pair.
    had_first_try_error: bool
    # The count of attempted puzzles when this one was last shown.
    last_seen_count: int
