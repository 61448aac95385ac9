"""The public `solve` and `trap` functions."""

from dataclasses import dataclass

from ...core.cards import Card, Pair
from ...core.game import Game, as_position
from ...core.position import Position
from ..explain.proofs import Trap, find_proof
from ..explain.reasons import describe_loss
from ..search.verdicts import find_solution


@dataclass(frozen=True)
class Verdict:
    """A solution, or else the reason for the loss. The locations of `cards` alone force it."""

    winnable: bool
    solution: tuple[Pair, ...] | None = None
    reason: str | None = None
    cards: tuple[Card, ...] = ()


def solve(position: Position | Game) -> Verdict:
    """Return the exact verdict on `position`."""
    position = as_position(position)
    solution = find_solution(position)
    if solution is not None:
        return Verdict(winnable=True, solution=solution)
    proof = find_proof(position)
    return Verdict(False, None, describe_loss(position, proof), proof.cards if proof else ())


def trap(position: Position | Game) -> Trap | None:
    """Return the trap that `position` is in, or None if no proof of a loss is found."""
    position = as_position(position)
    # Solve first: a winnable position has no proof, and a failing proof search is slower.
    proof = find_solution(position) is None and find_proof(position)
    return proof.trap if proof else None
