"""run.py, in a scratch clone, with mocks for pip and the system's package manager."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from support.helpers import ROOT


@pytest.fixture
def script(tmp_path, monkeypatch):
    for name in "run.py", "pyproject.toml", "requirements-dev.txt":
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.installs, script.no_wheel = [], ()

    def install_packages(directory, arguments):
        script.installs.append(arguments)
        return not any(argument.startswith(script.no_wheel) for argument in arguments)

    monkeypatch.setattr(script, "install_packages", install_packages)
    monkeypatch.setattr(script.venv, "create", lambda directory, **options: None)
    monkeypatch.setattr(os, "execv", lambda path, command: None)
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    monkeypatch.setenv("CHROMIUM", "a-browser")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", "")
    monkeypatch.chdir(tmp_path)
    return script


def write_shell_script(path, text=""):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_environment_not_created_by_the_script_is_untouched(script, tmp_path, monkeypatch):
    monkeypatch.setattr(script.subprocess, "call", lambda command: 0)
    for name in ".venv", ".venv-dev":
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine").touch()
    assert script.main(["deal", "1"]) == 0
    with pytest.raises(SystemExit, match="not made by this script"):
        script.main(["test"])
    for name in ".venv", ".venv-dev":
        assert [file.name for file in (tmp_path / name).iterdir()] == ["mine"]


def test_environment_is_rebuilt_only_after_a_failure_or_a_change(script, tmp_path):
    script.no_wheel = ("click",)
    with pytest.raises(SystemExit, match="could not be installed"):
        script.prepare_test_command([])
    script.no_wheel = ()
    script.prepare_test_command([])
    script.installs.clear()
    script.prepare_test_command([])
    assert script.installs == []
    with (tmp_path / "pyproject.toml").open("a") as file:
        file.write("# changed")
    script.prepare_test_command([])
    assert len(script.installs) == 3


@pytest.mark.parametrize(
    ("no_wheel", "flag", "expected_message"),
    [("llvmlite", "--without-numba", "`compiled`"), ("playwright", "--ignore", "tests/browser")],
)
def test_missing_wheel_reports_the_excluded_tests(script, capsys, no_wheel, flag, expected_message):
    script.no_wheel = (no_wheel,)
    assert flag in " ".join(script.prepare_test_command([]))
    assert expected_message in capsys.readouterr().err
    script.no_wheel = ()
    assert flag not in " ".join(script.prepare_test_command([]))


@pytest.mark.posix("sh")
def test_failed_apt_install_reports_the_packages_and_the_error(
    script, tmp_path, monkeypatch, capfd
):
    monkeypatch.delenv("CHROMIUM")
    write_shell_script(tmp_path / "apt-get", 'echo "E: no room to $2" >&2; exit 100')
    with pytest.raises(SystemExit, match="E: no room to install"):
        script.prepare_test_command([])
    assert "chromium-headless-shell fonts-liberation" in capfd.readouterr().err


@pytest.mark.posix("sh")
def test_apt_get_is_not_run_when_chromium_is_present(script, tmp_path):
    write_shell_script(tmp_path / "apt-get", 'echo "$@" >> arguments')
    script.install_chromium()
    assert not (tmp_path / "arguments").exists()


def test_missing_node_is_reported_with_the_required_version(script, capsys):
    script.prepare_test_command([])
    assert "Node.js 26" in capsys.readouterr().err


def test_script_parses_as_python_3_7():
    ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 7))


def test_older_python_exits_with_the_required_version(script, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 14, 2))
    with pytest.raises(SystemExit, match=r"needs Python 3\.15"):
        script.main(["deal", "5"])


@pytest.fixture
def run_in_clone(tmp_path):
    """Runs run.py in a clone whose environment has the dependencies, but no editable install."""
    clone = tmp_path / "my clon\xe9"
    shutil.copytree(ROOT / "src", clone / "src")
    shutil.copy(ROOT / "run.py", clone)
    environment_directory = clone / ".venv-run"
    venv.create(environment_directory, symlinks=os.name != "nt")
    site_packages = sysconfig.get_path("purelib", "venv", {"base": environment_directory})
    Path(site_packages, "dependencies.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    driver = (
        "import sys; sys.path.insert(0, sys.argv[1]); import run;"
        "run.ensure_environment = lambda name, packages: run.ROOT / name;"
        "sys.exit(run.main(sys.argv[2:]))"
    )

    def run_script(*arguments, python_path=""):
        return subprocess.run(
            [sys.executable, "-P", "-c", driver, clone, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": python_path},
            capture_output=True,
            encoding="utf-8",
        )

    return run_script


def test_game_starts_without_the_editable_installs_pth_file(run_in_clone):
    result = run_in_clone("deal", "5")
    assert result.returncode == 0, result.stderr


def test_module_in_the_working_directory_is_not_imported(run_in_clone, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('random.py was imported')")
    result = run_in_clone("deal", "5", python_path=str(ROOT / "src"))
    assert result.returncode == 0, result.stderr
