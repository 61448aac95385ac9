"""How the coach explains losing moves, on fair deals and on any deal, and what that costs.

Give it the `src` directory of another release, to time that release's Why on the same games.
"""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from statistics import mean, median

from bench.common import print_comparison
from bench.players import Player
from gaygordons import PARLETT, STANDARD, Game, Position, Rules, deal, write_game
from gaygordons.core.cards import format_with_symbols
from gaygordons.solver.catalog.fair_index import get_fair_grades
from gaygordons.solver.explain.habits import score_pair
from gaygordons.solver.judge.reviews import find_losing_move
from gaygordons.solver.judge.why import Explanation, explain_move
from gaygordons.solver.search.verdicts import evaluate_pairs

DEAL_NUMBERS = range(32000, 35000)
# Each player, and the least share of its losses that must be traps or play that runs out.
TARGETS = {"at random": (Player(), 0.76), "with both habits": (Player(habit=score_pair), 0.78)}
TIMED_GAMES, BATCH_SIZE = 600, 50
FAIR_DEAL_COUNT = 100

# For each game, which ends with its losing move: the time of the deal's verdict, and of Why.
TIMING_SCRIPT = """
import json, sys, time
from gaygordons import read_game
from gaygordons.solver.judge.why import explain_move
from gaygordons.solver.search.verdicts import find_solution

def measure_cpu_seconds(function, *arguments):
    find_solution.cache_clear()
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start

games = map(read_game, json.load(sys.stdin))
print(json.dumps([
    (measure_cpu_seconds(find_solution, game.start),
     measure_cpu_seconds(explain_move, game, len(game.moves)))
    for game in games
]))
"""


def collect_lost_games(player: Player) -> list[Game]:
    """The games in which the player threw away a win, each up to the move that did so."""
    games = []
    for number in DEAL_NUMBERS:
        game = Game(deal(number))
        while game.position.result == "playing":
            game = game.play(*player.choose_pair(game.position))
        if move := find_losing_move(game):
            games.append(Game(game.start, game.moves[:move]))
    return games


def time_explanations(source: str, games: list[Game]) -> list[tuple[float, float]]:
    output = subprocess.check_output(
        [sys.executable, "-c", TIMING_SCRIPT],
        input=json.dumps(list(map(write_game, games))),
        env={**os.environ, "PYTHONPATH": source},
        text=True,
    )
    return [(verdict, why) for verdict, why in json.loads(output)]


def report_kinds(games: list[Game], target: float) -> None:
    explanations = [explain_move(game, len(game.moves)).why for game in games]
    kinds = Counter(why.kind for why in explanations)
    print(*(f"  {kind} {count / len(explanations):.1%}" for kind, count in kinds.most_common()))
    proved_share = (kinds["runs-out"] + kinds["trap"]) / len(explanations)
    print(f"  a trap, or play runs out: {proved_share:.1%} (the aim is {target:.0%})")
    by_cases = mean(any("possible partners" in step for step in why.steps) for why in explanations)
    print(f"  by trying each partner of one card: {by_cases:.1%}")
    traps = Counter(why.trap for why in explanations if why.trap)
    print(*(f"  {trap} {count / traps.total():.1%}" for trap, count in traps.most_common()))
    pages = [len(why.steps) for why in explanations]
    print(f"  pages: median {median(pages):.0f}, max {max(pages)} (the limit is 12)")


def iter_losing_moves(start: Position) -> Iterator[Game]:
    """Yield a game for each losing pair along one random winning line from `start`."""
    game, rng = Game(start), random.Random("".join(start.cards))
    while verdicts := evaluate_pairs(game.position):
        yield from (game.play(*pair) for pair, wins in verdicts.items() if not wins)
        game = game.play(*rng.choice([pair for pair, wins in verdicts.items() if wins]))


def needs_only_crossing_off(explanation: Explanation) -> bool:
    """Return whether the proof is a dead end, or a deadlock with no claim and no supposition."""
    proof_pages = explanation.pages[1:-1]
    return bool(proof_pages) and all(
        page.position.result == "stuck" or (page.argument and not page.argument.claims)
        for page in proof_pages
    )


def report_fair_deals(rules: Rules) -> None:
    numbers = random.Random(0).sample(sorted(get_fair_grades(rules)), FAIR_DEAL_COUNT)
    games = [game for number in numbers for game in iter_losing_moves(deal(number, rules))]
    explanations = [explain_move(game, len(game.moves)) for game in games]
    proved_count = sum(map(needs_only_crossing_off, explanations))
    pages = [len(explanation.pages) for explanation in explanations]
    words = [
        sum(len(format_with_symbols(page.text).split()) for page in explanation.pages)
        for explanation in explanations
    ]
    print(f"{len(numbers)} fair deals, {rules}: {len(games)} losing moves")
    print(f"  proved by crossing off, or a dead end: {proved_count} (the aim is all)")
    print(f"  pages: median {median(pages):.0f}, max {max(pages)} (the aims are 3 and 6)")
    print(f"  words: median {median(words):.0f}, max {max(words)}")


def report_speed(games: list[Game], other_sources: list[str]) -> None:
    own_source = str(Path(__file__).parent.parent / "src")
    times: dict[str, list[tuple[float, float]]] = {
        source: [] for source in (own_source, *other_sources)
    }
    # Interleaved, so that machine load affects each release equally.
    for batch in batched(games, BATCH_SIZE, strict=False):
        for source, samples in times.items():
            samples += time_explanations(source, list(batch))
    verdicts, explanations = zip(*times[own_source], strict=True)
    print_comparison("  Why, mean", mean(explanations), "a verdict", mean(verdicts))
    print_comparison("  Why, slowest", max(explanations), "the slowest verdict", max(verdicts))
    for other in other_sources:
        other_times = [why for _, why in times[other]]
        print_comparison(
            "  Why, mean", mean(explanations), "the other release's", mean(other_times)
        )
        print_comparison(
            "  Why, slowest", max(explanations), "the other release's", max(other_times)
        )


for fair_rules in STANDARD, PARLETT, Rules(piles=5):
    report_fair_deals(fair_rules)
for name, (player, target) in TARGETS.items():
    lost_games = collect_lost_games(player)
    print(f"Playing {name}: {len(lost_games)} losing moves in {len(DEAL_NUMBERS)} deals")
    report_kinds(lost_games, target)
    report_speed(lost_games[:TIMED_GAMES], sys.argv[1:])
