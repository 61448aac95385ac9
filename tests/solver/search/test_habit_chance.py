import pytest
from support.fairness_oracle import compute_habit_chance_by_definition
from support.positions import generate_winnable_positions

from gaygordons import PARLETT, STANDARD, deal
from tools.habit_chance import compute_habit_chance


@pytest.mark.parametrize("number", [39072, 48746, 53828, 60886, 64294, 61])
def test_habit_chance_of_a_deal_matches_definition(number):
    position = deal(number, PARLETT)
    expected = compute_habit_chance_by_definition(position)
    assert compute_habit_chance(position) == pytest.approx(expected)


@pytest.mark.parametrize("rules", [STANDARD, PARLETT], ids=str)
def test_habit_chance_in_mid_game_matches_definition(rules):
    expected = list(map(compute_habit_chance_by_definition, generate_winnable_positions(rules)))
    assert list(map(compute_habit_chance, generate_winnable_positions(rules))) == pytest.approx(
        expected
    )
