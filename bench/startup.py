"""Benchmark the startup time of CLI commands against `python -c pass`."""

import subprocess
import sys
from statistics import median

from bench.common import measure_seconds, print_comparison

COMMANDS = ["-c pass", "-m gaygordons deal 1", "-m gaygordons solve --deal 1"]

times: dict[str, list[float]] = {command: [] for command in COMMANDS}
for command in COMMANDS * 20:
    times[command].append(
        measure_seconds(subprocess.check_output, [sys.executable, *command.split()])
    )
for command in COMMANDS[1:]:
    print_comparison(command, median(times[command]), "python -c pass", median(times["-c pass"]))
