import hashlib
from collections import Counter

import pytest
from support.helpers import can_clear, get_stacks
from support.positions import is_loss_forced

from gaygordons import STANDARD, Game, deal, solve, trap, write_game
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.catalog.puzzles import PATH, count_puzzles, get_puzzle, list_puzzle_themes
from gaygordons.solver.explain.cores import find_small_core
from gaygordons.solver.explain.proofs import TRAP_NAMES, find_direct_proof
from tools.make_puzzles import (
    find_large_tangle,
    find_short_trap,
    generate_puzzle_lines,
    try_make_puzzle,
)

NUMBERS = range(1, count_puzzles() + 1)
DEALS = [int(line.split()[1]) for line in PATH.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("last", "digest"),
    [
        (600, "e6f876ac3e9e0bf40fe9928c467a6328c6f7d8c2548f8558efb4cbd915dc643f"),
        (720, "d2e93d4ac79f41e203bdf78e70a63a39b343db6e4eaa1c34ba7e336a9f0f9473"),
    ],
)
def test_released_puzzles_are_unchanged(last, digest):
    """Puzzles may be added after these. The digests may never change."""
    text = "".join(write_game(get_puzzle(number).position) for number in range(1, last + 1))
    assert hashlib.sha256(text.encode()).hexdigest() == digest


def test_themes_are_balanced_and_source_deals_are_distinct():
    assert Counter(list_puzzle_themes()[:600]) == {
        "one-pile": 120,
        "crowded": 120,
        "two-piles": 122,
        "buried-ends": 124,
        "tangle": 114,
    }
    assert list_puzzle_themes()[600:] == ("tangle",) * 120
    assert {load_grade_index(STANDARD)[number] for number in DEALS[600:]} == {"hard", "expert"}
    assert len(set(DEALS)) == count_puzzles()


# Each batch ends with the first puzzle of the next, so the order of all of them is checked.
BATCHES = [pytest.param(NUMBERS[n - 1 : n + 20], marks=pytest.mark.slow) for n in NUMBERS[::20]]


@pytest.mark.parametrize("numbers", [NUMBERS[::12], *BATCHES], ids=str)
def test_puzzles_are_reachable_provable_and_sorted_by_difficulty(numbers):
    difficulties = []
    for number, _, position, winning in map(get_puzzle, numbers):
        # The cards that are missing from the deal can be taken from it by legal moves.
        dealt = get_stacks(deal(DEALS[number - 1]))
        removed = tuple(
            tuple(card for card in stack if card not in position.cards) for stack in dealt
        )
        assert can_clear(removed, STANDARD)

        assert 0 < len(winning) <= len(position.legal_pairs()) / 2
        assert set(winning) <= set(position.legal_pairs())
        for pair in position.legal_pairs():
            after = position.play(*pair)
            if pair in winning:
                assert Game(after, solve(after).solution).position.result == "won"
            elif number <= 600:
                assert len(core := find_small_core(after)) <= 8
                assert is_loss_forced(after, core)
            else:
                proof = find_direct_proof(after)
                assert trap(after) == "tangle"
                assert find_small_core(after) is None
                assert proof.steps[-1].spoken.startswith("Cross off")
                assert is_loss_forced(after, proof.cards)
        find_trap = find_short_trap if number <= 600 else find_large_tangle
        candidate = try_make_puzzle(DEALS[number - 1], position, find_trap)
        difficulties.append((number > 600, candidate.difficulty))
    assert difficulties == sorted(difficulties)


@pytest.mark.slow
def test_every_theme_is_the_hardest_trap_that_the_coach_names_for_a_losing_pair():
    for number, theme, position, winning in map(get_puzzle, NUMBERS):
        losing_pairs = set(position.legal_pairs()) - set(winning)
        traps = [trap(position.play(*pair)) for pair in losing_pairs]
        assert theme == max(traps, key=list(TRAP_NAMES).index), number


@pytest.mark.parametrize("number", [0, -1, count_puzzles() + 1, 10**5000], ids=range(4))
def test_out_of_range_puzzle_number_is_rejected(number):
    with pytest.raises(ValueError, match="they run from 1 to 720"):
        get_puzzle(number)


def test_generator_yields_each_theme_then_a_large_tangle():
    *short, large = (line.split()[0] for line in generate_puzzle_lines(count_per_theme=1))
    assert sorted(short) == sorted(TRAP_NAMES)
    assert large == "tangle"
