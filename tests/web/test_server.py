import json
import signal
import socket
import sqlite3
import struct
import sys
from contextlib import ExitStack, closing
from typing import get_args, get_type_hints
from urllib.parse import quote, unquote, urlsplit

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.driver import SessionDriver
from support.helpers import ROOT, get_server_key, make_key_header, run_cli, run_server

from gaygordons import Rules
from gaygordons.cli.commands.web import open_browser
from gaygordons.model.settings import Settings
from gaygordons.play.view.types import Action
from gaygordons.web import api
from gaygordons.web.messages import Request


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAYGORDONS_HOME", str(tmp_path_factory.mktemp("home")))
        with (
            run_server() as (_, url),
            httpx.Client(base_url=url, headers=make_key_header(url), trust_env=False) as client,
        ):
            yield client


def make_envelope(request, session_id="first"):
    return {"session_id": session_id, "today": "2026-12-25", "is_visible": True, "request": request}


def send_request(client, action, session_id="first", **arguments):
    return client.post(
        "/api", json=make_envelope({"action": action, **arguments}, session_id)
    ).json()


def test_the_page_is_served_with_a_strict_content_security_policy(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert client.base_url.host == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_rejected(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    for path in "/login", "/api", "/backup", "/restore":
        body = make_envelope({"action": "get_view"})
        assert client.post(path, json=body, headers=headers).status_code == 403


def test_every_request_action_has_a_handler():
    hints = [get_type_hints(request_type)["action"] for request_type in get_args(Request)]
    handled_actions = {*api._HANDLERS, *api._POSITION_COMMANDS, *api._GLOBAL_COMMANDS}
    assert handled_actions == {action for hint in hints for action in get_args(hint)}


def test_a_get_request_does_not_change_the_game(client):
    before = send_request(client, "get_view")["view"]["table"]
    assert client.get("/?deal=7&rules=parlett").status_code == 200
    assert client.get("/api?action=reset").status_code == 405
    assert send_request(client, "get_view")["view"]["table"] == before


@pytest.mark.parametrize(
    ("header", "status"), [("Content-Length: 1048577", 413), ("Transfer-Encoding: chunked", 411)]
)
def test_an_oversized_or_chunked_body_is_rejected_before_it_is_sent(client, header, status):
    header += f"\r\nAuthorization: {client.headers['authorization']}"
    with socket.create_connection((client.base_url.host, client.base_url.port), 10) as connection:
        connection.sendall(f"POST /api HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
        assert connection.recv(12).endswith(b"%d" % status)


def test_invalid_text_returns_the_parser_error_and_keeps_the_game(client):
    before = send_request(client, "start", url_query=f"deal={10**20}")["view"]
    assert before["title"] == f"Deal {10**20}"
    rejection = send_request(client, "open_text", text="JC\nJD 4X", rules="")["rejection"]
    assert 'Line 2: "4X" is not a card' in rejection["text"]
    assert rejection["line"] == 2
    assert send_request(client, "get_view")["view"]["table"] == before["table"]


def test_a_stale_move_is_rejected_with_the_current_view(client):
    send_request(client, "start", url_query="deal=100001")
    send_request(client, "play", session_id="second", pair=["9D", "2C"])
    view = send_request(client, "play", pair=["AH", "TC"])["view"]
    assert view["tone"] == "refused"
    assert view["score"] == 2


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[]", b"[" * 9999, b'{"action": "fly"}', b'{"action": "play"}', b'"\\ud800"'],
)
def test_a_malformed_request_returns_422_with_a_message(client, body):
    response = client.post("/api", content=body)
    assert response.status_code == 422
    assert response.json()["rejection"]


EDGE_CASE_STRINGS = [
    "9D",
    "",
    "0",
    "parlett",
    "0001-01-01",
    "Deal: 5",
    "puzzle=0",
    "daily=9999-12-31",
]
STRINGS = st.sampled_from([*get_args(Action), *get_type_hints(Settings), *EDGE_CASE_STRINGS])
VALUES = st.recursive(
    STRINGS
    | st.text(st.characters(), max_size=5)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.none(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(STRINGS, inner, max_size=2),
    max_leaves=3,
)


def make_request_strategy(request_type):
    """Return a strategy of mostly valid requests, so that they reach the handlers."""
    fields = {
        name: st.one_of(STRINGS if hint is str else st.from_type(hint), st.from_type(hint), VALUES)
        for name, hint in get_type_hints(request_type).items()
    }
    action = st.from_type(get_type_hints(request_type)["action"])
    return st.fixed_dictionaries({**fields, "action": action})


REQUESTS = st.one_of(map(make_request_strategy, get_args(Request)))


@pytest.mark.slow
@settings(max_examples=200)
@given(REQUESTS)
def test_a_random_request_returns_200_or_422(client, message):
    response = client.post("/api", content=json.dumps(make_envelope(message)))
    if response.status_code != 200:
        assert response.status_code == 422
        assert response.json()["rejection"]


@given(st.sampled_from(["GET", "POST", "PUT", "DELETE"]), st.binary(min_size=1, max_size=9))
@pytest.mark.slow
def test_a_random_path_returns_404_or_405(client, method, path_bytes):
    path = "".join(f"%{byte:02x}" for byte in path_bytes)
    assert client.request(method, f"/{path}").status_code in (404, 405)


@pytest.mark.parametrize(
    "path",
    [
        "%2e%2e/server.py",
        "%2e%2e/site/scripts/transport.js",
        "%2e%2e%2fstatic%2fmain.js",
        "messages.d.ts",
        quote(str(ROOT / "src/gaygordons/web/static/main.js"), safe=""),
    ],
    ids=["parent", "script in parent", "encoded slashes", "unknown type", "absolute"],
)
def test_an_existing_file_that_is_not_a_static_asset_returns_404(client, path):
    assert (ROOT / "src/gaygordons/web/static" / unquote(path)).is_file()
    assert client.get(f"/{path}").status_code == 404


def test_a_second_server_uses_a_free_port_unless_a_port_is_specified():
    with (
        run_server("--rules", "standard") as (_, first_url),
        run_server("--rules", "standard") as (_, second_url),
    ):
        assert first_url != second_url
        assert httpx.get(second_url, trust_env=False, timeout=30).status_code == 200
        result = run_cli("web", "--no-browser", "--port", urlsplit(first_url).port)
    assert result.returncode == 2
    assert "it is in use" in result.stderr


def test_an_aborted_connection_does_not_close_the_listener():
    """With Windows' default event loop, an aborted connection closes the listener."""
    reset_on_close = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    with run_server() as (_, url):
        with socket.create_connection(("127.0.0.1", urlsplit(url).port), 10) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
        for _ in range(2):
            assert httpx.get(url, trust_env=False, timeout=30).status_code == 200


@pytest.mark.posix("SIGINT")
def test_sigint_stops_the_server_without_a_traceback():
    with run_server() as (process, url):
        httpx.get(url, trust_env=False, timeout=30)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == 0
    assert "gaygordons play" in errors
    assert "Traceback" not in errors


@pytest.mark.posix("SIGTERM")
def test_sigterm_saves_the_elapsed_time():
    with (
        run_server("--port", 0, "--deal", 100001) as (process, url),
        httpx.Client(base_url=url, headers=make_key_header(url), trust_env=False) as client,
    ):
        send_request(client, "play", pair=["9D", "2C"])
        displayed_seconds = send_request(client, "get_view")["view"]["time"]["seconds"]
        process.terminate()
        assert process.wait(30) == 143
    assert SessionDriver().refresh_view().time.seconds >= displayed_seconds > 0


def test_rule_flags_with_a_deal_become_the_default_rules():
    with run_server("--port", 0, "--deal", 7, "--rules", "parlett"):
        driver = SessionDriver()
        driver.execute_actions("new")
    assert driver.position.rules == Rules.parse("parlett")


@pytest.mark.posix("SIGINT")
def test_sigint_logs_no_error_while_requests_wait_for_a_locked_database(home):
    body = json.dumps(make_envelope({"action": "execute", "name": "new"}))
    with run_server() as (process, url), ExitStack() as stack:
        headers = f"Authorization: Bearer {get_server_key(url)}\r\nContent-Length: {len(body)}"
        request = f"POST /api HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n{body}"
        locking_connection = stack.enter_context(
            closing(sqlite3.connect(home / "gaygordons.sqlite3"))
        )
        locking_connection.execute("BEGIN EXCLUSIVE")
        # If the server waited for these serially, it would exceed the timeout below.
        for _ in range(20):
            connection = socket.create_connection(("127.0.0.1", urlsplit(url).port), 10)
            stack.enter_context(connection).sendall(request.encode())
        httpx.get(url, trust_env=False, timeout=30)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == 0
    assert errors.splitlines()[1:] == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has both kinds of browser")
@pytest.mark.parametrize(("browser_name", "should_open"), [("w3m", False), ("opera", True)])
def test_open_browser_launches_only_a_graphical_browser(
    browser_name, should_open, tmp_path, monkeypatch
):
    (tmp_path / browser_name).write_text(f"#!/bin/sh\necho $1 > {tmp_path}/opened\n")
    (tmp_path / browser_name).chmod(0o755)
    monkeypatch.delenv("BROWSER", raising=False)
    for name, value in {"PATH": str(tmp_path), "DISPLAY": ":9", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    open_browser("http://127.0.0.1:1/")
    assert (tmp_path / "opened").exists() == should_open
