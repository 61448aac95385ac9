"""Hints: a winning pair and, if any pair loses, one losing pair with its reason."""

from typing import NamedTuple

from ...core.cards import COUNT_WORDS, RANK_NAMES, RANKS, Pair, format_list, format_text
from ...core.position import Position
from ..explain.kinds import get_kind
from ..explain.pages import demonstrate_loss
from ..explain.reasons import summarise_proof
from ..search.verdicts import evaluate_pairs
from . import causes
from .why import choose_best_pair


class Hint(NamedTuple):
    pair: Pair
    losing_pair: Pair | None = None
    loss_reason: str = ""
    losing_pair_count: int = 0


def find_hint(position: Position) -> Hint | None:
    """Return the hint for `position`, or None if no pair wins."""
    verdicts = evaluate_pairs(position)
    if not any(verdicts.values()):
        return None
    losing_pairs = [pair for pair, is_winning in verdicts.items() if not is_winning]
    if not losing_pairs:
        return Hint(choose_best_pair(position))
    # Use the simplest type of reason that any losing pair has. The last applies to every pair.
    for describe in _summarise_demonstration, _describe_specific_need, _describe_narrowest_need:
        if reasons := {pair: text for pair in losing_pairs if (text := describe(position, pair))}:
            break
    losing_pair = min(reasons, key=lambda pair: len(reasons[pair]))
    best_pair = choose_best_pair(position, losing_pair)
    return Hint(best_pair, losing_pair, reasons[losing_pair], len(losing_pairs))


def describe_clue(hint: Hint) -> str:
    """Name the kinds of `hint.pair` and `hint.losing_pair`, in rank order to reveal neither."""
    assert hint.losing_pair
    kinds = {get_kind(card) for card in (*hint.pair, *hint.losing_pair)}
    names = ", and the ".join(
        format_list(f"{RANK_NAMES[rank]}s" for rank in kind)
        for kind in sorted(kinds, key=lambda kind: RANKS.index(kind[0]))
    )
    if (count := hint.losing_pair_count) == 1:
        return f"One pair here loses: look at the {names}."
    count_word = COUNT_WORDS[count].capitalize() if count < len(COUNT_WORDS) else "Several"
    return f"{count_word} pairs here lose: look first at the {names}."


def _summarise_demonstration(position: Position, pair: Pair) -> str | None:
    after = position.play(*pair)
    if not (demonstration := demonstrate_loss(after)):
        return None
    if not (proof := demonstration.proof):
        return "then play soon runs out" if after.legal_pairs() else "it leaves no pair"
    if proof.simple_deadlock and len(proof.simple_deadlock.waits) == 1:
        return format_text(t"then {summarise_proof(after, proof)}")
    # The summary of any larger proof lists piles, and a hint must name cards.
    return _describe_specific_need(position, pair) or _describe_narrowest_need(position, pair)


def _describe_specific_need(position: Position, pair: Pair) -> str | None:
    needs = causes.describe_specific_needs(position, causes.find_cause(position, pair))
    return next((causes.format_needs_clause({card: needs[card]}, "is") for card in needs), None)


def _describe_narrowest_need(position: Position, pair: Pair) -> str:
    need = causes.describe_narrowest_need(causes.find_cause(position, pair))
    return causes.format_needs_clause(need, "is")
