"""Serialization of a game as canonical game text or as a URL query."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from ..cards import Card, Pair
from ..game import Game, as_game
from ..position import Position

# Represents an empty pile or reserve in a URL.
EMPTY_STACK_TOKEN = "0"


def write_moves(moves: Iterable[Pair]) -> str:
    return " ".join(map("-".join, moves))


def write_game(game: Game | Position) -> str:
    """Return the canonical game text of a Game, or of a Position as a game with no moves."""
    game = as_game(game)
    start = game.start
    lines = [f"Rules: {start.rules}"]
    if game.deal is not None:
        lines.append(f"Deal: {game.deal}")
    lines.append(" ".join(["Reserve:", *start.reserve]))
    lines += [" ".join([":", *pile]) for pile in start.piles]
    if game.moves:
        lines.append(f"Moves: {write_moves(game.moves)}")
    return "\n".join(lines) + "\n"


def write_url_query(game: Game) -> str:
    """Return the URL query that opens `game`, without the leading "?".

    A game with no deal number has `layout` instead of `deal`: the reserve, then each pile. A query
    never ends in punctuation or contains "--", because chat clients alter both.
    """
    start = game.start
    if game.deal is not None:
        query = {"deal": str(game.deal)}
    else:
        stacks = [start.reserve, *start.piles]
        while len(stacks) > 1 and not stacks[-1]:
            stacks.pop()
        query = {"layout": _join_card_groups(stacks)}
    query["rules"] = str(start.rules)
    if game.moves:
        query["moves"] = _join_card_groups(game.moves)
    return urlencode(query)


def _join_card_groups(groups: Iterable[Sequence[Card]]) -> str:
    return "-".join("".join(group) or EMPTY_STACK_TOKEN for group in groups)
