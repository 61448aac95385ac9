"""Concurrent sessions, killed processes and temporary disk faults."""

import random
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import httpx
import pytest
from support.driver import SessionDriver
from support.helpers import COMMAND, WINNING_LINE, make_key_header, run_cli, run_server
from support.sample_record import (
    CURRENT_MOVES,
    GAME_COUNT,
    SAMPLE_COUNTS,
)

from gaygordons.cli.common import flush_store
from gaygordons.model.errors import StorageUnavailableError
from gaygordons.play.game.selection import play_pair
from gaygordons.storage import connection
from gaygordons.storage.backups import write_backup
from gaygordons.storage.copies import list_copies
from gaygordons.storage.store import Store, get_default_path


@pytest.fixture
def set_disk_fault(monkeypatch):
    """Permissions would not stop a test that runs as root, so this injects SQLite errors."""
    connect = connection.connect

    def set_fault(fault):
        def connect_with_fault(path, timeout=0):
            is_file = isinstance(path, Path)
            if is_file and fault == "unreadable":
                return connect(path / "nowhere")
            db = connect(path, timeout)
            db.execute(f"PRAGMA query_only = {is_file and fault == 'read-only'}")
            return db

        monkeypatch.setattr(connection, "connect", connect_with_fault)

    return set_fault


def test_a_connection_uses_the_strictest_sync_settings(sample_driver):
    level = sample_driver.session.execute_query(
        lambda context: context.database.games.db.execute("PRAGMA synchronous").fetchone()
    )
    assert tuple(level) == (3,)  # EXTRA
    with closing(connection.connect(get_default_path())) as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


def test_a_move_from_a_stale_view_is_rejected(sample_driver):
    other = SessionDriver()
    other.refresh_view()
    sample_driver.play_pairs(WINNING_LINE[2:3])
    view = other.execute_actions("undo")
    assert "another window" in view.message.text
    assert view.step == len(CURRENT_MOVES) + 1


def test_concurrent_sessions_make_each_move_once(sample_driver):
    def play_remaining_moves(_):
        session, move_count = SessionDriver().session, 0
        while (step := session.refresh_view().step) < len(WINNING_LINE):
            move_count += session.execute_command(
                partial(play_pair, input_pair=WINNING_LINE[step])
            ).event in (
                "pair",
                "won",
            )
        return move_count

    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(play_remaining_moves, range(3))) == len(WINNING_LINE) - len(
            CURRENT_MOVES
        )
    assert sample_driver.get_counts() == (GAME_COUNT, 2, 1)


def test_killing_the_process_loses_no_acknowledged_move(sample_driver):
    rng, pipe = random.Random(4), subprocess.PIPE
    for _ in range(5):
        move_count = sample_driver.reopen_session().step
        with subprocess.Popen([*COMMAND, "play"], stdin=pipe, stdout=pipe, text=True) as game:
            game.stdin.write(
                "".join(f"{a} {b}\n" for a, b in WINNING_LINE[move_count : move_count + 4])
            )
            game.stdin.flush()
            acknowledged = (line for line in game.stdout if line.startswith("Removed"))
            for _ in range(read_count := rng.randint(1, 3)):
                next(acknowledged)
            time.sleep(rng.random() / 100)
            game.kill()
            acknowledged_count = move_count + read_count + len(list(acknowledged))
        view = sample_driver.reopen_session()
        assert view.notice == ""
        assert view.step >= acknowledged_count
        assert sample_driver.game.moves == WINNING_LINE[: view.step]


def test_play_continues_on_a_read_only_file_and_saving_resumes(sample_driver, set_disk_fault):
    set_disk_fault("read-only")
    assert "not being saved" in sample_driver.play_pairs(WINNING_LINE[2:5]).notice
    assert sample_driver.game.moves == WINNING_LINE[:5]
    assert sample_driver.get_counts() == SAMPLE_COUNTS
    set_disk_fault(None)
    assert sample_driver.refresh_view().notice == ""
    assert sample_driver.reopen_session().step == 5


def test_saving_resumes_after_a_full_disk(sample_driver, monkeypatch):
    connect = connection.connect

    def connect_to_full_disk(path, timeout=0):
        db = connect(path, timeout)
        if path != ":memory:":
            db.execute("PRAGMA max_page_count = 1")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(connection, "connect", connect_to_full_disk)
        views = [sample_driver.deal_game(number) for number in range(1, 30)]
    assert [view.title for view in views] == [f"Deal {number}" for number in range(1, 30)]
    assert "disk is full" in views[-1].notice
    assert sample_driver.refresh_view().notice == ""
    assert sample_driver.reopen_session().title == "Deal 29"


def test_while_the_file_cannot_be_read_nothing_changes_or_looks_empty(
    sample_driver, set_disk_fault
):
    before = sample_driver.refresh_view()
    set_disk_fault("unreadable")
    view = sample_driver.execute_command(play_pair, input_pair=WINNING_LINE[2])
    assert view.table == before.table
    assert "Nothing was changed" in view.notice
    with pytest.raises(StorageUnavailableError):
        sample_driver.get_record()
    set_disk_fault(None)
    assert sample_driver.play_pairs(WINNING_LINE[2:3]).notice == ""
    assert sample_driver.get_counts() == SAMPLE_COUNTS


# Permissions do not restrict root, so the process first drops its capabilities. It keeps its user
# id, because the interpreter and the sources may be readable only by their owner.
RUN_UNPRIVILEGED = """
import ctypes, os, sys
from gaygordons.cli import main
if os.geteuid() == 0:
    CAPABILITY_VERSION_3 = 0x20080522
    header, no_capabilities = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(header, no_capabilities) == 0
main(sys.argv[1:])
"""


def run_unprivileged(*arguments):
    command = [sys.executable, "-c", RUN_UNPRIVILEGED, *arguments]
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=120)


@pytest.mark.posix("permissions")
@pytest.mark.parametrize("arguments", [["stats", "--json"], ["backup", "games.sqlite3"]])
def test_an_unreadable_data_directory_is_an_error(sample_driver, home, monkeypatch, arguments):
    monkeypatch.chdir(home.parent)
    home.chmod(0)
    try:
        result = run_unprivileged(*arguments)
    finally:
        home.chmod(0o700)
    assert result.returncode == 2
    assert result.stdout == ""
    assert str(get_default_path()) in result.stderr
    assert not Path("games.sqlite3").exists()


def test_listing_copies_raises_if_the_directory_is_unreadable(monkeypatch):
    monkeypatch.setattr(Path, "iterdir", Mock(side_effect=PermissionError(13, "Permission denied")))
    with pytest.raises(StorageUnavailableError, match=r"cannot list.*Permission denied"):
        list_copies(get_default_path())


def test_a_missing_directory_has_no_copies():
    assert list_copies(get_default_path()) == []


@pytest.mark.posix("permissions")
def test_a_backup_can_be_written_to_a_write_only_directory(sample_driver, tmp_path):
    (directory := tmp_path / "write-only").mkdir(0o300)
    result = run_unprivileged("backup", directory / "backup")
    directory.chmod(0o700)
    assert result.returncode == 0
    assert SessionDriver(Store(directory / "backup")).get_counts() == SAMPLE_COUNTS


@pytest.mark.posix("permissions")
def test_a_read_only_record_can_be_backed_up(sample_driver, home, tmp_path):
    get_default_path().chmod(0o400)
    assert run_unprivileged("backup", tmp_path / "backup").returncode == 0
    assert SessionDriver(Store(tmp_path / "backup")).get_counts() == SAMPLE_COUNTS


def test_a_backup_includes_unsaved_moves(sample_driver, set_disk_fault, tmp_path):
    set_disk_fault("read-only")
    sample_driver.play_pairs(WINNING_LINE[2:5])
    write_backup(sample_driver.session.store, tmp_path / "backup")
    set_disk_fault(None)
    assert SessionDriver(Store(tmp_path / "backup")).refresh_view().step == 5


@pytest.mark.posix("resource limits")
@pytest.mark.parametrize("size_limit", [8_000, 50_000])
def test_play_continues_in_memory_if_the_file_exceeds_the_size_limit(sample_driver, size_limit):
    script = (
        "import resource; from gaygordons.cli import main;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size_limit},) * 2); main(['play'])"
    )
    moves = "".join(f"{first} {second}\n" for first, second in WINNING_LINE[2:5])
    result = subprocess.run(
        [sys.executable, "-B", "-c", script], input=moves, capture_output=True, text=True
    )
    assert result.stdout.count("Removed") == 3
    assert "are not saved" in result.stderr
    assert result.returncode == 2
    assert sample_driver.reopen_session().step == len(CURRENT_MOVES)


def test_unsaved_moves_never_overwrite_another_sessions_changes(
    sample_driver, home, set_disk_fault
):
    set_disk_fault("read-only")
    sample_driver.play_pairs(WINNING_LINE[2:5])
    set_disk_fault(None)
    SessionDriver().deal_game(7)
    notice = sample_driver.refresh_view().notice
    (copy_path,) = home.glob("*unsaved*")
    assert copy_path.name in notice
    assert sample_driver.refresh_view().title == "Deal 7"
    assert SessionDriver(Store(copy_path)).refresh_view().step == 5


def test_play_continues_if_the_directory_cannot_be_created(home):
    home.write_text("a file is in the way")
    driver = SessionDriver()
    assert "not being saved" in driver.deal_game(7).notice
    home.unlink()
    assert driver.refresh_view().notice == ""
    assert driver.reopen_session().title == "Deal 7"


def test_a_locked_file_is_reported_and_does_not_block_close(sample_driver):
    short_timeout_driver, long_timeout_driver = (
        SessionDriver(Store(timeout=0.05)),
        SessionDriver(Store(timeout=3600)),
    )
    short_timeout_driver.refresh_view()
    long_timeout_driver.refresh_view()
    with closing(sqlite3.connect(get_default_path())) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert "another program" in short_timeout_driver.execute_actions("undo").notice
        long_timeout_driver.session.close()
    assert short_timeout_driver.refresh_view().step == len(CURRENT_MOVES)
    assert short_timeout_driver.view.notice == ""


def test_an_unsaved_demo_stops_after_another_session_deals(sample_driver, set_disk_fault):
    set_disk_fault("read-only")
    sample_driver.run_demo(1)
    set_disk_fault(None)
    SessionDriver().deal_game(7)
    sample_driver.refresh_view()
    view = sample_driver.refresh_view()
    assert view.title == "Deal 7"
    assert view.demo_delay is None


@pytest.mark.slow
@pytest.mark.posix("signals")
@pytest.mark.parametrize(
    ("signal_number", "is_writable", "status"),
    [(signal.SIGINT, True, 0), (signal.SIGTERM, True, 143), (signal.SIGINT, False, 2)],
)
def test_a_stopped_server_saves_pending_changes_or_reports_failure(
    home, signal_number, is_writable, status
):
    home.write_text("a file is in the way", "ascii")
    with run_server("--port", 0, "--deal", 100001) as (server, url):
        for pair in WINNING_LINE:
            request = {"action": "play", "pair": pair}
            envelope = {
                "session_id": "",
                "today": "2026-12-25",
                "is_visible": True,
                "request": request,
            }
            httpx.post(
                f"{url}api", json=envelope, headers=make_key_header(url), trust_env=False
            ).raise_for_status()
        if is_writable:
            home.unlink()
        server.send_signal(signal_number)
        stderr = server.communicate(timeout=60)[1]
    assert server.returncode == status
    assert ("are not saved" in stderr) == (not is_writable)
    assert SessionDriver().get_counts()[1] == is_writable


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [(["play"], "are not saved"), (["stats", "--reset"], "not erased")],
)
def test_a_command_that_exits_with_unsaved_changes_reports_them(home, arguments, expected_text):
    home.write_text("a file is in the way", "ascii")
    result = run_cli(*arguments, stdin="y\n")
    assert result.returncode == 2
    assert expected_text in result.stderr


def test_the_final_save_reports_the_copy_of_conflicting_moves(
    sample_driver, set_disk_fault, capsys
):
    set_disk_fault("read-only")
    sample_driver.reopen_session()
    flush_store(sample_driver.session.store)
    sample_driver.play_pairs(WINNING_LINE[2:5])
    set_disk_fault(None)
    SessionDriver().deal_game(7)
    flush_store(sample_driver.session.store)
    assert capsys.readouterr().err.count("gaygordons-unsaved-") == 1
