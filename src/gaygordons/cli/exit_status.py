"""Exit statuses, and the conversion of exceptions to error messages."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES

from ..core.errors import InputError, escape_unprintable
from ..model.errors import CommandRejectedError

EXIT_SUCCESS = 0
EXIT_UNWINNABLE = 1
EXIT_ERROR = 2
# Python exits with 1 on an uncaught exception, which would be read as EXIT_UNWINNABLE.
EXIT_INTERNAL_ERROR = 70
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141

# The message of the RuntimeError raised when there is no memory for a new thread.
_THREAD_START_ERROR = "can't start new thread"


def run_with_error_handling(command: Callable[[], int]) -> int:
    """Call `command`, flush its output, and return the exit status."""
    _configure_streams()
    try:
        try:
            status = command()
        except SystemExit as exit_request:
            status = int(exit_request.code or EXIT_SUCCESS)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = EXIT_INTERRUPTED
    except Exception as error:
        if _is_broken_pipe(error):
            return EXIT_BROKEN_PIPE
        status = EXIT_ERROR if _is_expected_error(error) else EXIT_INTERNAL_ERROR
        # The stream that failed may be stderr itself.
        with suppress(OSError):
            if status == EXIT_ERROR:
                print_error(error)
            else:
                sys.excepthook(type(error), error, error.__traceback__)
    finally:
        _drop_unwritten_output()
    return status


def install_sigterm_handler() -> None:
    """Raise SystemExit on SIGTERM, so that cleanup saves the game and restores the terminal."""
    signal.signal(signal.SIGTERM, lambda signum, _: sys.exit(128 + signum))


def print_message(message: str) -> None:
    """Print `message` to stderr, unless it is empty."""
    if message:
        print(escape_unprintable(message), file=sys.stderr, flush=True)


def print_error(error: Exception) -> None:
    print_message(f"gaygordons: {_format_error(error)}")


def _is_broken_pipe(error: Exception) -> bool:
    # Windows reports a broken pipe as EINVAL. An invalid path does too, but sets `filename`.
    is_einval = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_einval and os.name == "nt")


def _is_expected_error(error: Exception) -> bool:
    """Return whether `error` is caused by invalid input or the environment, not by a bug."""
    if isinstance(error, ImportError):
        # An extension module fails to load when memory is low. NumPy chains that ImportError.
        path = getattr(error.__cause__ or error, "path", None) or ""
        return path.endswith(tuple(EXTENSION_SUFFIXES))
    expected_types = CommandRejectedError | InputError | OSError | MemoryError
    return isinstance(error, expected_types) or str(error) == _THREAD_START_ERROR


def _format_error(error: Exception) -> str:
    if isinstance(error, MemoryError) or str(error) == _THREAD_START_ERROR:
        return "there is not enough memory"
    if isinstance(error, ImportError):
        return f"a part of the program could not be loaded: {error.__cause__ or error}"
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.errno == errno.EBADF:
        return "standard input or output is closed"
    return f"{error.filename}: {error.strerror}" if error.filename else error.strerror


def _configure_streams() -> None:
    # Python sets a closed stream to None and discards writes to it. Open each replacement in the
    # opposite direction, so that using it raises OSError.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    # Closing stderr only suppresses messages, so its replacement is writable.
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would decode a pipe with the legacy code page, and keep the byte-order mark.
            is_piped_stdin = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if is_piped_stdin else None, errors="replace")


def _drop_unwritten_output() -> None:
    """Redirect failed streams to the null device, or the flush at exit would change the status."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
