import json
from dataclasses import asdict
from functools import partial

import click

from ...core.text.writer import write_game
from ...model.errors import CommandRejectedError
from .. import common
from ..exit_status import print_message
lazy from ...play.game.deals import reset_record
lazy from ...play.record.statistics import get_past_moves
lazy from ...play.session import Session
lazy from ...storage.store import Store
lazy from ...terminal.report import format_game_list, format_record
lazy from ...terminal.text import can_show_symbols

RECENT_GAME_COUNT = 10
RESET_PROMPT = (
    "Erase your whole record, and any copies that were kept beside it? This cannot be undone"
)


@click.command(epilog="Example: gaygordons stats --json")
@click.option(
    "--game",
    "game_id",
    type=click.IntRange(1, 10**9),
    metavar="ID",
    help="Print a past game as game text.",
)
@click.option("--reset", is_flag=True, help="Erase the record, after asking.")
@common.json_option
def stats(game_id: int | None, reset: bool, as_json: bool) -> None:
    """Show your record."""
    store = Store()
    session = Session(store)
    session.is_visible = False
    try:
        if game_id:
            query = partial(get_past_moves, game_id=game_id)
            print(write_game(session.execute_query(query, ensure_game=False)), end="")
            return
        if reset and click.confirm(RESET_PROMPT, err=True):
            view = session.execute_global_command(reset_record)
            if view.rejection:
                raise CommandRejectedError(view.rejection.reason)
            store.purge()
            print_message(view.message.text)
        # JSON output excludes an unwinnable game from the totals immediately.
        record = session.get_record(reveal_unwinnable=as_json)
    finally:
        print_message(store.notice)
    if as_json:
        groups = [
            {"rules": group.rules, "grade": group.grade, **asdict(group.tally)}
            for group in record.groups
        ]
        totals = {**asdict(record.total), "unwinnable": record.unwinnable}
        print(json.dumps({**totals, "groups": groups}))
        return
    use_symbols = can_show_symbols()
    print(format_record(record, use_symbols))
    if recent_games := record.past.games[:RECENT_GAME_COUNT]:
        print("\nLatest games (to review one: gaygordons stats --game ID | gaygordons review -)")
        print(format_game_list(recent_games, use_symbols))
