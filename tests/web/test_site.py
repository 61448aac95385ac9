"""Building the static site. tests/browser/test_site.py tests it in a browser."""

import gzip
import json
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from support.helpers import ROOT, run_cli
from support.hosts import get_built_site

from gaygordons import deal
from gaygordons.core.rules import STANDARD
from gaygordons.solver.catalog.finder import list_beginner_deals
from gaygordons.web.site import build, runtime


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return get_built_site(tmp_path_factory)


def test_a_strict_content_security_policy_precedes_every_resource(site):
    page = (site / "index.html").read_text("utf-8")
    policy = re.search('"Content-Security-Policy" content="(.*?)"', page)
    assert policy.start() < re.search("<(link|script|base)", page).start()
    sources = {source for rule in policy[1].split("; ") for source in rule.split()[1:]}
    assert sources == {"'none'", "'self'", "'wasm-unsafe-eval'"}
    assert policy[1].startswith("default-src 'none';")


def test_every_url_in_the_page_resolves_to_a_file(site):
    page = (site / "index.html").read_text("utf-8")
    base, *urls = re.findall('(?:href|src)="(.*?)"', page)
    assert len(urls) > 10
    assert [url for url in urls if not (site / base / url).exists()] == []


def test_the_link_preview_has_a_title_a_description_and_a_small_uncached_image(tmp_path):
    site = shutil.copytree(Path(build.__file__).with_name("root"), tmp_path / "site")
    (site / "release").mkdir()
    build.finalise_release(site, "https://example.org/a&b")
    tags = dict(re.findall('"og:(.*?)" content="(.*?)"', (site / "index.html").read_text("utf-8")))
    assert tags["title"] == "Gay Gordons"
    assert "patience" in tags["description"]
    assert tags["image"] == f"https://example.org/a&amp;b/{build.LINK_PREVIEW_IMAGE}"
    assert (site / build.LINK_PREVIEW_IMAGE).stat().st_size < 100_000
    assert f'"{build.LINK_PREVIEW_IMAGE}":' not in (site / "service-worker.js").read_text("utf-8")


def test_a_site_url_without_a_scheme_is_rejected(tmp_path):
    result = run_cli("site", tmp_path / "public", "--address", "example.org")
    assert result.returncode == 2
    assert "not a site's address" in result.stderr


def read_png_size(path):
    return "{}x{}".format(*struct.unpack(">II", path.read_bytes()[16:24]))


def test_icon_sizes_match_the_manifest(site):
    icons = json.loads((site / "manifest.json").read_text("utf-8"))["icons"]
    png_icons = [icon for icon in icons if icon["type"] == "image/png"]
    sizes = {read_png_size(site / icon["src"]): icon["sizes"] for icon in png_icons}
    assert sizes == {"192x192": "192x192", "512x512": "512x512"}


def test_the_licences_are_shipped(site):
    texts = {file.name: file.read_text("utf-8") for file in (site / "licences").iterdir()}
    assert set(re.findall(r"^[\w-]+\.txt", texts["README.txt"], re.MULTILINE)) == set(texts) - {
        "README.txt"
    }
    assert "Mozilla Public License Version 2.0" in texts["pyodide.txt"]
    assert "Pierre Curto" in texts["mit.txt"]
    # A Pyodide with another Python needs that Python's notices.
    (lock,) = site.glob("*/pyodide-lock.json")
    python = json.loads(lock.read_bytes())["info"]["python"]
    assert f"Python {python}," in texts["README.txt"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["python.txt"]
    for part in "Zstandard bindings", "uvloop", "mimalloc":
        assert part in texts["python-parts.txt"]
    (wasm,) = site.glob("*/pyodide.asm.wasm")
    assert (b"hiwire" in wasm.read_bytes()) == ("hiwire" in texts["README.txt"])
    assert re.findall(r"^\.\. |:mod:|\|release\|", texts["python-parts.txt"], re.MULTILINE) == []
    assert texts["gaygordons.txt"] == (ROOT / "LICENSE").read_text("utf-8")


def test_the_download_is_under_six_megabytes(site):
    files = [file for file in site.rglob("*") if file.is_file()]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 6_000_000


def test_preview_deals_are_beginner_deals_and_match_their_deal_numbers(site):
    (file,) = site.glob("*/site/previews.json")
    deals = json.loads(file.read_text("utf-8"))["deals"]
    assert len(deals) >= 20
    for number, view in deals.items():
        assert view["table"]["piles"] == [list(pile) for pile in deal(number).piles]
    assert list(map(int, deals)) == list_beginner_deals(STANDARD, wins=0)


def test_an_output_path_with_foreign_files_is_rejected_and_unchanged(tmp_path):
    (tmp_path / "index.html").write_text("user data")
    for target, expected_message in (
        (tmp_path, "did not write"),
        (tmp_path / "index.html", "not a folder"),
    ):
        result = run_cli("site", target)
        assert result.returncode == 2
        assert expected_message in result.stderr
    assert [(file.name, file.read_text("utf-8")) for file in tmp_path.iterdir()] == [
        ("index.html", "user data")
    ]


def test_a_rebuild_deletes_only_the_previous_builds_files(tmp_path):
    output_directory, outside_file = tmp_path / "public", tmp_path / "outside"
    outside_file.write_text("user data")
    for release in "one", "two":
        build_directory = tmp_path / release
        (build_directory / release).mkdir(parents=True)
        for name in "index.html", "service-worker.js", f"{release}/main.js":
            (build_directory / name).write_text(release)
        build.install_site(build_directory, output_directory)
        if release == "one":
            (output_directory / "CNAME").write_text("user data")
            with (output_directory / build.BUILD_MANIFEST).open("a") as manifest:
                manifest.write("\n../outside")
    names = {build.BUILD_MANIFEST, "CNAME", "index.html", "service-worker.js", "two"}
    assert {path.name for path in output_directory.iterdir()} == names
    assert (output_directory / "index.html").read_text("utf-8") == "two"
    assert outside_file.exists()


def test_missing_node_exits_with_a_clear_error(tmp_path):
    result = run_cli("site", tmp_path / "public", PATH=str(tmp_path))
    assert result.returncode == 2
    assert "needs Node.js" in result.stderr
    assert not (tmp_path / "public").exists()


@pytest.mark.posix("sh")
def test_node_older_than_26_is_rejected(tmp_path):
    (tmp_path / "node").write_text("#!/bin/sh\necho v24.1.0\n")
    (tmp_path / "node").chmod(0o755)
    result = run_cli("site", tmp_path / "public", PATH=str(tmp_path))
    assert result.returncode == 2
    assert "needs Node.js 26 or later, with npm, and `node` is v24.1.0" in result.stderr


def test_previews_leave_no_database_open():
    script = (
        "import gc, gaygordons.web.site.previews as module;"
        "module.build_previews_json(); gc.collect()"
    )
    result = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True)
    assert result.stderr == b""


def test_a_download_with_a_wrong_checksum_is_rejected(tmp_path, monkeypatch):
    assert shutil.which("npm")
    monkeypatch.setattr(runtime, "INTEGRITY", runtime.compute_integrity(b"another"))
    with pytest.raises(ValueError, match="wrong checksum"):
        build.write_site(tmp_path / "public")
    assert not (tmp_path / "public").exists()
