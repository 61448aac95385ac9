import re
from datetime import date

import pytest
from hypothesis import given
from support.helpers import generate_games

from gaygordons import PARLETT, Game, GameTextError, Position, Rules, daily_deal, deal, read_game
from gaygordons.core.errors import InputError
from gaygordons.core.text.urls import parse_query
from gaygordons.core.text.writer import write_url_query
from gaygordons.solver.catalog.puzzles import get_puzzle


def test_url_query_has_expected_format():
    game = Game(deal(100001, PARLETT), (), 100001)
    assert write_url_query(game) == "deal=100001&rules=parlett"
    assert write_url_query(game.play("9D", "2C")) == "deal=100001&rules=parlett&moves=9D2C"
    layout = Position([["JC", "9D"], [], ["2C"]], ["JD"])
    assert write_url_query(Game(layout)) == "layout=JD-JC9D-0-2C&rules=standard"


@given(generate_games())
def test_url_query_round_trips_and_uses_chat_safe_characters(game):
    for shared in game, Game(game.start, game.moves), Game(game.positions[-2:][0]):
        query = write_url_query(shared)
        assert re.fullmatch(r"([A-Za-z0-9%+=&]-?)*[A-Za-z0-9]", query)
        assert read_game(f"?{query}") == shared


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("?deal=100001", "standard"),
        (
            "http://127.0.0.1:8011/?deal=100001&rules=couples%3Ddifferent-suits",
            "couples=different-suits",
        ),
        (
            "https://example.org/?fbclid=a_B-1&rules=parlett+couples%3Dany&deal=100001#x",
            "parlett couples=any",
        ),
        ("Can you win this? <https://example.org/?deal=100001&amp;rules=parlett>", "parlett"),
        ("Try https://example.org/?deal=100001&rules=parlett.", "parlett"),
    ],
)
def test_pasted_url_is_parsed(text, rules):
    assert read_game(text) == Game(deal(100001, Rules.parse(rules)), (), 100001)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("?deal=x", "not a deal number"),
        ("?deal=1&deal=2", "second value"),
        ("?layout=JC-JD-9C&rules=standard", "missing"),
        ("?deal=100001&moves=9D2S", "covered"),
        ("?puzzle=twelve", "no such puzzle"),
        ("?daily=2027-02-30", "not a date"),
    ],
)
def test_invalid_url_error_has_line_number(text, message):
    with pytest.raises(GameTextError, match=message) as exc_info:
        read_game(f"\n{text}")
    assert exc_info.value.line == 2


def test_puzzle_and_daily_urls_resolve_through_catalog():
    catalog_puzzle = get_puzzle(12)
    text = f"Try https://example.org/?puzzle=12\nMoves: {'-'.join(catalog_puzzle.winning[0])}"
    assert read_game(text) == Game(catalog_puzzle.position, catalog_puzzle.winning[:1])
    daily = read_game("Gay Gordons 2027-01-25, hard\n?daily=2027-01-25&rules=parlett")
    assert daily.deal == daily_deal(date(2027, 1, 25), PARLETT)
    assert daily.start.rules == PARLETT
    five_pile_game = read_game("?daily=2027-01-25", "piles=5")
    assert five_pile_game.deal == daily_deal(date(2027, 1, 25), Rules(piles=5))
    with pytest.raises(GameTextError, match="second position"):
        read_game("?puzzle=12\n?puzzle=13")


@pytest.mark.parametrize(
    "key", ["Rules=parlett", "rule=parlett", "piles=5", "couples=any", "move=7S4C", "mvoes=7S4C"]
)
def test_misspelled_url_key_is_rejected(key):
    for text in f"?deal=34298&{key}", f"?{key}&deal=34298":
        with pytest.raises(GameTextError, match=f'has "{key.partition("=")[0]}", where it may'):
            read_game(text)


def test_unknown_url_keys_are_ignored():
    unknown_parameters = "utm_source=x&ref=&view=mobile&id=3&mode=dark"
    assert (
        read_game(f"?deal=34298&{unknown_parameters}").deal
        == read_game(f"?{unknown_parameters}&deal=34298").deal
    )


def has_balanced_ranks(layout):
    ranks = re.findall("(.)[CDHS]", layout)
    return ranks.count("J") % 2 == 0 and all(
        ranks.count(rank) == ranks.count(partner_rank)
        for rank, partner_rank in ("AT", "29", "38", "47", "56", "KQ")
    )


def test_url_prefix_is_rejected_as_truncated_unless_valid():
    game = Game(deal(100001, Rules.parse("parlett couples=any")), (), 100001)
    game = game.play("9D", "2C").play("AH", "TC")
    for query in write_url_query(game), write_url_query(Game(game.position)), "daily=2027-01-25":
        for length in range(4, len(query)):
            prefix = query[:length]
            # A prefix that ends in a number, a preset or a complete move is itself a valid URL.
            if re.search(r"(deal=\d+|=parlett|couples%3Dany|moves=9D2C)$", prefix):
                assert read_game(f"/?{prefix}")
            elif re.fullmatch(r"layout=(\w+-)*(\w\w)+", prefix) and has_balanced_ranks(prefix):
                assert read_game(f"/?{prefix}").start.cards
            else:
                with pytest.raises(GameTextError, match="seems cut short"):
                    read_game(f"/?{prefix}")


@pytest.mark.parametrize("ellipsis", ["…", "...", "[…]", "⋯", "…&rules=parlett", "… see"])
def test_url_with_ellipsis_is_rejected_as_truncated(ellipsis):
    with pytest.raises(GameTextError, match="seems cut short"):
        read_game(f"example.org/?deal=1000{ellipsis}")


@pytest.mark.parametrize(
    "suffix",
    ["👍", "»", "。", "\u2014so close", "\u2013", "--so close", "です", ",go on", "™", "²", "🃏"],
)
def test_url_ends_at_first_foreign_character(suffix):
    game = Game(deal(100001), (), 100001)
    assert read_game(f"«https://example.org/?deal=100001{suffix}") == game
    played = game.play("9D", "2C").play("AH", "TC")
    assert read_game(f"https://example.org/?{write_url_query(played)}{suffix}") == played


def test_foreign_character_in_unknown_parameter_does_not_drop_later_parameters():
    assert read_game("?deal=100001&ref=é/a--b&moves=9D2C").moves == (("9D", "2C"),)


def test_digit_separator_does_not_end_url():
    assert read_game("?deal=100,001").deal == 100001


@pytest.mark.parametrize("suffix", ["\u2013AHTC", ",AHTC", "\n\nFree from\n3-8", "\n3-8"])
def test_move_outside_url_is_rejected(suffix):
    with pytest.raises(GameTextError, match="seems to hold a move"):
        read_game(f"https://example.org/?deal=100001&moves=9D2C{suffix}")


@given(generate_games())
def test_parse_query_round_trips(game):
    for expected in game, Game(game.start, game.moves), Game(game.positions[-2:][0]):
        query = parse_query(write_url_query(expected))
        assert query.build_game(query.source) == expected


def test_catalog_query_applies_its_rules_to_given_source():
    query = parse_query("puzzle=12&rules=parlett&utm_source=a/b")
    assert query.source is None
    assert query.parameters == {"puzzle": "12", "rules": "parlett"}
    assert query.build_game(get_puzzle(12).position).start.rules == PARLETT


@pytest.mark.parametrize("query", ["", "utm_source=mail"])
def test_query_without_known_key_parses_to_none(query):
    assert parse_query(query) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deal=x", '^"x" is not a deal number'),
        ("deal=1000%E2%80%A6", "^this link seems cut short"),
        ("deal=1000...", "^this link seems cut short"),
        ("layout=JD-JC9D", "^this link seems cut short"),
        ("layout=0&rules=standard", "no cards"),
        ("deal=1&puzzle=1", "more than one game"),
        ("deal=100001&moves=9D2S", '^move 1, "9D-2S", is illegal'),
        ("deal=100001&moves=9D2C,AHTC", "cut short|not a card"),
    ],
)
def test_invalid_query_error_states_cause_without_line_number(text, message):
    def open_query():
        query = parse_query(text)
        query.build_game(query.source)

    with pytest.raises(InputError, match=message):
        open_query()
