"""Simulated players with one move of lookahead and a subset of the lessons' heuristics."""

import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gaygordons import Position, trap
from gaygordons.core.cards import Pair
from gaygordons.solver.explain.habits import score_pair
from gaygordons.solver.explain.proofs import Trap, find_direct_proof


class Player(NamedTuple):
    """Avoids `traps`, then maximizes `habit`, then breaks ties at random."""

    traps: tuple[Trap, ...] = ()
    # Scores a pair. With no habit, all pairs score the same.
    habit: Callable[[Position, Pair], float] | None = None
    # Whether it also finds the tangles that show only by trying each partner of one card.
    tries_partners: bool = False
    # Whether it plans each pair at the buried ends instead, when fewer pairs lie there.
    from_both_ends: bool = False

    def choose_pair(self, position: Position) -> Pair:
        # Seeded by the position, so that two players differ only by their heuristics.
        pairs = position.legal_pairs()
        random.Random("".join(position.cards)).shuffle(pairs)
        if habit := self.habit:
            pairs.sort(key=lambda pair: habit(position, pair), reverse=True)
        if not self.traps:
            return pairs[0]
        find_trap = trap if self.tries_partners else find_direct_trap
        safe_pairs = (pair for pair in pairs if find_trap(position.play(*pair)) not in self.traps)
        return next(safe_pairs, pairs[0])

    def can_win(self, position: Position) -> bool:
        while True:
            if self.from_both_ends:
                position = min(
                    position,
                    reverse_piles(position),
                    key=lambda candidate: len(candidate.legal_pairs()),
                )
            if position.result != "playing":
                return position.result == "won"
            position = position.play(*self.choose_pair(position))


BASIC_TRAPS: tuple[Trap, ...] = ("one-pile", "crowded", "two-piles", "buried-ends")
LESSONS_PLAYER = Player((*BASIC_TRAPS, "tangle"), score_pair)
HABIT_PLAYER = Player(BASIC_TRAPS[:1], score_pair)


def reverse_piles(position: Position) -> Position:
    """Reverse each pile. A solution of the result, reversed, solves `position`."""
    piles = tuple(pile[::-1] for pile in position.piles)
    return Position(piles, position.reserve[::-1], position.rules)


@lru_cache(maxsize=1024)
def find_direct_trap(position: Position) -> Trap | None:
    proof = find_direct_proof(position)
    return proof.trap if proof else None
