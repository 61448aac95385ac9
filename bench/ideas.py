"""Measure the win rate on winnable deals as each lesson's heuristic is added."""

from collections import defaultdict
from itertools import islice
from statistics import mean

from bench.players import BASIC_TRAPS, LESSONS_PLAYER, Player
from gaygordons import STANDARD, deal
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.explain.habits import count_pile_cards, score_pair
from gaygordons.solver.search.grades import GRADES

DEAL_COUNT = 1500
PLAYERS = {
    "At random": Player(),
    "Stranded partners": Player(BASIC_TRAPS[:1]),
    "and a crowded pile": Player(BASIC_TRAPS[:2]),
    "and two piles that wait for each other": Player(BASIC_TRAPS[:3]),
    "and the buried ends": Player(BASIC_TRAPS),
    "and tall piles first": Player(BASIC_TRAPS, count_pile_cards),
    "and keep pairs coming": Player(BASIC_TRAPS, score_pair),
    "and a tangle of piles": LESSONS_PLAYER,
    "The lessons, planning from both ends": LESSONS_PLAYER._replace(from_both_ends=True),
    "The lessons, trying a card's partners": LESSONS_PLAYER._replace(tries_partners=True),
    "Tall piles first, and nothing else": Player(habit=count_pile_cards),
    "Both habits, and no trap": Player(habit=score_pair),
}

results = defaultdict(list)
for number, grade in islice(load_grade_index(STANDARD).items(), DEAL_COUNT):
    for name, player in PLAYERS.items():
        won = player.can_win(deal(number))
        results[name, "all"].append(won)
        results[name, grade].append(won)

columns = ["all", *GRADES]
print(f"Wins in the first {DEAL_COUNT} winnable standard deals from 32000")
print(f"{'':40}", *(f"{column:>7}" for column in columns))
for name in PLAYERS:
    print(f"{name:40}", *(f"{mean(results[name, column]):7.1%}" for column in columns))
print("With all the lessons, the aim is 74% of all deals, and 45% of expert ones.")
