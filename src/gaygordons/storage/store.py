"""The player's SQLite database, with an in-memory fallback for when it is unwritable."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..core.cards import format_list
from ..model.errors import StorageUnavailableError
from ..model.settings import Settings
from . import ancestry, connection, copies, data_directory
from .migrations import UnknownFormatError, check_format, get_format_version
from .transaction import UnitOfWork, run_with_repair


def get_default_path() -> Path:
    # The import is local because the static site, which gives its own path, lacks this package.
    import platformdirs

    home = os.environ.get("GAYGORDONS_HOME") or platformdirs.user_data_dir("gaygordons", False)
    return Path(home).expanduser() / "gaygordons.sqlite3"


class Store:
    """A store keeps no connection open, so other processes can use the file at any time.

    While the file is unwritable, transactions run on an in-memory fallback copy. After each one,
    the store tries to write the fallback back to the file.
    """

    def __init__(self, path: Path | None = None, timeout: float = 10) -> None:
        self.path = path or get_default_path()
        self._is_default_path = path is None
        self._timeout = timeout
        self._lock = threading.Lock()
        self._fallback: sqlite3.Connection | None = None
        # The file's stamp when the fallback was created. None if it must never be written back.
        self._base_stamp: tuple[object, ...] | None = None
        self._was_opened = False
        # The parts of the notice: a current fault, a past event, and the data lost in repairs.
        self._fault_notice = self.event_notice = ""
        self._losses: list[str] = []
        self._is_loss_notice = False

    @classmethod
    def create_in_memory(cls) -> Store:
        store = cls(Path(":memory:"))
        store._fallback = connection.connect(":memory:")
        # An in-memory database is lost when it is closed, so it lives as long as the store.
        weakref.finalize(store, store._fallback.close)
        return store

    @property
    def notice(self) -> str:
        repair_notice = ""
        if self._losses:
            lost = format_list(dict.fromkeys(self._losses))
            repair_notice = f"Your saved games had a fault, which cost {lost}. The rest is whole."
        return " ".join(filter(None, [self._fault_notice, self.event_notice, repair_notice]))

    def dismiss_notice(self) -> None:
        """Clear every part of the notice except a current fault."""
        self.event_notice, self._losses, self._is_loss_notice = "", [], False

    def run_transaction[T](
        self, work: Callable[[UnitOfWork], T], timeout: float | None = None
    ) -> T:
        """Run `work` atomically, perhaps more than once, and commit before returning.

        Raise StorageUnavailableError if the database is not available within `timeout` seconds.
        """

        def run_work(db: sqlite3.Connection) -> T:
            result = run_with_repair(db, work, self._losses)
            # The file is new since the loss, so any restore came later, perhaps in another tab.
            if self._is_loss_notice and ancestry.read_restored_digest(db):
                self.dismiss_notice()
            return result

        return self._run_with_recovery(run_work, timeout)

    @contextmanager
    def open_record(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection with no error recovery: a corrupt file raises, and is not moved."""
        with self._acquire_lock(self._timeout):
            if fallback := self._pending_fallback:
                yield fallback
            else:
                with closing(self._open_database(self._timeout)) as db:
                    yield db

    def replace_with(self, source: sqlite3.Connection) -> Path | None:
        """Overwrite the file with `source`. Return the path of its copy, if one is needed."""
        ancestry.mark_restored(source)
        has_settings = self.run_transaction(lambda work: work.history.settings != Settings())
        with self._acquire_lock(self._timeout), connection.translate_errors(self.path):
            with closing(self._open_database(self._timeout)) as db:
                connection.lock_exclusively(db)
                record, copy_path = self._pending_fallback or db, None
                if _needs_copy(record, has_settings):
                    copy_path = connection.save_copy(record, self.path, "replaced")
                try:
                    source.backup(db)
                except sqlite3.Error:
                    if copy_path:
                        copy_path.unlink()
                    raise
            self._close_fallback()
        return copy_path

    def purge(self) -> None:
        """Erase deleted data from the file's free pages, and delete the file's copies."""
        if self._fallback and not self._pending_fallback:
            raise StorageUnavailableError(
                f"{self.path} cannot be used by this release, so it is not erased"
            )
        with connection.translate_errors(self.path):
            # The copies go first, because rewriting the file needs room.
            for copy in copies.find_copy_paths(self.path, *copies.NAME_MARKERS):
                copy.unlink()
        self._run_with_recovery(lambda db: db.execute("VACUUM"))
        if self._fallback:
            raise StorageUnavailableError(
                f"cannot write {self.path}, so your games are not erased yet"
            )

    def flush(self) -> None:
        """Write the fallback to the file. Raise StorageUnavailableError if changes stay unsaved."""
        if not self._pending_fallback:
            return
        with self._acquire_lock(self._timeout):
            with suppress(StorageUnavailableError), connection.translate_errors(self.path):
                self._save_fallback(self._timeout)
            if self._fallback and _read_stamp(self._fallback) != self._base_stamp:
                raise StorageUnavailableError(
                    f"cannot write {self.path}: your latest moves are not saved"
                )

    @property
    def _pending_fallback(self) -> sqlite3.Connection | None:
        return None if self._base_stamp is None else self._fallback

    def _run_with_recovery[T](
        self, operation: Callable[[sqlite3.Connection], T], timeout: float | None = None
    ) -> T:
        timeout = self._timeout if timeout is None else timeout
        with self._acquire_lock(timeout):
            # The retry uses the new file, after a corrupt one is quarantined.
            for _ in range(2):
                if self._fallback:
                    break
                try:
                    with closing(self._open_database(timeout)) as db:
                        result = operation(db)
                    self._was_opened = True
                    return result
                except UnknownFormatError as error:
                    self._disable_saving(error)
                except sqlite3.Error as error:
                    self._handle_error(error, timeout)
            return self._run_on_fallback(operation)

    def _open_database(self, timeout: float) -> sqlite3.Connection:
        # If the directory cannot be created, `connect` raises SQLITE_CANTOPEN.
        with suppress(OSError):
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if self._is_default_path and not (
                self._was_opened and data_directory.has_content(self.path)
            ):
                data_directory.make_private(self.path)
                cause = "emptied" if connection.get_file_status(self.path) else "deleted"
                if data_directory.create_file(self.path) or self._was_opened:
                    self._report_loss(f"Your saved games have gone: {self.path} has been {cause}.")
        db = connection.connect(self.path, timeout)
        if connection.is_over_size_limit(self.path):
            # A write would fail midway, and so would its rollback, leaving the file unreadable.
            db.execute("PRAGMA query_only = ON")
        return db

    def _report_loss(self, message: str) -> None:
        self.event_notice = f"{message} A backup can bring them back."
        self._is_loss_notice = True

    def _handle_error(self, error: sqlite3.Error, timeout: float) -> None:
        with connection.translate_errors(self.path):
            # Corruption can also cause a generic SQL error.
            fault = connection.classify_error(error)
            match fault or (connection.is_corrupt(self.path, timeout) and "corrupt"):
                case "corrupt":
                    if copy_path := connection.quarantine_database(self.path, timeout):
                        self._report_loss(
                            f"Your saved games were damaged. They are set aside as {copy_path}."
                        )
                case "unwritable":
                    self._create_fallback(timeout)
                    self._fault_notice = (
                        f"Your games are not being saved: cannot write {self.path} ({error})."
                        " They will be as soon as that passes."
                    )
                case _:
                    raise error

    def _create_fallback(self, timeout: float) -> None:
        """Raise if the file is unreadable, because an empty fallback would hide the games."""
        if self._was_opened or connection.get_file_status(self.path):
            with closing(connection.connect(self.path, timeout)) as db:
                self._fallback = connection.copy_in_memory(db)
        else:
            self._fallback = connection.connect(":memory:")
        self._base_stamp = _read_stamp(self._fallback)

    def _disable_saving(self, error: UnknownFormatError) -> None:
        self._fallback, self._base_stamp = connection.connect(":memory:"), None
        self._fault_notice = (
            f"{self.path} {error}, and is left untouched. Your games are not being saved."
        )

    def _run_on_fallback[T](self, operation: Callable[[sqlite3.Connection], T]) -> T:
        if not self._fallback:
            raise StorageUnavailableError(f"{self.path} is damaged, and cannot be replaced")
        try:
            result = operation(self._fallback)
        except UnknownFormatError as error:
            self._disable_saving(error)
            return self._run_on_fallback(operation)
        except sqlite3.DatabaseError as error:
            if connection.classify_error(error) == "unwritable" and self._base_stamp is not None:
                # The in-memory copy is unwritable too, so the database header forbids writes.
                self._disable_saving(UnknownFormatError("is in a form that cannot be written"))
                return self._run_on_fallback(operation)
            if connection.classify_error(error) != "corrupt":
                raise
            self._close_fallback()
            reason = f"{self.path} is damaged, and cannot be written"
            raise StorageUnavailableError(reason) from error
        with suppress(StorageUnavailableError), connection.translate_errors(self.path):
            self._save_fallback(0)
        return result

    def _save_fallback(self, timeout: float) -> None:
        if not (fallback := self._pending_fallback):
            return
        with closing(self._open_database(timeout)) as db:
            connection.lock_exclusively(db)
            if _read_stamp(db) == self._base_stamp:
                fallback.backup(db)
            elif _read_stamp(fallback) != self._base_stamp:
                copy_path = connection.save_copy(fallback, self.path, "unsaved")
                self.event_notice = (
                    "Another window has saved since this one could."
                    f" What you played here meanwhile is kept as {copy_path},"
                    " which you can restore."
                )
        self._close_fallback()

    def _close_fallback(self) -> None:
        if self._fallback:
            self._fallback.close()
        self._fallback, self._fault_notice = None, ""

    @contextmanager
    def _acquire_lock(self, timeout: float) -> Iterator[None]:
        if not self._lock.acquire(timeout=timeout):
            raise StorageUnavailableError(f"{self.path} is busy; try again")
        try:
            yield
        finally:
            self._lock.release()


def _needs_copy(db: sqlite3.Connection, has_settings: bool) -> bool:
    """False only if `db` is known to be empty, or unchanged since its restore."""
    try:
        check_format(db)
        is_empty = not (has_settings or ancestry.has_progress(db))
        return not (is_empty or ancestry.is_unchanged_since_restore(db))
    except UnknownFormatError, sqlite3.DatabaseError:
        return True


def _read_stamp(db: sqlite3.Connection) -> tuple[object, ...]:
    """Return a value that changes with every transaction that writes."""
    has_state = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchone()
    state = db.execute("SELECT * FROM state").fetchone() if has_state else None
    return get_format_version(db), *(state or ())
