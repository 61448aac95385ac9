import re

import pytest
from support.helpers import is_winnable_exhaustively
from support.positions import generate_winnable_positions, parse_position, sample_lost_positions

from gaygordons import deal
from gaygordons.core.cards import RANK_NAMES
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.puzzles import get_puzzle
from gaygordons.solver.judge.hints import describe_clue, find_hint


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_hint_pair_wins_and_losing_count_is_exact(rules):
    for position in generate_winnable_positions(rules):
        pair, losing_pair, reason, losing_count = find_hint(position)
        verdicts = {
            other: is_winnable_exhaustively(position.play(*other))
            for other in position.legal_pairs()
        }
        assert verdicts[pair]
        assert losing_count == list(verdicts.values()).count(False)
        assert bool(reason) == bool(losing_count) == (verdicts.get(losing_pair) is False)
    assert not any(map(find_hint, sample_lost_positions(rules)))


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_clue_counts_the_losing_pairs_and_names_ranks_with_a_winning_and_a_losing_pair(rules):
    hints = {position: find_hint(position) for position in generate_winnable_positions(rules)}
    clues = {position: describe_clue(hint) for position, hint in hints.items() if hint.losing_pair}
    assert clues
    for position, clue in clues.items():
        verdicts = {
            pair: is_winnable_exhaustively(position.play(*pair)) for pair in position.legal_pairs()
        }
        losing_count = list(verdicts.values()).count(False)
        assert clue.startswith(("One", "Two", "Three", "Four", "Several")[min(losing_count, 5) - 1])
        named_pairs = [pair for pair in verdicts if f" {RANK_NAMES[pair[0][0]]}s" in clue]
        assert {verdicts[pair] for pair in named_pairs} == {True, False}


@pytest.mark.parametrize("number", range(330, 721, 30))
def test_hint_reason_does_not_list_piles(number):
    assert not re.search("piles|block", find_hint(get_puzzle(number).position).loss_reason)


def test_following_every_hint_wins_the_game():
    position = deal(34298)
    while hint := find_hint(position):
        position = position.play(*hint.pair)
    assert position.result == "won"


@pytest.mark.parametrize(
    ("text", "pair", "reason"),
    [
        ("Deal: 32447\nMoves: 9H-2D KH-QD", "8C 3S", "it leaves no pair"),
        ("2C 9C\n2D\n9D\nJC\nJD 5C\n6C", "2D 9D", "then the 9 of clubs can never go"),
    ],
)
def test_hint_names_a_losing_pair_and_its_reason(text, pair, reason):
    hint = find_hint(parse_position(text))
    assert set(hint.losing_pair) == set(pair.split())
    assert hint.loss_reason == reason
