"""Behaviour that can be observed only on a pseudo-terminal."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from support.driver import SessionDriver
from support.helpers import COMMAND

pytestmark = pytest.mark.posix("a pseudo-terminal")


def wait_until_blocked(process):
    """Wait for `process` to block: readline misses a signal between an echo and its next read."""
    ps_command = ["ps", "-o", "stat=", "-p", str(process.pid)]
    while not subprocess.check_output(ps_command).strip().startswith(b"S"):
        time.sleep(0.01)


@contextmanager
def spawn_on_pty(*arguments, stderr=None, command=COMMAND, expected_status=0, **environment):
    """Start `play` on a pty. Yield a function that sends bytes or a signal and awaits output."""
    import pty
    import termios

    master_fd, slave_fd = pty.openpty()
    termios.tcsetwinsize(slave_fd, (24, 80))
    modes = termios.tcgetattr(slave_fd)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LC_")}
    environment = {**inherited, "TERM": "xterm-256color", **environment}
    streams = {"stdin": slave_fd, "stdout": slave_fd, "stderr": stderr or slave_fd}

    def send_and_expect(keys_or_signal, expected):
        if isinstance(keys_or_signal, bytes):
            os.write(master_fd, keys_or_signal)
        else:
            wait_until_blocked(process)
            process.send_signal(keys_or_signal)
        output = b""
        while expected not in output:
            output += os.read(master_fd, 65536)
        return output

    argv = [*command, "play", "--deal", "100001", *arguments]
    with subprocess.Popen(argv, env=environment, **streams) as process:
        try:
            yield send_and_expect
            assert process.wait(30) == expected_status
            assert termios.tcgetattr(slave_fd) == modes
        finally:
            process.kill()
            os.close(master_fd)
            os.close(slave_fd)


def test_no_color_and_the_c_locale_give_uncoloured_ascii_output():
    with spawn_on_pty(NO_COLOR="1", LC_ALL="C") as send_and_expect:
        output = send_and_expect(b"", b"q:Quit") + send_and_expect(b"\x03", b"\x1b[?1049l")
    assert b"38;" not in output
    assert output.isascii()


def test_utf_8_lc_ctype_shows_suit_symbols_when_lang_is_c():
    with spawn_on_pty(LANG="C", LC_CTYPE="C.UTF-8") as send_and_expect:
        output = send_and_expect(b"", b"q:Quit") + send_and_expect(b"\x03", b"\x1b[?1049l")
    assert "♠".encode() in output


def test_redirected_stderr_selects_the_prompt_with_line_editing():
    with spawn_on_pty(stderr=subprocess.DEVNULL) as send_and_expect:
        send_and_expect(b"", b"> ")
        # Ctrl+A goes to the start of the line.
        send_and_expect(b"2c\x019d \r", b"Removed the 9 of diamonds")
        send_and_expect(b"q\r", b"q")


def test_invalid_utf_8_is_ignored_and_sigterm_disables_mouse_reporting():
    with spawn_on_pty(expected_status=143) as send_and_expect:
        send_and_expect(b"", b"q:Quit")
        # A legacy mouse report at column 100, and an accented letter in Latin-1.
        send_and_expect(b"\x1b[MC\x84\x2a\xe9u", b"nothing to undo")
        output = send_and_expect(signal.SIGTERM, b"\x1b[?1049l")
    assert b"\x1b[?1000l" in output


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--plain"]], ids=str)
@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM], ids=str)
def test_signal_restores_the_terminal_modes(signum, flags):
    with spawn_on_pty(*flags, expected_status=128 + signum) as send_and_expect:
        send_and_expect(b"", b"> " if flags else b"q:Quit")
        send_and_expect(b"?", b"?")
        send_and_expect(signum, b"" if flags else b"\x1b[?1049l")


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--plain"]], ids=str)
def test_sigterm_saves_the_elapsed_time(flags, tmp_path):
    clock_file = tmp_path / "now"
    clock_file.write_text("1000")
    script = (
        "import pathlib, gaygordons.cli, gaygordons.model.clock as clock;"
        f"read = lambda: float(pathlib.Path({str(clock_file)!r}).read_text());"
        "clock.Clock.__init__.__defaults__ = read, read;"
        "gaygordons.cli.main()"
    )
    with spawn_on_pty(
        *flags, command=[sys.executable, "-c", script], expected_status=143
    ) as send_and_expect:
        send_and_expect(b"", b"> " if flags else b"q:Quit")
        send_and_expect(*(b"9d 2c\r", b"> ") if flags else (b"18", b"Score 2"))
        # Advance by less than the interval at which an idle game saves its clock.
        (tmp_path / "later").write_text("1005")
        (tmp_path / "later").replace(clock_file)
        send_and_expect(signal.SIGTERM, b"" if flags else b"\x1b[?1049l")
    assert SessionDriver().refresh_view().time.seconds == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "patch_target", ["textual._xterm_parser.XTermParser.tick", "gaygordons.terminal.app.draw_view"]
)
def test_crash_in_the_input_thread_or_drawing_exits_70(patch_target):
    script = (
        "import unittest.mock, gaygordons.cli;"
        f"unittest.mock.patch({patch_target!r}, side_effect=KeyError).start();"
        "gaygordons.cli.main()"
    )
    with spawn_on_pty(
        command=[sys.executable, "-c", script], expected_status=70
    ) as send_and_expect:
        send_and_expect(b"", b"KeyError")
