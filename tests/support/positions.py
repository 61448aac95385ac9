"""Position generators and brute-force oracles for the tests of explanations."""

import random
from functools import cache
from itertools import combinations

from support.helpers import (
    can_clear,
    get_stacks,
    is_pair,
    is_winnable_exhaustively,
    list_exposed_pairs,
)

from gaygordons import Position, deal, read_game
from gaygordons.core.cards import PACK
from gaygordons.core.rules import PARTNER_RANK


def parse_position(text):
    return read_game(text).position


def generate_scattered_position(rng, rules, max_pair_count=12):
    """Return random pairs spread over a few piles, which lose far more often than a deal."""
    pack, cards = rng.sample(PACK, 52), []
    for _ in range(rng.randint(2, max_pair_count)):
        cards.append(card := pack.pop())
        cards.append(next(other for other in pack if other[0] == PARTNER_RANK[card[0]]))
        pack.remove(cards[-1])
    reserve_size, height = rng.randint(0, 2), 50 // rules.piles
    count = max(rng.randint(2, rules.piles), -(-len(cards) // height))
    rng.shuffle(cards)
    return Position(
        [cards[reserve_size + index :: count] for index in range(count)],
        cards[:reserve_size],
        rules,
    )


@cache
def sample_positions(rules):
    """Return `(position, is_winnable)` for scattered positions and middle games."""
    rng = random.Random(str(rules))
    positions = [generate_scattered_position(rng, rules) for _ in range(90)]
    for _ in range(8):
        position = deal(rng.randint(1, 10**9), rules)
        while len(position.cards) > 30 and position.legal_pairs():
            position = position.play(*rng.choice(position.legal_pairs()))
        positions.append(position)
    return [(position, is_winnable_exhaustively(position)) for position in positions]


@cache
def generate_winnable_positions(rules):
    """Return positions built by playing a solution in reverse."""
    rng, positions = random.Random(str(rules)), []
    for _ in range(25):
        pack, piles = rng.sample(PACK, 52), [[] for _ in range(rng.randint(4, 5))]
        reserve = [[], []] if rules.reserve == "free" else [[]]
        for _ in range(rng.randint(4, 12)):
            open_stacks = [pile for pile in piles if len(pile) < 50 // rules.piles]
            open_stacks += [stack for stack in reserve if len(stack) < 2 // len(reserve)]
            if len(open_stacks) > 1:
                pair = next(pair for pair in combinations(pack, 2) if is_pair(*pair, rules))
                for stack, card in zip(rng.sample(open_stacks, 2), pair, strict=True):
                    stack.append(card)
                    pack.remove(card)
        positions.append(Position(piles, [card for stack in reserve for card in stack], rules))
    return positions


def sample_lost_positions(rules):
    return [position for position, is_winnable in sample_positions(rules) if not is_winnable]


def is_loss_forced(position, cards):
    """Return whether `position` is lost when every card outside `cards` is freed."""
    ranks = {rank for card in cards for rank in (card[0], PARTNER_RANK[card[0]])}
    stacks = [tuple(card for card in stack if card in cards) for stack in get_stacks(position)]
    # Freed cards of other kinds pair only with each other, so they are omitted.
    free = [card for card in position.cards if card not in cards and card[0] in ranks]
    return not _can_clear_with_free_cards(
        tuple(filter(None, stacks)), frozenset(free), position.rules
    )


def _can_clear_with_free_cards(stacks, free, rules):
    """Try every first move that takes a card from a stack, or every last move if those are fewer.

    A reversed solution solves the reversed stacks. Pairs of free cards are deferred to the end.
    """
    suit_ranks = "" if rules.couples == "any" else "KQ"

    def list_children(stacks, free):
        # Free cards of one rank are interchangeable, unless the suit rule applies.
        representatives = {
            card if card[0] in suit_ranks else card[0]: card for card in sorted(free)
        }.values()
        tops = [stack[-1] for stack in stacks if stack]
        with_free = [
            (top, card) for top in tops for card in representatives if is_pair(top, card, rules)
        ]
        return [
            (remove_pair(stacks, pair), free - set(pair))
            for pair in with_free + list_exposed_pairs(stacks, rules)
        ]

    @cache
    def can_win(stacks, free):
        if not any(stacks):
            return can_clear(tuple((card,) for card in free), rules)
        reversed_stacks = tuple(stack[::-1] for stack in stacks)
        children = min(list_children(stacks, free), list_children(reversed_stacks, free), key=len)
        return any(
            can_win(min(child, tuple(stack[::-1] for stack in child)), child_free)
            for child, child_free in children
        )

    return can_win(stacks, free)


def has_core(position, max_size):
    """Return whether any `max_size` cards force the loss. The cost is exponential."""
    size = min(max_size, len(position.cards))
    return any(is_loss_forced(position, cards) for cards in combinations(position.cards, size))


def remove_pair(stacks, pair):
    return tuple(stack[:-1] if stack and stack[-1] in pair else stack for stack in stacks)


def find_solution_pairs(position):
    """Return every pair that occurs in a solution, as a frozenset of two cards."""
    solution_pairs = set()

    @cache
    def can_win(stacks):
        winning_pairs = [
            pair
            for pair in list_exposed_pairs(stacks, position.rules)
            if can_win(remove_pair(stacks, pair))
        ]
        solution_pairs.update(map(frozenset, winning_pairs))
        return bool(winning_pairs) or not any(stacks)

    can_win(get_stacks(position))
    return solution_pairs
