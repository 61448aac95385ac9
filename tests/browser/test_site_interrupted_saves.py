"""An interrupted save is atomic.

If a worker is terminated during a transaction, older Safari versions commit the requests made so
far. interrupt-saves.js simulates this for the site's storage module, at each request in turn.
"""

import shutil
from pathlib import Path

import pytest
from support.hosts import run_file_host

from gaygordons.web import site

# The directory before and after a command. Each letter is a page filled with that letter.
SAVES = {
    "the first deal": ({}, {"games": "abcdef"}),
    "a move": ({"games": "abcdef"}, {"games": "AbCdeF"}),
    "a deal": ({"games": "abcdef"}, {"games": "ABcdEfgh"}),
    "a restore": ({"games": "abcdef"}, {"games": "wxyz", "replaced": "abcdef"}),
    "a reset": ({"games": "abcdef", "replaced": "wxyz"}, {"games": "Abc"}),
}


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    scripts = tmp_path_factory.mktemp("interrupted") / "scripts"
    shutil.copytree(Path(site.__file__).with_name("scripts"), scripts)
    shutil.copy(Path(__file__).with_name("interrupt-saves.js"), scripts)
    (scripts / "index.html").write_text("<!doctype html>")
    with run_file_host(scripts) as host, browser.new_page() as page:
        page.goto(host.url)
        yield page


def interrupt_at_each_write(page, *arguments):
    script = "async (args) => (await import('./interrupt-saves.js')).interruptAtEachWrite(...args)"
    return page.evaluate(script, list(arguments))


@pytest.mark.parametrize("save", SAVES)
def test_save_is_absent_before_its_first_write_and_complete_after_any_write(page, save):
    first_outcome, *later_outcomes = interrupt_at_each_write(page, *SAVES[save], "pages")
    assert first_outcome == "before"
    assert set(later_outcomes) == {"after"}
    assert len(later_outcomes) > 3


def test_interrupted_migration_from_release_1_1_loses_no_data(page):
    files = {"games": "abcdef", "replaced": "wxyz"}
    outcomes = interrupt_at_each_write(page, files, files, "whole files")
    assert set(outcomes) == {"before"}
    assert len(outcomes) > 10
