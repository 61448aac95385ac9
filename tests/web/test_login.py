"""Authentication by the server's key and by a single-use launch token."""

import shlex
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from support.helpers import CASES, COMMAND, get_server_key, make_key_header, run_server

from gaygordons.web import login

RESET_ENVELOPE = {
    "session_id": "",
    "today": "2026-12-25",
    "is_visible": False,
    "request": {"action": "reset"},
}


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


def test_a_request_without_the_key_is_rejected_and_changes_no_file(home, client):
    backup = (CASES / "version-1.sqlite3").read_bytes()
    with run_server() as (_, url):
        key, files_before = (
            get_server_key(url),
            {file: file.read_bytes() for file in home.iterdir()},
        )
        for wrong_key in b"", key[:-1].encode(), f"{key}0".encode(), key.upper().encode(), b"\xff":
            headers = {"Authorization": b"Bearer " + wrong_key} if wrong_key else {}
            for path, body in (
                ("login", {}),
                ("api", {"json": RESET_ENVELOPE}),
                ("backup", {}),
                ("restore", {"content": backup}),
            ):
                response = client.post(url + path, headers=headers, **body)
                assert response.status_code == 403
                assert key not in response.text
                assert "address that gaygordons printed" in response.json()["rejection"]["text"]
        assert client.get(f"{url}backup").status_code == 405
        assert {file: file.read_bytes() for file in home.iterdir()} == files_before
        assert client.post(f"{url}backup", headers=make_key_header(url)).status_code == 200


def test_the_default_command_opens_the_browser_with_a_single_use_token(
    tmp_path, monkeypatch, client
):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print(sys.argv[1], flush=True)")
    monkeypatch.setenv("BROWSER", shlex.join([sys.executable, str(browser), "%s"]))
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, text=True) as process:
        try:
            url, key = process.stdout.readline().split()[-1].split("#")
            opened_url, token = process.stdout.readline().strip().split("#")
            assert opened_url == url
            assert len(token) == 32
            assert token != key
            responses = [
                client.post(url + path, headers={"Authorization": f"Bearer {credential}"})
                for path, credential in [("backup", token), *[("login", token)] * 2, ("login", key)]
            ]
        finally:
            process.kill()
    assert [response.status_code for response in responses] == [403, 200, 403, 200]
    assert [response.text == key for response in responses] == [False, True, False, True]


def test_a_restarted_server_rejects_the_previous_key(home, client):
    with run_server() as (_, url):
        previous_headers = make_key_header(url)
    with run_server("--port", urlsplit(url).port):
        assert client.post(f"{url}backup", headers=previous_headers).status_code == 403
        assert client.post(f"{url}backup", headers=make_key_header(url)).status_code == 200
    assert {file.suffix for file in home.iterdir()} == {".sqlite3", ".lock"}


@pytest.mark.parametrize(("age_seconds", "expected"), [(59, True), (60, False)])
def test_a_launch_token_expires_after_one_minute(monkeypatch, age_seconds, expected):
    with socket.socket() as listener:
        endpoint = login.Endpoint(listener, "denied")
    monkeypatch.setattr(login, "monotonic", lambda: 1000)
    token = endpoint.issue_token()
    monkeypatch.setattr(login, "monotonic", lambda: 1000 + age_seconds)
    assert endpoint.redeem_token(token) is expected
