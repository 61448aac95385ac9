import json
import sys
from pathlib import Path

import click

from ...core.cards import format_count
from ...core.errors import InputError
from ...core.game import Game
from ...core.position import Position
from ...solver.judge import solve as solver
from ...terminal.text import format_move, print_text
from .. import common
from ..exit_status import EXIT_ERROR, EXIT_SUCCESS, EXIT_UNWINNABLE, print_error


@click.command(epilog="Example: gaygordons solve --deal 100001")
@click.argument("files", type=common.FILE_OR_DASH, nargs=-1)
@common.deal_option
@common.rows_option
@common.json_option
@common.add_rule_options
def solve(
    files: tuple[Path, ...], number: str | None, rows: bool, as_json: bool, rules_spec: str
) -> None:
    """Give a solution, or the reason that there is none.

    FILES hold game text, and - is standard input. A deal's number or a shared address will do
    too. Exits with 1 if any is unwinnable.
    """
    if bool(files) == (number is not None):
        raise InputError("give either files, or - for standard input, or --deal N")
    if number is not None:
        sys.exit(_solve_and_print(common.create_numbered_game(number, rules_spec), None, as_json))
    statuses = []
    for path in files:
        try:
            game = common.read_game_argument(path, rules_spec, rows).game
        except (InputError, OSError) as error:
            print_error(error)
            statuses.append(EXIT_ERROR)
        else:
            statuses.append(_solve_and_print(game, path, as_json))
    sys.exit(max(statuses))


def _solve_and_print(game: Game, path: Path | None, as_json: bool) -> int:
    verdict = solver.solve(game.position)
    if as_json:
        payload = {
            "winnable": verdict.winnable,
            "solution": verdict.solution,
            "reason": verdict.reason,
            "cards": verdict.cards,
            "deal": None if game.deal is None else str(game.deal),
            "file": str(path) if path and common.is_file_argument(path) else None,
        }
        print(json.dumps(payload), flush=True)
    else:
        print_text(common.format_game_table(game, path), verdict.cards)
        print_text(f"{_format_verdict(game.position, verdict)}\n")
    return EXIT_SUCCESS if verdict.winnable else EXIT_UNWINNABLE


def _format_verdict(position: Position, verdict: solver.Verdict) -> str:
    if not verdict.winnable:
        return f"Unwinnable: {verdict.reason}."
    if not verdict.solution:
        return "Won: no cards are left."
    lines = [f"Winnable in {format_count(len(verdict.solution), 'move')}:"]
    for number, pair in enumerate(verdict.solution, 1):
        lines.append(format_move(number, pair, position))
        position = position.play(*pair)
    return "\n".join(lines)
