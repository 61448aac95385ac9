"""Orca with default settings on a virtual desktop. Keys are sent through X, so Orca gets them."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

TIMEOUT_SECONDS = 60
PROGRAMS = "Xvfb", "dbus-daemon", "openbox", "speech-dispatcher", "orca", "xdotool", "chromium"
CHROMIUM_FLAGS = [
    "--force-renderer-accessibility",
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--disable-background-networking",
    "--password-store=basic",
]
CONFIG_FILES = {
    ".libao": "default_driver=null\n",
    ".config/speech-dispatcher/speechd.conf": 'AudioOutputMethod "libao"\n',
    ".local/share/orca/orca-customizations.py": (
        "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
    ),
}


class ScreenReader:
    def __init__(self, environment, log):
        self.environment, self._log = environment, log
        self._utterances, self._utterance_count_at_keypress = [], 0

    def press_keys(self, *keys):
        self._utterance_count_at_keypress = len(self.utterances)
        subprocess.run(["xdotool", "key", *keys], env=self.environment, check=True)

    @property
    def recent_speech(self):
        """The speech output since the last call of `press_keys`."""
        return " | ".join(self.utterances[self._utterance_count_at_keypress :])

    def wait_for_speech(self, text):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while text not in (speech := self.recent_speech):
            assert time.monotonic() < deadline, f"expected {text!r} in {speech!r}"
            time.sleep(0.05)
        return speech

    def press_until_spoken(self, key, text):
        """Press `key` repeatedly until `text` is spoken, since the page may still be loading."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while text not in " ".join(self.utterances):
            assert time.monotonic() < deadline, f"expected {text!r} in {self.utterances}"
            self.press_keys(key)
            time.sleep(2)

    @property
    def utterances(self):
        for line in self._log:
            if speech := re.search(r"DISPATCHER: Speaking '(.*)'", line):
                self._utterances.append(" ".join(re.sub("<[^>]*>", "", speech[1]).split()))
        return self._utterances


@contextmanager
def launch_orca(url):
    """Open `url` in Chromium and yield a ScreenReader. Only one Orca can run per user."""
    missing_programs = [name for name in PROGRAMS if not shutil.which(name)]
    assert not missing_programs, (
        f"this test needs {missing_programs}: .ci/run names Debian's packages"
    )
    with ExitStack() as stack:
        # The path of pytest's temporary directory exceeds the length limit of a socket path.
        home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        for name, text in CONFIG_FILES.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text, "utf-8")
        environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "ACCESSIBILITY_ENABLED": "1"}
        environment |= {"HOME": str(home), "XDG_RUNTIME_DIR": str(home)}

        def start_process(*command):
            return stack.enter_context(_run_process_group(command, environment)).stdout

        xvfb_output = start_process("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24")
        environment["DISPLAY"] = f":{xvfb_output.readline().strip()}"
        dbus_output = start_process("dbus-daemon", "--session", "--nofork", "--print-address")
        environment["DBUS_SESSION_BUS_ADDRESS"] = dbus_output.readline().strip()
        start_process("openbox")
        # Otherwise Orca would spawn a speech server that outlives the test.
        environment["SPEECHD_CMD"] = shutil.which("true")
        start_process("speech-dispatcher", "--run-single", "--timeout", "0")
        _wait_for_path(home / "speech-dispatcher/speechd.sock")
        (log := home / "orca.log").touch()
        start_process("orca", "--debug-file", log)
        screen_reader = ScreenReader(
            environment, stack.enter_context(log.open(encoding="utf-8", errors="replace"))
        )
        screen_reader.wait_for_speech("Screen reader on")
        start_process(
            "chromium", *CHROMIUM_FLAGS, f"--user-data-dir={home / 'chromium'}", f"--app={url}"
        )
        yield screen_reader


def _wait_for_path(path):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not path.exists():
        assert time.monotonic() < deadline, f"timed out waiting for {path}"
        time.sleep(0.05)


@contextmanager
def _run_process_group(command, environment):
    """Run `command` in a new process group, so that its child processes terminate with it."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            # Orca sometimes ignores SIGTERM.
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            process.kill()
