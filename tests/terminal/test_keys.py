import pytest

from gaygordons.play.view.help import KEY_BINDINGS, PILE_KEYS, RESERVE_KEYS
from gaygordons.terminal import keys
from gaygordons.terminal.keys import KeyPress, KeyRepeatDetector


def detect_held_keys(key_sequence, intervals):
    """Return `is_held` for each key. `intervals` are the seconds between consecutive keys."""
    detector, now, presses = KeyRepeatDetector(), 100, []
    for key, interval in zip(key_sequence, [0, *intervals], strict=True):
        now += interval
        presses += detector.record_press(key, now)
    presses += detector.flush_pending(now)
    assert [press.key for press in presses] == list(key_sequence)
    return [press.is_held for press in presses]


@pytest.mark.parametrize(("delay", "interval"), [(0.25, 0.033), (0.5, 0.083), (0.66, 0.04)])
def test_auto_repeats_after_the_first_press_are_held(delay, interval):
    assert detect_held_keys("nnnnnn", [delay, interval, interval, 0, interval]) == [
        False,
        *[True] * 5,
    ]


def test_irregular_repeat_intervals_do_not_release_a_held_key():
    assert detect_held_keys("nnnnnnn", [0.6, 0, 0.2, 0, 0.03, 1]) == [False, *[True] * 5, False]


@pytest.mark.parametrize("interval", [0, 0.01, 0.12, 0.4, 2])
def test_taps_and_pasted_keys_are_not_held(interval):
    assert not any(detect_held_keys("uuuuyn", [interval] * 5))


def test_no_key_has_two_bindings():
    bound_keys = [
        *(key.key for key in KEY_BINDINGS),
        *keys._TERMINAL_BINDINGS,
        *keys._FALLBACK_KEYS,
    ]
    bound_keys += PILE_KEYS + RESERVE_KEYS
    assert sorted(bound_keys) == sorted(set(bound_keys))


def test_pile_key_is_never_held():
    assert not any(detect_held_keys("1111", [0.04] * 3))


def test_deferred_press_is_flushed_only_with_its_own_timestamp():
    detector = KeyRepeatDetector()
    detector.record_press("u", 1)
    assert detector.record_press("u", 1.3) == detector.flush_pending(1) == []
    assert detector.flush_pending(1.3) == [KeyPress("u", False)]
