"""The front ends' entry point: a command goes in, it is committed, and a view comes out."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from ..core.cards import format_sentence
from ..model.clock import Clock
from ..model.cursor import Cursor
from ..model.errors import CommandRejectedError, StorageUnavailableError
from ..storage.store import Store
from ..storage.transaction import UnitOfWork
from .builder import build_view
from .coach.commands import stop_demo
from .coach.help_log import record_live_status_help
from .context import Command, Context, SessionState
from .game.deals import ensure_current_game
from .game.result import grade_won_game
from .record.background import advance_background_tasks, find_losing_moves
from .record.statistics import read_record
from .tasks import ResultPendingError, SolverTask, TaskCache
from .training.exercises import judge_exercise
from .training.syllabus import build_syllabus
from .view.dialogs import Record, Syllabus
from .view.feedback import Feedback, make_rejection_feedback
from .view.screen_reader import build_announcement, build_prompt_announcement
from .view.types import Rejection, View

__all__ = ["Command", "Session"]

STALE_VIEW_REASON = "the game has changed in another window. This is how it stands now"
# Seconds to wait for a locked file when the player has not asked for anything.
REFRESH_LOCK_TIMEOUT = 0.2


class Session:
    """Session for one tab or terminal. Sessions can share a `Store` across threads.

    Until the first view has been built, its methods propagate StorageUnavailableError.
    """

    def __init__(
        self, store: Store, clock: Clock | None = None, *, is_prompt: bool = False
    ) -> None:
        """If `is_prompt`, announcements and hints suit the plain prompt."""
        self.store = store
        # The front end sets these two. If `today` is None, the system's date is used.
        self.is_visible = True
        self.today: str | None = None
        # The cursor of the latest view. Read-only for front ends.
        self.cursor: Cursor | None = None
        self._state = SessionState()
        self._clock = clock or Clock()
        self._is_prompt = is_prompt
        self._tasks = TaskCache()
        self._lock = threading.RLock()
        self._view: View | None = None

    def execute_command(self, command: Command) -> View:
        """Execute `command`, unless another session has changed the game since the last view."""

        def execute_unless_stale(context: Context) -> Feedback | None:
            if context.is_stale:
                raise CommandRejectedError(STALE_VIEW_REASON)
            ensure_current_game(context)
            return command(context)

        return self.execute_global_command(execute_unless_stale)

    def execute_global_command(self, command: Command, *, blocking: bool = False) -> View:
        """Execute a command that does not depend on the displayed position or need a game.

        With `blocking`, its solver tasks run in this call, so no intermediate view is returned.
        """
        with self._lock:
            self._clock.record_input()
            try:
                return self._execute_or_suspend(command, blocking)
            except StorageUnavailableError as error:
                view = self._repeat_last_view(error, f"Nothing was changed: {error}")
                rejection = Rejection.from_error(error)
                return replace(view, announcement=view.notice, event="refused", rejection=rejection)

    def refresh_view(self) -> View:
        """Return the current view, after retrying any suspended command. Also ticks the clock."""
        with self._lock:
            if self._state.suspended_command:
                return self.execute_global_command(self._state.suspended_command[0])
            try:
                timeout = REFRESH_LOCK_TIMEOUT if self._view else None
                return self._commit_command(_store_background_results, timeout)
            except StorageUnavailableError as error:
                return self._repeat_last_view(error, str(error))

    def record_input(self) -> None:
        """Restart the clock's idle timeout, for input that runs no command."""
        with self._lock:
            self._clock.record_input()

    def tick_clock(self) -> None:
        """The heartbeat of a front end that does not call `refresh_view` periodically."""
        with self._lock:
            self._clock.tick()

    def close(self) -> None:
        """Stop the clock and save its time, waiting at most REFRESH_LOCK_TIMEOUT for each lock."""
        if self._lock.acquire(timeout=REFRESH_LOCK_TIMEOUT):
            try:
                self.is_visible = False
                with suppress(StorageUnavailableError):
                    self._commit_command(_store_background_results, REFRESH_LOCK_TIMEOUT)
            finally:
                self._lock.release()

    def execute_query[T](self, query: Callable[[Context], T], *, ensure_game: bool = True) -> T:
        """Run a read-only query. Raises CommandRejectedError or StorageUnavailableError.

        With `ensure_game`, a game is dealt first if the file has none.
        """

        def run_query(database: UnitOfWork) -> T:
            context = self._create_context(database)
            if ensure_game:
                ensure_current_game(context)
            return query(context)

        with self._lock:
            return self.store.run_transaction(run_query)

    def get_pending_task(self) -> SolverTask | None:
        return self._tasks.pending_task

    def run_pending_task(self) -> None:
        """Run the task in the calling thread, without holding the lock. Then `refresh_view`."""
        if task := self.get_pending_task():
            self.store_task_result(task, task())

    def store_task_result(self, task: SolverTask, result: object) -> None:
        with self._lock:
            self._tasks.store_result(task, result)

    def wait_for_complete_view(self, view: View) -> View:
        """Run the tasks that `view` depends on. Background tasks stay pending."""
        while not view.is_complete:
            self.run_pending_task()
            next_view = self.refresh_view()
            view = replace(
                next_view,
                announcement=f"{view.announcement} {next_view.announcement}".strip(),
                event=next_view.event or view.event,
                rejection=next_view.rejection or view.rejection,
            )
        return view

    def run_background_tasks(self, batches: int = 25) -> None:
        """Grade every ungraded game, and analyse up to `batches` batches of variations."""
        tasks = TaskCache()

        def get_next_task(database: UnitOfWork) -> SolverTask | None:
            tasks.pending_task = None
            advance_background_tasks(database, tasks)
            return tasks.pending_task

        while (task := self.store.run_transaction(get_next_task)) and batches:
            tasks.store_result(task, task())
            batches -= task.function is find_losing_moves

    def get_record(self, *, reveal_unwinnable: bool = False) -> Record:
        self.run_background_tasks(batches=1)
        query = partial(read_record, reveal_unwinnable=reveal_unwinnable)
        return self.execute_query(query, ensure_game=False)

    def get_syllabus(self) -> Syllabus:
        self.run_background_tasks()
        return self.execute_query(build_syllabus)

    def _execute_or_suspend(self, command: Command, blocking: bool) -> View:
        try:
            return self._commit_command(command)
        except ResultPendingError as error:
            if not blocking:
                return self._commit_command(partial(_suspend_command, command, error.task))
            self.store_task_result(error.task, error.task())
            return self._execute_or_suspend(command, blocking)
        except CommandRejectedError as error:
            view = self._commit_command(partial(_show_rejection, error))
            return replace(view, rejection=Rejection.from_error(error))

    def _commit_command(self, command: Command, timeout: float | None = None) -> View:
        self._clock.tick()
        transaction = partial(self._run_command, command)
        context, view, has_new_feedback = self.store.run_transaction(transaction, timeout)
        # The session's own state changes only after the commit.
        self._state, self.cursor, self._tasks = context.state, context.cursor, context.tasks
        self._clock.commit(context.history, is_visible=self._is_game_visible(context))
        last_view, task = self._view, self._tasks.pending_task
        if last_view and last_view.notice == self.store.notice and view.event == "pair":
            self.store.dismiss_notice()
        task_id = hash(task) % 2**31 + 1 if task else None
        view = replace(view, notice=self.store.notice, task_id=task_id)
        build = build_prompt_announcement if self._is_prompt else build_announcement
        announcement = build(last_view, view, has_new_feedback)
        self._view = replace(view, announcement=announcement)
        return self._view

    def _run_command(self, command: Command, database: UnitOfWork) -> tuple[Context, View, bool]:
        """The body of one transaction. The flag is whether `command` returned feedback."""
        context = self._create_context(database)
        if context.is_stale:
            stale_feedback = Feedback(format_sentence(STALE_VIEW_REASON))
            context.state = SessionState(context.state.revision, feedback=stale_feedback)
        state, tasks = context.state, context.tasks
        if state.suspended_command and state.suspended_command[0] is command:
            state.suspended_command = None
        with self._clock.save_time(context.history, partial(self._is_game_visible, context)):
            if feedback := command(context):
                # New feedback cancels any suspended command.
                state.feedback, state.suspended_command = feedback, None
            tasks.pending_task = state.suspended_command[1] if state.suspended_command else None
            ensure_current_game(context)
            state.feedback = judge_exercise(context) or state.feedback
            record_live_status_help(context)
            grade_won_game(context)
        state.revision = context.history.revision
        view = build_view(context, self._clock, self.is_visible)
        # While a background task is running, do not slow a move by querying for the next one.
        running_task = self._tasks.pending_task if self._view and self._view.is_complete else None
        if running_task and running_task not in tasks.results:
            tasks.pending_task = tasks.pending_task or running_task
        else:
            advance_background_tasks(database, tasks)
        return context, view, feedback is not None

    def _is_game_visible(self, context: Context) -> bool:
        return self.is_visible and not context.state.mode

    def _create_context(self, database: UnitOfWork) -> Context:
        today = self.today or date.today().isoformat()
        tasks = TaskCache(self._tasks.results)
        return Context(database, replace(self._state), tasks, today, self._is_prompt)

    def _repeat_last_view(self, error: StorageUnavailableError, clause: str) -> View:
        """Return the last view with `clause` as its notice. Raises `error` if there is none."""
        if self._view is None:
            raise error
        self._state.suspended_command = self._tasks.pending_task = None
        notice = format_sentence(clause)
        view = replace(self._view, event=None, task_id=None, is_busy=False, is_complete=True)
        self._view = replace(view, notice=notice, announcement="" if view.notice else notice)
        return self._view


def _store_background_results(context: Context) -> None:
    """The command of a refresh. It runs before the view is built, which shows any new grade."""
    advance_background_tasks(context.database, context.tasks)


def _suspend_command(command: Command, task: SolverTask, context: Context) -> None:
    context.state.suspended_command = command, task
    stop_demo(context)


def _show_rejection(error: CommandRejectedError, context: Context) -> Feedback:
    context.event = "refused"
    return make_rejection_feedback(error)
