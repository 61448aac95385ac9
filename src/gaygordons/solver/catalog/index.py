"""The precomputed index of graded deals, which `tools/make_index.py` generates.

Each line of index.txt is `rules grade: gaps`, with the deal numbers delta-encoded.
"""

from functools import cache
from itertools import accumulate
from pathlib import Path

from ...core.deals import FIRST_TWISTER_DEAL
from ...core.rules import Rules
from ..search.grades import GRADES, Grade

PATH = Path(__file__).with_name("index.txt")
# Five-pile daily deals are drawn from the index, so a longer five-pile range would change them.
DEALS_COVERED = {10: 10_000, 5: 10_000_000}


def get_indexed_range(rules: Rules) -> range:
    """Return the range of deal numbers in which every winnable deal is indexed."""
    return range(FIRST_TWISTER_DEAL, FIRST_TWISTER_DEAL + DEALS_COVERED[rules.piles])


@cache
def load_grade_index(rules: Rules) -> dict[int, Grade]:
    """Return the grade of each winnable deal in the indexed range, in ascending deal order."""
    lines = read_index_lines(PATH)
    grades = {n: grade for grade in GRADES for n in decode_deltas(lines[f"{rules} {grade}"])}
    return dict(sorted(grades.items()))


@cache
def read_index_lines(path: Path) -> dict[str, str]:
    """Map the label of each line of the file to the text after its colon."""
    return dict(line.split(":") for line in path.read_text("ascii").splitlines())


def decode_deltas(text: str) -> list[int]:
    return [FIRST_TWISTER_DEAL + offset for offset in accumulate(map(int, text.split()))]
