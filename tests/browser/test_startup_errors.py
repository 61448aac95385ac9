"""A page that cannot start shows the cause and the remedy."""

import pytest
from playwright.sync_api import expect


def expect_fatal_error(page, expected_text):
    error = page.locator(".fatal-error").filter(visible=True)
    expect(error).to_contain_text(expected_text)
    assert "Dealing" not in page.inner_text("body")


def test_disabled_javascript_shows_only_its_own_error(browser, base_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(base_url)
        assert "needs JavaScript. Turn it on" in page.inner_text("body")
        assert "Dealing" not in page.inner_text("body")
        assert "not found" not in page.inner_text("body")


@pytest.mark.parametrize(
    "response",
    [{"status": 404}, {"body": "(", "content_type": "text/javascript"}],
    ids=["missing", "truncated"],
)
def test_failed_module_shows_a_load_error(blank_page, base_url, response):
    blank_page.route("**/table.js", lambda route: route.fulfill(**response))
    blank_page.goto(base_url)
    expect_fatal_error(blank_page, "did not load. Check your connection")


@pytest.mark.served
@pytest.mark.parametrize(
    "init_script",
    [
        "delete window.CompressionStream",
        "delete Element.prototype.ariaLabel",
        *(
            f"CSS.supports = (text) => !text.includes('{feature}')"
            for feature in ("color-mix", ":has", "1lh")
        ),
    ],
)
@pytest.mark.slow
def test_missing_browser_feature_shows_the_minimum_versions(blank_page, base_url, init_script):
    blank_page.add_init_script(init_script)
    blank_page.goto(base_url)
    expect_fatal_error(blank_page, "Safari 16.4, Chrome 112, Firefox 121")


@pytest.mark.site
def test_file_url_shows_a_fatal_error(blank_page, file_host):
    blank_page.goto((file_host.directory / "index.html").as_uri())
    expect_fatal_error(blank_page, "cannot be opened as a file")


@pytest.mark.site
def test_fallback_page_at_an_unknown_path_shows_not_found(blank_page, file_host):
    blank_page.route(
        "**/gone/", lambda route: route.fulfill(path=file_host.directory / "index.html")
    )
    blank_page.goto(f"{file_host.url}gone/")
    expect_fatal_error(blank_page, "not found at this address")


@pytest.mark.site
def test_missing_webassembly_shows_an_error_and_starts_no_worker(blank_page, file_host):
    blank_page.add_init_script("delete window.WebAssembly")
    blank_page.goto(file_host.url)
    expect(blank_page.locator("#load-error")).to_contain_text("needs WebAssembly")
    expect(blank_page.locator("#retry, #loading").filter(visible=True)).to_have_count(0)
    assert "worker.js" not in dict(file_host.sent_files)
