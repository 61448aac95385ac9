"""One-clause summaries of why a position is lost."""

from ...core.cards import format_text, join_text
from ...core.position import Position
from . import phrases
from .kinds import get_stack
from .proofs import Proof

EVERY_LINE = "every line of play runs out"
NO_PAIR = "no two uncovered cards make a pair"


def describe_loss(position: Position, proof: Proof | None) -> str:
    """Return the simplest reason for the loss of `position`, which must be lost."""
    deadlock = proof.simple_deadlock if proof else None
    if deadlock and len(deadlock.waits) == 1:
        loss = phrases.describe_stack_loss(position, deadlock.waits[0].card)
        return format_text(t"{loss.fact}, and {loss.rule}")
    if deadlock and len(deadlock.waits) == 2:
        waits, from_top, _ = deadlock
        names = phrases.describe_cards(wait.card for wait in waits)
        predicate = "wait for each other" if from_top else "must each go before the other"
        facts = phrases.list_suit_rules(position, [card for wait in waits for card in wait.cards])
        facts += [phrases.describe_wait(position, wait, from_top) for wait in waits]
        return format_text(t"{names} {predicate}: {join_text(', and ', facts)}")
    if position.result == "stuck":
        return NO_PAIR
    return f"{summarise_proof(position, proof)}, so some can never go" if proof else EVERY_LINE


def summarise_proof(position: Position, proof: Proof) -> str:
    if (deadlock := proof.simple_deadlock) and len(deadlock.waits) == 1:
        loss = phrases.describe_stack_loss(position, deadlock.waits[0].card)
        return format_text(t"{loss.subject} can never go")
    # A card blocks nothing if no other card of the proof is in its stack.
    cards = set(proof.cards)
    blockers = [card for card in cards if len(cards.intersection(get_stack(position, card))) > 1]
    return f"cards in {phrases.describe_locations(position, blockers or cards)} block each other"
