"""One transaction, on a connection to the file or to a copy of it."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from ..model.history import History
from .ancestry import clear_tokens
from .connection import check_integrity
from .migrations import begin_transaction
from .tables.attempts import StoredHistory
from .tables.games import GameTable
from .tables.help_log import HelpLog
from .tables.practice import PracticeTable
from .tables.statistics import StatisticsQueries
from .tables.variations import VariationTable
from .validation import InvalidRowError, repair_rows


@dataclass(frozen=True)
class UnitOfWork:
    """Access to all stored data, valid for one transaction."""

    history: History
    games: GameTable
    help_log: HelpLog
    statistics: StatisticsQueries
    variations: VariationTable
    practice: PracticeTable


def run_with_repair[T](
    db: sqlite3.Connection, work: Callable[[UnitOfWork], T], losses: list[str]
) -> T:
    """Run `work` and commit. After an invalid row, repair it, extend `losses` and retry."""
    while True:
        try:
            with db:
                begin_transaction(db)
                return _run_unit_of_work(db, work)
        except InvalidRowError as error:
            with db:
                begin_transaction(db)
                new_losses = repair_rows(db, error)
                clear_tokens(db)
            if not new_losses:
                # The invalid row cannot be selected again, which means corruption or a bug.
                check_integrity(db)
                raise
            losses += new_losses


def _run_unit_of_work[T](db: sqlite3.Connection, work: Callable[[UnitOfWork], T]) -> T:
    change_count = db.total_changes
    games = GameTable(db)
    stored_history = StoredHistory(db, games)
    tables = HelpLog(games), StatisticsQueries(games), VariationTable(games), PracticeTable(db)
    result = work(UnitOfWork(stored_history.history, games, *tables))
    games.save_changes()
    stored_history.save_changes()
    if db.total_changes != change_count:
        db.execute("UPDATE state SET writes = writes + 1")
    return result
