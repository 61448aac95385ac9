"""Column alignment in the text form of the record."""

import re
from dataclasses import replace

import pytest
from support.driver import SessionDriver
from support.helpers import WINNING_LINE

from gaygordons.storage.store import Store
from gaygordons.terminal.report import format_game_list, format_statistics


@pytest.fixture
def record():
    driver = SessionDriver(Store.create_in_memory())
    driver.deal_game(100001)
    driver.play_pairs(WINNING_LINE)
    return driver.session.get_record()


def list_cell_ends(row):
    return [match.end() for match in re.finditer(r"\S+", row)]


def test_statistics_columns_widen_for_long_times_and_large_counts(record):
    total = replace(record.total, played=12_345_678, best_time=4000, median_time=400_000)
    text = format_statistics(replace(record, total=total), use_symbols=True)
    heading_row, total_row, *other_rows = text.splitlines()
    assert total_row.split()[2:] == ["12345678", "1", "1", "0", "0", "1:06:40", "111:06:40"]
    group_row = next(row for row in other_rows if row.startswith("  all"))
    assert list_cell_ends(total_row)[2:] == list_cell_ends(heading_row)
    assert list_cell_ends(group_row)[1:] == list_cell_ends(heading_row)


def test_game_list_separates_and_aligns_times_of_over_an_hour(record):
    game = replace(record.past.games[0], stars=0, result="unwinnable")
    games = [replace(game, seconds=seconds) for seconds in (40, 4000, 40_000)]
    rows = format_game_list(games, use_symbols=False).splitlines()
    assert [row.split()[3] for row in rows] == ["0:40", "1:06:40", "11:06:40"]
    assert len({row.index("Deal") for row in rows}) == 1
