"""The local HTTP server: serves the static files, and forwards authenticated requests to `Api`."""

import asyncio
import logging
import re
import socket
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, cast

import uvicorn
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..core.cards import format_sentence
from ..core.text.lines import MAX_BYTES
from ..model.errors import CommandRejectedError
from ..play.threads import run_in_thread
from ..play.view.types import Rejection
from . import messages
from .api import MAX_BACKUP_BYTES, Api, serialise_response
from .assets import read_asset
from .login import Endpoint

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# Not taken from `mimetypes`, which on Windows may map .js to text/plain.
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


class _Envelope(BaseModel):
    """`messages.Envelope` with the validation that network input needs."""

    model_config = ConfigDict(extra="forbid", strict=True)

    session_id: Annotated[str, Field(max_length=100)]
    today: str
    is_visible: bool
    url_query: Annotated[str, Field(max_length=1000)] = ""
    request: Annotated[messages.Request, Field(discriminator="action")]


def create_app(api: Api, endpoints: list[Endpoint]) -> Starlette:
    # One route per file, so that no request path is ever resolved in the file system.
    static_files = dict(_read_static_files(files(__package__).joinpath("static"), "/"))
    static_files["/"] = static_files["/index.html"]
    routes = [
        Route("/login", _handle_login, methods=["POST"]),
        _create_api_route("/api", _handle_envelope, MAX_BYTES),
        _create_api_route("/backup", _handle_backup, MAX_BYTES),
        _create_api_route("/restore", _handle_restore, MAX_BACKUP_BYTES),
        *(Route(path, partial(_serve_file, *file)) for path, file in static_files.items()),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _handle_http_error})
    app.router.redirect_slashes = False
    app.state.api = api
    app.state.endpoints = {endpoint.listener.getsockname(): endpoint for endpoint in endpoints}
    return app


def serve(api: Api, endpoints: list[Endpoint]) -> None:
    listeners = [endpoint.listener for endpoint in endpoints]
    # Headers and body are separate writes, so Nagle's algorithm would delay the body by 40 ms.
    for listener in listeners:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A request releases the GIL at each I/O call, and by default waits 5 ms for a search thread.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        create_app(api, endpoints),
        # With Windows' default event loop, one aborted connection can close the listener.
        loop="asyncio:SelectorEventLoop",
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    _Server(config).run(listeners)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would log an error for each request that Ctrl-C cancels.
        logging.getLogger("uvicorn.error").disabled = True
        await super().shutdown(sockets)


async def _serve_file(content: bytes, media_type: str, request: Request) -> Response:
    _check_origin(request)
    return Response(content, headers=HEADERS, media_type=media_type)


async def _handle_login(request: Request) -> Response:
    endpoint = _authenticate_request(request, allow_token=True)
    return Response(endpoint.key, headers=HEADERS, media_type="text/plain")


def _create_api_route(
    path: str, handler: Callable[[Api, Request, bytes], Response], max_bytes: int
) -> Route:
    """Return an authenticated POST route. `handler` may block, so it runs in a thread."""

    async def handle_post(request: Request) -> Response:
        _authenticate_request(request)
        body = await _read_body(request, max_bytes)
        future = run_in_thread(handler, request.app.state.api, request, body)
        return await asyncio.wrap_future(future)

    return Route(path, handle_post, methods=["POST"])


def _handle_envelope(api: Api, _request: Request, body: bytes) -> Response:
    try:
        envelope = dict(_Envelope.model_validate_json(body))
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"])) or "request"
        raise HTTPException(422, f"{location}: {first_error['msg']}"[:300]) from None
    return _create_json_response(api.handle_request(cast(messages.Envelope, envelope)))


def _handle_backup(api: Api, request: Request, _body: bytes) -> Response:
    try:
        content = api.create_backup(request.query_params.get("copy", ""))
    except (CommandRejectedError, OSError) as error:
        raise HTTPException(409, str(error)) from None
    return Response(content, headers=HEADERS, media_type="application/vnd.sqlite3")


def _handle_restore(api: Api, _request: Request, body: bytes) -> Response:
    return _create_json_response(api.restore_backup(body))


async def _handle_http_error(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    rejection = Rejection(error.detail, format_sentence(error.detail))
    return _create_json_response(messages.ApiResponse(rejection=rejection), error.status_code)


def _authenticate_request(request: Request, *, allow_token: bool = False) -> Endpoint:
    _check_origin(request)
    # The receiving socket selects the endpoint, because any header can be forged.
    endpoint: Endpoint = request.app.state.endpoints[request.scope["server"]]
    credential = request.headers.get("authorization", "").removeprefix("Bearer ")
    has_token = allow_token and endpoint.redeem_token(credential)
    if not (has_token or endpoint.matches_key(credential)):
        raise HTTPException(403, endpoint.denial_message)
    return endpoint


def _check_origin(request: Request) -> None:
    """Reject cross-origin requests and DNS rebinding, by the Origin and Host headers."""
    host = request.headers.get("host", "")
    allowed_hosts = request.scope["server"][0], "127.0.0.1", "localhost", "[::1]"
    # The port is ignored, so that SSH tunnels work.
    if re.sub(":[0-9]+$", "", host).lower() not in allowed_hosts:
        raise HTTPException(403, "this server answers only at the address that it printed")
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise HTTPException(403, "cross-origin requests are not allowed")


async def _read_body(request: Request, max_bytes: int) -> bytes:
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers:
        raise HTTPException(411, "the Content-Length header is required")
    if not re.fullmatch("[0-9]{1,9}", length) or int(length) > max_bytes:
        raise HTTPException(413, f"that is over {max_bytes // 2**20} MiB")
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400, "the request body is incomplete") from None


def _read_static_files(
    directory: Traversable, prefix: str
) -> Iterator[tuple[str, tuple[bytes, str]]]:
    """Yield (URL path, (content, media type)) for each file with a known media type."""
    for file in directory.iterdir():
        if file.is_dir():
            yield from _read_static_files(file, f"{prefix}{file.name}/")
        elif media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]):
            yield prefix + file.name, (read_asset(file), media_type)


def _create_json_response(response: messages.ApiResponse, status: int = 200) -> Response:
    return Response(serialise_response(response), status, HEADERS, "application/json")
