import json
import sys
from datetime import date

import click

from ...core.deals import parse_date
from ...core.errors import InputError
from ...core.rules import Rules
from ...core.text.writer import write_game
from ...solver.catalog import finder
from ...solver.search.grades import GRADES, Grade
from ...terminal.text import print_text
from .. import common


@click.command(epilog="Example: gaygordons deal --grade expert")
@click.argument("number", metavar="[N]", required=False)
@click.option("--winnable", is_flag=True, help="A winnable deal: the first from N on.")
@click.option("--fair", is_flag=True, help="A deal that reasoning wins: the first from N on.")
@click.option("--grade", type=click.Choice(GRADES), help="A winnable deal of this grade.")
@click.option(
    "--daily",
    is_flag=False,
    flag_value="today",
    metavar="[DATE]",
    help="The deal of today, or of YYYY-MM-DD.",
)
@common.json_option
@common.add_rule_options
def deal(
    number: str | None,
    winnable: bool,
    fair: bool,
    grade: Grade | None,
    daily: str | None,
    as_json: bool,
    rules_spec: str,
) -> None:
    """Print a deal as game text.

    N runs from 1 to 10^20, and is random if left out.
    """
    rules = Rules.parse(rules_spec)
    if daily is not None:
        if number is not None or grade:
            raise InputError("--daily chooses the deal, so it takes no number and no grade")
        if fair:
            raise InputError("--daily chooses the deal, so it cannot be combined with --fair")
        day = date.today() if daily == "today" else parse_date(daily)
        number = str(finder.daily_deal(day, rules))
    elif winnable or grade or fair:
        choose_deal = finder.choose_fair_deal if fair else finder.choose_winnable_deal
        if number is None:
            number = str(choose_deal(rules, grade))
        else:
            number = str(_find_deal_with_progress(number, rules, grade, fair))
    elif number is None:
        number = str(finder.choose_random_deal())
    game = common.create_numbered_game(number, rules_spec)
    if as_json:
        cards = {"piles": game.start.piles, "reserve": game.start.reserve}
        print(json.dumps({"deal": str(game.deal), "rules": str(rules), **cards}))
    else:
        print_text(write_game(game).rstrip())


def _find_deal_with_progress(first: str, rules: Rules, grade: Grade | None, fair: bool) -> int:
    # Ten-pile deals are slow to grade, whereas five-pile deals are rejected quickly.
    report_interval = 5 if rules.piles == 10 else 5000
    # On a terminal, each progress line overwrites the previous one, and the last is erased.
    end = "\r" if sys.stderr.isatty() else "\n"
    reported_count = 0

    def print_progress(tried_count: int) -> None:
        nonlocal reported_count
        if tried_count >= reported_count + report_interval:
            reported_count = tried_count
            print(f"Searching: {tried_count:,} deals tried", end=end, file=sys.stderr, flush=True)

    number = finder.find_deal(first, rules, grade, fair=fair, progress=print_progress)
    if end == "\r":
        print(" " * 40, end=end, file=sys.stderr, flush=True)
    return number
