"""Copies of the database in its directory, and atomic file writes."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase
from glob import escape
from pathlib import Path
from typing import Literal, get_args

from ..model.errors import StorageUnavailableError

CopyReason = Literal["replaced", "unsaved", "damaged"]
# The markers in a copy's name. A partial copy is being written, or its process was killed.
NAME_MARKERS = (*get_args(CopyReason), "partial")


@dataclass(frozen=True)
class Copy:
    name: str
    reason: CopyReason
    made: float  # In Unix time.
    size: int  # In bytes.


def list_copies(path: Path) -> list[Copy]:
    """List the copies of the database `path`, the newest first."""
    copies = []
    for reason in get_args(CopyReason):
        for file in find_copy_paths(path, reason):
            # Another process may be deleting it.
            with suppress(FileNotFoundError):
                status = file.stat()
                copies.append(Copy(file.name, reason, status.st_mtime, status.st_size))
    return sorted(copies, key=lambda copy: -copy.made)


def make_copy_path(path: Path, reason: CopyReason) -> Path:
    return path.with_stem(f"{path.stem}-{reason}-{date.today()}-{os.urandom(4).hex()}")


@contextmanager
def write_atomically(target: Path, base_path: Path) -> Iterator[Path]:
    """Yield a temporary file that is then synced to disk and renamed to `target`."""
    # A write-only directory cannot be listed, but can still receive a backup.
    with suppress(StorageUnavailableError):
        for stale_path in find_copy_paths(base_path, "partial"):
            stale_path.unlink(missing_ok=True)
    prefix = f"{base_path.stem}-partial-{date.today()}-"
    descriptor, name = tempfile.mkstemp(base_path.suffix, prefix, base_path.parent)
    os.close(descriptor)
    partial_path = Path(name)
    try:
        yield partial_path
        with partial_path.open("r+b") as file:
            os.fsync(file.fileno())
        partial_path.replace(target)
        _sync_directory(target.parent)
    finally:
        partial_path.unlink(missing_ok=True)


def _sync_directory(directory: Path) -> None:
    # Windows and some file systems cannot sync a directory. SQLite ignores that error too.
    with suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def find_copy_paths(path: Path, *markers: str) -> set[Path]:
    """Match only the exact form of generated names, so that no other file is taken for a copy."""
    try:
        files = list(path.parent.iterdir())
    except FileNotFoundError, NotADirectoryError:
        return set()
    except OSError as error:
        raise StorageUnavailableError(f"cannot list {path.parent} ({error.strerror})") from error
    stem, ending = escape(path.stem), f"????-??-??-????????{escape(path.suffix)}"
    patterns = [f"{stem}-{marker}-{ending}" for marker in markers]
    return {file for file in files for pattern in patterns if fnmatchcase(file.name, pattern)}
