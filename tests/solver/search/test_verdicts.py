import pytest
from support.helpers import get_case_rules, is_winnable_exhaustively, load_cases
from support.positions import generate_winnable_positions, sample_positions

from gaygordons import Game, deal, solve
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.search import verdicts
from gaygordons.solver.search.verdicts import evaluate_pairs


def assert_verdict(position, expected_winnable):
    verdict = solve(position)
    assert verdict.winnable == expected_winnable, position
    if expected_winnable:
        assert Game(position, verdict.solution).position.result == "won"
    else:
        assert verdict.solution is None
        assert verdict.reason
        assert set(verdict.cards) <= set(position.cards)


@pytest.mark.parametrize("case", load_cases("verdicts"), ids=lambda case: str(get_case_rules(case)))
def test_verdicts_match_reference(case):
    for number in [*range(1, 60), *case.get("winnable", [])]:
        expected_winnable = (
            number in case["winnable"] if "winnable" in case else number not in case["unwinnable"]
        )
        assert_verdict(deal(number, get_case_rules(case)), expected_winnable)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_mid_game_verdicts_match_exhaustive_search(rules):
    assert {expected_winnable for _, expected_winnable in sample_positions(rules)} == {True, False}
    for position, expected_winnable in sample_positions(rules):
        assert_verdict(position, expected_winnable)


@pytest.mark.parametrize("max_positions", [0, 20_000])
def test_verdicts_are_exact_when_the_pairing_search_is_interrupted(monkeypatch, max_positions):
    monkeypatch.setattr(verdicts, "MAX_CONFLICT_WEIGHT", 0)
    monkeypatch.setattr(verdicts, "MAX_ENUMERATED_POSITIONS", max_positions)
    case = load_cases("verdicts")[0]
    for number in range(1, 25):
        solution = verdicts.find_solution.__wrapped__(deal(number, get_case_rules(case)))
        assert (solution is None) == (number in case["unwinnable"])


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_pair_evaluations_match_exhaustive_search(rules):
    for position in generate_winnable_positions(rules):
        expected = {
            pair: is_winnable_exhaustively(position.play(*pair)) for pair in position.legal_pairs()
        }
        assert evaluate_pairs(position) == expected
