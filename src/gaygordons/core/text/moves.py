"""Parsing and validation of one move, shared by game text and URL queries."""

from collections.abc import Collection, Sequence

from ..cards import Card, parse_card
from ..errors import IllegalMoveError, InputError, quote_input
from ..game import Game
from ..position import parse_pair


def play_typed_move(game: Game, words: Sequence[str], assigned: Collection[Card] = ()) -> Game:
    """Return `game` after the move in `words`. `assigned` has the cards with assigned suits."""
    label = f"move {len(game.moves) + 1}, {quote_input('-'.join(words))}"
    if len(words) == 1:
        raise InputError(f"{label}, has only one card")
    # If its suit was assigned, the named card may be buried, so match by rank.
    pair = [
        card[0] if card in assigned and card not in game.position.exposed else card
        for card in map(parse_card, words)
    ]
    try:
        return game.play(*parse_pair(game.position, *pair))
    except IllegalMoveError as error:
        raise InputError(f"{label}, is illegal: {error}") from None
