"""Creation of the database file, and the permissions of the data directory."""

from contextlib import suppress
from pathlib import Path

from . import copies
from .connection import LOCK_SUFFIX, get_file_status, write_header


def create_file(path: Path) -> bool:
    """Create the database if it is missing or empty. Return whether an earlier one was lost."""
    # The lock file is created once the database has content, and outlives it.
    lock_path = path.with_suffix(LOCK_SUFFIX)
    had_lock = get_file_status(lock_path) is not None
    was_empty = not has_content(path)
    if was_empty:
        # SQLite would make the file world-readable. A journal inherits its database's mode.
        with suppress(OSError):
            path.touch(0o600)
        write_header(path)
    if has_content(path):
        with suppress(OSError):
            lock_path.touch(0o600)
    return had_lock and was_empty


def has_content(path: Path) -> bool:
    status = get_file_status(path)
    return status is not None and status.st_size > 0


def make_private(path: Path) -> None:
    """Remove group and other permissions from the database `path` and its related files.

    GAYGORDONS_HOME may name a shared directory, so the directory's own mode changes only if it
    contains no other file.
    """
    suffixes = path.suffix, f"{path.suffix}-journal", LOCK_SUFFIX
    owned_paths = copies.find_copy_paths(path, *copies.NAME_MARKERS)
    owned_paths.update(map(path.with_suffix, suffixes))
    if set(path.parent.iterdir()) <= owned_paths:
        owned_paths.add(path.parent)
    for owned_path in owned_paths:
        # The file may be missing, or its file system read-only or without permissions.
        with suppress(OSError):
            owned_path.chmod(owned_path.stat().st_mode & 0o700)
