"""Installed outside the checkout, the package is complete."""

import os
import shutil
import subprocess
import sys

import httpx
import pytest
from support.helpers import ROOT, make_key_header, run_server
from support.hosts import get_built_site

from gaygordons.web.assets import read_asset


def run_checked(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def install_package(origin, tmp_path):
    pip, offline = (
        [sys.executable, "-m", "pip"],
        ["--no-deps", "--no-build-isolation", "--no-index"],
    )
    if origin == "wheel":
        run_checked(
            sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT
        )
        (source,) = tmp_path.glob("*.whl")
    else:
        clone = tmp_path / "clone"
        shutil.copytree(ROOT / "src", clone / "src")
        for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
            shutil.copy(ROOT / name, clone)
        for arguments in (
            "init",
            "add .",
            "-c user.name=test -c user.email= commit --no-gpg-sign -m test",
        ):
            run_checked("git", *arguments.split(), cwd=clone)
        source = f"git+{clone.as_uri()}"
    site = tmp_path / "site"
    run_checked(*pip, "install", *offline, "--no-compile", "--target", site, source)
    return site


@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_installed_package_has_every_file_and_serves_the_page(origin, tmp_path):
    site = install_package(origin, tmp_path)
    process_options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert str(site) in run_checked(
        sys.executable, "-c", "import gaygordons; print(gaygordons.__file__)", **process_options
    )
    assert list_files(site / "gaygordons") == list_files(ROOT / "src/gaygordons")
    with run_server(command=[site / "bin/gaygordons"], **process_options) as (_, url):
        client = httpx.Client(
            base_url=url, headers=make_key_header(url), trust_env=False, timeout=30
        )
        static = ROOT / "src/gaygordons/web/static"
        for file in static.rglob("*.*"):
            if file.suffix != ".ts":
                assert client.get(file.relative_to(static).as_posix()).content == read_asset(file)
        envelope = {
            "session_id": "",
            "today": "2026-12-25",
            "is_visible": True,
            "request": {"action": "get_view"},
        }
        assert client.post("api", json=envelope).json()["view"]["score"] == 0


@pytest.mark.slow
def test_installed_wheel_builds_an_identical_site(tmp_path, tmp_path_factory):
    site = install_package("wheel", tmp_path)
    process_options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    run_checked(site / "bin/gaygordons", "site", "public", **process_options)
    # This file has the checksum of each of the others.
    expected_worker = get_built_site(tmp_path_factory) / "service-worker.js"
    assert (tmp_path / "public/service-worker.js").read_bytes() == expected_worker.read_bytes()


def list_files(directory):
    files = (file for file in directory.rglob("*") if file.is_file())
    return {file.relative_to(directory) for file in files if "__pycache__" not in file.parts}
