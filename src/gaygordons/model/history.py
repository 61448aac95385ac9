"""The undo history: a sequence of attempts, and an index into it.

Undo therefore reverts a restart or a new deal in the same way as a move.
"""

import random
from dataclasses import dataclass, field

from ..core.rules import STANDARD, Rules
from .saved_game import Attempt, SavedGame
from .settings import Settings


@dataclass
class History:
    # Storage loads only the attempts around `attempts[current_index]`.
    attempts: list[Attempt] = field(default_factory=list)
    current_index: int = 0
    # This changes with the table, so that a session can detect a stale view.
    revision: int = 0
    paused: bool = False
    # The Unix time up to which the clock has been counted.
    clock_at: float = 0.0
    settings: Settings = field(default_factory=Settings)
    # The rules that the player last chose, which new deals use.
    rules: Rules = STANDARD
    # Wins count toward the next grade from this play order on. Choosing a grade sets it.
    grade_start_index: int = 0

    @property
    def current_attempt(self) -> Attempt:
        return self.attempts[self.current_index]

    @property
    def current_game(self) -> SavedGame | None:
        """None only before the first deal."""
        return self.current_attempt.saved_game if self.attempts else None

    @property
    def can_undo(self) -> bool:
        return self.current_attempt.cursor.move_count > 0 or self.current_index > 0

    @property
    def can_redo(self) -> bool:
        has_later_attempt = self.current_index + 1 < len(self.attempts)
        return bool(self.current_attempt.cursor.next_pair) or has_later_attempt

    def undo_step(self) -> None:
        if self.current_attempt.cursor.move_count:
            self.rewind_to_move(self.current_attempt.cursor.move_count - 1)
        else:
            self._select_attempt(self.current_index - 1)

    def redo_step(self) -> None:
        if self.current_attempt.cursor.next_pair:
            self.current_attempt.cursor = self.current_attempt.cursor.step_forward()
            self.mark_changed()
        else:
            self._select_attempt(self.current_index + 1)
            self.current_attempt.cursor = self.current_attempt.cursor.go_to_move(0)

    def rewind_to_move(self, move_count: int) -> None:
        self.current_attempt.rewind_to_move(move_count)
        self.mark_changed()

    def drop_later_attempts(self) -> None:
        """Clear the redo history. The games stay in the record."""
        del self.attempts[self.current_index + 1 :]

    def begin_attempt(self, attempt: Attempt) -> None:
        if attempt.is_practice:
            attempt.practice_seconds = 0
        if self.attempts:
            self.current_attempt.close()
            self.drop_later_attempts()
        self.attempts.append(attempt)
        self._select_attempt(len(self.attempts) - 1)

    def mark_changed(self) -> None:
        # A counter could reach the same value by other moves in a backup or an unsaved copy.
        self.revision = random.getrandbits(48)
        self.paused = False

    def _select_attempt(self, index: int) -> None:
        self.current_index = index
        self.mark_changed()
