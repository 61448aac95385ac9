"""Running a call in a thread. It is apart from tasks.py because the static site has no threads."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


def run_in_thread[T](function: Callable[..., T], *arguments: object) -> Future[T]:
    """Use a daemon thread, since a pool would delay exit behind a locked file or a search."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def resolve_future() -> None:
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            # `Future.result` raises it again.
            future.set_exception(error)

    threading.Thread(target=resolve_future, daemon=True).start()
    return future
