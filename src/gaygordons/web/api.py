"""The page's API. It is independent of HTTP, because the static site runs it in Pyodide."""

import json
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.cards import PACK, describe_card
from ..core.rules import PRESETS, Rules, get_rule_options
from ..core.text.lines import MAX_BYTES
from ..core.text.reader import OptionLabels
from ..core.text.urls import GAME_KEYS
from ..model.clock import HEARTBEAT_SECONDS, IDLE_TIMEOUT, MAX_TICK_GAP
from ..model.errors import CommandRejectedError, StorageUnavailableError, reject_invalid_input
from ..play.actions import execute_action, update_settings
from ..play.coach.commands import advance_demo
from ..play.descriptions import describe_resolved_game
from ..play.game.deals import deal_numbered_game, deal_random_game, reset_record
from ..play.game.pencil import toggle_pencil_mark
from ..play.game.saved_games import resume_game
from ..play.game.selection import play_pair, select_card
from ..play.game.urls import open_daily_deal, open_resolved_game, open_url_query, parse_day
from ..play.record.sharing import build_sharing
from ..play.record.statistics import list_past_games
from ..play.review.commands import go_to_step, open_imported_review, open_review
from ..play.session import Command, Session
from ..play.training.curriculum import open_lesson, open_next_mistake, open_puzzle
from ..play.view import help as help_text
from ..play.view.types import Rejection, View
from ..solver.catalog.resolver import ResolvedGame, resolve_text
from ..storage import backups, copies
from ..storage.store import Store
from . import messages
from .messages import ApiResponse, Envelope, Guide

# The size of the LRU cache of sessions. An evicted tab restarts from the stored game.
MAX_SESSIONS = 32
# An uploaded backup is held in memory.
MAX_BACKUP_BYTES = 256 * 2**20
# These quote the controls of import-form.js.
_OPTION_LABELS = OptionLabels(
    five_piles='"Each line is one of five piles"', rows='"Each line is a row across the table"'
)

GUIDE = Guide(
    card_names={card: describe_card(card) for card in PACK},
    mark_names=help_text.CARD_MARK_NAMES,
    marker_legend=help_text.MARKER_LEGEND,
    key_bindings=help_text.KEY_BINDINGS,
    repeatable_actions=help_text.REPEATABLE_ACTIONS,
    deal_kinds=help_text.DEAL_KINDS,
    grade_note=help_text.GRADE_NOTE,
    rule_choices=help_text.RULE_CHOICES,
    presets={name: get_rule_options(rules) for name, rules in PRESETS.items()},
    game_url_keys=GAME_KEYS,
    heartbeat_seconds=HEARTBEAT_SECONDS,
    max_tick_gap_seconds=MAX_TICK_GAP,
    idle_timeout_seconds=IDLE_TIMEOUT,
    max_text_bytes=MAX_BYTES,
    max_backup_bytes=MAX_BACKUP_BYTES,
)


def serialise_response(response: ApiResponse) -> str:
    return json.dumps(response, default=vars)


class Api:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._sessions: dict[str, Session] = {}
        self._lock = threading.Lock()

    def get_session(self, session_id: str) -> Session:
        with self._lock:
            # Reinsertion keeps the least recently used session first.
            session = self._sessions.pop(session_id, None) or Session(self.store)
            self._sessions[session_id] = session
            if len(self._sessions) > MAX_SESSIONS:
                del self._sessions[next(iter(self._sessions))]
            return session

    def handle_request(self, envelope: Envelope) -> ApiResponse:
        """A rejection or a storage failure is returned in the response, not raised."""
        session, request = self.get_session(envelope["session_id"]), envelope["request"]
        try:
            # "run_task" bypasses the request queue, so its envelope may be stale.
            if request["action"] != "run_task":
                session.today = parse_day(envelope["today"]).isoformat()
                session.is_visible = envelope["is_visible"]
                # After a server restart, reopen the page's puzzle, lesson or review.
                if not session.cursor and (url_query := envelope.get("url_query")):
                    _open_url(session, url_query)
            result = _dispatch_request(session, request)
        except (CommandRejectedError, StorageUnavailableError) as error:
            return ApiResponse(rejection=Rejection.from_error(error))
        return ApiResponse(result, result.rejection) if isinstance(result, View) else result

    def close(self) -> None:
        """Save each session's clock."""
        for session in list(self._sessions.values()):
            session.close()

    def create_backup(self, copy_name: str = "") -> bytes:
        """Return a backup, or the copy `copy_name`. Raises CommandRejectedError or OSError."""
        if copy_name:
            return backups.get_copy_path(self.store, copy_name).read_bytes()
        return backups.create_backup_bytes(self.store)

    def restore_backup(self, content: bytes) -> ApiResponse:
        """Replace the database with the backup `content`. The page must then resend `start`."""
        try:
            copy_path = backups.restore_bytes(self.store, content)
        except (CommandRejectedError, StorageUnavailableError) as error:
            return ApiResponse(rejection=Rejection.from_error(error))
        copy_note = " A copy of those that they replaced is kept." if copy_path else ""
        return ApiResponse(note=f"Your games are restored.{copy_note}")


def _dispatch_request(session: Session, request: messages.Request) -> View | ApiResponse:
    if build_command := _POSITION_COMMANDS.get(request["action"]):
        return session.execute_command(build_command(request))
    if build_command := _GLOBAL_COMMANDS.get(request["action"]):
        return session.execute_global_command(build_command(request))
    return _HANDLERS[request["action"]](session, request)


def _open_url(session: Session, url_query: str) -> View:
    return session.execute_global_command(partial(open_url_query, query=url_query), blocking=True)


def _start_session(session: Session, request: messages.StartRequest) -> ApiResponse:
    view = _open_url(session, request["url_query"])
    return ApiResponse(view, view.rejection, GUIDE)


def _refresh_view(session: Session, request: messages.SimpleRequest) -> View:
    if request.get("had_input"):
        session.record_input()
    return session.refresh_view()


def _run_task(session: Session, _request: messages.SimpleRequest) -> ApiResponse:
    session.run_pending_task()
    return ApiResponse()


def _reset_record(session: Session, _request: messages.SimpleRequest) -> View:
    view = session.execute_global_command(reset_record)
    if not view.rejection:
        session.store.purge()
    return view


def _delete_copy(session: Session, request: messages.DeleteCopyRequest) -> ApiResponse:
    backups.delete_copy(session.store, request["name"])
    return ApiResponse(note="The copy is deleted.")


def _build_deal_command(request: messages.DealRequest) -> Command:
    rules = _parse_rules(request["rules"])
    if "number" in request:
        return partial(deal_numbered_game, number=request["number"], rules=rules)
    return partial(deal_random_game, rules=rules, kind=request.get("kind"))


def _build_daily_command(request: messages.DailyRequest) -> Command:
    rules = _parse_rules(request["rules"]) if "rules" in request else None
    return partial(open_daily_deal, day=request.get("day"), rules=rules)


def _parse_rules(text: str) -> Rules:
    with reject_invalid_input():
        return Rules.parse(text)


def _resolve_text(request: messages.TextRequest) -> ResolvedGame:
    override = f"piles={request['piles']}" if "piles" in request else ""
    rules, rows = _parse_rules(request["rules"]), request.get("rows", False)
    with reject_invalid_input():
        return resolve_text(
            request["text"], override, rows=rows, default_rules=rules, labels=_OPTION_LABELS
        )


# These two tables build the command of a request. A command without arguments belongs in
# play/actions.py, and arrives as "execute", unless it must not be a prompt command, as every
# `Action` is. These apply to the position that the player saw, so they are rejected if it is stale.
_POSITION_COMMANDS: dict[str, Callable[[Any], Command]] = {
    "execute": lambda request: partial(
        execute_action, name=request["name"], is_repeat=request.get("is_repeat", False)
    ),
    "select_card": lambda request: partial(
        select_card, card=request["card"], is_double_click=request.get("is_double", False)
    ),
    "pencil": lambda request: partial(toggle_pencil_mark, card=request["card"]),
    "play": lambda request: partial(play_pair, input_pair=request["pair"]),
    "step": lambda request: partial(go_to_step, step=request["step"]),
    "advance_demo": lambda _: advance_demo,
}
# These do not depend on the position.
_GLOBAL_COMMANDS: dict[str, Callable[[Any], Command]] = {
    "deal": _build_deal_command,
    "daily": _build_daily_command,
    "open_text": lambda request: partial(open_resolved_game, resolved=_resolve_text(request)),
    "review_text": lambda request: partial(open_imported_review, game=_resolve_text(request).game),
    "review": lambda request: partial(
        open_review, game_id=request["game"], checksum=request.get("checksum")
    ),
    "resume_game": lambda request: partial(
        resume_game, game_id=request["game"], checksum=request.get("checksum")
    ),
    "puzzle": lambda request: partial(
        open_puzzle, number=request.get("number"), theme=request.get("theme")
    ),
    "lesson": lambda request: partial(open_lesson, number=request["number"]),
    "open_mistake": lambda _: open_next_mistake,
    "configure": lambda request: partial(update_settings, changes=request["settings"]),
}
# The handler of every other request action.
_HANDLERS: dict[str, Callable[[Session, Any], View | ApiResponse]] = {
    "start": _start_session,
    "get_view": _refresh_view,
    "run_task": _run_task,
    "reset": _reset_record,
    "delete_copy": _delete_copy,
    # Queries.
    "record": lambda session, _: ApiResponse(
        record=session.get_record(), copies=copies.list_copies(session.store.path)
    ),
    "list_past_games": lambda session, request: ApiResponse(
        older_games=session.execute_query(lambda context: list_past_games(context, request["game"]))
    ),
    "syllabus": lambda session, _: ApiResponse(syllabus=session.get_syllabus()),
    "sharing": lambda session, _: ApiResponse(sharing=session.execute_query(build_sharing)),
    "check_text": lambda _, request: ApiResponse(
        note=describe_resolved_game(_resolve_text(request))
    ),
}
