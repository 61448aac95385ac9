"""Authentication. Any account on this computer can reach the server, so each request needs a key.

The page receives the key in the URL fragment, and stores it. The key is valid for one run, because
an open tab goes on sending it to whichever process listens on the port next. Other accounts can
read a browser's command line, so the URL that we open holds a short-lived, single-use launch token
instead, which the page exchanges for the key.
"""

import secrets
import socket
from time import monotonic

TOKEN_LIFETIME_SECONDS = 60


class Endpoint:
    """A listening socket and its credentials. `denial_message` is the text of a 403 response."""

    def __init__(self, listener: socket.socket, denial_message: str) -> None:
        self.listener = listener
        self.denial_message = denial_message
        self.key = secrets.token_hex(16)
        self._token_expiries: dict[str, float] = {}

    def format_url(self, query: str, secret: str) -> str:
        host, port = self.listener.getsockname()
        return f"http://{host}:{port}/{query and '?'}{query}#{secret}"

    def issue_token(self) -> str:
        token = secrets.token_hex(16)
        self._token_expiries[token] = monotonic() + TOKEN_LIFETIME_SECONDS
        return token

    def redeem_token(self, credential: str) -> bool:
        """Return whether `credential` is an unexpired launch token, and invalidate it."""
        expiry = self._token_expiries.pop(credential, None)
        return expiry is not None and monotonic() < expiry

    def matches_key(self, credential: str) -> bool:
        return secrets.compare_digest(credential.encode(), self.key.encode())
