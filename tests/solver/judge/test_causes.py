import pickle

import pytest
from support.positions import find_solution_pairs, generate_winnable_positions, parse_position

from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.judge.causes import find_cause


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_cause_has_every_partner_that_some_solution_gives(rules):
    checked_count = 0
    for position in generate_winnable_positions(rules):
        solution_pairs = find_solution_pairs(position)
        for pair in position.legal_pairs():
            if frozenset(pair) in solution_pairs:
                continue
            needed = find_cause(position, pair).needed
            assert list(needed) == list(pair)
            for card in pair:
                expected = [other for other in position.cards if {card, other} in solution_pairs]
                assert list(needed[card]) == expected
            checked_count += 1
    assert checked_count >= 3


@pytest.mark.parametrize(
    ("text", "pair", "expected"),
    [
        (
            "Deal: 34298\nMoves: 7S-4C KS-QS 8D-3C JC-JD AH-TD",
            ("8H", "3D"),
            "The 3 of diamonds was needed for the 8 of spades,"
            " and the 8 of hearts for one of the 3s in pile 2.",
        ),
        (
            "JC JD\nJH\nJS",
            ("JH", "JS"),
            "The Jack of hearts and the Jack of spades were needed for the other Jacks.",
        ),
    ],
)
def test_cause_has_expected_text_and_is_picklable(text, pair, expected):
    cause = find_cause(parse_position(text), pair)
    assert cause.text == expected
    assert {pickle.loads(pickle.dumps(cause))} == {cause}


@pytest.mark.parametrize("text", ["9C\n2D", "9C\n2D\nJC JD"])
def test_find_cause_rejects_a_winning_pair_or_lost_position(text):
    with pytest.raises(ValueError, match="must be a losing move in a winnable position, got 9C-2D"):
        find_cause(parse_position(text), ("9C", "2D"))
