"""The expected errors of a command. Both roll back its transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..core.errors import InputError


class CommandRejectedError(Exception):
    """The command is not allowed. The message is a player-facing clause."""


class StorageUnavailableError(OSError):
    """The database is temporarily unusable. The message is a player-facing clause."""


@contextmanager
def reject_invalid_input() -> Iterator[None]:
    """Convert an InputError from parsing user input to a CommandRejectedError."""
    try:
        yield
    except InputError as error:
        raise CommandRejectedError(str(error)) from error
