"""A move, a new deal and the record with 100,000 games stored, against an empty record."""

import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from bench.common import measure_seconds, print_comparison
from bench.records import write_long_record
from gaygordons import solve
from gaygordons.play.game.deals import deal_random_game
from gaygordons.play.game.selection import play_pair
from gaygordons.play.session import Session
from gaygordons.solver.search.grades import GRADES
from gaygordons.storage.store import Store


def read_every_game(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.execute("SELECT * FROM games").fetchall()


with tempfile.TemporaryDirectory() as directory:
    path = Path(directory, "full")
    write_long_record(path, 100_000)
    full, empty = Session(Store(path)), Session(Store(Path(directory, "empty")))
    migration = measure_seconds(full.refresh_view)

    times: dict[tuple[str, Session], list[float]] = defaultdict(list)
    # Interleaved, so that machine load affects both equally.
    for grade in GRADES * 4:
        for session in full, empty:
            times["a new deal", session].append(
                measure_seconds(
                    session.execute_global_command, partial(deal_random_game, kind=grade)
                )
            )
            for pair in solve(session.cursor.game).solution or ():
                times["a move", session].append(
                    measure_seconds(session.execute_command, partial(play_pair, input_pair=pair))
                )
    record_times, scan_times = [], []
    for _ in range(7):
        record_times.append(measure_seconds(full.get_record))
        scan_times.append(measure_seconds(read_every_game, path))

for name in "a move", "a new deal":
    full_seconds, empty_seconds = median(times[name, full]), median(times[name, empty])
    print_comparison(f"{name}, median", full_seconds, "that with an empty record", empty_seconds)
print_comparison(
    "the record, median", median(record_times), "SQLite's reading of every game", median(scan_times)
)
print_comparison("the migration", migration, "SQLite's reading of every game", median(scan_times))
