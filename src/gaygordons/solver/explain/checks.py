"""The step of a proof that concerns one card, so that a player can verify it card by card."""

from typing import NamedTuple

from ...core.cards import COUNT_WORDS, Card, format_text
from ...core.position import Position, describe_location, get_stacks
from . import phrases
from .deadlocks import Wait, collect_partners, order_stack
from .deduction import Argument, Claim
from .kinds import get_stack
from .pages import Page
from .phrases import describe_cards


class _Check(NamedTuple):
    clauses: list[str]
    # The cards that the checked card has an arrow to.
    partners: tuple[Card, ...] = ()


def build_check_page(page: Page, card: Card) -> Page:
    """Return `page` with only the text and the arrows that concern `card`."""
    if page.argument and card in page.crossed_off:
        check = _check_crossed_off_card(page.position, page.argument, card)
    elif page.claim and (partners := _list_claimed_partners(page.position, page.claim, card)):
        move = t"{describe_cards([card])} took {describe_cards(partners, 'or')}"
        claimants = phrases.describe_group(page.position, page.claim.cards)
        check = _Check([format_text(t"if {move}, {claimants} would be a partner short")])
    elif card not in page.highlighted + page.marked:
        check = _Check([format_text(t"{describe_cards([card])} plays no part in this step")])
    elif page.argument:
        check = _check_proof_card(page.position, page.argument, card)
    else:
        return page
    arrows = tuple((card, partner) for partner in check.partners)
    return page._replace(text=phrases.join_clauses(check.clauses), spoken="", arrows=arrows)


def _list_claimed_partners(position: Position, claim: Claim, card: Card) -> list[Card]:
    """Return the partners that `claim` denies to `card`."""
    if card in claim.cards + claim.partners:
        return []
    return [partner for partner in claim.partners if partner in position.partners(card)]


def _check_crossed_off_card(position: Position, argument: Argument, card: Card) -> _Check:
    """Name the partners that were reachable when `card` was crossed off."""
    _, from_top, crossed_off = argument.deadlock
    earlier_cards = crossed_off[: crossed_off.index(card)]
    reachable = set(earlier_cards)
    for stack in get_stacks(position):
        queue = [other for other in order_stack(stack, from_top) if other not in earlier_cards]
        reachable.update(queue[:1])
    stack = order_stack(get_stack(position, card), from_top)
    group = tuple(other for other in stack[: stack.index(card) + 1] if other[0] == card[0])
    partners = tuple(sorted(argument.options[card] & reachable))
    name, partner_names = describe_cards([card]), describe_cards(partners, "or")
    clauses = [format_text(t"{name} is crossed off, as it might pair with {partner_names}")]
    if len(group) > 1:
        count = COUNT_WORDS[len(collect_partners(group, argument.options) & reachable)]
        rivalry = phrases.describe_rivalry(position, group)
        clauses.append(format_text(t"{rivalry}, and can reach {count}"))
    return _Check(clauses, partners)


def _check_proof_card(position: Position, argument: Argument, card: Card) -> _Check:
    waits, from_top, _ = argument.deadlock
    name, stack = describe_cards([card]), order_stack(get_stack(position, card), from_top)
    for wait in waits if len(waits) > 1 else ():
        if card == wait.card:
            return _check_waiting_card(position, argument, wait)
        if wait.card in stack[: stack.index(card)]:
            verb, side = ("must wait", "under") if from_top else ("cannot go last", "on top of")
            blocker = describe_cards([wait.card])
            return _Check([format_text(t"{name} {verb}, as it lies {side} {blocker}")])
    partners = tuple(sorted(argument.options[card]))
    clauses = _list_exclusions(position, argument, card)
    if not partners:
        location = describe_location(position, card)
        return _Check([*clauses, format_text(t"{name} has no partner outside {location}")])
    clause = format_text(t"{name} can pair only with {describe_cards(partners, 'or')}")
    return _Check([*clauses, clause], partners)


def _check_waiting_card(position: Position, argument: Argument, wait: Wait) -> _Check:
    clauses = _list_exclusions(position, argument, wait.card)
    if len(wait.cards) > 1:
        free_names = describe_cards(wait.free_partners)
        rivalry = phrases.describe_rivalry(position, wait.cards)
        clauses.append(format_text(t"{rivalry}, and can reach only {free_names}"))
    subject = "it lies" if len(wait.blocked_partners) == 1 else "they lie"
    side = "under" if argument.deadlock.from_top else "on top of"
    clauses.append(phrases.describe_need(position, wait))
    clauses.append(format_text(t"but {subject} {side} {describe_cards(wait.blockers)}"))
    return _Check(clauses, wait.blocked_partners)


def _list_exclusions(position: Position, argument: Argument, card: Card) -> list[str]:
    """Return clauses that say why a card of the partner rank is not an option for `card`."""
    clauses = phrases.list_suit_rules(position, [card])
    options = argument.options[card]
    if claimed := [other for other in position.partners(card) if other not in options]:
        clauses.append(format_text(t"an earlier step ruled out {describe_cards(claimed)}"))
    return clauses
