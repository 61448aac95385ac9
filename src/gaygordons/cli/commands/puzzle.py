import json
import random
from pathlib import Path

import click

from ...core.errors import InputError
from ...core.text.writer import write_game
from ...solver.catalog.puzzles import Puzzle, get_puzzle, list_puzzle_themes
from ...solver.explain.proofs import TRAP_NAMES, Trap
from ...terminal.text import print_text
from .. import common
from ..exit_status import print_message
lazy from ...solver.catalog.puzzle_sheet import render_puzzle_sheet

DEFAULT_SHEET_COUNT = 8


@click.command(epilog="Example: gaygordons puzzle 12")
@click.argument("number", metavar="[N]", type=int, required=False)
@click.option("--theme", type=click.Choice(TRAP_NAMES), help="Only puzzles on this trap.")
@click.option("--sheet", type=common.FILE_OR_DASH, metavar="FILE", help="Write HTML to print.")
@click.option(
    "--count",
    type=click.IntRange(1),
    metavar="K",
    help=f"Puzzles on the sheet. Default: {DEFAULT_SHEET_COUNT}.",
)
@common.json_option
def puzzle(
    number: int | None, theme: Trap | None, sheet: Path | None, count: int | None, as_json: bool
) -> None:
    """Print a puzzle: find a pair that still wins.

    N counts from 1, in rising difficulty. Puzzles are taken from N on, or else at random.
    """
    if sheet and as_json:
        raise InputError("--sheet writes HTML, so it does not take --json")
    if sheet:
        puzzles = _select_puzzles(number, theme, count or DEFAULT_SHEET_COUNT)
        with click.open_file(sheet, "wb") as file:
            file.write(render_puzzle_sheet(puzzles).encode())
        print_message("Open the sheet in a browser to print it. The answers start on a new page.")
        return
    if count:
        raise InputError("--count needs --sheet FILE")
    ((number, theme, position, winning),) = _select_puzzles(number, theme, 1)
    if as_json:
        cards = {"rules": str(position.rules), "piles": position.piles, "reserve": position.reserve}
        print(json.dumps({"puzzle": number, "theme": theme, **cards, "winning": winning}))
    else:
        print_text(f"# Puzzle {number}. {TRAP_NAMES[theme]}: find a pair that still wins.")
        print_text(write_game(position).rstrip())


def _select_puzzles(first: int | None, theme: Trap | None, count: int) -> list[Puzzle]:
    start = 1 if first is None else get_puzzle(first).number
    themes = dict(enumerate(list_puzzle_themes(), 1))
    numbers = [number for number in themes if number >= start and theme in (None, themes[number])]
    if len(numbers) < count:
        raise InputError(f"only {len(numbers)} such puzzles exist from {start} on, not {count}")
    selected = random.sample(numbers, count) if first is None else numbers[:count]
    return [get_puzzle(number) for number in sorted(selected)]
