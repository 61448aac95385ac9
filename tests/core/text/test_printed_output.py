"""Printed tables and JSON parse back to their position. tests/cli covers full command output."""

import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support.helpers import generate_games

from gaygordons import PARLETT, AmbiguousTextError, Game, GameTextError, deal, read_game
from gaygordons.core.text.headings import format_titled_table

TITLES = ["Deal 26, expert", "Daily deal 2026-12-25", "Your layout", "Puzzle 12", "Review: Deal 26"]
FREE_TEXT_LINES = [
    "",
    "Your move.",
    "Take the 9 of diamonds with the 2 of clubs. (9D 2C)",
    "Deal again?",
]
TABLE = format_titled_table("Deal 100001", deal(100001, PARLETT))


@given(
    generate_games(),
    st.sampled_from(TITLES) | st.text(),
    st.sampled_from([(), ("score 4", "time 0:09")]),
    st.sampled_from(FREE_TEXT_LINES),
    st.sampled_from(["", "> "]),
)
def test_table_round_trips_with_any_title(game, title, details, free_text, quoting):
    assume(game.position.cards)
    lines = [
        free_text,
        *format_titled_table(title, game.position, *details).splitlines(),
        free_text,
    ]
    parsed = read_game("\n".join(quoting + line for line in lines))
    assert parsed.start == game.position
    assert parsed.moves == ()
    assert parsed.note is None


@given(generate_games())
def test_position_str_round_trips(game):
    assume(game.position.cards)
    assert read_game(str(game.position)).start == game.position


def test_position_str_lists_rules_reserve_and_piles():
    lines = str(read_game("Rules: parlett\n: JD JC").start).splitlines()
    assert lines[:4] == ["Rules: parlett", "Reserve: empty", "Pile 1:  JD JC", "Pile 2:  empty"]


def test_heading_deal_number_is_kept_only_for_opening_position():
    assert read_game(TABLE) == Game(deal(100001, PARLETT), (), 100001)
    assert read_game(format_titled_table("Deal 100001", deal(100001).play("9D", "2C"))).deal is None
    assert read_game(format_titled_table("Deal 5", deal(100001))).deal is None


def test_table_accepts_moves_key_and_rules_override():
    game = read_game(f"{TABLE}\nYour move.\nMoves: 9D-2C\nAH-TC", "couples=any")
    assert len(game.moves) == 2
    assert str(game.start.rules) == "parlett couples=any"


def test_rules_key_must_match_table_heading():
    """`stats` prints a Rules line for each rule set that has been played."""
    assert read_game(f"Rules: parlett\n{TABLE}") == read_game(TABLE)
    with pytest.raises(AmbiguousTextError, match=r"line 13: .*not agree with line 1"):
        read_game(f"{TABLE}\nRules: standard")


def test_table_without_empty_piles_keeps_heading_rules():
    game = read_game("Your layout (parlett), score 50\nPile 1: KS\nPile 4: QS")
    assert game.start.rules == PARLETT
    assert game.start.result == "stuck"


def test_two_tables_are_ambiguous():
    with pytest.raises(AmbiguousTextError, match=r"line 13: .*second position"):
        read_game(f"{TABLE}\n{TABLE}")


def test_indented_json_is_parsed():
    fields = {"deal": 1, "piles": deal(1).piles, "reserve": deal(1).reserve}
    assert read_game(json.dumps(fields, indent=2)) == Game(deal(1), (), 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"piles": [["JC"],\n["JD"]', "line 2: .*JSON"),
        ('{"winnable": true, "deal": "1"}', 'no "piles"'),
        ('{"piles": ["JC", "JD"]}', "a list of cards"),
        ('{"piles": [["JC", "JX"]]}', '"JX" is not a card'),
        ('{"piles": [["JC", "JD"]], "rules": {}}', "strings"),
        ('{"piles": [["JC", "JD"]], "deal": "1"}', "do not agree"),
        ('{"piles": ' + "[" * 100_000, "JSON"),
        ('{"a": ' * 700 + "1" + "}" * 700, "JSON"),
    ],
    ids=lambda text: text[:30],
)
def test_invalid_json_is_rejected(text, message):
    with pytest.raises(GameTextError, match=message):
        read_game(text)
