import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Barrier

import pytest
from support.driver import SessionDriver
from support.helpers import WINNING_LINE
from support.sample_record import (
    CURRENT_MOVES,
    GAME_COUNT,
)

from gaygordons.model.errors import CommandRejectedError
from gaygordons.play.game.deals import reset_record
from gaygordons.play.game.selection import play_pair
from gaygordons.play.record.statistics import read_record
from gaygordons.play.review.commands import open_review
from gaygordons.play.training.syllabus import build_syllabus
from gaygordons.storage.store import Store, get_default_path
from gaygordons.storage.tables import statistics
from gaygordons.web.api import Api


def read_all_rows(driver):
    driver.reopen_session()
    for game in driver.get_record().past.games:
        driver.execute_global_command(open_review, game_id=game.id)
    driver.session.execute_query(build_syllabus)
    return driver.execute_actions("done")


@pytest.mark.parametrize(
    ("statement", "lost_game_count"),
    [
        ("""UPDATE state SET settings = '{"theme": "blue", "four_colours": true}'""", 0),
        ("UPDATE attempts SET played = 99 WHERE id = 4", 0),
        ("UPDATE games SET play_order = 'last' WHERE id = 2", 0),
        ("UPDATE games SET started = '2026-12x25' WHERE id = 1", 0),
        ("UPDATE state SET attempt = 'x', clock_at = 'noon'", 0),
        ("UPDATE games SET seconds = 'soon' WHERE id = 1", 0),
        ("UPDATE games SET seconds = 9e999, daily = '2026-02-31', undone = x'ff' WHERE id = 1", 0),
        ("UPDATE games SET moves = '9D-2S' WHERE id = 1", 0),
        ("UPDATE games SET moves = CAST(x'ff' AS TEXT), grade = 7, played = -1 WHERE id = 2", 0),
        ("UPDATE games SET layout = 'nonsense' WHERE id = 1", 1),
        ("UPDATE games SET rules = 'whist' WHERE id = 2", 1),
        ("DELETE FROM games WHERE id = 2", 1),
        ("UPDATE attempts SET moves = moves || ' JC-JC' WHERE id = 4", 0),
        ("UPDATE attempts SET practice_seconds = 'soon' WHERE id = 4", 0),
        ("UPDATE state SET rules = 'whist', grade_since = 'then'", 0),
        ("UPDATE games SET pencilled = x'00', given = x'01', promised = 9 WHERE id = 1", 0),
        ("UPDATE tries SET losing_move = 40, trap = 'pit'", 0),
        ("INSERT INTO practice VALUES (1, 'puzzle', 'one', 0, 1, 0, 0, 0)", 0),
    ],
)
@pytest.mark.slow
def test_an_invalid_value_loses_only_that_value_or_its_game(
    sample_driver, home, execute_sql, statement, lost_game_count
):
    execute_sql(statement)
    view = read_all_rows(sample_driver)
    assert "The rest is whole" in view.notice
    assert sample_driver.game.moves == CURRENT_MOVES
    assert view.settings.four_colours
    assert sample_driver.get_counts()[0] == GAME_COUNT - lost_game_count
    assert execute_sql("SELECT 1 FROM damaged")
    assert list(home.glob("*.sqlite3*")) == [get_default_path()]
    assert read_all_rows(sample_driver).notice == ""


def test_a_later_releases_setting_is_ignored_and_kept(sample_driver, execute_sql):
    execute_sql("""UPDATE state SET settings = '{"felt": [1, "green"], "sound": true}'""")
    view = sample_driver.reopen_session()
    assert view.notice == ""
    assert view.settings.sound
    sample_driver.update_settings(theme="dark")
    ((stored,),) = execute_sql("SELECT settings FROM state")
    assert json.loads(stored).items() >= {"theme": "dark", "sound": True}.items()
    assert json.loads(stored)["felt"] == [1, "green"]


def test_a_repair_notice_is_cleared_by_the_next_move(sample_driver, execute_sql):
    execute_sql("UPDATE state SET settings = '{'")
    assert "the settings" in sample_driver.reopen_session().notice
    assert sample_driver.play_pairs(WINNING_LINE[2:3]).notice == ""


@pytest.mark.parametrize("damage", [lambda _: b"not a database" * 99, lambda data: data[:6000]])
def test_a_corrupt_file_is_quarantined_with_a_notice(sample_driver, home, damage):
    content = damage(get_default_path().read_bytes())
    get_default_path().write_bytes(content)
    view = sample_driver.reopen_session()
    (copy_path,) = home.glob("*damaged*")
    assert copy_path.read_bytes() == content
    assert copy_path.name in view.notice
    assert SessionDriver().refresh_view().table == view.table


def test_a_deleted_file_is_mentioned_once_at_the_next_start(sample_driver):
    assert sample_driver.reopen_session().notice == ""
    get_default_path().unlink()
    assert f"{get_default_path()} has been deleted" in sample_driver.reopen_session().notice
    assert sample_driver.reopen_session().notice == ""


def test_a_directory_deleted_during_a_game_is_reported(sample_driver, home):
    shutil.rmtree(home)
    assert "has been deleted" in sample_driver.refresh_view().notice


@pytest.mark.parametrize("session", ["this", "another"])
@pytest.mark.parametrize("lose_record", [lambda path: path.write_bytes(b"junk" * 99), Path.unlink])
@pytest.mark.slow
def test_a_restore_clears_the_data_loss_notice(sample_driver, lose_record, session):
    api = Api(sample_driver.session.store if session == "this" else Store())
    backup = api.create_backup()
    # A restore from before the loss must not clear the notice.
    api.restore_backup(backup)
    lose_record(get_default_path())
    assert sample_driver.refresh_view().notice == sample_driver.refresh_view().notice != ""
    api.restore_backup(backup)
    assert sample_driver.refresh_view().notice == ""


def test_concurrent_sessions_quarantine_a_corrupt_file_once(home):
    home.mkdir()
    barrier = Barrier(4)

    def open_database(_):
        barrier.wait()
        return SessionDriver().refresh_view().table

    for round_number in range(1, 11):
        get_default_path().write_bytes(b"not a database" * 99)
        with ThreadPoolExecutor(4) as pool:
            first, *others = pool.map(open_database, range(4))
        assert others == [first] * 3
        assert len(list(home.glob("*damaged*"))) == round_number


def test_missing_column_in_our_own_sql_is_a_bug_and_not_damage(sample_driver, home, monkeypatch):
    content = get_default_path().read_bytes()
    monkeypatch.setattr(statistics, "_WIN", "missing_column")
    with pytest.raises(sqlite3.OperationalError, match="missing_column"):
        sample_driver.session.execute_query(read_record)
    assert [file.read_bytes() for file in home.glob("*.sqlite3*")] == [content]
    assert sample_driver.refresh_view().notice == ""


def test_a_rejection_becomes_feedback_a_bug_propagates_and_both_roll_back(sample_driver):
    def move_and_raise(context, error):
        play_pair(context, WINNING_LINE[2])
        context.database.games.save_changes()
        raise error

    assert (
        sample_driver.execute_command(move_and_raise, error=CommandRejectedError("no")).message.text
        == "No."
    )
    with pytest.raises(ValueError, match="a bug"):
        sample_driver.execute_command(move_and_raise, error=ValueError("a bug"))
    assert sample_driver.reopen_session().step == len(CURRENT_MOVES)


@pytest.mark.parametrize("command", [reset_record, partial(open_review, game_id=1)])
def test_a_global_command_quarantines_a_corrupt_file(sample_driver, command):
    get_default_path().write_bytes(b"not a database" * 99)
    assert "set aside" in sample_driver.execute_global_command(command).notice


@pytest.mark.parametrize(
    ("original", "damaged", "expected_text"),
    [
        (b"CREATE TABLE state", b"CREATE TABL\xff state", "set aside"),
        (b"shown INTEGER", b"shOwl INTEGER", "left untouched"),
        (b"shown INTEGER", b"sh\xffwn INTEGER", "left untouched"),
    ],
)
def test_a_damaged_byte_in_the_schema_is_no_traceback(
    sample_driver, original, damaged, expected_text
):
    get_default_path().write_bytes(get_default_path().read_bytes().replace(original, damaged))
    assert expected_text in sample_driver.reopen_session().notice


@pytest.mark.parametrize("character", "1[")
def test_settings_beyond_the_json_limits_lose_only_the_settings(
    sample_driver, execute_sql, character
):
    execute_sql(f"UPDATE state SET settings = '{character * 100_000}'")
    assert "cost the settings" in sample_driver.reopen_session().notice


@pytest.mark.parametrize(("offset", "expected_text"), [(18, "left untouched"), (47, "set aside")])
def test_a_damaged_byte_in_the_header_is_no_traceback(sample_driver, offset, expected_text):
    data = get_default_path().read_bytes()
    get_default_path().write_bytes(data[:offset] + b"\x63" + data[offset + 1 :])
    sample_driver.reopen_session()
    assert expected_text in sample_driver.deal_game(7).notice
    assert sample_driver.refresh_view().title == "Deal 7"


def test_an_invalid_row_that_cannot_be_selected_causes_a_quarantine(sample_driver, execute_sql):
    execute_sql("UPDATE attempts SET game = 99 WHERE id = 3")
    ((page,),) = execute_sql("SELECT rootpage FROM sqlite_master WHERE name = 'attempts'")
    data, start = bytearray(get_default_path().read_bytes()), (page - 1) * 4096
    # The third row's offset in the page. Its id follows one byte of length.
    row = start + int.from_bytes(data[start + 12 : start + 14])
    data[row + 1] = 0
    get_default_path().write_bytes(data)
    assert "set aside" in sample_driver.reopen_session().notice
