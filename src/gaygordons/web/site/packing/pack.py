"""Compiles the game, and the standard library modules that it imports, into two archives.

Stock Pyodide compiles the standard library at every start, which dominates its startup time.
"""

import importlib
import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

SOURCE_DIRECTORY = Path("/source")
OUTPUT_DIRECTORY = Path("/out")
# The standard library imports these lazily.
LATE_IMPORTS = (
    "_strptime",
    "_pylong",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.unicode_escape",
    "encodings.utf_8_sig",
    "encodings.utf_16",
)
# Pyodide reads its own docstrings, and a dataclass without a docstring is slow to define.
_PACKAGES_WITH_DOCSTRINGS = ("_pyodide/", "pyodide/", "gaygordons/")
# The source timestamp and size are zero, because no source is shipped.
_PYC_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def write_archives() -> None:
    for name in ("gaygordons.web.site.bridge", *LATE_IMPORTS):
        importlib.import_module(name)
    # Use `origin`, because a frozen module also has a `__file__`.
    specs = (getattr(module, "__spec__", None) for module in sys.modules.values())
    imported_paths = [spec.origin for spec in specs if spec and spec.origin]
    _write_archive(OUTPUT_DIRECTORY / "library.zip", _read_library_files(imported_paths))
    _write_archive(OUTPUT_DIRECTORY / "game.zip", _read_game_files(imported_paths))


def _read_library_files(imported_paths: list[str]) -> dict[str, bytes]:
    path = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(path) as library:
        return {
            name: library.read(name)
            for name in library.namelist()
            if f"{path}/{name}" in imported_paths
        }


def _read_game_files(imported_paths: list[str]) -> dict[str, bytes]:
    """Return the imported modules, and the .txt files in their directories."""
    modules = [Path(file) for file in imported_paths if file.startswith(f"{SOURCE_DIRECTORY}/")]
    modules = [module for module in modules if module.parent != Path(__file__).parent]
    data_files = [file for module in modules for file in module.parent.glob("*.txt")]
    return {
        str(file.relative_to(SOURCE_DIRECTORY)): file.read_bytes()
        for file in {*modules, *data_files}
    }


def _write_archive(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py"):
                level = 0 if name.startswith(_PACKAGES_WITH_DOCSTRINGS) else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = f"{name}c", _PYC_HEADER + marshal.dumps(code)
            # ZipInfo's default date is fixed, so the build is reproducible.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)
