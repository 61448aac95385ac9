import random

import pytest
from support.helpers import is_pair
from support.positions import (
    generate_scattered_position,
    generate_winnable_positions,
    has_core,
    is_loss_forced,
    parse_position,
    sample_lost_positions,
)

from gaygordons import trap
from gaygordons.core.cards import PACK, describe_card
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.explain import cores
from gaygordons.solver.explain.checks import build_check_page
from gaygordons.solver.explain.cores import find_small_core
from gaygordons.solver.explain.pages import build_proof_pages
from gaygordons.solver.explain.proofs import find_proof, find_short_proof


def list_page_texts(position, proof):
    return [page.text for page in build_proof_pages(position, proof, "")]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_proof_cards_force_the_loss_and_steps_are_short(rules):
    proofs = {
        position: proof
        for position in sample_lost_positions(rules)
        if (proof := find_proof(position))
    }
    assert len(proofs) > 25
    for position, proof in proofs.items():
        assert trap(position) == proof.trap
        assert is_loss_forced(position, proof.cards)
        if find_short_proof(position):
            assert len(core := find_small_core(position)) <= 8
            assert is_loss_forced(position, core)
        assert list_page_texts(position, proof)[-1].endswith("The game is lost.")
        assert len(proof.steps) <= 9
        for step in build_proof_pages(position, proof, ""):
            assert len(step.text.split()) <= 40, step.text
            assert {card for card in PACK if describe_card(card) in step.text} <= set(
                step.highlighted
            )
            assert {card for arrow in step.arrows for card in arrow} <= set(step.highlighted)
            assert all(is_pair(*arrow, ALL_RULES[0]) for arrow in step.arrows)
    assert not any(map(find_proof, generate_winnable_positions(rules)))


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.slow
def test_core_search_agrees_with_brute_force(rules, monkeypatch):
    """MAX_CORE_SIZE is lowered so that the oracle can enumerate every subset."""
    monkeypatch.setattr(cores, "MAX_CORE_SIZE", 4)
    rng = random.Random(str(rules))
    for position in (generate_scattered_position(rng, rules, 5) for _ in range(20)):
        assert bool(find_small_core.__wrapped__(position)) == has_core(position, 4)


@pytest.mark.parametrize(
    ("text", "expected_trap", "expected_texts"),
    [
        (
            "JC\nJD\n9D 2C",
            "one-pile",
            [
                "The last 2 and the last 9 are both in pile 3."
                " Cards in one pile never pair, so the 2 of clubs can never go. The game is lost.",
            ],
        ),
        (
            "JC JD JH\nJS",
            "crowded",
            [
                "Pile 1 holds three Jacks, with only one Jack elsewhere."
                " Cards in one pile never pair, so at least one Jack in pile 1 can never go."
                " The game is lost.",
            ],
        ),
        (
            "9D 5C\n6H 2S",
            "two-piles",
            [
                "The 5 of clubs needs a 6 that lies under the 2 of spades."
                " The 2 of spades needs a 9 that lies under the 5 of clubs."
                " So neither can go first. The game is lost.",
            ],
        ),
    ],
)
def test_short_proof_has_expected_trap_and_text(text, expected_trap, expected_texts):
    position = parse_position(text)
    proof = find_short_proof(position)
    assert proof.trap == expected_trap
    assert list_page_texts(position, proof) == expected_texts


def test_deadlock_from_the_bottom_is_a_buried_ends_trap():
    position = parse_position("5H 6H JD\nJS 6S\n5S")
    proof = find_short_proof(position)
    assert proof.trap == "buried-ends"
    assert list_page_texts(position, proof) == [
        "The 5 of hearts needs a 6 that lies on the Jack of spades."
        " The Jack of spades needs a Jack that lies on the 5 of hearts."
        " So neither can go last. The game is lost.",
    ]


def test_case_split_refutes_each_partner_of_one_card():
    position = parse_position(
        "Reserve: 9H 2C\n7H TS 5H KC\nJC JH 4D\n6H 3D AD\nJS QD 6D\n3S 2H 5D\nJD 9D 8H\n8S QS KS"
    )
    proof = find_proof(position)
    assert proof.steps[0].text.endswith(
        "has two possible partners. Suppose it takes the 6 of diamonds."
    )
    assert list_page_texts(position, proof)[-1].endswith("Every choice fails. The game is lost.")
    assert len({step.marked for step in proof.steps}) == 2
    assert is_loss_forced(position, proof.cards)
    assert not find_short_proof(position)


def test_cycle_of_three_piles_is_one_diagram():
    position = parse_position("5C 7S\n4S QD 9C\nKC 6D\n2D")
    [step] = build_proof_pages(position, find_proof(position), "")
    assert step.crossed_off == ("9C", "2D")
    assert step.highlighted == ("5C", "7S", "4S", "QD", "KC", "6D")
    for card, partner in ("7S", "4S"), ("QD", "KC"), ("6D", "5C"):
        assert build_check_page(step, card).arrows == ((card, partner),)
    reason = "Each front one needs a partner that lies under another, so none can go first."
    assert step.text == (
        f"Cross off the cards that might ever go, and 6 are left. {reason} The game is lost."
    )
    assert (
        " The 7 of spades in pile 1 needs a 4 from pile 2."
        " The Queen of diamonds in pile 2 needs a King from pile 3."
        f" The 6 of diamonds in pile 3 needs a 5 from pile 1. {reason}"
    ) in step.spoken


def test_arrows_run_from_a_waiting_card_to_its_partners():
    [step] = find_short_proof(parse_position("9D 5C\n6H 2S")).steps
    assert step.arrows == (("5C", "6H"), ("2S", "9D"))
