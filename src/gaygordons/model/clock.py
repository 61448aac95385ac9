"""The game clock. Front ends report visibility and input; only this module decides what counts."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .history import History

# All constants are in seconds. A front end ticks the clock at about this interval.
HEARTBEAT_SECONDS = 2
# A longer gap between ticks is excluded, because the process or the computer was suspended.
MAX_TICK_GAP = 5 * HEARTBEAT_SECONDS
# The clock stops after this long with no input.
IDLE_TIMEOUT = 5 * 60
# While the table is unchanged, time is saved in amounts of at least this, which a crash may lose.
SAVE_INTERVAL = 8


class Clock:
    """Accumulates one session's time, and adds it to the current attempt.

    Durations come from `get_monotonic_time`, so a change of the system clock does not affect them.
    `get_unix_time` only measures the overlap with time that another session has saved.
    """

    def __init__(
        self,
        get_monotonic_time: Callable[[], float] = time.monotonic,
        get_unix_time: Callable[[], float] = time.time,
    ) -> None:
        self._get_monotonic_time, self._get_unix_time = get_monotonic_time, get_unix_time
        self._last_tick = get_monotonic_time()
        self._idle_seconds = self._unsaved_seconds = 0.0
        # The state at the last committed transaction.
        self._is_visible = self._is_running = False
        self._last_clock_at = 0.0
        # What the current transaction leaves unsaved. A rollback leaves `_unsaved_seconds` intact.
        self.pending_seconds = 0.0

    @property
    def seconds_until_idle(self) -> float:
        return max(0, IDLE_TIMEOUT - self._idle_seconds)

    def tick(self) -> None:
        """Accumulate the time since the previous tick."""
        now = self._get_monotonic_time()
        gap, self._last_tick = now - self._last_tick, now
        if not self._is_visible:
            self._idle_seconds = 0
        elif gap <= MAX_TICK_GAP:
            if self._is_running:
                self._unsaved_seconds += min(gap, self.seconds_until_idle)
            self._idle_seconds += gap

    def record_input(self) -> None:
        self.tick()
        self._idle_seconds = 0

    @contextmanager
    def save_time(self, history: History, is_visible: Callable[[], bool]) -> Iterator[None]:
        """Wrap a command, and save the time before it if the table changes or a save is due."""
        unix_time, previous_state = self._get_unix_time(), (history.revision, history.paused)
        seconds = self._unsaved_seconds if is_clock_running(history) else 0
        if history.clock_at != self._last_clock_at:
            # Another session has saved the time up to `clock_at`.
            seconds = min(seconds, max(0, unix_time - history.clock_at))
        attempt = history.current_attempt if seconds else None
        yield
        is_due = seconds >= SAVE_INTERVAL or not (self.seconds_until_idle and is_visible())
        if (history.revision, history.paused) != previous_state or (attempt and is_due):
            if attempt:
                attempt.add_seconds(seconds)
            history.clock_at, seconds = unix_time, 0
        self.pending_seconds = seconds

    def commit(self, history: History, *, is_visible: bool) -> None:
        """Call this once the transaction that contains `save_time` is committed."""
        self._unsaved_seconds, self._last_clock_at = self.pending_seconds, history.clock_at
        self._is_visible, self._is_running = is_visible, is_clock_running(history)


def is_clock_running(history: History) -> bool:
    if not history.attempts or history.paused or history.current_attempt.is_untouched:
        return False
    attempt = history.current_attempt
    is_counted = attempt.practice_seconds is not None or attempt.saved_game.is_unfinished
    return is_counted and attempt.cursor.position.result == "playing"
