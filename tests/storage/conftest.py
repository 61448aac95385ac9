import sqlite3
from contextlib import closing

import pytest
from support.sample_record import play_sample_games

from gaygordons.storage.store import get_default_path


@pytest.fixture
def sample_driver():
    """A driver whose store holds the three games of `support.sample_record`."""
    return play_sample_games()


@pytest.fixture
def execute_sql():
    def execute_statement(statement):
        with closing(sqlite3.connect(get_default_path())) as db, db:
            return db.execute(statement).fetchall()

    return execute_statement
