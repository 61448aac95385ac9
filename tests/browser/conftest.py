import pytest
from playwright.sync_api import expect
from support.browser import launch_chromium, wait_until_idle
from support.helpers import add_server_key, get_server_key, run_server
from support.hosts import get_built_site, run_file_host

from gaygordons.storage.connection import write_header

expect.set_options(timeout=15_000)

# Each page load of the static site starts Pyodide, which takes seconds.
HOSTS = ["served", pytest.param("site", marks=pytest.mark.slow)]


def pytest_generate_tests(metafunc):
    """Run a test on both hosts, unless it is marked `served` or `site`."""
    if "host" in metafunc.fixturenames:
        marked_hosts = [
            host for host in ("served", "site") if metafunc.definition.get_closest_marker(host)
        ]
        metafunc.parametrize("host", marked_hosts or HOSTS)


@pytest.fixture(scope="session")
def browser():
    # WebAssembly optimisation is a quarter of a short test's CPU time, with no benefit to it.
    with launch_chromium("--js-flags=--liftoff-only") as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("served") / "home"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAYGORDONS_HOME", str(home))
        with run_server() as (_, base_url):
            patch.undo()
            yield home, base_url


@pytest.fixture
def served_url(server, monkeypatch):
    """The server's URL, with an empty database that the test process shares."""
    home, base_url = server
    monkeypatch.setenv("GAYGORDONS_HOME", str(home))
    # Replace the file atomically. A missing or 0-byte file would cause a data-loss notice.
    (home / "empty").touch(0o600)
    write_header(home / "empty")
    (home / "empty").replace(home / "gaygordons.sqlite3")
    for copy in home.glob("gaygordons-*"):
        copy.unlink(missing_ok=True)
    return base_url


@pytest.fixture
def file_host(tmp_path_factory):
    with run_file_host(get_built_site(tmp_path_factory)) as file_host:
        yield file_host


@pytest.fixture
def site_url(file_host):
    return file_host.url


@pytest.fixture
def base_url(host, request):
    return request.getfixturevalue(f"{host}_url")


@pytest.fixture
def blank_page(browser, host, base_url):
    """A page with no URL loaded, for a test that acts before Python has started."""
    local_storage = (
        [{"name": "playersKey", "value": get_server_key(base_url)}] if host == "served" else None
    )
    storage_state = local_storage and {
        "origins": [{"origin": base_url.rstrip("/"), "localStorage": local_storage}]
    }
    with browser.new_context(reduced_motion="reduce", storage_state=storage_state) as context:
        yield context.new_page()


def wait_for_table(page):
    page.wait_for_selector(".card-stack", state="attached")
    wait_until_idle(page)


@pytest.fixture
def visit(browser, base_url):
    """A function that opens the page. A console error or external request fails the test.

    With `same_context_as`, it opens a new tab in that page's browser context.
    """
    contexts, errors = [], []

    def open_page(
        query="?deal=100001",
        size=(1280, 720),
        base_url=base_url,
        same_context_as=None,
        wait_until_ready=wait_for_table,
        **options,
    ):
        if not same_context_as:
            viewport = {"width": size[0], "height": size[1]}
            options = {"reduced_motion": "reduce", **options}
            contexts.append(browser.new_context(viewport=viewport, **options))
        page = (same_context_as.context if same_context_as else contexts[-1]).new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: base_url in request.url or errors.append(request.url))
        page.goto(add_server_key(base_url + query))
        wait_until_ready(page)
        return page

    open_page.errors = errors
    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
