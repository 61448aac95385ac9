import pytest
from hypothesis import given
from support.helpers import generate_games

from gaygordons import Game, IllegalMoveError, Position, deal, read_game, write_game


@given(generate_games())
def test_incremental_play_equals_constructed_game(game):
    played = Game(game.start, (), game.deal)
    for move in game.moves:
        played = played.play(*move)
    assert played == game
    assert played.positions == game.positions
    last = played.position
    assert {last} == {Position(last.piles, last.reserve, last.rules)}


def test_play_does_not_mutate_game():
    game = Game(deal(100001))
    game.play("9D", "2C")
    with pytest.raises(IllegalMoveError, match="covered"):
        game.play("9D", "2S")
    assert game.moves == ()
    assert game.position == deal(100001)


@pytest.mark.parametrize("number", [2, 0, True, 1.0, "one", "1\nDeal: 1"])
def test_invalid_or_mismatched_deal_number_is_rejected(number):
    with pytest.raises(ValueError, match="deal"):
        Game(deal(1), (), number)


def test_formatted_deal_number_is_normalized():
    game = Game(deal(1000), (), "#1,000")
    assert read_game(write_game(game)) == game == Game(deal(1000), (), 1000)
