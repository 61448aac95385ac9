"""Player-facing clauses from which proofs and loss reasons are composed."""

from collections.abc import Iterable
from typing import NamedTuple

from ...core.cards import (
    COUNT_WORDS,
    RANK_NAMES,
    Card,
    CardText,
    format_list,
    format_rank_count,
    format_sentence,
    format_text,
    join_text,
)
from ...core.position import Position, describe_location
from ...core.rules import PARTNER_RANK, SUIT_RULE, has_suit_constraint
from .deadlocks import Wait
from .deduction import Claim
from .kinds import get_stack, list_kind_cards, list_outside_partners, list_rank_partners


class StackLoss(NamedTuple):
    """A deadlock within one stack: by `fact` and `rule`, `subject` can never be removed."""

    cards: tuple[Card, ...]
    fact: str
    rule: str
    subject: str


def join_clauses(clauses: Iterable[object]) -> str:
    return join_text(" ", map(format_sentence, clauses))


def describe_cards(cards: Iterable[Card], conjunction: str = "and") -> str:
    return format_list((CardText("the ", card, "") for card in cards), conjunction)


def get_partner_rank_name(card: Card) -> str:
    return RANK_NAMES[PARTNER_RANK[card[0]]]


def describe_locations(position: Position, cards: Iterable[Card], conjunction: str = "and") -> str:
    """Return a phrase such as "piles 2, 5 and 7", "pile 2 or 5" or "pile 3 and the reserve"."""
    card_set = set(cards)
    piles = [str(number) for number, pile in enumerate(position.piles, 1) if card_set & set(pile)]
    reserve = ["the reserve"] if card_set & set(position.reserve) else []
    noun = "piles " if len(piles) > 1 and conjunction == "and" else "pile " if piles else ""
    return noun + format_list(piles + reserve, conjunction)


def list_suit_rules(position: Position, cards: Iterable[Card]) -> list[str]:
    """Return the suit rule's clause if it excludes a partner of any of `cards`, or else []."""
    is_relevant = any(
        position.partners(card) != list_outside_partners(position, card)
        for card in cards
        if has_suit_constraint(card, position.rules)
    )
    return [SUIT_RULE] if is_relevant else []


def describe_stack_loss(position: Position, card: Card) -> StackLoss:
    """Describe the one-stack deadlock whose waiting card is `card`."""
    cards, location = _get_majority_rank_cards(position, card), describe_location(position, card)
    outside_count = len(list_outside_partners(position, cards[0]))
    is_last_pair = len(list_kind_cards(position, card)) == 2
    if outside_count >= len(cards):
        # There are enough cards of the partner rank, so the suit rule causes the loss.
        scope = "left" if is_last_pair else f"outside {location}"
        partner, subject = get_partner_rank_name(card), describe_cards([card])
        fact = format_text(t"the only {partner} {scope} is of the same suit as {subject}")
        return StackLoss((card,), fact, SUIT_RULE, subject)

    rank, partner = RANK_NAMES[cards[0][0]], get_partner_rank_name(cards[0])
    if is_last_pair:
        last_pair = "two Jacks" if rank == "Jack" else f"{rank} and the last {partner}"
        fact = f"the last {last_pair} are both in {location}"
    else:
        inside = format_rank_count(len(cards), cards[0][0])
        outside = format_rank_count(outside_count, PARTNER_RANK[cards[0][0]])
        qualifier = "only " if outside_count else ""
        fact = f"{location} holds {inside}, with {qualifier}{outside} elsewhere"
    subject = describe_cards(cards) if len(cards) == 1 else f"at least one {rank} in {location}"
    return StackLoss(cards, fact, "cards in one pile never pair", subject)


def describe_claim(position: Position, claim: Claim) -> str:
    card = claim.cards[0]
    rank, partner = RANK_NAMES[card[0]], get_partner_rank_name(card)
    location, subject = describe_location(position, card), describe_group(position, claim.cards)
    partners = describe_cards(claim.partners)
    is_every_outside_partner = set(claim.partners) == set(list_outside_partners(position, card))
    if len(claim.cards) > 1:
        if is_every_outside_partner:
            partners = f"every {partner} outside {location}"
        return format_text(t"{subject} need {partners}, so no other {rank} may have one")
    if is_every_outside_partner:
        fact = t"{partners} is the only {partner} outside {location}"
        return format_text(t"{fact}, so it must be saved for {subject}")
    return format_text(t"{subject} may take only {partners}, so no other {rank} may have it")


def describe_wait(position: Position, wait: Wait, from_top: bool) -> str:
    """Describe what blocks the partners of `wait` in a two-stack deadlock."""
    blockers = describe_cards(wait.blockers)
    if len(wait.cards) > 1:
        needed = format_rank_count(len(wait.cards), PARTNER_RANK[wait.card[0]])
        need = t"{describe_group(position, wait.cards)} need {needed}"
        free_count = COUNT_WORDS[len(wait.free_partners)]
        conjunction = "until" if from_top else "after"
        return format_text(t"{need} but may have only {free_count} {conjunction} {blockers} goes")
    side = "under" if from_top else "on top of"
    return format_text(t"{_describe_blocked_partners(position, wait)} lies {side} {blockers}")


def describe_needed_rank(wait: Wait) -> str:
    partner = get_partner_rank_name(wait.card)
    article = "another" if wait.free_partners else "an" if partner in ("Ace", "8") else "a"
    return f"{article} {partner}"


def describe_need(position: Position, wait: Wait) -> str:
    """Describe the rank that a waiting card needs, and its locations."""
    subject = t"{describe_cards([wait.card])} in {describe_location(position, wait.card)}"
    locations = describe_locations(position, wait.blocked_partners, "or")
    return format_text(t"{subject} needs {describe_needed_rank(wait)} from {locations}")


def describe_rivalry(position: Position, cards: tuple[Card, ...]) -> str:
    return format_text(t"{describe_group(position, cards)} need a partner each")


def describe_group(position: Position, cards: tuple[Card, ...]) -> str:
    """Describe cards of one rank in one stack: by count if that is unambiguous, else by name."""
    if len(cards) > 1 and set(cards) == set(_get_same_rank_cards(position, cards[0])):
        location = describe_location(position, cards[0])
        return f"the {format_rank_count(len(cards), cards[0][0])} in {location}"
    return describe_cards(cards)


def _get_same_rank_cards(position: Position, card: Card) -> tuple[Card, ...]:
    """Return the cards of the rank of `card` in its stack, bottom first."""
    return tuple(other for other in get_stack(position, card) if other[0] == card[0])


def _get_majority_rank_cards(position: Position, card: Card) -> tuple[Card, ...]:
    """Return the stack's cards of the rank of `card`, or of its partner rank if they are more."""
    stack = get_stack(position, card)
    partners = tuple(other for other in list_rank_partners(position, card) if other in stack)
    return max(_get_same_rank_cards(position, card), partners, key=len)


def _describe_blocked_partners(position: Position, wait: Wait) -> str:
    card, partner = wait.card, get_partner_rank_name(wait.card)
    quantifier = "the only" if len(wait.blocked_partners) == 1 else "every"
    if set(wait.blocked_partners) == set(list_rank_partners(position, card)):
        return f"{quantifier} other Jack" if card[0] == "J" else f"{quantifier} {partner} left"
    if set(wait.blocked_partners) == set(list_outside_partners(position, card)):
        return f"{quantifier} {partner} outside {describe_location(position, card)}"
    return format_text(t"{quantifier} {partner} that {describe_cards([card])} may still take")
