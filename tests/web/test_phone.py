"""`web --phone`, with a second loopback port in place of the LAN."""

import io
import re
import socket
from contextlib import contextmanager

import httpx
import pytest
import segno
from support.helpers import add_server_key, get_server_key, run_cli, run_server

from gaygordons.web import phone

VIEW_ENVELOPE = {
    "session_id": "",
    "today": "2026-12-25",
    "is_visible": False,
    "request": {"action": "get_view"},
}


@contextmanager
def run_phone_server():
    with run_server("--port", 0, "--phone", "--phone-host", "127.0.0.1") as (process, computer_url):
        yield process, computer_url, process.stdout.readline().split()[-1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAYGORDONS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PYTHONIOENCODING", "utf-8")
        with run_phone_server() as server:
            yield server


@pytest.fixture(scope="module")
def client():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


def send_post(client, url, path="api", headers=(), **options):
    """Send a POST with the key from the fragment of `url`, as the page does."""
    base_url, _, key = url.partition("#")
    headers = {"Authorization": f"Bearer {key}", **dict(headers)}
    return client.post(base_url + path, headers=headers, **options)


def test_the_qr_code_encodes_a_url_with_a_128_bit_key(server):
    process, _, phone_url = server
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9a-f]{32}", phone_url)
    expected = io.StringIO()
    segno.make_qr(phone_url).terminal(expected, compact=True)
    assert process.stdout.read(len(expected.getvalue())) == expected.getvalue()


def test_a_deal_opened_on_the_phone_is_current_on_the_computer(server, client):
    _, computer_url, phone_url = server
    assert client.get(phone_url).text == client.get(computer_url).text
    deal = {"action": "start", "url_query": "deal=100001"}
    send_post(client, phone_url, json={**VIEW_ENVELOPE, "request": deal})
    response = send_post(client, add_server_key(computer_url), json=VIEW_ENVELOPE)
    assert response.json()["view"]["title"] == "Deal 100001"


def test_an_endpoint_rejects_the_other_endpoints_key(server, client):
    _, computer_url, phone_url = server
    base_url, key = phone_url.split("#")
    for wrong_url in (
        f"{base_url}#none",
        f"{base_url}#{get_server_key(computer_url)}",
        f"{computer_url}#{key}",
    ):
        for path in "login", "api", "backup", "restore":
            # The Host header must not select the endpoint.
            response = send_post(client, wrong_url, path, headers={"Host": "localhost"})
            assert response.status_code == 403
            assert ("QR code" in response.text) == wrong_url.startswith(base_url)


def test_both_endpoints_get_new_keys_at_every_run():
    keys = []
    for _ in range(2):
        with run_phone_server() as (_, computer_url, phone_url):
            keys += [get_server_key(computer_url), phone_url.partition("#")[2]]
    assert len(set(keys)) == 4


@pytest.mark.parametrize("headers", [{"Host": "example.test"}, {"Origin": "http://example.test"}])
def test_a_foreign_host_or_origin_is_rejected_despite_a_valid_key(server, client, headers):
    assert send_post(client, server[2], json=VIEW_ENVELOPE, headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["0.0.0.0", "home", "::1", "224.0.0.1"])
def test_a_host_that_is_not_unicast_ipv4_is_rejected(host):
    with pytest.raises(ValueError, match="one of this computer's addresses"):
        phone.read_host(host)


def test_an_invalid_phone_host_exits_with_status_2():
    result = run_cli("web", "--no-browser", "--port", 0, "--phone-host", "home")
    assert result.returncode == 2
    assert result.stdout == ""
    assert "--phone-host" in result.stderr


@pytest.mark.parametrize(
    ("local_host", "expected"),
    [("192.168.1.20", "192.168.1.20"), ("8.8.8.8", "on the internet"), (None, "no network")],
)
def test_host_detection_accepts_only_a_private_address(local_host, expected, monkeypatch):
    class FakeSocket(socket.socket):
        def connect(self, _):
            if local_host is None:
                raise OSError

        def getsockname(self):
            return local_host, 0

    monkeypatch.setattr(socket, "socket", FakeSocket)
    try:
        outcome_text = phone.find_lan_host()
    except ValueError as error:
        outcome_text = str(error)
    assert expected in outcome_text
