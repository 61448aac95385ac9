"""The functions that the site's workers call by name. Arguments and results are str or bytes."""

import json
import pickle
from functools import cache, partial
from pathlib import Path
from typing import Protocol

from ...core.cards import format_sentence
from ...core.game import truncate_game
from ...core.text.writer import write_game
from ...model.errors import CommandRejectedError, StorageUnavailableError
from ...play.builder import build_table
from ...play.game.queued_moves import apply_queued_moves
from ...play.session import Session
from ...storage import copies
from ...storage.store import Store
from ..api import Api, serialise_response

# indexeddb-sync.js persists this directory. The path is part of the stored keys.
DATA_DIRECTORY = "/games"
# Each tab has its own interpreter, and therefore one session.
SESSION_ID = "tab"


class Buffer(Protocol):
    """Pyodide's proxy for a JavaScript buffer."""

    def to_bytes(self) -> bytes: ...


@cache
def _get_api() -> Api:
    return Api(Store(Path(DATA_DIRECTORY, "gaygordons.sqlite3")))


def _get_session() -> Session:
    return _get_api().get_session(SESSION_ID)


def handle_request(envelope_json: str) -> str:
    """A `start` envelope may also have `queued_moves`, which were made on the preview."""
    envelope = json.loads(envelope_json)
    if queued_moves := envelope.pop("queued_moves", None):
        session = _get_session()
        session.today = envelope["today"]
        session.execute_global_command(partial(apply_queued_moves, **queued_moves), blocking=True)
    envelope["session_id"] = SESSION_ID
    return serialise_response(_get_api().handle_request(envelope))


def get_preview() -> str:
    """Return JSON for previews.js: a new session's view, and the game's initial position."""
    session = Session(_get_api().store)
    session.today, session.is_visible = _get_session().today, False
    view = session.refresh_view()
    assert session.cursor
    game = truncate_game(session.cursor.full_game, 0)
    start = {"cards": write_game(game), "table": build_table(game.start, game.start)}
    return json.dumps({"view": view, "start": start}, default=vars)


def create_backup(copy_name: str) -> bytes | str:
    """Return the backup's content, or an error message."""
    try:
        return _get_api().create_backup(copy_name)
    except (CommandRejectedError, StorageUnavailableError) as error:
        return format_sentence(error)


def restore_backup(content: Buffer) -> str:
    return serialise_response(_get_api().restore_backup(content.to_bytes()))


def copy_unsaved_database() -> None:
    """Copy this tab's database before another tab's revision overwrites it."""
    path = _get_api().store.path
    copies.make_copy_path(path, "unsaved").write_bytes(path.read_bytes())


def set_notice(notice: str) -> None:
    _get_api().store.event_notice = notice


def get_pending_task() -> bytes | None:
    task = _get_session().get_pending_task()
    return pickle.dumps(task) if task else None


def run_task(pickled_task: Buffer) -> bytes:
    """Runs in the solver worker, which has no session and no database."""
    task = pickle.loads(pickled_task.to_bytes())
    return pickle.dumps((task, task()))


def store_task_result(pickled_result: Buffer) -> None:
    _get_session().store_task_result(*pickle.loads(pickled_result.to_bytes()))
