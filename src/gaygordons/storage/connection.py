"""Opening, copying and quarantining SQLite files."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from ..model.errors import StorageUnavailableError
from . import copies

# The suffix of the lock file, which is in the database's directory.
LOCK_SUFFIX = ".lock"
# SQLite's name for a private database that spills to disk, and is deleted when it is closed.
TEMPORARY_DATABASE = ""

Fault = Literal["locked", "corrupt", "unwritable"]

_FAULTS: dict[int, Fault] = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_CORRUPT: "corrupt",
    sqlite3.SQLITE_NOTADB: "corrupt",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_FULL: "unwritable",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
}


def classify_error(error: sqlite3.Error) -> Fault | None:
    """Return None if `error` indicates a bug and not a fault of the file."""
    # The low byte is the primary result code.
    return _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Convert a disk or file fault to StorageUnavailableError. Other errors propagate."""
    try:
        yield
    except StorageUnavailableError:
        raise
    except OSError as error:
        raise StorageUnavailableError(f"cannot use {path} ({error.strerror})") from error
    except sqlite3.Error as error:
        if classify_error(error) == "locked":
            raise StorageUnavailableError(f"another program is holding {path}; try again") from None
        if classify_error(error):
            raise StorageUnavailableError(f"cannot use {path} just now ({error})") from error
        raise


def get_file_status(path: Path) -> os.stat_result | None:
    """Unlike `Path.exists`, this raises PermissionError if the directory is unreadable."""
    try:
        return path.stat()
    except FileNotFoundError, NotADirectoryError:
        return None


def is_over_size_limit(path: Path) -> bool:
    """Whether `path` is larger than RLIMIT_FSIZE, the offset beyond which writes fail."""
    if sys.platform == "win32" or sys.platform == "emscripten":
        return False
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    with suppress(OSError):
        return limit != resource.RLIM_INFINITY and path.stat().st_size > limit
    return False


def connect(path: Path | str, timeout: float = 0) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        # Deleting the journal is the commit, so that too must reach the disk.
        db.execute("PRAGMA synchronous = EXTRA")
        # On macOS a plain sync goes no further than the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        db.close()
        if isinstance(error, sqlite3.Error) and classify_error(error):
            raise
        # SQLite cannot parse the header or the schema, and its message may not be valid UTF-8.
        raise _make_corruption_error() from error
    return db


def _make_corruption_error() -> sqlite3.DatabaseError:
    error = sqlite3.DatabaseError("database disk image is malformed")
    error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    return error


def copy_in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect(":memory:")
    copy_pages(db, copy)
    return copy


def copy_pages(db: sqlite3.Connection, target: sqlite3.Connection) -> None:
    with db:
        # `backup` has no lock timeout, so a read acquires the lock first.
        db.execute("BEGIN")
        db.execute("SELECT 1 FROM sqlite_master").fetchone()
        db.backup(target)


def write_header(path: Path) -> None:
    """Give a 0-byte file a database header, if possible, so that 0 bytes always means a loss."""
    with suppress(sqlite3.Error), closing(connect(path)) as db, db:
        db.execute("BEGIN IMMEDIATE")


def lock_exclusively(db: sqlite3.Connection) -> None:
    """Hold an exclusive lock until `db` is closed."""
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    with db:
        db.execute("BEGIN EXCLUSIVE")


def write_copy(db: sqlite3.Connection, target: Path, base_path: Path) -> None:
    with copies.write_atomically(target, base_path) as partial, closing(connect(partial)) as copy:
        # A failed copy is deleted, so it needs no journal.
        copy.execute("PRAGMA journal_mode = OFF")
        db.backup(copy)


def save_copy(db: sqlite3.Connection, path: Path, reason: copies.CopyReason) -> Path:
    copy_path = copies.make_copy_path(path, reason)
    write_copy(db, copy_path, path)
    return copy_path


def check_integrity(db: sqlite3.Connection, check: str = "integrity_check(1)") -> None:
    """Raise a DatabaseError with the code SQLITE_CORRUPT if the pragma `check` fails."""
    # SQLite's report may quote damaged bytes, which Python cannot decode.
    with suppress(UnicodeDecodeError):
        if db.execute(f"PRAGMA {check}").fetchone()[0] == "ok":
            return
    raise _make_corruption_error()


def is_corrupt(path: Path, timeout: float = 0) -> bool:
    try:
        with closing(connect(path, timeout)) as db:
            check_integrity(db)
    except sqlite3.DatabaseError as error:
        if classify_error(error) != "corrupt":
            raise
        return True
    return False


def quarantine_database(path: Path, timeout: float) -> Path | None:
    """Move a corrupt file's bytes to a copy. Return None if another process has done that."""
    # SQLite cannot lock a file that it cannot read, so the lock file is the mutex.
    with closing(connect(path.with_suffix(LOCK_SUFFIX), timeout)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not is_corrupt(path, timeout):
            return None
        copy_path = copies.make_copy_path(path, "damaged")
        with copies.write_atomically(copy_path, path) as partial:
            shutil.copyfile(path, partial)
        # If the file were renamed, a process that had it open would use the new file's journal.
        os.truncate(path, 0)
        write_header(path)
        return copy_path
