import json
from dataclasses import asdict
from pathlib import Path

import click

from ...solver.judge import reviews
from ...terminal.text import format_review, print_text
from .. import common


@click.command(epilog="Example: gaygordons review game.txt")
@click.argument("file", type=common.FILE_OR_DASH)
@common.rows_option
@common.json_option
@common.add_rule_options
def review(file: Path, rows: bool, as_json: bool, rules_spec: str) -> None:
    """Judge each move of a played game.

    FILE holds game text with moves, and - is standard input.
    """
    game = common.read_game_argument(file, rules_spec, rows).game
    game_review = reviews.review(game)
    if as_json:
        print(json.dumps(asdict(game_review)))
        return
    print_text(format_review(game, game_review))
    if move_number := game_review.losing_move:
        table = common.format_game_table(game, file, move_number - 1)
        print_text(f"\nThe table before move {move_number}:\n{table}", game.moves[move_number - 1])
