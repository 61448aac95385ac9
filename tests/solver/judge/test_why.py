import random
import re
from dataclasses import replace

import pytest
from support.positions import is_loss_forced

from gaygordons import PARLETT, STANDARD, Game, Review, deal, read_game, review, trap
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.explain.proofs import find_short_proof
from gaygordons.solver.judge.why import explain_move
from gaygordons.solver.search.verdicts import evaluate_pairs


def iter_losses(rules, count):
    rng = random.Random(str(rules))
    for number in rng.sample(list(load_grade_index(rules)), count):
        game = Game(deal(number, rules))
        while pairs := game.position.legal_pairs():
            game = game.play(*rng.choice(pairs))
        if (game_review := review(game)).losing_move:
            yield game.positions[game_review.losing_move], game_review.why


def get_ending(position):
    proof = find_short_proof(position)
    return position if position.result == "stuck" else proof and proof.cards


def can_reach(position, endings):
    children = (position.play(*pair) for pair in position.legal_pairs())
    return get_ending(position) in endings or any(can_reach(child, endings) for child in children)


def check_lines(after, why):
    assert 1 <= len(why.lines) <= 3
    assert max(map(len, why.lines)) <= 6
    continuations = [Game(after, line) for line in why.lines]
    endings = {get_ending(continuation.position) for continuation in continuations}
    assert None not in endings
    assert len(endings) == len(continuations)
    text = " ".join(why.steps)
    for position in (
        position for continuation in continuations for position in continuation.positions[:-1]
    ):
        shown = {child for continuation in continuations for child in continuation.positions}
        others = {position.play(*pair) for pair in position.legal_pairs()} - shown
        if others and "can do no harm" not in text:
            assert "Every other choice" in text
            assert all(can_reach(other, endings) for other in others)


@pytest.mark.parametrize("count", [4, pytest.param(25, marks=pytest.mark.slow)])
def test_each_explanation_kind_sets_only_its_own_fields(count):
    kinds = set()
    for after, why in (loss for rules in ALL_RULES for loss in iter_losses(rules, count)):
        kinds.add(why.kind)
        assert re.fullmatch(r"To win, take [\w ]+ instead of [\w ]+\.", why.steps[-1])
        assert len(why.steps) <= 12
        assert "one of the other" not in why.steps[0]
        assert bool(why.trap) == bool(why.cards) == (why.kind == "trap")
        assert bool(why.lines) == (why.kind == "runs-out")
        assert (why.lines == ((),)) == (after.result == "stuck")
        if why.kind == "trap":
            assert why.trap == trap(after)
            assert is_loss_forced(after, why.cards)
        elif why.kind == "runs-out":
            check_lines(after, why)
        else:
            assert not trap(after)
            assert "was needed for" in why.steps[0]
    assert kinds == {"runs-out", "trap", "habit", "deep"}


@pytest.mark.parametrize(
    ("number", "moves", "direction"),
    [
        (32230, "2H-9C", "that might ever go"),
        (32163, "6C-5D 7H-4C AH-TS", "that might ever go"),
        (32109, "4S-7S JH-JD TC-AD 9D-2S 6C-5D", "from the buried ends"),
    ],
)
def test_large_tangle_is_explained_by_one_diagram(number, moves, direction):
    game = read_game(f"Deal: {number}\nMoves: {moves}")
    explanation = explain_move(game, len(game.moves))
    [diagram] = [page for page in explanation.pages if page.crossed_off]
    assert explanation.kind == "trap"
    assert explanation.lesson_subject == "tangle"
    assert direction in diagram.text
    assert len(diagram.text.split()) <= 35
    assert diagram.spoken in explanation.why.steps
    assert is_loss_forced(game.position, explanation.cards)


def test_explanation_with_a_proof_has_no_habit_page():
    why = review(read_game("Rules: parlett\nDeal: 50444\nMoves: KS-QC")).why
    assert why.trap == "tangle"
    assert "rule of thumb" not in " ".join(why.steps)


@pytest.mark.parametrize(
    ("number", "rules"), [(32065, STANDARD), (32286, STANDARD), (32286, PARLETT)], ids=str
)
def test_each_losing_move_on_a_fair_deal_is_explained_in_three_pages(number, rules):
    rng, loss_count = random.Random(number), 0
    game = Game(deal(number, rules))
    while verdicts := evaluate_pairs(game.position):
        for pair in (pair for pair, wins in verdicts.items() if not wins):
            explanation = explain_move(game.play(*pair), len(game.moves) + 1)
            _, proof_page, _ = explanation.pages
            assert proof_page.argument or proof_page.position.result == "stuck"
            loss_count += 1
        game = game.play(*rng.choice([pair for pair, wins in verdicts.items() if wins]))
    assert loss_count > 0


def test_last_page_names_the_better_pair_and_the_losing_pair():
    why = review(read_game("Deal: 32447\nMoves: 9H-2D KH-QD 8C-3S")).why
    assert why.steps[-1].endswith("instead of the 8 of clubs with the 3 of spades.")


def test_loss_in_parlett_deal_50113_is_a_tangle():
    assert review(read_game("Rules: parlett\nDeal: 50113\nMoves: 5D-6H 6C-5H")).why.trap == "tangle"


def test_loss_without_a_demonstration_names_the_needed_partners():
    why = review(read_game("Deal: 32664\nMoves: KD-QH KH-QD")).why
    assert why.kind == "deep"
    assert "was needed for the Queen of clubs or the Queen of spades." in why.steps[0]


def test_review_equality_ignores_why():
    game_review = review(read_game("Deal: 32447\nMoves: 9H-2D KH-QD 8C-3S"))
    without_why = Review("stuck", True, game_review.marks, 3, game_review.better, game_review.cause)
    assert without_why == game_review
    assert hash(without_why) == hash(game_review)
    assert without_why.why is None
    assert replace(game_review).why.kind == "runs-out"
