"""The processor time that the full screen takes while nobody presses a key. For Linux.

The baseline is a Textual program that shows nothing, and so pays only for waiting on the keyboard.
"""

import os
import pty
import select
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

WARMUP_SECONDS, SAMPLE_SECONDS = 5, 30
BASELINE = ["-c", "import textual.app; textual.app.App().run()"]
GAME = ["-m", "gaygordons", "play", "--deal", "100001"]
# The keys 1 and 8 take a pair, which starts the clock.
STATES = {"playing": b"18", "paused": b"18p"}
# In columns and rows.
SIZES = [(80, 24), (200, 55)]


def read_cpu_seconds(pid: int) -> float:
    """The time that all the threads of a process have spent running."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def discard_output(terminal: int, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (remaining := end - time.monotonic()) > 0:
        if select.select([terminal], [], [], remaining)[0]:
            os.read(terminal, 65536)


def measure_cpu_share(arguments: list[str], size: tuple[int, int], keys: bytes = b"") -> float:
    master_fd, slave_fd = pty.openpty()
    termios.tcsetwinsize(slave_fd, size[::-1])
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "GAYGORDONS_HOME": home, "TERM": "xterm-256color"}
        with subprocess.Popen(
            [sys.executable, *arguments],
            env=environment,
            stdin=slave_fd,
            stdout=slave_fd,
            stderr=slave_fd,
        ) as process:
            select.select([master_fd], [], [])
            discard_output(master_fd, WARMUP_SECONDS)
            os.write(master_fd, keys)
            discard_output(master_fd, WARMUP_SECONDS)
            before = read_cpu_seconds(process.pid)
            discard_output(master_fd, SAMPLE_SECONDS)
            cpu_seconds = read_cpu_seconds(process.pid) - before
            assert process.poll() is None, "the program ended while it was being measured"
            process.kill()
    return cpu_seconds / SAMPLE_SECONDS


baseline = measure_cpu_share(BASELINE, SIZES[0])
print(f"an empty Textual program: {baseline:.2%} of a core")
for columns, rows in SIZES:
    for state, keys in STATES.items():
        share = measure_cpu_share(GAME, (columns, rows), keys)
        print(f"{state} at {columns}x{rows}: {share:.2%}, {share / baseline:.1f} times that")
