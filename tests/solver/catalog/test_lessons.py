"""The lessons' positions, and the validity of their advice under each rule set."""

import hashlib
import re
from collections import Counter
from itertools import combinations

import pytest
from support.helpers import get_stacks, is_pair, is_winnable_exhaustively
from support.positions import generate_winnable_positions, parse_position, sample_positions

from gaygordons import STANDARD, trap
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.lessons import LESSONS, get_lesson_number
from gaygordons.solver.explain.deadlocks import build_deadlock, get_partner_options
from gaygordons.solver.explain.kinds import get_kind, is_wholly_exposed
from gaygordons.solver.explain.proofs import TRAP_NAMES, find_direct_proof, find_short_proof
from gaygordons.solver.search.verdicts import evaluate_pairs

POSITIONS = [(lesson, position) for lesson in LESSONS for position in lesson.positions]


def partition_pairs(position):
    """Return the winning pairs and the losing pairs."""
    verdicts = evaluate_pairs(position)
    return [pair for pair in verdicts if verdicts[pair]], [
        pair for pair in verdicts if not verdicts[pair]
    ]


def measure_height(position, pair):
    return sum(len(stack) for stack in get_stacks(position) if stack and stack[-1] in pair)


def count_playable_cards(position, pair):
    paired = {card for pair in position.play(*pair).legal_pairs() for card in pair}
    return len(paired - set(position.exposed))


def has_bottom_pair(position):
    bottom_cards = [stack[0] for stack in get_stacks(position) if stack]
    return any(is_pair(*pair, position.rules) for pair in combinations(bottom_cards, 2))


def test_positions_are_small_except_in_the_last_lesson():
    *others, last = ([len(position.cards) for position in lesson.positions] for lesson in LESSONS)
    assert list(map(len, others)) == [3] * 6
    assert max(map(max, others)) <= 14
    assert last == [8, 10, 12, 22, 30, 52, 14, 16]
    assert all(position.rules == STANDARD for _, position in POSITIONS)


def test_released_lesson_positions_are_unchanged():
    text = "".join(str(position) for lesson in LESSONS for position in lesson.positions[:3])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "e2d4d5a6a49e62d6"


def test_trap_names_equal_lesson_titles():
    titles = {trap: LESSONS[get_lesson_number(trap) - 1].title for trap in TRAP_NAMES}
    assert titles == TRAP_NAMES


def test_lesson_text_names_no_rank():
    lines = [line for lesson in LESSONS for line in (lesson.idea, *lesson.refinements)]
    assert not any(re.search(r"\d|Ace|Jack|Queen|King", line) for line in lines)


@pytest.mark.parametrize(("lesson", "position"), POSITIONS)
def test_lesson_subject_separates_winning_from_losing_pairs(lesson, position):
    winning, losing = partition_pairs(position)
    assert winning
    assert losing
    if measure := {"tall-piles": measure_height, "pairs-coming": count_playable_cards}.get(
        lesson.subject
    ):
        best_losing = max(measure(position, pair) for pair in losing)
        assert all(measure(position, pair) > best_losing for pair in winning)
    else:
        assert {trap(position.play(*pair)) for pair in losing} == {lesson.subject}
    if lesson.subject == "pairs-coming":
        assert len({measure_height(position, pair) for pair in winning + losing}) == 1
    if lesson.subject == "buried-ends":
        assert not any(has_bottom_pair(position.play(*pair)) for pair in losing)


def classify_technique(position):
    """Return the technique that the tangle's proof needs, as the lesson words it."""
    proof = find_direct_proof(position)
    *before, diagram = (step.spoken for step in proof.steps)
    if "buried ends" in diagram and not before:
        return "buried ends"
    assert "might ever go" in diagram
    assert len(before) <= 1
    return "claims" if before else "a partner each" if "a partner each" in diagram else "Cross off"


def test_each_tangle_position_needs_the_technique_of_its_instruction():
    lesson = LESSONS[get_lesson_number("tangle") - 1]
    needed = [
        {classify_technique(position.play(*pair)) for pair in partition_pairs(position)[1]}
        for position in lesson.positions
    ]
    basic = {"Cross off"}
    assert (
        needed
        == [basic, basic, basic, {"a partner each"}, basic | {"claims"}, basic]
        + [{"buried ends"}] * 2
    )
    taught = ["Cross off"] * 3 + ["a partner each", "claims", "whole deal"] + ["buried ends"] * 2
    assert all(keyword in lesson.get_instruction(part) for part, keyword in enumerate(taught))


def test_worked_example_marks_every_card_that_can_be_crossed_off_from_the_bottom():
    lesson = LESSONS[get_lesson_number("tangle") - 1]
    position = lesson.positions[lesson.example.part_index].play(*lesson.example.pair)
    deadlock = build_deadlock(get_stacks(position), get_partner_options(position), False)
    assert deadlock.waits
    assert deadlock.crossed_off == lesson.example.crossed_off


@pytest.mark.parametrize(("lesson", "start"), [row for row in POSITIONS if len(row[1].cards) < 52])
def test_every_reachable_losing_move_has_a_short_proof(lesson, start):
    """The full deal is excluded, because some of its losing moves have no proof."""
    find, max_step_count = (
        (find_direct_proof, 4) if lesson.subject == "tangle" else (find_short_proof, 3)
    )
    positions = {start}
    while positions:
        next_positions = set()
        for position in positions:
            winning, losing = partition_pairs(position)
            assert all(len(find(position.play(*pair)).steps) <= max_step_count for pair in losing)
            next_positions.update(position.play(*pair) for pair in winning)
        positions = next_positions


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_wholly_exposed_kind_is_safe_without_the_suit_rule(rules):
    safe = [
        is_winnable_exhaustively(position.play(*pair))
        for position in generate_winnable_positions(rules)
        for pair in position.legal_pairs()
        if is_wholly_exposed(position, pair[0])
        and not (pair[0][0] in "KQ" and rules.couples == "different-suits")
    ]
    assert set(safe) == {True}


def test_wholly_exposed_kind_can_lose_under_the_suit_rule():
    position = parse_position("Rules: couples=different-suits\nKS\nKH\nKD\nQH\nQS\nQD").play(
        "KS", "QH"
    )
    assert is_winnable_exhaustively(position)
    assert not is_winnable_exhaustively(position.play("KH", "QS"))


def is_crowded(position):
    """Whether one pile holds more than half of a kind. The last two in one pile are such a case."""
    kind_counts = Counter(map(get_kind, position.cards))
    piles = [Counter(map(get_kind, stack)) for stack in get_stacks(position)]
    return any(2 * count > kind_counts[kind] for pile in piles for kind, count in pile.items())


def has_two_pile_deadlock(position):
    """Whether the top cards of two piles each have all their partners buried in those two."""
    for first, second in combinations(filter(None, get_stacks(position)), 2):
        reachable = set(position.cards) - set(first[:-1] + second[:-1])
        tops = first[-1], second[-1]
        if not any(
            is_pair(top, card, position.rules) for top in tops for card in reachable - {top}
        ):
            return True
    return False


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize(
    "is_trapped",
    [is_crowded, has_two_pile_deadlock, lambda position: not has_bottom_pair(position)],
)
def test_every_sampled_position_with_a_trap_is_lost(rules, is_trapped):
    assert {
        is_winnable for position, is_winnable in sample_positions(rules) if is_trapped(position)
    } == {False}


@pytest.mark.parametrize("couples", ["any", "different-suits"])
def test_the_tallest_pair_wins_more_often_than_the_shortest(couples):
    tallest = shortest = 0
    for rules in (rules for rules in ALL_RULES if rules.couples == couples):
        for position in generate_winnable_positions(rules):
            pairs = sorted(position.legal_pairs(), key=lambda pair: measure_height(position, pair))
            shortest += is_winnable_exhaustively(position.play(*pairs[0]))
            tallest += is_winnable_exhaustively(position.play(*pairs[-1]))
    assert tallest > shortest
