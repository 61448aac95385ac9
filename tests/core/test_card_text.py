import copy
import json
import pickle

import pytest

from gaygordons.core.cards import (
    describe_card,
    describe_pair,
    format_list,
    format_sentence,
    format_text,
    format_with_symbols,
)
from gaygordons.core.errors import InputError

TEXT = format_text(t"Move {3}: {describe_pair(('TH', 'AS'))}.")


def test_card_text_serialises_with_full_names():
    assert json.dumps(TEXT) == '"Move 3: the 10 of hearts with the Ace of spades."'


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda text: pickle.loads(pickle.dumps(text))]
)
def test_copy_preserves_the_cards(duplicate):
    assert duplicate(TEXT) == TEXT
    assert format_with_symbols(duplicate(TEXT)) == "Move 3: the 10♥ with the A♠."


def test_sentence_and_list_preserve_the_cards():
    names = format_list(map(describe_card, ["2C", "QD", "JS"]), "or")
    assert format_with_symbols(format_sentence(t"take {names}")) == "Take 2♣, Q♦ or J♠."


def test_exception_message_preserves_the_cards():
    assert format_with_symbols(format_text(InputError(TEXT))) == "Move 3: the 10♥ with the A♠."


def test_card_name_in_literal_text_is_not_abbreviated():
    assert format_with_symbols(format_text(t"{'my 2 of clubs'} note")) == "my 2 of clubs note"
