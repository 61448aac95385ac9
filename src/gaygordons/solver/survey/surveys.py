"""The `survey` API: statistics over a range of numbered deals."""

import math
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, SupportsIndex, TextIO, cast

from ...core.deals import MAX_DEAL_NUMBER, parse_deal_number
from ...core.errors import InputError, require_type
from ...core.rules import STANDARD, Rules, as_rules
from ..search.grades import GRADES, Grade, classify_chance
from .batches import Batch
from .workers import solve_deals

MAX_JOBS = 1024
_Z_SCORE = 1.959963984540054  # 95%, two-sided


class Hardest(NamedTuple):
    """The winnable deal that random play wins least often."""

    deal: int
    chance: float


@dataclass(frozen=True)
class Survey:
    """How many of `deals` deals, numbered from `first`, are winnable.

    A graded survey also has the count of each grade, and the hardest deal if any is winnable.
    `fair` is the number of fair deals, if they were counted.
    """

    first: int
    deals: int
    winnable: int
    grades: dict[Grade, int] | None = field(default=None, hash=False)
    hardest: Hardest | None = None
    fair: int | None = None

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Survey({', '.join(fields)})"

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the winnable share."""
        if not self.deals:
            return 0.0, 1.0
        win_count, loss_count = self.winnable, self.deals - self.winnable
        center, scale = win_count + _Z_SCORE**2 / 2, self.deals + _Z_SCORE**2
        margin = _Z_SCORE * math.sqrt(win_count * loss_count / self.deals + _Z_SCORE**2 / 4)
        low = (center - margin) / scale if win_count else 0.0
        high = (center + margin) / scale if loss_count else 1.0
        return low, high


class SurveyInterrupted(KeyboardInterrupt):
    """Raised on SIGINT during a survey. `finished` covers the contiguous completed range."""

    def __init__(self, finished: Survey) -> None:
        super().__init__(finished)
        self.finished = finished


def survey(
    count: int,
    *,
    first: int | str = 1,
    rules: Rules | str = STANDARD,
    jobs: int | None = None,
    grades: bool = False,
    fair: bool = False,
    csv: TextIO | str | PathLike[str] | None = None,
    progress: Callable[[Survey], object] | None = None,
) -> Survey:
    """Solve `count` deals from `first` on, on `jobs` cores (all, by default).

    With `grades`, each winnable deal is graded too, which takes far longer. With `fair`, the fair
    deals are counted. `csv` gets a header and one row per deal, in order. `progress` is called with
    each partial result.
    """
    numbers, rules = validate_survey_range(count, first, jobs), as_rules(rules)
    grade_counts = dict.fromkeys(GRADES, 0) if grades else None
    result = Survey(numbers.start, 0, 0, grade_counts, fair=0 if fair else None)
    header = "deal,winnable" + (",grade,chance" if grades else "") + (",fair" if fair else "")
    batches = solve_deals(numbers, rules, jobs, grades, fair)
    try:
        with _open_csv(csv) as file, closing(batches):
            if file:
                file.write(f"{header}\n")
            for batch in batches:
                with _defer_interrupts():
                    if file:
                        file.write("".join(_format_rows(batch, grades, fair)))
                    result = _add_batch(result, batch)
                if progress:
                    progress(result)
    except KeyboardInterrupt:
        raise SurveyInterrupted(result) from None
    return result


def validate_survey_range(count: int, first: int | str, jobs: int | None) -> range:
    """Return the deal numbers to survey. Raise InputError if an argument is invalid."""
    require_type(count, SupportsIndex, "count must be an integer")
    require_type(jobs or 1, SupportsIndex, "jobs must be an integer")
    start = parse_deal_number(first)
    if not 1 <= count <= MAX_DEAL_NUMBER - start + 1:
        raise InputError(f"count must be from 1 to {MAX_DEAL_NUMBER - start + 1}, got {count}")
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be from 1 to {MAX_JOBS}, got {jobs}")
    return range(start, start + count)


def _open_csv(csv: TextIO | str | PathLike[str] | None) -> AbstractContextManager[TextIO | None]:
    if csv and not hasattr(csv, "write"):
        requirement = "csv must be a path, or a text file that is open for writing"
        require_type(csv, str | PathLike, requirement)
        return Path(csv).open("w", encoding="ascii")
    return nullcontext(cast(TextIO | None, csv))


def _format_rows(batch: Batch, graded: bool, fair: bool) -> Iterator[str]:
    for number, winnable in zip(batch.numbers, batch.verdicts, strict=True):
        row = f"{number},{winnable}"
        if graded:
            chance = batch.chances.get(number, 0.0)
            row += f",{classify_chance(chance) if winnable else ''},{chance}"
        yield f"{row},{int(number in batch.fair_deals)}\n" if fair else f"{row}\n"


def _add_batch(result: Survey, batch: Batch) -> Survey:
    result = replace(
        result,
        deals=result.deals + len(batch.numbers),
        winnable=result.winnable + batch.verdicts.count(1),
        fair=None if result.fair is None else result.fair + len(batch.fair_deals),
    )
    if result.grades is None:
        return result
    grades, hardest = dict(result.grades), result.hardest
    for number, chance in batch.chances.items():
        grades[classify_chance(chance)] += 1
        if hardest is None or chance < hardest.chance:
            hardest = Hardest(number, chance)
    return replace(result, grades=grades, hardest=hardest)


@contextmanager
def _defer_interrupts() -> Iterator[None]:
    """Defer SIGINT until the block exits, so that the CSV rows and the result agree."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    deferred_signals: list[int] = []
    previous_handler = signal.signal(
        signal.SIGINT, lambda number, _: deferred_signals.append(number)
    )
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)
        if deferred_signals:
            signal.raise_signal(signal.SIGINT)
