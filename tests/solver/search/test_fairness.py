import random

import pytest
from support.fairness_oracle import is_failing, is_fair_by_definition
from support.helpers import get_case_rules, load_cases
from support.positions import generate_winnable_positions, sample_positions

from gaygordons import Game, Position, deal
from gaygordons.core.cards import CARD_INDEX
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.search import fairness
from gaygordons.solver.search.masks import encode_position
from gaygordons.solver.search.search import fails_crossing_off
from gaygordons.solver.search.verdicts import find_solution, is_fair

REFERENCE_CASES = pytest.mark.parametrize(
    "case", load_cases("fair"), ids=lambda case: case["rules"]
)


def list_reference_deals(case, stop):
    return sorted(n for numbers in case["fair"].values() for n in numbers if n < stop)


def encode_cards(cards):
    return sum(1 << CARD_INDEX[card] for card in cards)


@REFERENCE_CASES
def test_is_fair_matches_reference(case):
    fair_deals = [n for n in range(32000, 32300) if is_fair(deal(n, get_case_rules(case)))]
    assert fair_deals == list_reference_deals(case, 32300)


@REFERENCE_CASES
def test_coach_crossing_off_matches_reference(case):
    numbers = range(32280, 32290)
    fair_deals = [n for n in numbers if is_fair_by_definition(deal(n, get_case_rules(case)))]
    assert fair_deals == [n for n in list_reference_deals(case, numbers.stop) if n in numbers]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_search_and_coach_cross_off_alike_throughout_a_game(rules):
    rng, results = random.Random(1), set()
    for position in (
        *generate_winnable_positions(rules),
        *(deal(number, rules) for number in range(1, 6)),
    ):
        _, partner_masks, workspace = encode_position(position)
        while pairs := position.legal_pairs():
            position = position.play(*rng.choice(pairs))
            masks = encode_cards(position.cards), encode_cards(position.exposed)
            fails = fails_crossing_off(*masks, partner_masks, workspace)
            assert fails == is_failing(position), position
            results.add(fails)
    assert results == {True, False}


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_is_fair_matches_definition_in_mid_game(rules):
    positions = [
        position for position, _ in sample_positions(rules)[:30]
    ] + generate_winnable_positions(rules)[:10]
    expected = list(map(is_fair_by_definition, positions))
    assert set(expected) == {True, False}
    assert list(map(is_fair, positions)) == expected


def test_exhaustive_search_matches_reference_without_playouts(monkeypatch):
    monkeypatch.setattr(fairness, "PLAYOUT_COUNT", 0)
    assert [number for number in range(32050, 32070) if is_fair(deal(number))] == [32065]


def test_won_position_is_fair():
    assert is_fair(Position([], []))


def test_game_is_evaluated_at_its_current_position():
    start = deal(1)
    assert not is_fair(start)
    assert is_fair(Game(start, find_solution(start)[:-2]))
