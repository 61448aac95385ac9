"""Generates a database with many saved games, for benchmarks."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from gaygordons import Game, deal, solve, write_game
from gaygordons.core.rules import ALL_RULES
from gaygordons.core.text.writer import write_moves
from gaygordons.solver.search.grades import GRADES
from gaygordons.storage import migrations


def write_long_record(path: Path, count: int) -> None:
    """Write `count` games in format 1: 60% won, and the rest abandoned after 10 moves."""
    rng = random.Random(1)
    games = [
        (write_game(Game(deal(number), (), number)), solution)
        for number in range(1, 200)
        if (solution := solve(deal(number)).solution)
    ]
    with closing(sqlite3.connect(path)) as db, db:
        migrations.migrate_database(db, to=1)
        for number in range(1, count + 1):
            won, rules = rng.random() < 0.6, str(rng.choice(ALL_RULES))
            layout, solution = games[number % len(games)]
            moves = write_moves(solution if won else solution[:10])
            grade, time = rng.choice(GRADES), rng.uniform(60, 900)
            db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, 1, NULL, 1, ?, '2026-01-01', ?, 0, ?)",
                [number, rules, str(number), layout, moves, grade, time, won],
            )
            db.execute("INSERT INTO lines (game, moves) VALUES (?, ?)", [number, moves])
        db.execute("INSERT INTO state VALUES (1, ?, 0, 0, 0, 0, '{}')", [count])
