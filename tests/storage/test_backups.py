import io
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support.driver import MOVES_THROUGH_LOSS, SHORT_PROOF_LOSS, SessionDriver
from support.helpers import CASES, LOSING_LINE, WINNING_LINE, run_cli
from support.sample_record import (
    CURRENT_DEAL,
    CURRENT_MOVES,
    CURRENT_TITLE,
    LOST_DEAL,
    SAMPLE_COUNTS,
)

from gaygordons import Rules, solve
from gaygordons.cli import main
from gaygordons.model.errors import CommandRejectedError
from gaygordons.play.training.curriculum import open_next_mistake, open_puzzle
from gaygordons.storage.backups import write_backup
from gaygordons.storage.store import Store, get_default_path
from gaygordons.web.api import Api

CRASH_SCRIPT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute(f"UPDATE games SET layout = zeroblob(99999)")
os._exit(0)
"""


def run_main(*arguments):
    with pytest.raises(SystemExit) as exit_info:
        main(list(map(str, arguments)))
    return exit_info.value.code


def list_database_files(home):
    return list(home.glob("*.sqlite3*"))


def test_a_backup_restores_though_a_crash_has_left_a_journal(sample_driver, home, tmp_path):
    backup, record = tmp_path / "backup", sample_driver.get_record()
    assert run_main("backup", backup) == 0
    sample_driver.play_pairs(WINNING_LINE[2:])
    subprocess.run([sys.executable, "-c", CRASH_SCRIPT, get_default_path()], check=True)
    assert list(home.glob("*-journal"))
    assert run_main("restore", backup, "--yes") == 0
    assert "another window" in sample_driver.execute_actions("undo").message.text
    assert sample_driver.view.step == len(CURRENT_MOVES)
    assert sample_driver.view.notice == ""
    assert sample_driver.get_record() == record
    (replaced,) = home.glob("*replaced*")
    assert SessionDriver(Store(replaced)).refresh_view().step == len(WINNING_LINE)


def test_a_backup_of_version_1_restores_over_a_corrupt_file(sample_driver, tmp_path):
    backup, content = tmp_path / "backup", (CASES / "version-1.sqlite3").read_bytes()
    backup.write_bytes(content)
    get_default_path().write_bytes(b"not a database" * 99)
    assert run_main("restore", backup, "--yes") == 0
    sample_driver.reopen_session()
    assert sample_driver.game.moves == LOSING_LINE[:2]
    assert backup.read_bytes() == content


def test_restore_without_confirmation_changes_nothing(sample_driver, tmp_path):
    backup = shutil.copy(CASES / "version-1.sqlite3", tmp_path)
    assert "Nothing was changed" in run_cli("restore", backup, stdin="n\n").stderr
    assert run_cli("restore", backup).returncode == 2
    assert sample_driver.reopen_session().title == CURRENT_TITLE


@pytest.mark.parametrize(
    ("corrupt_data", "expected_text"),
    [
        (lambda _: b"", "is not a backup"),
        (lambda _: b"Deal: 5\n", "is not a backup"),
        (lambda data: data[:50], "was cut short"),
        (lambda data: data[: len(data) // 2], "was cut short"),
        (lambda data: data[:-4096], "was cut short"),
        (lambda data: data[:-1], "was cut short"),
        (lambda data: data[:-8192] + b"\xff" * 8192, "is damaged"),
        (lambda data: data[:60] + b"\0\0\0\x63" + data[64:], "newer release"),
    ],
)
@pytest.mark.slow
def test_an_invalid_backup_is_rejected_without_sqlite_text_or_changes(
    sample_driver, home, corrupt_data, expected_text
):
    api = Api(Store())
    backup, content = api.create_backup(), get_default_path().read_bytes()
    assert re.fullmatch(
        f"That file[^(]*{expected_text}[^(]*",
        api.restore_backup(corrupt_data(backup)).rejection.text,
    )
    assert [file.read_bytes() for file in list_database_files(home)] == [content]


def test_the_copy_that_a_restore_saves_can_be_restored(sample_driver):
    api = Api(Store())
    api.restore_backup((CASES / "version-1.sqlite3").read_bytes())
    assert sample_driver.reopen_session().title == "Deal 26"
    api.restore_backup(api.create_backup(send_request(api, action="record").copies[0].name))
    assert sample_driver.reopen_session().title == CURRENT_TITLE


def test_backup_replaces_only_a_backup(sample_driver, tmp_path, capsys):
    text_file = tmp_path / "letter"
    text_file.write_text("Dear Gordon")
    for path in text_file, get_default_path(), tmp_path, tmp_path / "missing" / "directory":
        assert run_main("backup", path) == 2
        assert str(path) in capsys.readouterr().err
    assert text_file.read_text("utf-8") == "Dear Gordon"
    assert [run_main("backup", tmp_path / "backup") for _ in range(2)] == [0, 0]
    assert run_main("restore", tmp_path / "missing", "--yes") == 2
    assert not (tmp_path / "missing").exists()


@pytest.fixture
def unrelated_backup(tmp_path):
    """A backup in which the same ids name other games, and other mistakes."""
    other = SessionDriver(Store(tmp_path / "other"))
    for number, moves in (
        (32061, SHORT_PROOF_LOSS),
        (34298, MOVES_THROUGH_LOSS),
        (34297, [("2D", "9H")]),
    ):
        other.deal_game(number)
        other.play_pairs(moves)
    other.execute_actions("new")
    assert other.session.get_syllabus().mistake_count == 3
    return Api(other.session.store).create_backup()


def test_a_review_open_during_a_restore_resumes_its_own_cards(sample_driver, unrelated_backup):
    sample_driver.execute_actions("review")
    Api(Store()).restore_backup(unrelated_backup)
    sample_driver.execute_actions("play-on")
    assert sample_driver.reopen_session().notice == ""
    assert sample_driver.view.title == CURRENT_TITLE
    assert sample_driver.game.moves == CURRENT_MOVES


def test_a_mistake_that_is_open_during_a_restore_solves_no_other(sample_driver, unrelated_backup):
    sample_driver.session.run_background_tasks()
    sample_driver.execute_global_command(open_next_mistake)
    Api(Store()).restore_backup(unrelated_backup)
    assert sample_driver.play_pairs(solve(sample_driver.position).solution[:1]).tone == "good"
    assert sample_driver.session.get_syllabus().mistake_count == 3


def test_an_invalid_value_in_a_backup_is_repaired_with_a_notice(
    sample_driver, execute_sql, tmp_path
):
    execute_sql("UPDATE state SET settings = '{'")
    backup = get_default_path().replace(tmp_path / "backup")
    assert run_main("restore", backup, "--yes") == 0
    assert "cost the settings" in sample_driver.reopen_session().notice


def send_request(api, **request):
    return api.handle_request(
        {"session_id": "", "today": "2026-12-25", "is_visible": False, "request": request}
    )


def zero_bytes(start, length):
    with get_default_path().open("r+b") as file:
        file.seek(start)
        file.write(bytes(length))


def test_a_damaged_file_never_replaces_a_good_backup(
    sample_driver, execute_sql, home, tmp_path, capsys
):
    # This leaves no free page, to which damage would be harmless.
    execute_sql("VACUUM")
    backup, valid_content = tmp_path / "backup", get_default_path().read_bytes()
    assert run_main("backup", backup) == 0
    backup_content = backup.read_bytes()
    for start, length in (0, 100), *((start, 4096) for start in range(0, len(valid_content), 4096)):
        get_default_path().write_bytes(valid_content)
        zero_bytes(start, length)
        assert run_main("backup", backup) == 2
        assert f"gaygordons restore {backup}" in capsys.readouterr().err
        with pytest.raises(CommandRejectedError, match=r"damaged.*Restore your last backup"):
            Api(Store()).create_backup()
        assert backup.read_bytes() == backup_content
        assert list_database_files(home) == [get_default_path()]


@pytest.fixture
def backup(sample_driver, tmp_path):
    assert run_main("backup", tmp_path / "backup") == 0
    return tmp_path / "backup"


def assert_not_replaced(backup, capsys, expected_text="do not descend from"):
    content = backup.read_bytes()
    assert run_main("backup", backup) == 2
    assert backup.read_bytes() == content
    stderr = capsys.readouterr().err
    assert expected_text in stderr
    assert "another file" in stderr


@pytest.mark.parametrize(
    "lose_record",
    [
        lambda: zero_bytes(0, 100),
        lambda: get_default_path().unlink(),
        lambda: os.truncate(get_default_path(), 0),
    ],
    ids=["damaged", "deleted", "truncated"],
)
def test_a_record_created_after_a_loss_replaces_a_backup_only_once_restored(
    sample_driver, backup, tmp_path, capsys, lose_record
):
    record = sample_driver.get_record()
    lose_record()
    assert run_main("stats") == 0
    assert_not_replaced(backup, capsys, f"gaygordons restore {backup}")
    assert run_main("backup", tmp_path / "other") == 0
    assert run_main("restore", backup, "--yes") == 0
    assert run_main("backup", backup) == 0
    assert sample_driver.get_record() == record


def test_a_deleted_record_does_not_replace_a_backup(backup, capsys):
    get_default_path().unlink()
    assert_not_replaced(backup, capsys, "has been deleted")


def test_a_repaired_record_does_not_replace_a_backup(backup, execute_sql, capsys):
    execute_sql(f"UPDATE games SET layout = 'nonsense' WHERE deal = '{LOST_DEAL}'")
    assert run_main("stats") == 0
    assert_not_replaced(backup, capsys)


def test_a_reset_record_does_not_replace_a_backup(backup, capsys):
    assert send_request(Api(Store()), action="reset").rejection is None
    assert_not_replaced(backup, capsys)


def test_an_unrelated_record_does_not_replace_a_backup(
    sample_driver, unrelated_backup, tmp_path, capsys
):
    (backup := tmp_path / "backup").write_bytes(unrelated_backup)
    assert_not_replaced(backup, capsys)


def test_a_restored_record_does_not_replace_a_later_backup(sample_driver, backup, tmp_path, capsys):
    sample_driver.update_settings(theme="dark")
    assert run_main("backup", tmp_path / "later") == 0
    assert run_main("restore", backup, "--yes") == 0
    assert_not_replaced(tmp_path / "later", capsys)


def test_a_kept_copy_with_later_moves_is_not_replaced(sample_driver, backup, home, capsys):
    sample_driver.play_pairs(WINNING_LINE[2:4])
    assert run_main("restore", backup, "--yes") == 0
    (copy_path,) = home.glob("*replaced*")
    assert_not_replaced(copy_path, capsys, "not an unmodified backup")


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_backup_without_a_token_is_not_replaced(version, tmp_path, capsys):
    backup = Path(shutil.copy(CASES / f"version-{version}.sqlite3", tmp_path))
    assert run_main("restore", backup, "--yes") == 0
    assert_not_replaced(backup, capsys, "before 1.4.0")


def test_two_backups_can_be_replaced_alternately(sample_driver, backup, tmp_path):
    for path in tmp_path / "other", backup, tmp_path / "other":
        assert run_main("backup", path) == 0


def test_a_failed_backup_leaves_no_token_in_the_record(sample_driver, execute_sql, tmp_path):
    assert run_main("backup", tmp_path / "missing" / "backup") == 2
    assert execute_sql("SELECT * FROM backups") == []


@pytest.mark.posix("symbolic links")
def test_a_backup_to_a_symlink_updates_its_target(sample_driver, backup, tmp_path):
    (link := tmp_path / "link").symlink_to(backup)
    sample_driver.play_pairs(WINNING_LINE[2:4])
    assert run_main("backup", link) == 0
    assert link.is_symlink()
    assert SessionDriver(Store(backup)).refresh_view().step == 4


@pytest.fixture
def file_events(monkeypatch):
    """Logs the inode of each fsync, and each rename and truncation, in order."""
    events = []

    def log_calls(name, describe):
        function = getattr(os, name)

        def log_call(*arguments):
            events.append(describe(*arguments))
            return function(*arguments)

        monkeypatch.setattr(os, name, log_call)

    log_calls("fsync", lambda descriptor: os.fstat(descriptor).st_ino)
    log_calls("replace", lambda *_: "rename")
    log_calls("truncate", lambda *_: "truncate")
    return events


@pytest.mark.posix("directory sync")
def test_a_backup_syncs_its_directory_after_the_rename(sample_driver, tmp_path, file_events):
    assert run_main("backup", backup := tmp_path / "backup") == 0
    assert file_events == [backup.stat().st_ino, "rename", tmp_path.stat().st_ino]


@pytest.mark.posix("directory sync")
def test_a_quarantined_copy_is_synced_before_the_truncation(sample_driver, home, file_events):
    zero_bytes(0, 100)
    sample_driver.reopen_session()
    (copy_path,) = home.glob("*damaged*")
    assert file_events == [copy_path.stat().st_ino, "rename", home.stat().st_ino, "truncate"]


def test_a_truncated_file_is_reported_once(sample_driver):
    os.truncate(get_default_path(), 0)
    assert f"{get_default_path()} has been emptied" in sample_driver.reopen_session().notice
    assert sample_driver.reopen_session().notice == ""


def test_a_first_run_that_stores_nothing_causes_no_notice():
    assert run_main("stats", "--game", 1) == 2
    assert SessionDriver().refresh_view().notice == ""


@pytest.mark.slow
def test_more_play_never_stops_a_backup_from_replacing_the_last(sample_driver, tmp_path):
    rng, backup = random.Random(29), tmp_path / "backup"
    steps = [
        lambda: sample_driver.play_pairs(sample_driver.position.legal_pairs()[:1]),
        lambda: sample_driver.play_pairs(solve(sample_driver.position).solution or ()),
        lambda: sample_driver.deal_game(
            rng.choice([LOST_DEAL, CURRENT_DEAL]), Rules.parse(rng.choice(["standard", "parlett"]))
        ),
        lambda: sample_driver.execute_global_command(open_puzzle, number=rng.randint(1, 2)),
        lambda: sample_driver.execute_actions(
            rng.choice(["undo", "redo", "restart", "new", "done"])
        ),
        lambda: sample_driver.execute_actions("undo"),
    ]
    for _ in range(50):
        rng.choice(steps)()
        write_backup(sample_driver.session.store, backup)
    assert SessionDriver(Store(backup)).get_counts() == sample_driver.get_counts() > SAMPLE_COUNTS


def make_altered_backup(tmp_path, version, script):
    backup = Path(shutil.copy(CASES / f"version-{version}.sqlite3", tmp_path))
    with closing(sqlite3.connect(backup)) as db:
        db.create_function("not_ours", 1, lambda _: 1, deterministic=True)
        db.executescript(script)
    return backup.read_bytes()


INFINITE_QUERY = (
    "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n"
)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER t AFTER UPDATE ON state BEGIN DELETE FROM games WHERE won; END",
        f"CREATE TRIGGER t AFTER UPDATE ON state BEGIN {INFINITE_QUERY}; END",
        "ALTER TABLE state ADD COLUMN extra",
        "ALTER TABLE games ADD COLUMN extra AS (not_ours(id))",
        f"DROP TABLE state; CREATE VIEW state AS {INFINITE_QUERY}",
    ],
)
def test_a_backup_with_an_altered_schema_is_rejected(home, tmp_path, version, script):
    rejection = (
        Api(Store()).restore_backup(make_altered_backup(tmp_path, version, script)).rejection
    )
    assert "gaygordons file" in rejection.text
    assert not home.exists()


@pytest.mark.parametrize("version", [1, 2])
def test_extra_schema_objects_in_a_backup_are_not_evaluated_or_copied(
    tmp_path, version, execute_sql
):
    # SQLite would fail on this function, which is undefined, if it evaluated any of these.
    script = f"""CREATE INDEX foreign_index ON games (not_ours(id));
        CREATE VIEW foreign_view AS {INFINITE_QUERY};
        CREATE TABLE foreign_table (a CHECK (not_ours(a)), b AS (not_ours(a)) NOT NULL);
        INSERT INTO foreign_table VALUES (1)"""
    assert (
        Api(Store()).restore_backup(make_altered_backup(tmp_path, version, script)).rejection
        is None
    )
    assert execute_sql("SELECT name FROM sqlite_master WHERE name LIKE 'foreign%'") == []
    assert SessionDriver().get_counts()[:2] == (4, 2)


@pytest.mark.parametrize("host", ["page", "command"])
def test_reset_leaves_no_trace_of_a_game(sample_driver, home, execute_sql, monkeypatch, host):
    api = Api(Store())
    api.restore_backup(api.create_backup())
    shutil.copy(get_default_path(), home / "gaygordons-partial-2026-12-25-abcd_123.sqlite3")
    ((layout,),) = execute_sql(f"SELECT layout FROM games WHERE deal = '{LOST_DEAL}'")
    with closing(sqlite3.connect(get_default_path())) as db, db:
        # As in Pyodide. Debian's SQLite overwrites what it deletes.
        db.execute("PRAGMA secure_delete = OFF")
        db.executemany("INSERT INTO damaged VALUES (NULL, 'games', ?)", [[layout]] * 2000)
        db.execute("DELETE FROM damaged")
    size = get_default_path().stat().st_size
    if host == "page":
        assert send_request(api, action="reset").rejection is None
    else:
        monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
        assert run_main("stats", "--reset") == 0
    assert list_database_files(home) == [get_default_path()]
    assert get_default_path().stat().st_size < size / 2
    assert layout.encode() not in get_default_path().read_bytes() + api.create_backup()


def test_repeated_restores_keep_only_the_copy_of_the_original_games(
    sample_driver, home, unrelated_backup
):
    api, expected_counts = Api(Store()), sample_driver.get_counts()
    for _ in range(4):
        api.restore_backup(unrelated_backup)
        sample_driver.reopen_session()
        sample_driver.session.run_background_tasks()
    (copy_path,) = home.glob("*replaced*")
    assert SessionDriver(Store(copy_path)).get_counts() == expected_counts


def test_a_restore_over_an_empty_record_keeps_no_copy(home, unrelated_backup):
    SessionDriver().refresh_view()
    assert Api(Store()).restore_backup(unrelated_backup).note == "Your games are restored."
    assert list_database_files(home) == [get_default_path()]


def test_copies_of_changed_records_stay_until_deleted(sample_driver, home):
    api = Api(Store())
    backup = api.create_backup()
    for _ in range(5):
        sample_driver.reopen_session()
        sample_driver.play_pairs(WINNING_LINE[2:3])
        api.restore_backup(backup)
    listed = send_request(api, action="record").copies
    assert len(listed) == 5
    for copy in listed:
        assert len(api.create_backup(copy.name)) == copy.size
        assert send_request(api, action="delete_copy", name=copy.name).rejection is None
    for name in listed[0].name, get_default_path().name, f"../home/{get_default_path().name}":
        assert "has gone" in send_request(api, action="delete_copy", name=name).rejection.text
    assert list_database_files(home) == [get_default_path()]


EXIT_BEFORE_RENAME_SCRIPT = """
import os, pathlib, sys
from gaygordons.cli import main
pathlib.Path.replace = lambda *_: os._exit(9)
main(sys.argv[1:])
"""


def test_partial_files_of_a_killed_process_are_unlisted_and_deleted(sample_driver, home, tmp_path):
    backup = tmp_path / "backups" / "games[1].sqlite3"
    backup.parent.mkdir()
    (unrelated_path := backup.with_stem("games[1]-partial-notes")).touch()
    assert run_main("backup", backup) == 0
    api = Api(Store())
    send_request(api, action="get_view")
    for arguments in ("backup", backup), ("restore", backup, "--yes"):
        assert (
            subprocess.run([sys.executable, "-c", EXIT_BEFORE_RENAME_SCRIPT, *arguments]).returncode
            == 9
        )
    assert len(list_database_files(home)) == 2
    assert len(list(backup.parent.iterdir())) == 3
    assert send_request(api, action="record").copies == []
    assert run_main("backup", backup) == 0
    assert run_main("restore", backup, "--yes") == 0
    assert list(home.glob("*partial*")) == []
    assert {*backup.parent.iterdir()} == {backup, unrelated_path}


def test_a_corrupt_primary_key_clause_causes_no_traceback(sample_driver):
    api = Api(Store())
    # Most builds of SQLite leave an old copy of the schema in free space, where damage is harmless.
    with closing(sqlite3.connect(get_default_path())) as db:
        db.execute("VACUUM")
    backup, valid_content = api.create_backup(), get_default_path().read_bytes()
    offsets = [match.start() for match in re.finditer(b"PRIMARY KEY", valid_content)]
    assert len(offsets) >= 6
    for offset in offsets:
        damaged = valid_content[: offset + 6] + b"X" + valid_content[offset + 7 :]
        assert api.restore_backup(damaged).rejection
        get_default_path().write_bytes(damaged)
        assert re.search("set aside|left untouched", sample_driver.reopen_session().notice)
        sample_driver.deal_game(CURRENT_DEAL)
        sample_driver.play_pairs(WINNING_LINE[:1])
        assert api.restore_backup(backup).note


def test_backup_rejects_a_record_whose_schema_is_not_utf8(sample_driver):
    valid_content = get_default_path().read_bytes()
    get_default_path().write_bytes(valid_content.replace(b"CHECK (id = 1)", b"CHECK (\xffd(1) )"))
    with pytest.raises(CommandRejectedError, match="damaged"):
        Api(Store()).create_backup()


def test_corruption_that_breaks_only_the_migration_causes_a_quarantine(home):
    data = bytearray((CASES / "version-1.sqlite3").read_bytes())
    # The id of the schema's first row, which ALTER TABLE then cannot find.
    data[3769] = 87
    home.mkdir()
    get_default_path().write_bytes(data)
    assert "set aside" in SessionDriver().refresh_view().notice
