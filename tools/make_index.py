"""Regenerate the deal index: `python -m tools.make_index`."""

import sys
from itertools import pairwise

from gaygordons.core.rules import ALL_RULES, Rules
from gaygordons.solver.catalog.index import PATH, get_indexed_range
from gaygordons.solver.search.grades import GRADES, Grade, classify_chance
from gaygordons.solver.survey.workers import solve_deals


def compute_win_chances(numbers: range, rules: Rules) -> dict[int, float]:
    """Return the probability that random play wins, for each winnable deal in `numbers`."""
    batches = solve_deals(numbers, rules, graded=True)
    return {number: chance for batch in batches for number, chance in batch.chances.items()}


def format_index_lines(rules: Rules, grades: dict[int, Grade]) -> list[str]:
    lines = []
    for grade in GRADES:
        numbers = [number for number in grades if grades[number] == grade]
        gaps = [
            next_number - number
            for number, next_number in pairwise([get_indexed_range(rules).start, *numbers])
        ]
        lines.append(f"{rules} {grade}: {' '.join(map(str, gaps))}\n")
    return lines


def main() -> None:
    lines = []
    for rules in ALL_RULES:
        print(rules, file=sys.stderr)
        chances = compute_win_chances(get_indexed_range(rules), rules)
        lines += format_index_lines(
            rules, {number: classify_chance(chance) for number, chance in chances.items()}
        )
    PATH.write_text("".join(lines), "ascii", newline="\n")


if __name__ == "__main__":
    main()
