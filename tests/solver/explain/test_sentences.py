"""Verifies every claim in the coach's text against the position."""

import random

import pytest
from support.claims import CHECKS, ClaimChecker, assert_cards_are_preserved
from support.positions import generate_scattered_position, parse_position

from gaygordons import Game, deal, read_game, review, solve
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.explain.pages import build_proof_pages
from gaygordons.solver.explain.proofs import find_proof
from gaygordons.solver.judge.hints import find_hint
from gaygordons.solver.judge.reviews import find_losing_move
from gaygordons.solver.judge.why import explain_move


def check_loss(game, used_patterns):
    """Check the explanation, the hint and the verdict for the losing move of `game`."""
    number = find_losing_move(game)
    checker = ClaimChecker(used_patterns)
    pages = explain_move(game, number, played=number % 2 == 1).pages
    for page in pages:
        checker.check_page(page)
        if page.argument and page is pages[-2]:
            checker.check_clause("the game is lost")
    assert len(pages) <= 12
    assert pages[0].position == pages[-1].position == game.positions[number - 1]
    hint = find_hint(game.positions[number - 1])
    checker.losing_pair = hint.losing_pair
    checker.check_text(hint.loss_reason, game.positions[number - 1])
    for text in hint.loss_reason, *(page.text for page in pages):
        assert_cards_are_preserved(text)
    check_lost_position(game.positions[number], used_patterns)


def check_lost_position(position, used_patterns):
    reason = solve(position).reason
    ClaimChecker(used_patterns).check_text(reason, position)
    assert_cards_are_preserved(reason)
    checker = ClaimChecker(used_patterns)
    for page in build_proof_pages(position, proof, "") if (proof := find_proof(position)) else ():
        checker.check_page(page)


def check_random_games(rules, count, used_patterns):
    """Check random games on deals and scattered positions. Return the number of losing moves."""
    rng, loss_count = random.Random(str(rules)), 0
    deals = [deal(number, rules) for number in rng.sample(list(load_grade_index(rules)), count)]
    for start in *deals, *(generate_scattered_position(rng, rules) for _ in range(count * 2)):
        game = Game(start)
        while pairs := game.position.legal_pairs():
            game = game.play(*rng.choice(pairs))
        if not solve(start).winnable:
            check_lost_position(start, used_patterns)
        elif game.position.result == "stuck":
            check_loss(game, used_patterns)
            loss_count += 1
    return loss_count


@pytest.mark.parametrize("rules", ALL_RULES[::3], ids=str)
def test_claims_are_true_in_a_small_sample(rules):
    assert check_random_games(rules, 3, set()) >= 2


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_claims_are_true_and_use_every_pattern_in_a_large_sample():
    used_patterns = set()
    assert sum(check_random_games(rules, 120, used_patterns) for rules in ALL_RULES) > 2000
    assert used_patterns == {pattern for pattern, _, _ in CHECKS}


@pytest.mark.parametrize(
    "text",
    [
        "Rules: parlett\nDeal: 37212\nMoves: TC-AS KD-QC 4C-7S 3D-8C 4H-7C 5D-6H QS-KC",
        "Rules: parlett\nDeal: 35570\nMoves: KC-QH",
        "Deal: 33017\nMoves: 7H-4D KH-QH AH-TD 6C-5C JC-JS 4C-7S 3C-8S KS-QS JD-JH 9D-2H 4S-7C"
        " 3D-8C QC-KC 2S-9S 5D-6D 9C-2D",
        "Deal: 40623\nMoves: 4S-7S 3S-8C QD-KS 8D-3H 2H-9C AS-TS",
        # These two once omitted the suit rule.
        "Rules: parlett\nDeal: 50444\nMoves: KS-QC",
        "Rules: parlett\nDeal: 50324\nMoves: 2C-9C 7C-4D QH-KC",
    ],
)
def test_claims_are_true_in_regression_games(text):
    game = read_game(text)
    check_loss(game, set())
    for position in game.positions[find_losing_move(game) :]:
        check_lost_position(position, set())


@pytest.mark.parametrize(
    "false_marks",
    [
        {"arrows": (("5C", "6H"),)},
        {"arrows": (("6H", "5C"), ("9D", "2S"))},
        {"highlighted": ("5C", "2S")},
        {"crossed_off": ("5C",)},
    ],
)
def test_checker_rejects_marks_that_disagree_with_the_text(false_marks):
    position = parse_position("9D 5C\n6H 2S")
    [page] = build_proof_pages(position, find_proof(position), "")
    ClaimChecker(set()).check_page(page)
    with pytest.raises(AssertionError):
        ClaimChecker(set()).check_page(page._replace(**false_marks))


def test_suit_rule_loss_names_the_king_without_a_partner():
    game = read_game(
        "Rules: parlett\nDeal: 37212\nMoves: TC-AS KD-QC 4C-7S 3D-8C 4H-7C 5D-6H QS-KC"
    )
    assert "the King of hearts can never go" in " ".join(review(game).why.steps)


@pytest.mark.parametrize(
    "false_claim",
    [
        "Pile 1 holds three 8s, with only one 3 elsewhere.",
        "Pile 2 holds two 8s, with only one 3 elsewhere.",
        "The 3 of hearts can never go.",
        "The only 8 left lies under the 8 of clubs.",
        "The only 3 left lies under the 8 of clubs. So neither the 8 of clubs nor the 3 of hearts"
        " can go first.",
        "Cross off the cards that might ever go, and 3 are left.",
        "The 3 of hearts has three possible partners.",
        "The 3 of hearts has two possible partners. Suppose it takes the 8 of clubs."
        " That choice fails.",
        "The game is lost.",
        "No two uncovered cards make a pair.",
        "Words that it has never seen.",
    ],
)
def test_checker_rejects_false_or_unknown_claims(false_claim):
    with pytest.raises(AssertionError):
        ClaimChecker(set()).check_text(false_claim, parse_position("3C 8H 8C\n3H"))
