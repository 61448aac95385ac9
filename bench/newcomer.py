"""Compute how often a new player wins within three games by playing random legal pairs.

A real session deals the games. It draws the first three at random from the beginner deals, without
repeats, so the mean over all triples is exact. The baseline is a sample of 100 easy deals.
"""

import random
from functools import partial
from itertools import combinations
from math import prod
from statistics import mean

from bench.offered import list_offered_deals
from gaygordons import Rules, win_chance
from gaygordons.model.settings import DealKind
from gaygordons.solver.catalog.finder import list_beginner_deals


def compute_three_game_chance(rules: Rules, kind: DealKind | None) -> float:
    deal_count = 100 if kind else len(list_beginner_deals(rules, wins=0))
    positions = list_offered_deals(rules, kind, deal_count)
    loss_chances = [1 - win_chance(position) for position in positions]
    return 1 - mean(map(prod, combinations(loss_chances, 3)))


random.seed(1)
for name in "standard", "parlett":
    beginner_chance, easy_chance = map(
        partial(compute_three_game_chance, Rules.parse(name)), (None, "easy")
    )
    print(f"{name}: {beginner_chance:.1%} win within three games (aim: 89%)", end="; ")
    print(f"with any easy deal, about {easy_chance:.0%}")
