"""Proofs of a loss, as steps that a player can verify against the position."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from ...core.cards import COUNT_WORDS, Card, Pair, format_sentence, format_text, join_text
from ...core.position import Position, get_stacks
from . import phrases
from .cores import find_small_core
from .deadlocks import Deadlock, build_deadlock, get_partner_options
from .deduction import Argument, Claim, find_argument, find_core_argument, iter_case_splits
from .kinds import get_stack, list_kind_cards, list_outside_partners, list_rank_partners
from .phrases import describe_cards

Trap = Literal["one-pile", "crowded", "two-piles", "buried-ends", "tangle"]

# In ascending order of difficulty. Each name is also the title of the trap's lesson.
TRAP_NAMES: dict[Trap, str] = {
    "one-pile": "Stranded partners",
    "crowded": "A crowded pile",
    "two-piles": "Two piles that wait for each other",
    "buried-ends": "The buried ends",
    "tangle": "A tangle of piles",
}

# An explanation adds a page for the losing move and a page for a better pair.
MAX_STEPS = 9
# A deadlock from the bottom with more stacks than this is classified as a tangle.
MAX_BURIED_END_STACKS = 4


class Step(NamedTuple):
    """One step of a proof. The fields are a subset of those of `Page`."""

    text: str
    highlighted: tuple[Card, ...]
    arrows: tuple[Pair, ...] = ()
    marked: tuple[Card, ...] = ()
    crossed_off: tuple[Card, ...] = ()
    argument: Argument | None = None
    claim: Claim | None = None
    spoken: str = ""


class Proof(NamedTuple):
    """The locations of `cards` alone force the loss. `build_proof_pages` adds the conclusion."""

    trap: Trap
    cards: tuple[Card, ...]
    steps: tuple[Step, ...]
    # The deadlock, if it needs no claim and no case split.
    simple_deadlock: Deadlock | None = None


def find_proof(position: Position) -> Proof | None:
    """Return a proof of at most MAX_STEPS steps that `position` is lost, or None."""
    if proof := find_direct_proof(position):
        return proof
    proofs = (_build_case_proof(position, *split) for split in iter_case_splits(position))
    return next((proof for proof in proofs if len(proof.steps) <= MAX_STEPS), None)


def find_short_proof(position: Position) -> Proof | None:
    """Return a direct proof, but only if `position` also has a small core."""
    proof = find_direct_proof(position)
    return proof if proof and find_small_core(position) else None


# Cached because hints, explanations and reviews query the same positions.
@lru_cache(maxsize=64)
def find_direct_proof(position: Position) -> Proof | None:
    """Return a proof from claims and a deadlock, without a case split, or None."""
    argument = find_argument(get_stacks(position), get_partner_options(position))
    if not argument:
        return None
    # Several two-stack deadlocks may exist. Prefer the one in the core, which has fewest cards.
    core_argument = find_core_argument(position) if len(argument.deadlock.waits) == 2 else None
    if (
        core_argument
        and len(core_argument.deadlock.waits) <= 2
        and len(core_argument.claims) <= len(argument.claims)
    ):
        argument = core_argument
    simple_deadlock = None if argument.claims else argument.deadlock
    if simple_deadlock and len(simple_deadlock.waits) == 1:
        steps = [_build_stack_loss_step(position, argument)]
        cards = steps[0].highlighted
    else:
        steps = _build_argument_steps(position, argument)
        cards = _sort_cards(position, _list_argument_cards(position, argument))
    proof = Proof(classify_trap(position, argument), cards, tuple(steps), simple_deadlock)
    return proof if len(steps) <= MAX_STEPS else None


def classify_trap(position: Position, argument: Argument) -> Trap:
    waits, from_top, _ = argument.deadlock
    if argument.claims:
        return "tangle"
    if len(waits) == 1:
        kind_cards = set(list_kind_cards(position, waits[0].card))
        in_stack = kind_cards.intersection(get_stack(position, waits[0].card))
        return "crowded" if len(in_stack) > len(kind_cards - in_stack) > 0 else "one-pile"
    if from_top:
        return "two-piles" if len(waits) == 2 else "tangle"
    return "buried-ends" if len(waits) <= MAX_BURIED_END_STACKS else "tangle"


def _build_stack_loss_step(position: Position, argument: Argument) -> Step:
    card = argument.deadlock.waits[0].card
    cards, fact, rule, subject = phrases.describe_stack_loss(position, card)
    text = phrases.join_clauses([fact, t"{rule}, so {subject} can never go"])
    partners = list_outside_partners(position, cards[0]) or list_rank_partners(position, cards[0])
    highlighted = tuple(list_kind_cards(position, card))
    return Step(text, highlighted, _build_arrows(cards, partners), argument=argument)


def _build_case_proof(position: Position, card: Card, cases: dict[Card, Argument]) -> Proof:
    partners, name = list(cases), describe_cards([card])
    fact = format_sentence(t"{name} has {COUNT_WORDS[len(partners)]} possible partners")
    text = format_text(t"{fact} Suppose it takes {describe_cards(partners[:1])}.")
    steps = [_build_partner_step(position, text, [card], partners)]
    cards = _list_relevant_cards(position, [card], partners)
    for partner, argument in cases.items():
        pair = card, partner
        if partner != partners[0]:
            text = format_text(t"Now suppose {name} takes {describe_cards([partner])}.")
            steps.append(Step(text, pair))
        steps += _build_argument_steps(position, argument)
        outcome = "Every choice fails." if partner == partners[-1] else "That choice fails."
        last = steps[-1]
        steps[-1] = last._replace(
            text=join_text(" ", [last.text, outcome]),
            spoken=last.spoken and join_text(" ", [last.spoken, outcome]),
        )
        steps = [step._replace(marked=step.marked or pair) for step in steps]
        cards += _list_argument_cards(position, argument)
    return Proof("tangle", _sort_cards(position, cards), tuple(steps))


def _build_argument_steps(position: Position, argument: Argument) -> list[Step]:
    steps = []
    for claim in argument.claims:
        text = format_sentence(phrases.describe_claim(position, claim))
        steps.append(_build_partner_step(position, text, *claim)._replace(claim=claim))
    waits = argument.deadlock.waits
    if len(waits) > 2:
        return [*steps, _build_tangle_step(position, argument)]
    if len(waits) == 1:
        cards, free_partners, _, _ = waits[0]
        shortage = "too few partners" if free_partners else "no partner"
        text = format_text(t"That leaves {shortage} for {describe_cards(cards)}.")
        step = _build_partner_step(position, text, cards, free_partners)
        return [*steps, step._replace(argument=argument)]
    return [*steps, _build_mutual_wait_step(position, argument)]


def _build_mutual_wait_step(position: Position, argument: Argument) -> Step:
    waits, from_top, _ = argument.deadlock
    side, order = ("under", "first") if from_top else ("on", "last")
    needs = [
        t"{describe_cards([wait.card])} needs {phrases.describe_needed_rank(wait)} that lies"
        t" {side} {describe_cards(wait.blockers)}"
        for wait in waits
    ]
    facts = phrases.list_suit_rules(position, [card for wait in waits for card in wait.cards])
    facts += [phrases.describe_wait(position, wait, from_top) for wait in waits]
    names = describe_cards((wait.card for wait in waits), "nor")
    return Step(
        phrases.join_clauses([*needs, f"so neither can go {order}"]),
        _sort_cards(position, _list_argument_cards(position, argument._replace(claims=()))),
        tuple((wait.card, partner) for wait in waits for partner in wait.blocked_partners),
        argument=argument,
        spoken=phrases.join_clauses([*facts, t"so neither {names} can go {order}"]),
    )


def _build_tangle_step(position: Position, argument: Argument) -> Step:
    """Return a diagram of the crossing-off of all stacks."""
    deadlock = build_deadlock(get_stacks(position), argument.options, argument.deadlock.from_top)
    waits, from_top, crossed_off = deadlock
    blocked = tuple(card for card in position.cards if card not in crossed_off)
    if from_top:
        scope, end, side, order = "that might ever go", "front", "under", "first"
    else:
        scope, end, side, order = "from the buried ends", "deepest", "on", "last"
    instruction = f"cross off the cards {scope}, and {len(blocked)} are left"
    reason = f"each {end} one needs a partner that lies {side} another, so none can go {order}"
    details = phrases.list_suit_rules(position, [card for wait in waits for card in wait.cards])
    for wait in waits:
        details += [phrases.describe_rivalry(position, wait.cards)] if wait.free_partners else []
        details.append(phrases.describe_need(position, wait))
    simplest_wait = min(waits, key=lambda wait: (len(wait.cards), len(wait.blocked_partners)))
    return Step(
        phrases.join_clauses([instruction, reason]),
        blocked,
        _build_arrows([simplest_wait.card], simplest_wait.blocked_partners),
        crossed_off=crossed_off,
        argument=argument._replace(deadlock=deadlock),
        spoken=phrases.join_clauses([instruction, f"these are the {end} ones", *details, reason]),
    )


def _build_partner_step(
    position: Position, text: str, cards: Sequence[Card], partners: Sequence[Card]
) -> Step:
    """Return a step with arrows from `cards`, which share a stack, to `partners`."""
    text = join_text(" ", [*map(format_sentence, phrases.list_suit_rules(position, cards)), text])
    highlighted = _sort_cards(position, _list_relevant_cards(position, cards, partners))
    return Step(text, highlighted, _build_arrows(cards, partners))


def _list_argument_cards(position: Position, argument: Argument) -> list[Card]:
    """Return the cards on whose locations `argument` depends."""
    cards = [card for claim in argument.claims for card in _list_relevant_cards(position, *claim)]
    for wait in argument.deadlock.waits:
        partners = wait.free_partners + wait.blocked_partners
        cards += _list_relevant_cards(position, wait.cards, partners)
    return cards


def _list_relevant_cards(
    position: Position, cards: Sequence[Card], partners: Sequence[Card]
) -> list[Card]:
    """Return `cards`, `partners`, and the cards of the partner rank in the stack of `cards`."""
    stack, rank_partners = get_stack(position, cards[0]), list_rank_partners(position, cards[0])
    return [*cards, *partners, *(card for card in rank_partners if card in stack)]


def _build_arrows(cards: Iterable[Card], partners: Iterable[Card]) -> tuple[Pair, ...]:
    return tuple((card, other) for card, other in product(cards, partners) if card != other)


def _sort_cards(position: Position, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the distinct `cards` in layout order."""
    return tuple(sorted(set(cards), key=position.cards.index))
