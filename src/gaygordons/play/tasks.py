"""Solver calls, which run outside transactions so that no move waits behind a search.

A command calls `require_result`. If the result is not cached, the command is rolled back and the
view has a `task_id`. The front end then calls `Session.run_pending_task` where that blocks nothing,
and `Session.refresh_view`, which retries the command.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, cast

# Enough for every position of a game, so that undo and redo need no new search.
MAX_CACHED_RESULTS = 100


@dataclass(frozen=True)
class SolverTask:
    """A pure function and its arguments. The task and its result must be picklable."""

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]

    def __call__(self) -> object:
        return self.function(*self.arguments)


class ResultPendingError(Exception):
    def __init__(self, task: SolverTask) -> None:
        self.task = task


@dataclass
class TaskCache:
    """A session's task results, and the first task whose result a transaction lacked."""

    results: dict[SolverTask, object] = field(default_factory=dict)
    pending_task: SolverTask | None = None

    def store_result(self, task: SolverTask, result: object) -> None:
        self.results[task] = result
        if len(self.results) > MAX_CACHED_RESULTS:
            del self.results[next(iter(self.results))]

    def require_result[T](self, function: Callable[..., T], *arguments: Hashable) -> T:
        """Return the cached result, or raise ResultPendingError."""
        task = SolverTask(function, arguments)
        if task not in self.results:
            raise ResultPendingError(task)
        return cast(T, self.results[task])

    def request_result[T](self, function: Callable[..., T], *arguments: Hashable) -> T | None:
        """Return the cached result, or make the task pending and return None."""
        task = SolverTask(function, arguments)
        if task not in self.results:
            self.pending_task = self.pending_task or task
        return cast(T | None, self.results.get(task))
