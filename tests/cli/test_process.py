"""CLI behaviour that can be observed only in a subprocess."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest
from support.helpers import COMMAND, run_cli

from gaygordons import survey

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def read_stderr_lines(process):
    """Return the lines of stderr, except the notice that Numba is not installed."""
    return [line for line in process.stderr if "plain Python" not in line]


@pytest.mark.parametrize("command_line", ["deal 1", "solve --deal 1"])
def test_deal_and_solve_import_no_slow_modules(command_line):
    log = run_cli(*command_line.split(), PYTHONPROFILEIMPORTTIME="1").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {
        "starlette",
        "uvicorn",
        "textual",
        "numba",
        "numpy",
        "pydantic",
        "rich",
        "sqlite3",
    }


@pytest.mark.parametrize(
    "command_line", ["--help", "deal 1", "deal 1 --json", "play", "survey --count 99999 --csv -"]
)
def test_broken_pipe_exits_141_without_a_traceback(command_line):
    with subprocess.Popen(
        [*COMMAND, *command_line.split()], stdin=subprocess.DEVNULL, **PIPES
    ) as process:
        process.stdout.close()
        assert read_stderr_lines(process) == []
        assert process.wait() == 141


def test_piped_stdin_is_decoded_as_utf_8_under_a_legacy_code_page():
    arguments = [*COMMAND, "play", "--deal", "100001", "--brief"]
    stdin = "9♦ 2♣\r\n".encode("utf-8-sig")
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    output = subprocess.run(arguments, input=stdin, env=environment, capture_output=True).stdout
    assert b"Removed the 9 of diamonds" in output


@pytest.mark.posix("sh and ulimit")
@pytest.mark.parametrize(
    ("command_line", "status", "message"),
    [
        ("solve - <&-", 2, "standard input or output is closed"),
        ("play <&-", 2, "standard input or output is closed"),
        ("deal 1 >&-", 2, "standard input or output is closed"),
        ("--version >&-", 2, "standard input or output is closed"),
        ("stats >>$FULL", 2, "File too large"),
        ("solve 21 --json >>$FULL", 2, "File too large"),
        ("deal 0 2>>$FULL", 2, ""),
        ("deal 0 2>&-", 2, ""),
        ("solve 21 <&- 2>&-", 1, ""),
    ],
)
def test_closed_or_full_stream_gives_the_expected_status_and_message(
    command_line, status, message, tmp_path
):
    # Writing to a file at the size limit simulates a full disk on any POSIX system.
    full_file = tmp_path / "full"
    full_file.write_bytes(bytes(2**20))
    script = f"ulimit -f 1024; {shlex.join(COMMAND)} {command_line}"
    environment = {**os.environ, "PYTHONUNBUFFERED": "", "FULL": str(full_file)}
    result = subprocess.run(script, shell=True, env=environment, **PIPES)
    assert result.returncode == status
    assert result.stderr == (message and f"gaygordons: {message}\n")
    assert "gaygordons:" not in result.stdout


@pytest.mark.slow
@pytest.mark.posix("SIGINT")
def test_ctrl_c_in_a_survey_reports_the_finished_range():
    arguments = "survey", "--count", str(10**12), "--csv", "-", "--json"
    with subprocess.Popen([*COMMAND, *arguments], **PIPES) as process:
        rows = [process.stdout.readline() for _ in range(3000)]
        process.send_signal(signal.SIGINT)
        rows += process.stdout.readlines()
        report, resume_hint = read_stderr_lines(process)
    summary = json.loads(report)
    assert process.returncode == 130
    assert summary["winnable"] == survey(summary["deals"]).winnable
    assert len(rows) == summary["deals"] + 1
    assert f"--first {summary['deals'] + 1} --count {10**12 - summary['deals']}" in resume_hint


def test_survey_without_numba_gives_the_same_result_and_an_install_hint():
    script = "import sys; sys.modules['numba'] = None; from gaygordons.cli import main; main()"
    arguments = "survey", "--count", "200", "--json"
    result = subprocess.run([sys.executable, "-c", script, *arguments], **PIPES)
    assert json.loads(result.stdout)["winnable"] == survey(200).winnable
    assert '".[fast]"' in result.stderr


def test_shell_completion_lists_commands_and_prints_its_script():
    environment = {
        "_GAYGORDONS_COMPLETE": "bash_complete",
        "COMP_WORDS": "gaygordons so",
        "COMP_CWORD": "1",
    }
    assert run_cli(**environment).stdout.split() == ["plain,solve"]
    assert "_GAYGORDONS_COMPLETE" in run_cli("--show-completion", "zsh").stdout
