from support.driver import SessionDriver
from support.sample_record import CURRENT_DEAL, LOST_DEAL

from gaygordons import PARLETT, Position, deal
from gaygordons.storage.game_text import hash_cards, parse_layout


def test_the_cards_hash_has_the_value_that_format_5_stores():
    # From `printf 'Reserve:\n: JC\n: JD\n:\n:\n:\n:\n:\n:\n:\n:\n' | sha256sum`.
    expected = int.from_bytes(bytes.fromhex("b88b6a09c2398b3b"), signed=True)
    assert hash_cards(Position([["JC"], ["JD"]])) == expected


def test_the_cards_hash_does_not_depend_on_the_rules():
    start = deal(LOST_DEAL, PARLETT)
    assert hash_cards(start) == hash_cards(Position(start.piles, start.reserve))


def test_layouts_that_end_in_the_same_text_have_different_hashes():
    assert hash_cards(Position([["JC"], ["JD"]])) != hash_cards(Position([["JH"], ["JS"]]))


def test_a_layout_that_only_the_lenient_reader_accepts_is_invalid():
    assert parse_layout(f"Deal: {LOST_DEAL}\n") is None


def test_an_invalid_cards_hash_is_recomputed(sample_driver, execute_sql):
    query = f"SELECT cards_hash FROM games WHERE deal = '{CURRENT_DEAL}'"
    execute_sql(f"UPDATE games SET cards_hash = 7 WHERE deal = '{CURRENT_DEAL}'")
    assert "a game's details" in SessionDriver().refresh_view().notice
    assert execute_sql(query) == [(hash_cards(deal(CURRENT_DEAL)),)]
