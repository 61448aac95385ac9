import json
from dataclasses import asdict
from pathlib import Path

import click

from ...core.cards import format_sentence
from ...core.position import Position
from ...solver.judge.analysis import Analysis, MoveAnalysis
from ...solver.judge.analysis import analyse as analyse_position
from ...solver.judge.causes import describe_specific_needs, format_needs_clause
from ...solver.judge.solve import solve
from ...terminal.text import print_text
from .. import common


@click.command(epilog="Example: gaygordons analyse --deal 34298")
@click.argument("file", type=common.FILE_OR_DASH, required=False)
@common.deal_option
@common.rows_option
@common.json_option
@common.add_rule_options
def analyse(
    file: Path | None, number: str | None, rows: bool, as_json: bool, rules_spec: str
) -> None:
    """Judge a position, and each of its legal pairs.

    FILE holds game text, and - is standard input. The chance is that of random play.
    """
    game = common.require_game(file, number, rules_spec, rows)
    analysis = analyse_position(game.position)
    if as_json:
        # Line counts are strings, because they can exceed JavaScript's safe integer range.
        moves = [{**asdict(move), "lines": str(move.lines)} for move in analysis.moves]
        payload = {**asdict(analysis), "lines": str(analysis.lines), "moves": moves}
        print(json.dumps({**payload, "deal": None if game.deal is None else str(game.deal)}))
        return
    print_text(common.format_game_table(game, file))
    print_text(_format_verdict(game.position, analysis))
    if analysis.moves:
        print_text(f"\n{_format_move_table(game.position, analysis.moves)}")


def _format_verdict(position: Position, analysis: Analysis) -> str:
    if not analysis.winnable:
        return f"Unwinnable: {solve(position).reason}."
    if position.result == "won":
        return "Won: no cards are left."
    lines = "1 winning line" if analysis.lines == 1 else f"{analysis.lines:,} winning lines"
    percent = _format_percent(analysis.chance)
    return f"Winnable, {analysis.grade}: {lines}. Random play wins {percent}."


def _format_move_table(position: Position, moves: tuple[MoveAnalysis, ...]) -> str:
    heading = "Winning lines"
    width = max(len(heading), *(len(f"{move.lines:,}") for move in moves))
    rows = [f"Pair   Result  Grade   {'Chance':>9}  {heading:>{width}}"]
    for move in moves:
        if move.winnable:
            odds = f"{_format_percent(move.chance):>9}  {move.lines:{width},}"
            result = f"wins    {move.grade:6}  {odds}"
        elif move.cause and (needs := describe_specific_needs(position, move.cause)):
            result = f"loses   {format_sentence(format_needs_clause(needs))}"
        else:
            result = "loses"
        rows.append(f"{'-'.join(move.pair)}  {result}")
    return "\n".join(rows)


def _format_percent(chance: float) -> str:
    return f"{100 * chance:.3g}%"
