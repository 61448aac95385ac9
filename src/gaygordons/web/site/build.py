"""Builds the static site.

Most files are in a release directory that is named after a hash of the content, so no browser or
host cache can mix the files of two releases.
"""

import hashlib
import html
import json
import re
import shutil
import tempfile
from pathlib import Path

from ...core.errors import InputError, quote_input
from ..assets import read_asset
from . import runtime
from .previews import build_previews_json

# Lists the top-level names that the last build wrote. Only those are ever deleted.
BUILD_MANIFEST = ".gaygordons-site"
LINK_PREVIEW_IMAGE = "link-preview.jpg"
_PYODIDE_DIRECTORY = f"pyodide-{runtime.VERSION}"
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self';"
    " style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self';"
    " base-uri 'self'; form-action 'none'"
)
_SOURCE_DIRECTORY = Path(__file__).parent
_STATIC_DIRECTORY = _SOURCE_DIRECTORY.parent / "static"
_CHARSET_TAG = '<meta charset="utf-8">'
# These reference all other files, so they are replaced last.
_ENTRY_POINTS = ("index.html", "service-worker.js")
# Preloading avoids one round trip per level of imports.
_PRELOADED_MODULES = (
    "transport previews preview-clock local-storage python-worker persistence storage-errors"
    " ios release"
)


def write_site(output_directory: Path, site_url: str = "") -> None:
    """Build in a temporary directory, so that a failure leaves `output_directory` unchanged.

    `site_url` is the public URL, which Open Graph needs for the link preview image.
    """
    if site_url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", site_url):
        raise InputError(
            f"{quote_input(site_url)} is not a site's address, such as https://example.org/game/"
        )
    _read_build_manifest(output_directory)
    with tempfile.TemporaryDirectory() as temporary_directory:
        site = Path(temporary_directory, "site")
        shutil.copytree(_SOURCE_DIRECTORY / "root", site)
        _add_python(site, Path(temporary_directory))
        _add_page(site)
        finalise_release(site, site_url)
        install_site(site, output_directory)


def _read_build_manifest(directory: Path) -> set[str]:
    """Return the names that the last build wrote. Reject any other non-empty directory."""
    if not directory.exists():
        return set()
    if not directory.is_dir():
        raise InputError(f"{directory} is not a folder")
    names = {path.name for path in directory.iterdir()}
    if BUILD_MANIFEST in names:
        return names & set((directory / BUILD_MANIFEST).read_text("utf-8", "replace").split())
    if names:
        raise InputError(
            f"{directory} has files that this command did not write: name a new folder"
        )
    return set()


def _add_python(site: Path, download_directory: Path) -> None:
    pyodide, scripts = site / _PYODIDE_DIRECTORY, site / "release" / "site"
    runtime.fetch_pyodide(download_directory)
    pyodide.mkdir()
    for package_name, site_name in runtime.SHIPPED_FILES.items():
        shutil.copyfile(download_directory / package_name, pyodide / site_name)
    # Pyodide requires a lock file, although the site loads no packages.
    lock = json.loads((download_directory / "pyodide-lock.json").read_bytes())
    _write_text(pyodide / "pyodide-lock.json", json.dumps({**lock, "packages": {}}))
    scripts.mkdir(parents=True)
    runtime.pack_python(download_directory)
    for name in runtime.ARCHIVES:
        shutil.copyfile(download_directory / name, scripts / name)


def _add_page(site: Path) -> None:
    release, scripts = site / "release", site / "release" / "site"
    ignore = shutil.ignore_patterns("*.ts", "tsconfig.json", *_ENTRY_POINTS)
    shutil.copytree(_STATIC_DIRECTORY, release, ignore=ignore, dirs_exist_ok=True)
    shutil.copytree(_SOURCE_DIRECTORY / "scripts", scripts, ignore=ignore, dirs_exist_ok=True)
    for file in release.rglob("*.*"):
        file.write_bytes(read_asset(file))
    _write_text(release / "transport.js", 'export * from "./site/transport.js";\n')
    _write_text(scripts / "previews.json", build_previews_json())

    pyodide = f"../../{_PYODIDE_DIRECTORY}/"
    downloads = (f"{pyodide}pyodide.asm.wasm", f"{pyodide}pyodide-lock.json", *runtime.ARCHIVES)
    constants = {
        "PYODIDE_PATH": pyodide,
        "DOWNLOAD_SIZES": {path: (scripts / path).stat().st_size for path in downloads},
        "VIEW_SCHEMA_HASH": _compute_hash((_STATIC_DIRECTORY / "messages.d.ts").read_bytes()),
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    _write_text(scripts / "release.js", "".join(lines))


def finalise_release(site: Path, site_url: str = "") -> None:
    """Rename `site`/release after the content hash, and write the entry points."""
    template = (_STATIC_DIRECTORY / "index.html").read_text("utf-8")
    template = template.replace("</title>", "\n  ".join(["</title>", *_build_link_tags(site_url)]))
    worker = (_SOURCE_DIRECTORY / "scripts" / "service-worker.js").read_text("utf-8")
    content = repr((_compute_checksums(site), _render_page(template, ""), worker))
    name = f"release-{_compute_hash(content.encode())}"
    (site / "release").rename(site / name)
    page = _render_page(template, name)
    release = {"name": name, "page": page, "files": _compute_checksums(site)}
    _write_text(site / "index.html", page)
    _write_text(site / "service-worker.js", f"const RELEASE = {json.dumps(release)};\n\n{worker}")


def _build_link_tags(site_url: str) -> list[str]:
    """Return the Open Graph tags for link previews."""
    manifest = json.loads((_SOURCE_DIRECTORY / "root" / "manifest.json").read_bytes())
    image = f"{site_url.rstrip('/')}/{LINK_PREVIEW_IMAGE}" if site_url else LINK_PREVIEW_IMAGE
    # og:url is omitted, because it would replace each shared deal's URL with the site's.
    values = {"title": manifest["name"], "description": manifest["description"], "image": image}
    tags = [f'<meta property="og:{key}" content="{html.escape(values[key])}">' for key in values]
    return ['<meta name="twitter:card" content="summary_large_image">', *tags]


def _render_page(template: str, release_name: str) -> str:
    modules = _PRELOADED_MODULES.split()
    tags = [
        _CHARSET_TAG,
        f'<meta http-equiv="Content-Security-Policy" content="{_CONTENT_SECURITY_POLICY}">',
        f'<base href="{release_name}/">',
        '<link rel="manifest" href="../manifest.json">',
        '<link rel="apple-touch-icon" href="../icons/180.png">',
        '<link rel="license" href="../licences/README.txt">',
        '<link rel="preload" href="site/previews.json" as="fetch" crossorigin>',
        *(f'<link rel="modulepreload" href="site/{name}.js">' for name in modules),
    ]
    assert _CHARSET_TAG in template
    return template.replace(_CHARSET_TAG, "\n  ".join(tags))


def _compute_checksums(site: Path) -> dict[str, str]:
    """Return the checksum of each file that offline play needs, by relative path."""
    return {
        file.relative_to(site).as_posix(): runtime.compute_integrity(file.read_bytes())
        for file in sorted(site.rglob("*"))
        if file.is_file() and file.parent.name != "licences" and file.name != LINK_PREVIEW_IMAGE
    }


def install_site(site: Path, output_directory: Path) -> None:
    old_names = _read_build_manifest(output_directory)
    new_names = {path.name for path in site.iterdir()}
    output_directory.mkdir(parents=True, exist_ok=True)
    # Written first, so that an interrupted build can be rerun.
    _write_text(output_directory / BUILD_MANIFEST, "\n".join(sorted(old_names | new_names)))
    for name in (*(new_names - set(_ENTRY_POINTS)), *_ENTRY_POINTS):
        if (site / name).is_dir():
            shutil.copytree(site / name, output_directory / name, dirs_exist_ok=True)
        else:
            shutil.copyfile(site / name, output_directory / name)
    for name in old_names - new_names:
        if (output_directory / name).is_dir():
            shutil.rmtree(output_directory / name)
        else:
            (output_directory / name).unlink()
    _write_text(output_directory / BUILD_MANIFEST, "\n".join(sorted(new_names)))


def _compute_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _write_text(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", newline="\n")
