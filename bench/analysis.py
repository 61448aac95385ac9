"""`analyse` against `win_chance`, by processor time, on the same positions."""

import time
from collections.abc import Callable

from bench.common import print_comparison
from gaygordons import Position, deal, read_game, solve, win_chance
from gaygordons.solver.judge.analysis import analyse
from tests.support.helpers import CASES


def play_solution_moves(position: Position, move_count: int) -> Position:
    for pair in (solve(position).solution or ())[:move_count]:
        position = position.play(*pair)
    return position


def measure_cpu_seconds(function: Callable[[Position], object], position: Position) -> float:
    start = time.process_time()
    function(position)
    return time.process_time() - start


def report_positions(name: str, positions: list[Position]) -> None:
    analyse_seconds = chance_seconds = 0.0
    for position in positions:
        analyse_seconds += measure_cpu_seconds(analyse, position) / len(positions)
        chance_seconds += measure_cpu_seconds(win_chance, position) / len(positions)
    print_comparison(name, analyse_seconds, "win_chance", chance_seconds)


deals = [position for position in map(deal, range(32000, 32200)) if solve(position).winnable]
report_positions("deal 34298", [deal(34298)])
report_positions(f"{len(deals)} winnable deals, mean", deals)
for move_count in 5, 10, 15:
    report_positions(
        f"the same, {move_count} moves in",
        [play_solution_moves(position, move_count) for position in deals],
    )
for path in sorted((CASES / "slow").iterdir()):
    report_positions(
        f"the slowest layout known to {path.stem}", [read_game(path.read_text("utf-8")).start]
    )
