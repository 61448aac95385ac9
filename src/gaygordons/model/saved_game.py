"""A game in the player's record, and the attempts at it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from ..core.cards import Card, Pair
from ..core.game import Game, truncate_game
from ..core.position import Position
from ..solver.search.grades import Grade
from .cursor import Cursor
from .wins import WinKind, classify_win, make_move_range

Difficulty = Grade | Literal["unwinnable"]


@dataclass
class SavedGame:
    """A game, unique per layout and rule set. After a win its statistics are frozen."""

    # The winning moves or, before a win, the latest moves and the position to resume at.
    cursor: Cursor
    # Whether it was dealt as winnable, so that showing its grade reveals nothing.
    known_winnable: bool = False
    daily_date: str | None = None
    # Imported moves from which the player started this game. They count as assisted.
    imported_moves: tuple[Pair, ...] = ()
    # Whether its time counts, which needs a full pack and no help.
    is_timed: bool = True
    # This is None until the grade is computed.
    grade: Difficulty | None = None
    # The date of the first move. Until then, the game does not count.
    start_date: str | None = None
    seconds: float = 0.0
    won: bool = False
    # The numbers of the moves that were undone. None for a game from release 1.0.
    undone_moves: frozenset[int] | None = frozenset()
    # The assisted move numbers of the win. Before a win, `HelpLog` stores them.
    assisted_moves: frozenset[int] = frozenset()
    # This is replaced, never changed in place, so that storage can tell when to save it.
    pencil_marks: Mapping[Card, int] = field(default_factory=dict)
    # Variations abandoned in this transaction, which storage saves for mistake analysis.
    new_variations: tuple[tuple[Pair, ...], ...] = ()
    id: int | None = None

    @property
    def initial_game(self) -> Game:
        """The game before any move."""
        return truncate_game(self.cursor.full_game, 0)

    @property
    def layout(self) -> Position:
        return self.cursor.full_game.start

    @property
    def is_unfinished(self) -> bool:
        return bool(self.start_date) and not self.won

    @property
    def win_kind(self) -> WinKind | None:
        if not self.won:
            return None
        has_no_undo = self.undone_moves == frozenset()
        return classify_win(is_assisted=bool(self.assisted_moves), has_no_undo=has_no_undo)

    def count_common_moves(self, game: Game) -> int:
        """Return the length of the common prefix of `game.moves` and the saved moves."""
        pairs = zip(self.cursor.full_game.moves, game.moves, strict=False)
        return len(list(takewhile(lambda moves: set(moves[0]) == set(moves[1]), pairs)))

    def record_undone_moves(self, start_count: int, end_count: int) -> None:
        if not self.won and self.undone_moves is not None:
            self.undone_moves |= make_move_range(start_count, end_count)


@dataclass
class Attempt:
    """One attempt at a game. It changes nothing in the record until the player makes a move."""

    saved_game: SavedGame
    cursor: Cursor
    # Whether it is as dealt or imported, with no move by the player.
    is_untouched: bool = False
    # Whether the demo played its latest move.
    is_demo_move: bool = False
    # A practice attempt has a clock of its own, and never changes `saved_game`.
    practice_seconds: float | None = None
    id: int | None = None

    @property
    def seconds(self) -> float:
        return self.saved_game.seconds if self.practice_seconds is None else self.practice_seconds

    @property
    def is_practice(self) -> bool:
        """True for a won game, except at the win itself, and for imported moves of a begun game."""
        if self.practice_seconds is not None:
            return True
        if self.saved_game.won:
            return bool(self.cursor.position.cards)
        # A game that a reset kept has moves, but no start date.
        is_begun = self.saved_game.start_date or self.saved_game.cursor.full_game.moves
        return bool(self.is_untouched and self.cursor.full_game.moves and is_begun)

    @property
    def has_own_moves(self) -> bool:
        """False if the attempt is untouched, or is practice beside the player's unwon game."""
        return not self.is_untouched and (self.saved_game.won or not self.is_practice)

    @property
    def hides_own_game(self) -> bool:
        """Whether the player has an unfinished game of these cards that is not this attempt."""
        return self.saved_game.is_unfinished and not self.has_own_moves

    def add_seconds(self, seconds: float) -> None:
        if self.practice_seconds is None:
            self.saved_game.seconds += seconds
        else:
            self.practice_seconds += seconds

    def play(
        self, pair: Pair, today: str, assisted_moves: frozenset[int], *, shown: bool = False
    ) -> None:
        """The only code that marks a game as started or won, so that neither happens twice.

        `assisted_moves` has the move numbers in the `HelpLog` for these cards.
        """
        saved_game, previous_game = self.saved_game, self.cursor.game
        imported_moves = previous_game.moves if self.is_untouched else ()
        if self.is_practice:
            self.practice_seconds = self.seconds
        self.cursor, self.is_demo_move, self.is_untouched = self.cursor.play(pair), shown, False
        if self.has_own_moves and self.cursor.position.result == "stuck":
            self.save_variation()
        if self.is_practice:
            return
        # A restart counts as an undo only at the next move, so undoing the restart is free.
        common_count = saved_game.count_common_moves(previous_game)
        saved_game.record_undone_moves(common_count, len(saved_game.cursor.full_game.moves))
        saved_game.imported_moves = imported_moves or saved_game.imported_moves
        saved_game.start_date, saved_game.cursor = saved_game.start_date or today, self.cursor
        if self.cursor.position.result == "won" and not shown:
            saved_game.won = True
            saved_game.assisted_moves |= assisted_moves
            saved_game.assisted_moves |= make_move_range(0, len(saved_game.imported_moves))
            saved_game.is_timed &= not saved_game.assisted_moves

    def rewind_to_move(self, move_count: int) -> None:
        if self.has_own_moves:
            self.save_variation()
            self.saved_game.record_undone_moves(move_count, self.cursor.move_count)
        self.cursor = self.cursor.go_to_move(move_count)

    def close(self) -> None:
        """Call this before another attempt begins. Undo and resume return to this position."""
        if not self.has_own_moves:
            return
        self.save_variation()
        if not self.saved_game.won:
            rewound_cursor = self.saved_game.cursor.go_to_move(0)
            self.saved_game.cursor = self.cursor if self.cursor.full_game.moves else rewound_cursor

    def save_variation(self) -> None:
        if self.cursor.move_count and self.cursor.full_game.position.result != "won":
            self.saved_game.new_variations += (self.cursor.full_game.moves,)
