"""The C baseline, and timing helpers."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from gaygordons import Position, Rules
from gaygordons.core.position import get_stacks


def run_c_baseline(positions: Iterable[Position], rules: Rules) -> tuple[list[bool], list[float]]:
    """Each position's verdict from exhaustive.c, and the seconds that its search took."""
    lines = "".join("|".join(map("".join, get_stacks(position))) + "\n" for position in positions)
    with tempfile.TemporaryDirectory() as directory:
        program, source = Path(directory, "exhaustive"), Path(__file__).with_name("exhaustive.c")
        subprocess.run(["cc", "-O2", "-o", program, source], check=True)
        flags = [] if rules.couples == "any" else ["different-suits"]
        fields = subprocess.check_output([program, *flags], input=lines, text=True).split()
    return [field == "1" for field in fields[::2]], [int(field) / 1e9 for field in fields[1::2]]


def measure_seconds(
    function: Callable[..., object], *arguments: object, **options: object
) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def measure_peak_megabytes(command: Sequence[str]) -> float:
    """The peak resident memory of `command`. Linux only, and this process must be smaller."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def format_duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1e3:.3g} ms"


def print_comparison(
    name: str, seconds: float, baseline_name: str, baseline_seconds: float
) -> None:
    baseline = f"{baseline_name} ({format_duration(baseline_seconds)})"
    print(f"{name}: {format_duration(seconds)}, {seconds / baseline_seconds:.2f} times {baseline}")
