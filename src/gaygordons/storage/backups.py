"""Backup and restore. Both copy only the rows of the format's own tables."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from stat import S_ISREG

from ..model.errors import CommandRejectedError, StorageUnavailableError
from . import ancestry, connection, copies, migrations
from .migrations import UnknownFormatError, check_format, get_format_version
from .store import Store

# In seconds, for a backup that another program has locked.
LOCK_TIMEOUT = 5


def write_backup(store: Store, path: Path) -> None:
    """Write a backup to `path`, which may hold only a backup that the record descends from."""
    with connection.translate_errors(path):
        # The rename would replace a symbolic link, and leave its target stale.
        target = path.resolve()
        previous_token = _read_target_token(store, path)
    remedy = "Restore your last backup"
    if previous_token:
        remedy = f"That file is untouched: to bring its games back, run `gaygordons restore {path}`"
    token = os.urandom(16).hex()
    # The record gets the token before the snapshot, so that a concurrent reset or restore drops it.
    with (
        _translate_record_errors(store, remedy),
        _register_token(store, token),
        closing(_copy_record(store)) as games,
    ):
        if previous_token and not ancestry.has_token(games, previous_token):
            raise CommandRejectedError(
                f"your saved games do not descend from {path}, so replacing it could lose data."
                f" {remedy}. To back up the games that you have now, name another file"
            )
        ancestry.add_token(games, token)
        with connection.translate_errors(path):
            connection.write_copy(games, target, base_path=target)


def load_backup(path: Path, name: str) -> sqlite3.Connection:
    """Load a backup into a temporary database, in the current format.

    Raise CommandRejectedError, citing `name`, if `path` is not a valid backup.
    """
    format_error = CommandRejectedError(f"{name} is not a backup of gaygordons")
    corruption_error = CommandRejectedError(
        f"{name} is damaged, or was cut short when it was copied. Try another copy"
    )
    with path.open("rb") as file:
        if file.read(6) != b"SQLite":
            raise format_error
    try:
        with closing(connection.connect(path, LOCK_TIMEOUT)) as db:
            db.execute("BEGIN")
            # SQLite misses a cut in the last page, whose lost bytes it reads as zeros.
            if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
                raise corruption_error
            if not get_format_version(db):
                raise format_error
            return _copy_rows(db)
    except UnknownFormatError as error:
        raise CommandRejectedError(f"{name} {error}") from None
    except sqlite3.DatabaseError as error:
        if connection.classify_error(error) in ("locked", "unwritable"):
            raise CommandRejectedError(f"{name} cannot be read just now ({error})") from None
        raise corruption_error from None


def create_backup_bytes(store: Store) -> bytes:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "backup")
        write_backup(store, path)
        return path.read_bytes()


def restore_bytes(store: Store, data: bytes) -> Path | None:
    """Return the path of the copy of the replaced games, if one was kept."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "backup")
        path.write_bytes(data)
        with closing(load_backup(path, "that file")) as games:
            copy_path = store.replace_with(games)
    # Any notice refers to the replaced games.
    store.dismiss_notice()
    return copy_path


def get_copy_path(store: Store, name: str) -> Path:
    if name not in (copy.name for copy in copies.list_copies(store.path)):
        raise CommandRejectedError("that copy has gone")
    return store.path.with_name(name)


def delete_copy(store: Store, name: str) -> None:
    with connection.translate_errors(store.path.parent):
        get_copy_path(store, name).unlink()


def _copy_rows(source: sqlite3.Connection) -> sqlite3.Connection:
    """Copy the rows to a temporary database, without evaluating any index or view of `source`."""
    check_format(source)
    version, games = get_format_version(source), connection.connect(connection.TEMPORARY_DATABASE)
    games.execute("BEGIN")
    migrations.migrate_database(games, version)
    source.execute("PRAGMA ignore_check_constraints = ON")
    for table, columns in migrations.get_expected_tables(version).items():
        # The full check would run the expression of any index that the source defines.
        connection.check_integrity(source, f"quick_check({table})")
        rows = source.execute(f"SELECT * FROM {table} NOT INDEXED")
        games.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
    migrations.migrate_database(games)
    games.commit()
    return games


def _copy_record(store: Store) -> sqlite3.Connection:
    # The snapshot is a fast page copy, so the record is not locked during the slower checks.
    with closing(connection.connect(connection.TEMPORARY_DATABASE)) as snapshot:
        with store.open_record() as db:
            connection.copy_pages(db, snapshot)
        connection.check_integrity(snapshot)
        return _copy_rows(snapshot)


@contextmanager
def _register_token(store: Store, token: str) -> Iterator[None]:
    """Add `token` to the record, if that is writable, and remove it if the block raises."""
    try:
        with store.open_record() as db:
            ancestry.add_token(db, token)
    except sqlite3.Error as error:
        if connection.classify_error(error) != "unwritable":
            raise
    try:
        yield
    except BaseException:
        with suppress(sqlite3.Error, StorageUnavailableError), store.open_record() as db:
            ancestry.remove_token(db, token)
        raise


@contextmanager
def _translate_record_errors(store: Store, remedy: str) -> Iterator[None]:
    try:
        yield
    except UnknownFormatError as error:
        raise CommandRejectedError(f"no backup was made: {store.path} {error}. {remedy}") from None
    except sqlite3.DatabaseError as error:
        if connection.classify_error(error) in ("locked", "unwritable"):
            raise StorageUnavailableError(f"cannot read {store.path} just now ({error})") from error
        reason = f"your saved games are damaged, so no backup was made. {remedy}"
        raise CommandRejectedError(reason) from None


def _read_target_token(store: Store, path: Path) -> str | None:
    """Return None if `path` is missing or empty, and reject it if it has no valid token."""
    status = connection.get_file_status(path)
    if status is None or (S_ISREG(status.st_mode) and not status.st_size):
        return None
    if connection.get_file_status(store.path) and path.samefile(store.path):
        raise CommandRejectedError(f"{path} is the file that the games are kept in")
    if S_ISREG(status.st_mode):
        with (
            suppress(UnknownFormatError, sqlite3.DatabaseError),
            closing(connection.connect(path, LOCK_TIMEOUT)) as db,
        ):
            check_format(db)
            if token := ancestry.read_latest_token(db):
                return token
            if get_format_version(db):
                raise CommandRejectedError(
                    f"{path} is from a release before 1.4.0, or is not an unmodified backup,"
                    " so replacing it could lose data. Name another file"
                )
    raise CommandRejectedError(f"{path} is there already, and is not a backup of your games")
