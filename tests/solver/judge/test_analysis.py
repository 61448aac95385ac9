import random
from fractions import Fraction
from functools import cache

import pytest
from support.helpers import get_stacks, list_exposed_pairs

from gaygordons import Position, deal, grade, solve, win_chance
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.judge.analysis import Analysis, analyse
from gaygordons.solver.judge.causes import find_cause
from gaygordons.solver.search.grades import classify_chance


def compute_exact_odds(position):
    """Return the exact win probability and solution count, independently of the solver."""

    @cache
    def compute_odds(stacks):
        if not any(stacks):
            return Fraction(1), 1
        children = [
            compute_odds(
                tuple(stack[:-1] if stack and stack[-1] in pair else stack for stack in stacks)
            )
            for pair in list_exposed_pairs(stacks, position.rules)
        ]
        chance = sum(chance / len(children) for chance, _ in children)
        return chance, sum(lines for _, lines in children)

    return compute_odds(get_stacks(position))


def iter_endgames(rules):
    """Yield positions from near the end of won games, and the same cards shuffled."""
    rng = random.Random(str(rules))
    for number in list(load_grade_index(rules))[:4]:
        position = deal(number, rules)
        for pair in solve(position).solution[:18]:
            position = position.play(*pair)
        yield position
        cards = rng.sample(position.cards, 16)
        yield Position((cards[:4], cards[4:8], cards[8:11], cards[11:14]), cards[14:], rules)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_endgame_analysis_matches_brute_force(rules):
    verdicts = set()
    for position in iter_endgames(rules):
        analysis = analyse(position)
        assert sorted(move.pair for move in analysis.moves) == sorted(position.legal_pairs())
        after = [(move, position.play(*move.pair)) for move in analysis.moves]
        for actual, reached in (analysis, position), *after:
            chance, lines = compute_exact_odds(reached)
            assert actual.winnable == (lines > 0)
            assert actual.lines == lines
            assert actual.grade == grade(reached)
            assert actual.chance == pytest.approx(float(chance), rel=1e-12)
            verdicts.add(actual.winnable)
        for move in analysis.moves:
            assert bool(move.cause) == (analysis.winnable and not move.winnable)
    assert verdicts == {True, False}


def test_full_deal_analysis_has_consistent_totals_and_sorted_moves():
    analysis = analyse(deal(34298))
    assert analysis.winnable is True
    assert analysis.grade == "hard"
    assert analysis.lines == 1_628_686_017
    assert analysis.chance == pytest.approx(win_chance(deal(34298)), rel=1e-12)
    assert sum(move.lines for move in analysis.moves) == analysis.lines
    chances = [move.chance for move in analysis.moves]
    assert chances == sorted(chances, reverse=True)


def test_only_the_losing_pair_has_a_cause():
    winning, losing = analyse(Position((("6D", "5C"), ("5D",), ("6C",)))).moves
    assert winning.pair == ("5C", "6C")
    assert winning.lines == 1
    assert winning.cause is None
    assert losing.cause.needed == {"5D": ("6D",), "6C": ("5C",)}


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_analysis_causes_equal_find_cause(rules):
    number = next(
        number for number, deal_grade in load_grade_index(rules).items() if deal_grade == "expert"
    )
    position, causes = deal(number, rules), []
    for pair in solve(position).solution[:-1]:
        position = position.play(*pair)
        if len(position.cards) <= 40:
            losing = [move for move in analyse(position).moves if not move.winnable]
            causes += [(move.cause, find_cause(position, move.pair)) for move in losing]
    assert causes
    assert [actual for actual, _ in causes] == [expected for _, expected in causes]


def test_a_won_game_has_one_winning_line_and_a_dead_end_has_none():
    assert analyse(Position(())) == Analysis(True, "easy", 1.0, 1, ())
    assert analyse(Position((("5C", "6C"),))) == Analysis(False, None, 0.0, 0, ())


def test_a_rounding_error_does_not_change_a_grade():
    assert classify_chance(0.08 - 1e-17) == classify_chance(0.08) == "easy"
    assert classify_chance(0.0799999) == "medium"
