"""The static site, built once per test run, and a static file server for it."""

import gzip
import os
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import pytest

from gaygordons.web.site import build

BASE_PATH = "/some/directory/"
# As on an old host, any other file (WebAssembly included) is application/octet-stream.
MIME_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
GET_WORKER_STATES = """async () => {
  const { installing, waiting, active } = await navigator.serviceWorker.ready;
  return [installing, waiting, active].flatMap((worker) => worker?.state ?? []);
}"""


def get_built_site(tmp_path_factory):
    """Return the site's directory. The first pytest process builds it while the others wait.

    The build's temporary directory has parentheses in its name, which Pyodide can mishandle.
    """
    shared_directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared_directory = shared_directory.parent
    site_directory = shared_directory / "built-site"
    # SQLite provides the standard library's only cross-platform file lock.
    with closing(sqlite3.connect(shared_directory / "site.lock", timeout=170)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not site_directory.exists():
            temporary_directory = tmp_path_factory.mktemp("Temp (x86)")
            with mock.patch("tempfile.tempdir", str(temporary_directory)):
                build.write_site(site_directory)
    return site_directory


def publish_next_release(file_host, tmp_path):
    """Install a release that adds the class `next` to <body>, and return its name."""
    public_directory, build_directory = tmp_path / "public", tmp_path / "next"
    shutil.copytree(file_host.directory, public_directory)
    generated_files = shutil.ignore_patterns(build.BUILD_MANIFEST, "service-worker.js")
    shutil.copytree(public_directory, build_directory, ignore=generated_files)
    (build_directory / "index.html").unlink()
    (old_release,) = build_directory.glob("release-*")
    with (old_release.rename(build_directory / "release") / "main.js").open("a") as script:
        script.write("document.body.classList.add('next');")
    build.finalise_release(build_directory)
    build.install_site(build_directory, public_directory)
    file_host.directory = public_directory
    return next(build_directory.glob("release-*")).name


def wait_until_release_is_active(page, release):
    """Wait until `release` is cached and its service worker is the only one.

    A fetch during activation leaves the new worker waiting until the old one stops. Chromium
    stops it after 30 seconds, but never while DevTools is attached, so this function stops it.
    The new worker must keep running, or the page's requests bypass it.
    """
    cdp_session, statuses = page.context.new_cdp_session(page), {}
    cdp_session.on(
        "ServiceWorker.workerVersionUpdated",
        lambda event: statuses.update(
            {version["versionId"]: version["status"] for version in event["versions"]}
        ),
    )
    cdp_session.send("ServiceWorker.enable")
    is_cached_script = f"async () => !!(await caches.match('../{release}/format.js'))"
    waiting_poll_count = 0
    for _ in range(300):
        is_cached, worker_states = page.evaluate(is_cached_script), page.evaluate(GET_WORKER_STATES)
        if is_cached and worker_states == ["activated"]:
            return
        waiting_poll_count = waiting_poll_count + 1 if "installed" in worker_states else 0
        # A lower threshold would interrupt a normal activation.
        if waiting_poll_count == 15:
            active_ids = [key for key, status in statuses.items() if status == "activated"]
            for version_id in active_ids:
                cdp_session.send("ServiceWorker.stopWorker", {"versionId": version_id})
            waiting_poll_count = 0
        page.wait_for_timeout(200)
    pytest.fail(f"{release} is not active: {is_cached=}, {worker_states=}")


class FileHost(ThreadingHTTPServer):
    """Serves `directory` under BASE_PATH. A test can omit, truncate or block a file by name."""

    request_queue_size = 64

    def __init__(self, directory, compress, mime_types):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.directory, self.compress, self.mime_types = Path(directory), compress, mime_types
        self.url = f"http://127.0.0.1:{self.server_port}{BASE_PATH}"
        self.is_offline = False
        self.missing_files = set()
        self.truncated_files = set()
        self.release_events = {}
        # (file name, byte count) for each response body.
        self.sent_files = []

    @contextmanager
    def block_file(self, name):
        """Block responses for the file `name` until the context exits."""
        self.release_events[name] = threading.Event()
        try:
            yield
        finally:
            self.release_events.pop(name).set()


@contextmanager
def run_file_host(directory, compress=False, extra_mime_types=None):
    with FileHost(directory, compress, MIME_TYPES | (extra_mime_types or {})) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


_compress_cached = cache(lambda content: gzip.compress(content, 6))


class _Handler(SimpleHTTPRequestHandler):
    # Chromium ignores an ETag in HTTP/1.0.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        host, path = self.server, self.path.partition("?")[0]
        self.close_connection = host.is_offline or path.rpartition("/")[2] in host.truncated_files
        if host.is_offline:
            return
        file = host.directory / (path.removeprefix(BASE_PATH) or "index.html")
        if release_event := host.release_events.get(file.name):
            release_event.wait()
        is_under_base_path = path.startswith(BASE_PATH) and ".." not in path
        if is_under_base_path and file.is_file() and file.name not in host.missing_files:
            self.send_file(file)
        else:
            self.send_error(404)

    def send_file(self, file):
        etag = f'"{file.stat().st_mtime_ns}"'
        if self.headers["If-None-Match"] == etag and file.name not in self.server.truncated_files:
            self.send_response(304)
            self.end_headers()
            return
        content = file.read_bytes()
        self.send_response(200)
        self.send_header("ETag", etag)
        self.send_header(
            "Content-Type", self.server.mime_types.get(file.suffix, "application/octet-stream")
        )
        if self.server.compress:
            content = _compress_cached(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if file.name in self.server.truncated_files:
            content = content[: len(content) // 2]
        self.server.sent_files.append((file.name, len(content)))
        self.wfile.write(content)

    def log_message(self, *_):
        pass
