from dataclasses import FrozenInstanceError
from itertools import combinations

import pytest
from hypothesis import given
from support.helpers import WINNING_LINE, generate_games, get_stacks, is_pair, list_exposed_pairs

from gaygordons import PARLETT, Game, IllegalMoveError, Position, Rules, deal, read_game
from gaygordons.core.cards import PACK
from gaygordons.core.position import find_forced_finish
from gaygordons.core.rules import ALL_RULES, are_partners


@pytest.mark.parametrize(("couples", "count"), [("any", 102), ("different-suits", 98)])
def test_are_partners_matches_reference_for_all_pairs(couples, count):
    rules, all_pairs = Rules(couples=couples), list(combinations(PACK, 2))
    assert len(all_pairs) == 1326
    for one, other in all_pairs:
        expected = is_pair(one, other, rules)
        assert are_partners(one, other, rules) == are_partners(other, one, rules) == expected
    assert sum(are_partners(*pair, rules) for pair in all_pairs) == count


def test_all_rule_sets_round_trip_through_str():
    assert len(set(ALL_RULES)) == 16
    assert tuple(Rules.parse(str(rules)) for rules in ALL_RULES) == ALL_RULES
    assert Rules.parse("Parlett couples = any") == Rules(10, "stacked", "any", True)


@pytest.mark.parametrize("text", ["piles=7", "parlet", "couples", "colour=red"])
def test_unknown_rule_error_quotes_input(text):
    with pytest.raises(ValueError, match=text):
        Rules.parse(text)


@pytest.mark.parametrize(
    ("rules", "pair", "reason"),
    [
        (Rules(), "9D 2S", "the 2 of spades is covered"),
        (Rules(), "9D 3C", "9 and 3 make 12"),
        (Rules(), "9D 9D", "cannot pair with itself"),
        (Rules(), "KS AH", "a King pairs only with a Queen"),
        (Rules(), "9D XX", '"XX" is not a card'),
        (Rules(couples="different-suits"), "KS QS", "a King may not take his own Queen"),
        (PARLETT, "KS QS", "the Queen of spades is covered"),
    ],
)
def test_illegal_pair_error_states_reason(rules, pair, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        deal(100001, rules).play(*pair.split())


def test_reserve_cards_pair_with_each_other_only_when_free():
    assert Position((), ("JC", "JD")).play("JC", "JD").result == "won"
    assert Position((), ("JC", "JD"), Rules(reserve="stacked")).result == "stuck"


def test_positions_are_immutable():
    position = deal(100001)
    position.play("9D", "2C")
    assert position == deal(100001)
    with pytest.raises(FrozenInstanceError):
        position.reserve = ()


@given(generate_games())
def test_cards_are_conserved_by_moves(game):
    removed = [card for pair in game.moves for card in pair]
    assert sorted([*game.position.cards, *removed]) == sorted(PACK)
    assert game.position.score == 2 * len(game.moves)


@given(generate_games())
def test_result_is_stuck_iff_reference_finds_no_pair(game):
    for position in game.positions:
        pairs = list_exposed_pairs(get_stacks(position), position.rules)
        assert position.legal_pairs() == pairs
        assert (position.result == "stuck") == bool(position.cards and not pairs)


def test_last_pair_gives_won_result():
    won = Game(deal(100001), WINNING_LINE).position
    assert won.result == "won"
    assert won.score == 52


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("JC 9D\nJD\n2C", 2),
        ("9C\n9D\n2C\n2D\nJC\nJD", 3),
        ("9C\n2D 9D\n2C", 0),
        ("9C 2C\nJC\nJD", 0),
    ],
)
def test_forced_finish_requires_win_without_relevant_choice(text, moves):
    assert len(find_forced_finish(read_game(text).position)) == moves


@pytest.mark.parametrize("options", [{"piles": 10.0}, {"piles": "10"}, {"jack_swap": "on"}])
def test_option_of_wrong_type_is_rejected(options):
    with pytest.raises(ValueError, match="must be"):
        Rules(**options)
