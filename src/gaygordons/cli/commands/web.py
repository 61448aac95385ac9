import errno
import io
import os
import socket
import subprocess
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import click
lazy import segno
lazy from rich.console import Console

from ...core.errors import InputError
from .. import common
from ..exit_status import install_sigterm_handler, print_message
lazy from ...play.game.urls import launch_game
lazy from ...play.session import Session
lazy from ...storage.store import Store
lazy from ...terminal.text import can_show_symbols
lazy from ...web.api import Api
lazy from ...web.login import Endpoint
lazy from ...web.phone import find_lan_host, read_host
lazy from ...web.server import serve

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8452
# Seconds to wait for a locked database. It is short, so that the error is reported promptly.
LOCK_TIMEOUT = 2
MISSING_KEY_MESSAGE = (
    "the game has a new address each time it starts. Open the whole address that gaygordons"
    " printed in its terminal window"
)
MISSING_LAN_KEY_MESSAGE = "scan the QR code that the computer is showing now"
_BIND_ERROR_MESSAGES = {
    errno.EADDRINUSE: "it is in use",
    errno.EADDRNOTAVAIL: "it is not this computer's",
}


@click.command(epilog="Example: gaygordons web --deal 100001 --rules parlett")
@click.argument("file", type=common.FILE_OR_DASH, required=False)
@common.deal_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="P",
    help=f"Default: {DEFAULT_PORT}, or a free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--phone", is_flag=True, help="Also serve the home network, and show a QR code.")
@click.option(
    "--phone-host", metavar="IP", help="This computer's address there, if it has several."
)
@common.rows_option
@common.add_rule_options
def web(
    file: Path | None,
    number: str | None,
    port: int | None,
    no_browser: bool,
    phone: bool,
    phone_host: str | None,
    rows: bool,
    rules_spec: str,
) -> None:
    """Play in the browser.

    FILE holds game text. With no deal named, your current game resumes.
    """
    resolved = common.resolve_game_arguments(file, number, rules_spec, rows)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listener, lan_endpoints = stack.enter_context(_create_listener(LOOPBACK, port)), []
        if phone or phone_host:
            host = read_host(phone_host) if phone_host else find_lan_host()
            loopback_port = listener.getsockname()[1]
            lan_listener = stack.enter_context(_create_listener(host, None, loopback_port))
            # The LAN key is sent unencrypted, so it differs from the loopback key.
            lan_endpoints.append(Endpoint(lan_listener, MISSING_LAN_KEY_MESSAGE))

        store = Store(timeout=LOCK_TIMEOUT)
        stack.callback(common.flush_store, store)
        install_sigterm_handler()
        session = Session(store)
        session.is_visible = False
        launch = partial(launch_game, resolved=resolved, rules_spec=rules_spec)
        view = session.execute_global_command(launch, blocking=True)
        local_endpoint = Endpoint(listener, MISSING_KEY_MESSAGE)
        # Only the current game is stored, so any other mode is passed in the URL.
        query = "" if view.mode == "game" else view.url_query
        keyed_url = local_endpoint.format_url(query, local_endpoint.key)
        print(f"Gay Gordons is at {keyed_url}", flush=True)
        for endpoint in lan_endpoints:
            _print_qr_code(endpoint.format_url("", endpoint.key))
        print_message(
            "Ctrl-C stops it. No browser here? `gaygordons play` is the same game in the terminal."
        )
        print_message(store.notice)
        if not no_browser:
            # The socket is listening, so the browser can start while the server is still loading.
            url = local_endpoint.format_url(query, local_endpoint.issue_token())
            threading.Thread(target=open_browser, args=[url], daemon=True).start()

        serve(stack.enter_context(closing(Api(store))), [local_endpoint, *lan_endpoints])


def _create_listener(
    host: str, port: int | None, default_port: int = DEFAULT_PORT
) -> socket.socket:
    """Listen on `port`. If it is None, try `default_port`, and then any free port."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, default_port))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        target = f"port {port}" if port else host
        # os.strerror does not recognise Windows socket error codes.
        cause = _BIND_ERROR_MESSAGES.get(error.errno or 0) or os.strerror(error.errno or 0)
        raise InputError(f"cannot listen on {target}: {cause}") from None


def _print_qr_code(url: str) -> None:
    print(f"On a phone, on the same Wi-Fi: {url}", flush=True)
    qr_text = io.StringIO()
    # The compact form uses block characters for the light modules of the QR code.
    is_compact = can_show_symbols()
    segno.make_qr(url).terminal(qr_text, compact=is_compact)
    if is_compact:
        # Rich also supports the legacy Windows console, which prints escape sequences literally.
        console = Console(no_color=False, soft_wrap=True)
        console.print(qr_text.getvalue(), style="bright_white on black", end="")
    else:
        print(qr_text.getvalue(), end="", flush=True)


def open_browser(url: str) -> None:
    if sys.platform != "linux" or os.environ.get("BROWSER"):
        webbrowser.open(url)
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        # A text-mode browser cannot run the game and would take over the terminal. Without a
        # terminal, `webbrowser` selects only graphical browsers.
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", url],
            env={**os.environ, "TERM": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
