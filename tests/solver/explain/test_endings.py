from support.helpers import is_winnable_exhaustively
from support.positions import parse_position

from gaygordons.solver.explain.endings import list_candidate_pairs

KINGS_AND_QUEENS = "KH\nKS\nQD\nQS"


def test_wholly_exposed_kind_yields_one_candidate_pair():
    assert list_candidate_pairs(parse_position(KINGS_AND_QUEENS)) == [("KH", "QD")]


def test_candidates_include_a_winning_pair_under_the_suit_rule():
    position = parse_position(f"Rules: couples=different-suits\n{KINGS_AND_QUEENS}")
    assert not is_winnable_exhaustively(position.play("KH", "QD"))
    assert any(
        is_winnable_exhaustively(position.play(*pair)) for pair in list_candidate_pairs(position)
    )
