from urllib.parse import urlencode

import pytest
from pysol_cards.random import RandomBase, shuffle
from support.helpers import get_case_rules, load_cases

from gaygordons import deal, read_game
from gaygordons.core.cards import PACK, RANKS


@pytest.mark.parametrize("case", load_cases("deals"), ids=lambda case: case["deal"])
def test_deal_number_gives_pinned_layout(case):
    position = deal(case["deal"], get_case_rules(case))
    assert list(map(list, position.piles)) == case["piles"]
    assert list(position.reserve) == case["reserve"]


@pytest.mark.parametrize("number", [1, 617, 31999, 32001, 2**32, 10**20])
def test_shuffle_matches_pysolfc(number):
    by_suit = [rank + suit for suit in "CSHD" for rank in RANKS]
    cards = shuffle(by_suit, number, RandomBase.DEALS_PYSOLFC)
    assert sorted(cards) == sorted(PACK)
    assert list(deal(number).cards) == cards


@pytest.mark.parametrize(
    "text",
    [
        *("#00000000000000100005", " 100,005 ", "100 005", "100.005", "# 100\u202f005"),
        # Full-width, Devanagari and Arabic digits.
        *(
            "\uff03\uff11\uff10\uff10\uff0c\uff10\uff10\uff15",
            "०१००००५",
            "\u0661\u0660\u0660\u066c\u0660\u0660\u0665",
        ),
    ],
)
def test_formatted_deal_number_is_parsed(text):
    assert deal(text) == deal(100005)
    for game_text in f"Deal: {text}", f"?{urlencode({'deal': text})}":
        assert read_game(game_text).deal == 100005


@pytest.mark.parametrize(
    "text", ["", "0", "-1", "1.5", "1,5", "10.00", "1e5", "²", str(10**20 + 1), "9" * 9000]
)
def test_invalid_deal_number_is_rejected(text):
    with pytest.raises(ValueError, match="not a deal number"):
        deal(text)
