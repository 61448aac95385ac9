"""Downloads and verifies Pyodide, and uses it to compile the site's Python modules."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path

from ...core.errors import InputError

# Before upgrading, check that Pyodide still has its fallback for engines without wasm-gc.
# scripts/ios.js forces that fallback, because iOS 18.0 to 18.5 crash on wasm-gc. Pyodide's main
# branch has removed it, and with such a release ios.js would stop the site on every iPhone.
VERSION = "314.0.8"
# The output of `npm view pyodide@VERSION dist.integrity`.
INTEGRITY = (
    "sha512-"
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
# Name in the npm package -> name in the site. Many hosts have no media type for .mjs.
SHIPPED_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
MIN_NODE_VERSION = 26
ARCHIVES = ("library.zip", "game.zip")
_BUILD_ONLY_FILES = ("python_stdlib.zip", "pyodide-lock.json")
_NODE_REQUIREMENT = f"building the site needs Node.js {MIN_NODE_VERSION} or later, with npm"
_SOURCE_DIRECTORY = Path(__file__).parent


def compute_integrity(content: bytes) -> str:
    """Return the Subresource Integrity checksum, as used by npm and `fetch`."""
    return "sha512-" + base64.b64encode(hashlib.sha512(content).digest()).decode()


def fetch_pyodide(directory: Path) -> None:
    """Extract Pyodide into the empty `directory`. npm caches the download."""
    _check_node_version(directory)
    options = "--prefer-offline", "--loglevel=error"
    _run_program("npm", "pack", f"pyodide@{VERSION}", *options, cwd=directory)
    tarball = directory / f"pyodide-{VERSION}.tgz"
    if compute_integrity(tarball.read_bytes()) != INTEGRITY:
        raise InputError(
            f"npm's copy of Pyodide {VERSION} has the wrong checksum, so it is not used"
        )
    with tarfile.open(tarball) as archive:
        for name in (*SHIPPED_FILES, *_BUILD_ONLY_FILES):
            member = archive.extractfile(f"package/{name}")
            assert member
            (directory / name).write_bytes(member.read())


def pack_python(directory: Path) -> None:
    """Write ARCHIVES into Pyodide's `directory`. Bytecode is specific to its Python version."""
    script = _SOURCE_DIRECTORY / "packing" / "pack.mjs"
    loader_url = (directory / "pyodide.mjs").as_uri()
    _run_program("node", script, loader_url, _SOURCE_DIRECTORY.parents[1], directory, cwd=directory)


def _check_node_version(cwd: Path) -> None:
    version = _run_program("node", "--version", cwd=cwd).strip()
    if int(version.removeprefix("v").partition(".")[0]) < MIN_NODE_VERSION:
        raise InputError(f"{_NODE_REQUIREMENT}, and `node` is {version}. Playing needs neither.")


def _run_program(name: str, *arguments: str | Path, cwd: Path) -> str:
    program = shutil.which(name)
    if program is None:
        raise InputError(f"{_NODE_REQUIREMENT}, and `{name}` was not found. Playing needs neither.")
    process = subprocess.run(
        [program, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if process.returncode:
        raise InputError(f"{name} failed: {process.stderr.strip()[-1500:]}")
    return process.stdout
