"""The screen wake lock and the audio context are released when the page is idle."""

import pytest
from playwright.sync_api import expect
from support.browser import click_pairs, send_request, wait_until_idle
from support.helpers import WINNING_LINE

# A headless browser grants no wake lock, so this mock counts the requests.
MOCK_WAKE_LOCK = """() => {
  const { dataset } = document.body;
  const addLocks = (delta) => { dataset.locks = Number(dataset.locks ?? 0) + delta; };
  navigator.wakeLock.request = async () => {
    // Safari rejects a request without recent user activation.
    if (!dataset.rejected) throw new DOMException(dataset.rejected = "once", "NotAllowedError");
    addLocks(1);
    return { release: () => addLocks(-1) };
  };
}"""
SPY_ON_AUDIO = """() => {
  const { dataset } = document.body;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      this.onstatechange = () => { dataset.audio = this.state; };
    }
  };
  const { start } = OscillatorNode.prototype;
  dataset.notes = 0;
  OscillatorNode.prototype.start = function (when) {
    dataset.notes++;
    start.call(this, when);
  };
}"""


def pause_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


@pytest.mark.served
def test_wake_lock_is_held_while_the_clock_runs_until_five_minutes_without_input(visit):
    page = visit()
    body = page.locator("body")
    page.evaluate(MOCK_WAKE_LOCK)
    pause_clock(page)
    click_pairs(page, WINNING_LINE[:1])
    wait_until_idle(page)
    for duration, lock_count in ("04:59", "1"), ("00:02", "0"):
        page.clock.fast_forward(duration)
        wait_until_idle(page)
        expect(body).to_have_attribute("data-locks", lock_count)
    # Shift is input with no action. "p" pauses the clock, then resumes it.
    for key, lock_count in ("Shift", "1"), ("p", "0"), ("p", "1"):
        page.keyboard.press(key)
        expect(body).to_have_attribute("data-locks", lock_count)


@pytest.mark.served
def test_audio_is_off_by_default_and_is_suspended_between_inputs_when_enabled(visit):
    page = visit()
    body = page.locator("body")
    page.evaluate(SPY_ON_AUDIO)
    pause_clock(page)
    page.keyboard.type("18u")
    send_request(page, action="configure", settings={"sound": True})
    assert body.get_attribute("data-audio") is None
    assert body.get_attribute("data-notes") == "0"
    for note_count in "2", "4":
        page.keyboard.press("Shift")
        expect(body).to_have_attribute("data-audio", "running")
        page.keyboard.type("18u")
        expect(body).to_have_attribute("data-notes", note_count)
        wait_until_idle(page)
        page.clock.fast_forward("00:04")
        expect(body).to_have_attribute("data-audio", "suspended")
