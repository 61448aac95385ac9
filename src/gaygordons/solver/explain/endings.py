"""Enumeration of the continuations of a lost position, if they are few and short."""

from ...core.cards import Card, Pair, format_text
from ...core.position import Position
from ...core.rules import has_suit_constraint
from .kinds import is_wholly_exposed, list_outside_partners
from .phrases import describe_cards
from .proofs import find_short_proof

Moves = tuple[Pair, ...]

MAX_LINES = 3
MAX_LINE_LENGTH = 6


def list_continuations(start: Position, *, stop_at_traps: bool) -> tuple[Moves, ...]:
    """Return one line per distinct ending, or () if MAX_LINES or MAX_LINE_LENGTH is exceeded.

    An ending is a dead end or, with `stop_at_traps`, the cards of a later position's short proof.
    """
    endings: dict[Position | tuple[Card, ...], Moves] = {}
    visited = set()
    pending: list[tuple[Position, Moves]] = [(start, ())]
    while pending:
        position, line = pending.pop()
        if position in visited:
            continue
        visited.add(position)
        pairs = list_candidate_pairs(position)
        # The proof search is slow, so skip it while the moves are forced.
        can_stop = line and (len(pairs) > 1 or len(line) == MAX_LINE_LENGTH)
        if not pairs:
            endings.setdefault(position, line)
        elif stop_at_traps and can_stop and (proof := find_short_proof(position)):
            endings.setdefault(proof.cards, line)
        elif len(line) == MAX_LINE_LENGTH:
            return ()
        else:
            pending += [(position.play(*pair), (*line, pair)) for pair in reversed(pairs)]
        if len(endings) > MAX_LINES:
            return ()
    return tuple(endings.values())


def list_candidate_pairs(position: Position) -> list[Pair]:
    """Return the first evidently safe pair alone, or else every legal pair."""
    pairs = position.legal_pairs()
    return next(([pair] for pair in pairs if find_safety_reason(position, pair)), pairs)


def find_safety_reason(position: Position, pair: Pair) -> str | None:
    """Return a clause that says why `pair` cannot turn a win into a loss, or None."""
    for card in pair:
        if len(list_outside_partners(position, card)) == 1:
            return format_text(t"{describe_cards([card])} has no other possible partner")
    # Under the suit constraint, one pair can leave another King with only the Queen of its suit.
    if is_wholly_exposed(position, pair[0]) and not has_suit_constraint(pair[0], position.rules):
        return "all their other partners are uncovered too"
    return None
