"""A strict parser for the output of `write_game`, for stored data. User input needs `reader`."""

import re

from ..errors import GameTextError, InputError, quote_input
from ..game import Game
from ..position import Position
from ..rules import Rules

_CANONICAL_GAME = re.compile(
    r"Rules: (?P<rules>[a-z0-9= -]+)\n"
    r"(?:Deal: (?P<deal>[0-9]{1,21})\n)?"
    r"Reserve:(?P<reserve>(?: \w\w)*)\n"
    r"(?P<piles>(?::(?: \w\w)*\n)+)"
    r"(?:Moves:(?P<moves>(?: \w\w-\w\w)+)\n)?"
)


def parse_canonical_game(text: str) -> Game:
    """Parse `text` as `write_game` formats it. Raise GameTextError for anything else."""
    match = _CANONICAL_GAME.fullmatch(text)
    if not match:
        raise GameTextError(f"{quote_input(text)} is not canonical game text")
    piles = tuple(tuple(line[1:].split()) for line in match["piles"].splitlines())
    moves = tuple((move[:2], move[3:]) for move in (match["moves"] or "").split())
    try:
        start = Position(piles, tuple(match["reserve"].split()), Rules.parse(match["rules"]))
        if len(piles) != start.rules.piles:
            raise InputError(f"expected {start.rules.piles} piles, got {len(piles)}")
        if not start.cards:
            raise InputError("the layout has no cards")
        return Game(start, moves, int(match["deal"]) if match["deal"] else None)
    except InputError as error:
        raise GameTextError(str(error)) from None
