"""Parsing and hashing of stored layouts and moves."""

import hashlib
from functools import lru_cache

from ..core.errors import GameTextError, IllegalMoveError
from ..core.game import Game, truncate_game
from ..core.position import Position
from ..core.text.canonical import parse_canonical_game
from ..core.text.writer import write_game


@lru_cache(maxsize=32)
def parse_layout(layout: object) -> Game | None:
    """Return None if the stored value `layout` is not canonical game text."""
    try:
        return truncate_game(parse_canonical_game(str(layout)), 0)
    except GameTextError:
        return None


@lru_cache(maxsize=32)
def replay_moves(game: Game, moves: str) -> Game:
    """Play `moves` up to the first illegal one."""
    for move in moves.split():
        try:
            game = game.play(move[:2], move[3:])
        except IllegalMoveError:
            break
    return game


def format_cards(start: Position) -> str:
    """Return the game text of `start` without its "Rules:" line."""
    return write_game(start).partition("\n")[2]


def hash_layout_text(layout: bytes) -> int:
    """Return the signed 64-bit hash of game text from "Reserve:" on. Format 5 stores it."""
    _, marker, cards = layout.partition(b"Reserve:")
    return int.from_bytes(hashlib.sha256(marker + cards).digest()[:8], signed=True)


def hash_cards(start: Position) -> int:
    """Return `games.cards_hash` for `start`, which is the same under all rules."""
    return hash_layout_text(write_game(start).encode())
