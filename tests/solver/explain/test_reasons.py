import pytest
from support.helpers import load_cases
from support.positions import is_loss_forced, parse_position, sample_lost_positions

from gaygordons import deal, solve
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.explain.reasons import EVERY_LINE


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_verdict_cards_alone_force_the_loss(rules):
    checked_count = 0
    for position in [
        *sample_lost_positions(rules),
        *(deal(number, rules) for number in range(1, 21)),
    ]:
        verdict = solve(position)
        assert (verdict.reason or "").count(" of ") <= 8
        if verdict.cards:
            assert is_loss_forced(position, verdict.cards), position
            checked_count += 1
    assert checked_count > 25


@pytest.mark.parametrize(
    ("text", "reason", "cards"),
    [
        ("9D\n2C\n:\nJC JD", "the last two Jacks are both in pile 4", "JC JD"),
        ("JC\nJD\n9D 2C", "the last 2 and the last 9 are both in pile 3", "9D 2C"),
        ("JC JD JH\nJS", "pile 1 holds three Jacks, with only one Jack elsewhere", "JC JD JH JS"),
        ("3C 8H 8C\n3H", "pile 1 holds two 8s, with only one 3 elsewhere", "3C 8H 8C 3H"),
        ("9C 9D 2C 2D", "pile 1 holds two 2s, with no 9 elsewhere", "9C 9D 2C 2D"),
        (
            "9D 5C\n6H 2S",
            "the 5 of clubs and the 2 of spades wait for each other: the only 6"
            " left lies under the 2 of spades, and the only 9 left lies under the 5 of clubs",
            "9D 5C 6H 2S",
        ),
        ("Rules: parlett\nKS\nQS", "a King may not take his own Queen", "KS QS"),
        ("Reserve: 2S\n9C KH\n9S QD 2C", "the only 9 outside pile 2", "9C KH 9S QD 2C"),
        (
            "9C 9D 9H 9S 5C\n6C 6D 6H 6S 2S\n5D 2C\n5H 2D\n5S 2H",
            "the 5 of clubs and the 2 of spades wait for each other",
            "9C 9D 9H 9S 5C 6C 6D 6H 6S 2S",
        ),
        ("Deal: 1088", "the only 5 outside pile", None),
        ("Deal: 10", "block each other, so some can never go", None),
        ("Deal: 10\nMoves: 6H-5H 6S-5S", "no two uncovered cards make a pair", None),
        ("Deal: 19", EVERY_LINE, ""),
    ],
)
def test_lost_position_has_expected_reason_and_cards(text, reason, cards):
    verdict = solve(parse_position(text))
    assert reason in verdict.reason
    assert cards is None or set(verdict.cards) == set(cards.split())


@pytest.mark.slow
def test_most_unwinnable_deals_get_a_reason():
    lost_deals = load_cases("verdicts")[0]["unwinnable"]
    assert sum(solve(deal(number)).reason != EVERY_LINE for number in lost_deals) >= 0.55 * len(
        lost_deals
    )
