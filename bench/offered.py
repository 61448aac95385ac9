"""Measure the simulated players' wins on the deals that a real session offers.

The baseline is as many winnable deals of each grade, fair or not. The argument is that count.
"""

import random
import sys
from functools import partial
from statistics import mean

from bench.players import HABIT_PLAYER, LESSONS_PLAYER
from gaygordons import Position, Rules, deal
from gaygordons.model.settings import DealKind
from gaygordons.play.game.deals import deal_random_game
from gaygordons.play.session import Session
from gaygordons.solver.catalog.finder import choose_winnable_deal
from gaygordons.solver.search.grades import GRADES
from gaygordons.storage.store import Store


def list_offered_deals(rules: Rules, kind: DealKind | None, count: int) -> list[Position]:
    """Return the first `count` deals of `kind` that a new player gets without winning."""
    session, positions = Session(Store.create_in_memory()), []
    for _ in range(count):
        session.execute_global_command(partial(deal_random_game, rules=rules, kind=kind))
        positions.append(session.cursor.position)
    return positions


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    random.seed(1)
    print(f"{'Wins in':8}{count:4} deals a grade{'':14}", *(f"{grade:>7}" for grade in GRADES))
    for rules in map(Rules.parse, ("standard", "parlett")):
        samples = {
            "offered": [list_offered_deals(rules, grade, count) for grade in GRADES],
            "winnable": [
                [deal(choose_winnable_deal(rules, grade), rules) for _ in range(count)]
                for grade in GRADES
            ],
        }
        for player_name, player in ("lessons'", LESSONS_PLAYER), ("habit", HABIT_PLAYER):
            for sample_name, groups in samples.items():
                rates = (f"{mean(map(player.can_win, group)):7.1%}" for group in groups)
                print(f"{f'{rules}, {player_name} player, {sample_name}':40}", *rates)
    print("Aims when offered: all for the lessons; under 10% of hard and expert for the habits.")


if __name__ == "__main__":
    main()
