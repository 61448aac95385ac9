import shutil
import sqlite3
import subprocess
import sys

import pytest
from support.driver import MOVES_BEFORE_LOSS, SessionDriver
from support.helpers import CASES, LOSING_LINE, WINNING_LINE

from gaygordons import PARLETT, deal
from gaygordons.core.text.canonical import parse_canonical_game
from gaygordons.play.record.statistics import get_past_moves
from gaygordons.play.training.syllabus import build_syllabus
from gaygordons.play.view.dialogs import Tally
from gaygordons.storage import migrations
from gaygordons.storage.game_text import hash_cards
from gaygordons.storage.store import get_default_path


def install_fixture(version):
    get_default_path().parent.mkdir()
    shutil.copy(CASES / f"version-{version}.sqlite3", get_default_path())


def test_a_version_1_file_opens_whole(execute_sql):
    install_fixture(1)
    games_query = (
        "SELECT id, rules, deal, layout, moves, daily, started, seconds, aided, won FROM games"
    )
    games = execute_sql(games_query)
    driver = SessionDriver()
    view, record = driver.refresh_view(), driver.get_record()
    assert view.notice == ""
    assert driver.game.deal == 26
    assert driver.game.moves == LOSING_LINE[:2]
    assert view.time.seconds == 9
    assert view.settings.theme == "dark"
    assert view.deal_kind == "hard"
    # Whether its wins were clean is not known. The one with help sets no time.
    assert record.total == Tally(4, 2, 1, 0, 0, 2, 50, 50)
    assert record.progress == []
    assert record.unwinnable == 1
    assert record.dailies.days == {"2026-12-25": True}
    first_game_id = record.past.games[-1].id
    assert (
        driver.session.execute_query(
            lambda context: get_past_moves(context, first_game_id)
        ).position.result
        == "won"
    )
    assert execute_sql(games_query) == games
    assert "No more pairs" in driver.execute_actions("redo").headline
    driver.execute_actions(*["undo"] * 4)
    assert driver.position == deal(10**20, PARLETT)
    assert driver.session.execute_query(build_syllabus).mistake_count > 0


def test_a_version_2_file_opens_whole():
    install_fixture(2)
    driver = SessionDriver()
    view, record = driver.refresh_view(), driver.get_record()
    assert view.notice == ""
    assert driver.game.deal == 34298
    assert driver.game.moves == (("7S", "4C"),)
    assert view.settings.theme == "dark"
    assert view.time is None
    assert driver.is_enabled("redo")
    assert record.total == Tally(4, 2, 2, 1, 0, 2, 25, 38)
    assert record.dailies.days == {"2026-12-25": True}
    assert bool(record.weakness)
    syllabus = driver.session.execute_query(build_syllabus)
    assert sum(syllabus.lessons[1].solved) == 1
    assert syllabus.puzzles_solved == 1
    assert syllabus.mistake_count == 1


def test_help_in_a_version_2_file_migrates_to_the_help_log(execute_sql):
    install_fixture(2)
    execute_sql("UPDATE games SET aided = 1, coached = '' WHERE deal = '34298'")
    driver = SessionDriver()
    driver.deal_game(34298)
    assert driver.play_to_win().result.stars == 1


def test_a_version_3_file_opens_whole():
    install_fixture(3)
    driver = SessionDriver()
    view, record = driver.refresh_view(), driver.get_record()
    assert view.notice == ""
    assert view.settings.theme == "dark"
    assert driver.game.moves == MOVES_BEFORE_LOSS
    assert view.pencil_marks == {"8H": "", "3S": ""}
    assert record.total == Tally(4, 2, 1, 1, 0, 2, 25, 25)
    assert record.dailies.streak == 1
    syllabus = driver.session.get_syllabus()
    assert syllabus.puzzles_solved == 1
    assert syllabus.mistake_count == 1
    assert driver.play_to_win().result.stars == 1


def test_a_version_4_file_opens_whole():
    install_fixture(4)
    driver = SessionDriver()
    view = driver.refresh_view()
    assert view.notice == ""
    assert view.step == 1
    assert view.deal_kind == "medium"
    assert view.rule_options["reserve"] == "stacked"
    assert list(view.pencil_marks.values()) == ["a", "a"]
    assert driver.get_record().total == Tally(4, 2, 1, 1, 0, 2, 25, 25)
    assert driver.play_to_win().result.stars == 1


def test_a_version_5_file_opens_whole():
    install_fixture(5)
    driver = SessionDriver()
    view = driver.refresh_view()
    assert view.notice == ""
    assert view.settings.theme == "dark"
    assert driver.game.moves == MOVES_BEFORE_LOSS[:2]
    assert driver.is_enabled("redo")
    assert view.pencil_marks == {"8H": "a", "3S": "a", "3D": ""}
    assert driver.list_results() == ["in hand", "clean win", "unfinished"]
    assert driver.play_to_win().result.stars == 2


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_migrated_games_keep_their_order_and_precede_a_new_game(version, execute_sql):
    install_fixture(version)
    rows = execute_sql("SELECT id FROM games WHERE started NOT NULL ORDER BY id DESC")
    driver = SessionDriver()
    driver.deal_game(33862)
    driver.play_to_win()
    latest, *migrated = driver.get_record().past.games
    assert latest.title == "Deal 33862"
    assert [(game.id,) for game in migrated] == rows


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_migrated_layout_is_canonical_and_has_its_cards_hash(version, execute_sql):
    install_fixture(version)
    layouts = [layout for (layout,) in execute_sql("SELECT layout FROM games ORDER BY id")]
    SessionDriver().refresh_view()
    expected = [(hash_cards(parse_canonical_game(layout).start),) for layout in layouts]
    assert execute_sql("SELECT cards_hash FROM games ORDER BY id") == expected
    assert execute_sql("SELECT * FROM damaged") == []


def test_a_layout_that_is_not_utf8_does_not_stop_the_migration(execute_sql):
    install_fixture(4)
    execute_sql("UPDATE games SET layout = CAST(x'ff' AS TEXT) WHERE id = 1")
    assert SessionDriver().refresh_view().step == 1


def test_a_grade_chosen_in_version_4_counts_the_next_win(execute_sql):
    install_fixture(4)
    assert execute_sql("SELECT grade_since FROM state") == [(6,)]
    driver = SessionDriver()
    driver.execute_actions("new")
    assert driver.play_to_win().result.goal == "2 more like this, and hard is next."


def test_an_unplayed_link_from_version_3_does_not_count_as_help(execute_sql):
    install_fixture(3)
    execute_sql("UPDATE games SET started = NULL, given = moves, undone = '' WHERE deal = '34298'")
    execute_sql("DELETE FROM help")
    driver = SessionDriver()
    assert driver.refresh_view().step == len(MOVES_BEFORE_LOSS)
    driver.execute_actions("restart")
    assert driver.play_to_win().result.stars == 3


def duplicate_current_game(execute_sql, changes):
    """Version 3 could hold the same cards as a second game. The copy's id is 99."""
    columns = "rules, deal, layout, moves, promised, timed, grade, started, seconds, aided, won"
    execute_sql(
        f"INSERT INTO games (id, {columns}) SELECT 99, {columns} FROM games WHERE deal = '34298'"
    )
    execute_sql(f"UPDATE games SET {changes}")


def test_help_outlasts_the_win_of_a_duplicate_in_version_3(execute_sql):
    install_fixture(3)
    duplicate_current_game(execute_sql, "won = 1 WHERE id = 99")
    driver = SessionDriver()
    driver.refresh_view()
    assert driver.play_to_win().result.stars == 1


def test_a_won_deal_that_version_3_had_dealt_again_is_practice(execute_sql):
    install_fixture(3)
    duplicate_current_game(execute_sql, "won = 1 WHERE id = 99")
    execute_sql(
        "UPDATE games SET started = NULL, moves = '', played = NULL"
        " WHERE deal = '34298' AND id < 99"
    )
    execute_sql("UPDATE attempts SET moves = '' WHERE id = (SELECT attempt FROM state)")
    execute_sql("UPDATE state SET played = 0")
    driver = SessionDriver()
    before = driver.get_counts()
    assert "practice" in driver.refresh_view().title
    driver.play_to_win()
    assert driver.get_counts() == before


@pytest.mark.parametrize("version", range(1, migrations.VERSION + 1))
def test_each_format_has_a_fixture(version):
    assert (CASES / f"version-{version}.sqlite3").is_file()


def test_a_migration_that_fails_changes_nothing(monkeypatch):
    install_fixture(1)
    content = get_default_path().read_bytes()
    *earlier, last = migrations.MIGRATIONS
    monkeypatch.setattr(
        migrations, "MIGRATIONS", [*earlier, f"{last}; SELECT missing_column FROM games"]
    )
    with pytest.raises(sqlite3.OperationalError, match="missing_column"):
        SessionDriver().refresh_view()
    assert get_default_path().read_bytes() == content


def test_reopening_keeps_history_clock_and_settings(sample_driver):
    sample_driver.play_pairs(WINNING_LINE[2:4], seconds_per_move=2)
    before = sample_driver.execute_actions("undo")
    after = sample_driver.reopen_session()
    assert after.table == before.table
    assert after.time.seconds == 4
    assert after.settings == before.settings
    assert sample_driver.is_enabled("redo")


@pytest.mark.parametrize(
    ("statement", "expected_text"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("PRAGMA user_version = 0", "does not have the tables"),
        ("DROP TABLE attempts", "does not have the tables"),
    ],
)
def test_a_file_in_an_unknown_format_is_not_modified(
    sample_driver, home, execute_sql, statement, expected_text
):
    execute_sql(statement)
    content = get_default_path().read_bytes()
    assert expected_text in sample_driver.reopen_session().notice
    sample_driver.deal_game(100001)
    assert sample_driver.play_pairs(WINNING_LINE[:2]).score == 4
    assert [file.read_bytes() for file in home.glob("*.sqlite3")] == [content]


def test_the_pages_python_needs_no_compiled_package_server_or_thread():
    script = (
        "import sys, threading; from gaygordons.web.api import *;"
        "Api(Store()).get_session('').refresh_view();"
        "print(threading.active_count(), {'numpy', 'pydantic', 'asyncio'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "1 set()"
