"""Slow, direct definitions of fairness and of the habit player, built on the coach's code."""

from functools import cache

from gaygordons.core.position import get_stacks
from gaygordons.solver.explain.deadlocks import get_partner_options, is_deadlocked
from gaygordons.solver.explain.habits import score_pair
from gaygordons.solver.explain.proofs import find_direct_proof


def is_failing(position):
    options = get_partner_options(position)
    return any(is_deadlocked(get_stacks(position), options, from_top) for from_top in (True, False))


def is_fair_by_definition(start):
    @cache
    def evaluate(position):
        """Return None if `position` fails crossing off, else whether it is fair."""
        if not position.cards:
            return True
        if is_failing(position):
            return None
        has_fair_child = False
        for pair in position.legal_pairs():
            result = evaluate(position.play(*pair))
            if result is False:
                return False
            has_fair_child |= result is True
        return has_fair_child

    return evaluate(start) is True


def compute_habit_chance_by_definition(start):
    def is_stranded(position):
        proof = find_direct_proof(position) if is_failing(position) else None
        return proof is not None and proof.trap == "one-pile"

    @cache
    def evaluate(position):
        if not position.cards:
            return 1.0
        pairs = position.legal_pairs()
        if is_failing(position):
            return 0.0
        scores = {p: score_pair(position, p) for p in pairs if not is_stranded(position.play(*p))}
        best_pairs = [pair for pair in scores if scores[pair] == max(scores.values())]
        return sum(evaluate(position.play(*pair)) / len(best_pairs) for pair in best_pairs)

    return evaluate(start)
