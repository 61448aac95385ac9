"""The data directory is private to its owner."""

import os
import shutil
import stat

import pytest
from support.driver import SessionDriver
from support.helpers import CASES, run_server

from gaygordons.storage.store import Store, get_default_path
from gaygordons.web.api import Api

pytestmark = pytest.mark.posix("permissions")


@pytest.fixture(autouse=True)
def clear_umask():
    previous_umask = os.umask(0)
    yield
    os.umask(previous_umask)


def list_public_paths(home):
    return {path.name for path in (home, *home.iterdir()) if path.stat().st_mode & 0o077}


def create_public_directory(home):
    home.mkdir()
    shutil.copyfile(CASES / "version-3.sqlite3", get_default_path())
    for name in "gaygordons.lock", "gaygordons-damaged-2026-12-25-0123abcd.sqlite3":
        (home / name).touch()


def test_every_created_file_is_private(home):
    def list_public_paths_with_journal(database):
        database.games.db.execute("UPDATE state SET writes = writes + 1")
        return list_public_paths(home)

    with run_server():
        api = Api(Store())
    SessionDriver().update_settings(four_colours=True)
    api.restore_backup(api.create_backup())
    get_default_path().write_bytes(b"not a database" * 99)
    SessionDriver().refresh_view()
    assert api.store.run_transaction(list_public_paths_with_journal) == set()
    names = " ".join(file.name for file in home.iterdir())
    assert all(marker in names for marker in (".lock", "replaced", "damaged"))


def test_an_earlier_releases_directory_is_made_private(home):
    create_public_directory(home)
    SessionDriver().refresh_view()
    assert list_public_paths(home) == set()


def test_a_shared_directory_and_its_other_files_keep_their_modes(home):
    create_public_directory(home)
    (home / "gaygordons-notes.txt").touch()
    SessionDriver().refresh_view()
    assert list_public_paths(home) == {home.name, "gaygordons-notes.txt"}


def test_read_only_paths_stay_read_only(home):
    create_public_directory(home)
    get_default_path().chmod(0o444)
    home.chmod(0o555)
    SessionDriver().refresh_view()
    assert stat.S_IMODE(home.stat().st_mode) == 0o500
    assert stat.S_IMODE(get_default_path().stat().st_mode) == 0o400
