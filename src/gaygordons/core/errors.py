"""Input errors and message helpers. Every InputError message is suitable for a player."""

from types import UnionType


class InputError(ValueError):
    """Invalid user input. Any other ValueError indicates a bug."""


class GameTextError(InputError):
    """Game text that is malformed or describes an impossible game."""

    # The 1-based number of the offending line, if there is one.
    line: int | None = None
    # If there is one, the message without its number.
    reason: str = ""


class AmbiguousTextError(GameTextError):
    """Game text that could mean more than one game."""


class IllegalMoveError(InputError):
    """Two cards that cannot be removed together."""


def require_type(value: object, expected_type: type | UnionType, requirement: str) -> None:
    """Raise TypeError, with `requirement` in its message, unless `value` is an `expected_type`."""
    if not isinstance(value, expected_type):
        raise TypeError(f"{requirement}, got {type(value).__name__}")


def escape_unprintable(text: str) -> str:
    """Escape unprintable characters, so that user input cannot emit terminal control codes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote_input(text: str) -> str:
    """Quote and escape user input for an error message, truncated to 40 characters."""
    return f'"{escape_unprintable(text[:40])}{"..." if len(text) > 40 else ""}"'
