import pytest
from hypothesis import given
from support.helpers import generate_games

from gaygordons import Game, GameTextError, Position, deal, write_game
from gaygordons.core.text.canonical import parse_canonical_game

TEXT = write_game(Game(deal(100001), [("9D", "2C")], 100001))


@given(generate_games())
def test_written_game_round_trips(game):
    for expected in game, Game(game.positions[-2:][0]):
        assert parse_canonical_game(write_game(expected)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.lower(), "not canonical"),
        (f"Hi Jo\n{TEXT}", "not canonical"),
        (TEXT[:-3], "not canonical"),
        (TEXT.replace("standard", "fancy"), "not a rule"),
        (TEXT.replace("100001", "2"), "not the opening position"),
        (TEXT.replace("KD", "KX"), "not a card"),
        (TEXT.replace("9D-2C", "9D-2S"), "covered"),
        ("Rules: standard\nReserve: JC JD\n:\n", "expected 10 piles, got 1"),
        (write_game(Position(())), "no cards"),
    ],
)
def test_noncanonical_or_invalid_text_is_rejected(text, message):
    with pytest.raises(GameTextError, match=message):
        parse_canonical_game(text)
