from typing import Literal

import pytest

from gaygordons.model import settings
from gaygordons.storage.store import Store
from gaygordons.web.api import Api
from gaygordons.web.server import _Envelope


@pytest.mark.parametrize(
    ("type_hint", "valid_values", "invalid_values"),
    [
        (int, [0, 7], [True, 1.5, "7"]),
        (float, [1.5, 2], [None]),
        (bool, [False], [0, 1]),
        (Literal["big", 1] | None, ["big", 1, None], ["small", True, []]),
    ],
)
def test_setting_values_are_validated_against_the_type_hint(
    monkeypatch, type_hint, valid_values, invalid_values
):
    monkeypatch.setitem(settings.SETTING_TYPES, "size", type_hint)
    assert [
        value for value in valid_values + invalid_values if settings.is_valid_setting("size", value)
    ] == valid_values


def test_configure_request_accepts_a_numeric_setting():
    request = {"action": "configure", "settings": {"dead_ends": 2}}
    envelope = _Envelope(session_id="tab", today="2026-12-25", is_visible=True, request=request)
    assert Api(Store()).handle_request(dict(envelope)).view.settings.dead_ends == 2
