"""Time and peak memory of `gaygordons backup`, against SQLite's own VACUUM INTO."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.common import measure_peak_megabytes, measure_seconds, print_comparison

GAME_COUNTS = 30_000, 300_000
# A child process builds the record, because `measure_peak_megabytes` needs a small parent.
BUILD_RECORD = """
import sys
from bench.records import write_long_record
from gaygordons.storage.store import Store, get_default_path
write_long_record(get_default_path(), int(sys.argv[1]))
Store().run_transaction(lambda _: None)
"""
VACUUM_INTO = """
import sqlite3, sys
sqlite3.connect(sys.argv[1]).execute("VACUUM INTO ?", sys.argv[2:])
"""

for game_count in GAME_COUNTS:
    with tempfile.TemporaryDirectory() as directory:
        os.environ["GAYGORDONS_HOME"] = directory
        record, backup = Path(directory, "gaygordons.sqlite3"), Path(directory, "backup")
        subprocess.run([sys.executable, "-c", BUILD_RECORD, str(game_count)], check=True)
        command = [sys.executable, "-m", "gaygordons", "backup", str(backup)]
        megabytes = measure_peak_megabytes(command)
        elapsed = measure_seconds(subprocess.run, command, check=True)
        baseline_command = [sys.executable, "-c", VACUUM_INTO, record, Path(directory, "baseline")]
        baseline = measure_seconds(subprocess.run, baseline_command, check=True)
        print_comparison(
            f"{game_count:,} games, replacing a backup", elapsed, "VACUUM INTO", baseline
        )
        print(f"  peak memory {megabytes:.0f} MB, file {backup.stat().st_size / 1e6:.0f} MB")
