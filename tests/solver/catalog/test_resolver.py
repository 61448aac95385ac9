from datetime import date

import pytest

from gaygordons.core.errors import AmbiguousTextError, InputError
from gaygordons.solver.catalog.finder import daily_deal
from gaygordons.solver.catalog.resolver import resolve_query, resolve_text


@pytest.mark.parametrize(
    "query",
    [
        "deal=7&rules=parlett",
        "puzzle=12",
        "puzzle=12&rules=parlett",
        "lesson=0-2",
        "lesson=1&moves=9C2D",
        "daily=2027-01-01&rules=parlett",
    ],
)
def test_query_resolves_to_same_game_as_url_in_text(query):
    assert resolve_query(query) == resolve_text(f"https://example.org/?{query}")


def test_query_without_known_key_resolves_to_none():
    assert resolve_query("utm_source=chat") is None


def test_query_error_has_no_line_number():
    with pytest.raises(InputError, match=r'^"9": there is no such lesson'):
        resolve_query("lesson=9")


@pytest.mark.parametrize("query", ["puzzle=12", "lesson=1", "daily=2027-01-01"])
def test_catalog_url_with_different_deal_line_is_rejected(query):
    with pytest.raises(AmbiguousTextError):
        resolve_text(f"https://example.org/?{query}\nDeal: 7")


def test_puzzle_url_with_extra_pile_is_rejected():
    with pytest.raises(AmbiguousTextError, match=r"line 2: .* second position"):
        resolve_text("https://example.org/?puzzle=12\nPile 1: 9D 2C")


def test_daily_url_with_matching_deal_line_is_accepted():
    number = daily_deal(date(2027, 1, 1))
    resolved = resolve_text(f"https://example.org/?daily=2027-01-01\nDeal: {number}")
    assert resolved.game.deal == number
