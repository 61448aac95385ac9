"""Run gaygordons from a clone, setting up whatever is missing. Needs only Python 3.15 or later.

python run.py [ARGUMENTS]        the `gaygordons` command: with no arguments, the game
python run.py test [ARGUMENTS]   the tests; the arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
LOCK_FILE = "requirements-dev.txt"
# The headless shell comes first, because it installs and runs the tests fastest.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


class OptionalPackages(NamedTuple):
    """Packages that have no wheel for some machines, and the tests to leave out on those."""

    packages: list[str]
    tests: str
    flags: list[str]


NUMBA = OptionalPackages(
    ["numba", "llvmlite"], "those marked `compiled`, listed below", ["--without-numba"]
)
PLAYWRIGHT = OptionalPackages(["playwright"], "those in tests/browser", ["--ignore=tests/browser"])


def print_status(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def get_python_path(directory: Path) -> str:
    return str(directory / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def build_module_command(directory: Path, module: str) -> list[str]:
    # Without -P, a file such as random.py in the working directory would shadow a standard module.
    return [get_python_path(directory), "-P", "-m", module]


def install_packages(directory: Path, arguments: list[str]) -> bool:
    # Debian ships Python without `ensurepip`, but the system's pip can install into an environment.
    if find_spec("ensurepip"):
        pip = build_module_command(directory, "pip")
    elif find_spec("pip"):
        pip = [sys.executable, "-m", "pip", "--python", get_python_path(directory)]
    else:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    install = [*pip, "install", "--quiet", "--disable-pip-version-check", *arguments]
    return subprocess.call(install, cwd=ROOT, stdout=sys.stderr) == 0


def ensure_environment(name: str, packages: list[str]) -> Path:
    """Returns a virtual environment, which is made again if the packages or Python change."""
    directory = ROOT / name
    files = [(ROOT / file).read_bytes() for file in ("pyproject.toml", LOCK_FILE)]
    fingerprint = hashlib.sha256(repr((files, ROOT, sys.version)).encode()).hexdigest()
    # This file also shows that this script created the directory, and so may delete it.
    fingerprint_file = directory / "recipe"
    if fingerprint_file.exists():
        if fingerprint_file.read_text("utf-8") == fingerprint:
            return directory
        shutil.rmtree(directory)
    elif directory.exists():
        sys.exit(f"{directory} was not made by this script. Move it away, and try again.")

    print_status(f"Setting up {name}, once only...")
    directory.mkdir()
    fingerprint_file.write_text("unfinished")
    venv.create(directory, symlinks=os.name != "nt", with_pip=bool(find_spec("ensurepip")))
    if not install_packages(directory, packages):
        sys.exit("The packages could not be installed: pip's reason is above.")
    fingerprint_file.write_text(fingerprint)
    return directory


def read_lock_file() -> list[tuple[str, str]]:
    """Each package's name and its requirement."""
    lines = (ROOT / LOCK_FILE).read_text("utf-8").splitlines()
    return [(line.partition("==")[0], line) for line in lines if not line.startswith("#")]


def ensure_test_environment() -> tuple[Path, list[OptionalPackages]]:
    """The environment for the tests, and the optional packages that have no wheel here."""
    pip_flags = ["--no-compile", "--no-deps"]
    optional_names = NUMBA.packages + PLAYWRIGHT.packages
    requirements = [line for name, line in read_lock_file() if name not in optional_names]
    directory = ensure_environment(".venv-dev", [*pip_flags, *requirements, "--editable", "."])
    unavailable = []
    for group in NUMBA, PLAYWRIGHT:
        lines = [line for name, line in read_lock_file() if name in group.packages]
        marker_file = directory / f"has-{group.packages[0]}"
        if marker_file.exists() or install_packages(
            directory, [*pip_flags, "--only-binary=:all:", *lines]
        ):
            marker_file.touch()
        else:
            print_status(
                f"pip installed no wheel of {group.packages[0]}. Tests left out: {group.tests}."
            )
            unavailable.append(group)
    return directory, unavailable


def find_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def install_chromium() -> None:
    """Install Chromium if it is missing, apt-get is available and the user is root."""
    if find_chromium() or not shutil.which("apt-get") or os.geteuid() != 0:
        return
    packages = [BROWSERS[0], "fonts-liberation"]
    print_status(f"Installing with apt-get, for the tests: {' '.join(packages)}")
    apt_environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # The update may fail on one stale source, and the packages can still be installed.
    subprocess.call(["apt-get", "-qq", "update"], env=apt_environment, stdout=sys.stderr)
    install = ["apt-get", "-qq", "install", "--yes", "--no-install-recommends", *packages]
    apt = subprocess.run(
        install, env=apt_environment, capture_output=True, text=True, errors="replace"
    )
    if apt.returncode:
        sys.exit(f"{apt.stdout}{apt.stderr}apt-get could not install them: its reason is above.")


def prepare_test_command(arguments: list[str]) -> list[str]:
    with ThreadPoolExecutor() as executor:
        installation = executor.submit(install_chromium)
        directory, unavailable = ensure_test_environment()
        installation.result()
    chromium_path = find_chromium()
    if chromium_path:
        os.environ["CHROMIUM"] = chromium_path
    elif PLAYWRIGHT not in unavailable:
        print_status("Installing Playwright's own Chromium, for the tests...")
        if subprocess.call([*build_module_command(directory, "playwright"), "install", "chromium"]):
            sys.exit("The tests need Chromium. Install it, or set CHROMIUM to its path.")
    if not (shutil.which("node") and shutil.which("npm")):
        print_status("The static site's tests will fail until Node.js 26 and npm are installed.")
    os.chdir(ROOT)
    flags = [flag for group in unavailable for flag in group.flags]
    parallel_flags = ["--numprocesses", "auto", "--maxprocesses", "4"]
    return [*build_module_command(directory, "pytest"), *flags, *(arguments or parallel_flags)]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):
        version = sys.version.split()[0]
        sys.exit(f"gaygordons needs Python 3.15 or later, and this is {version}. See python.org.")
    if arguments[:1] == ["test"]:
        command = prepare_test_command(arguments[1:])
    else:
        # It is not called ".venv", which is the name that people give their own environments.
        directory = ensure_environment(".venv-run", ["--constraint", LOCK_FILE, "--editable", "."])
        command = [*build_module_command(directory, "gaygordons"), *arguments]
    # The editable install's .pth file is not enough: Python skips it once iCloud marks it hidden.
    search_paths = str(ROOT / "src"), os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_paths))
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
