import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from support.helpers import generate_games

from gaygordons import Game, deal, render_svg
from gaygordons.core.cards import try_parse_card


def get_svg_texts(drawable):
    svg = ElementTree.fromstring(drawable._repr_svg_())
    width, height = float(svg.get("width")), float(svg.get("height"))
    texts = svg.findall(".//{*}text")
    assert all(
        0 < float(text.get("x")) < width and 0 < float(text.get("y")) < height for text in texts
    )
    return [text.text for text in texts]


@settings(max_examples=20)
@given(generate_games())
def test_svg_shows_remaining_cards_in_order(game):
    for drawable in game, game.position:
        words = get_svg_texts(drawable)
        parsed_cards = (
            try_parse_card(rank + suit) for rank, suit in pairwise(words) if rank.isalnum()
        )
        assert (
            tuple(card for card in parsed_cards if card and len(card) == 2) == game.position.cards
        )


def test_game_svg_caption_has_deal_rules_and_move_count():
    game = Game(deal(100001), (), 100001).play("9D", "2C")
    assert get_svg_texts(game)[0] == "Deal 100001 (standard), after 1 move"


def parse_svg(position, **options):
    return ElementTree.fromstring(render_svg(position, **options))


def list_card_rects(svg):
    return svg.findall("{*}rect")[1:]


def test_notebook_picture_is_render_svg_with_a_caption():
    assert deal(1)._repr_svg_() == render_svg(deal(1), caption="Rules: standard")


def test_marked_and_faded_cards_differ_from_the_rest_without_colour():
    position = deal(100001)
    rects = list_card_rects(parse_svg(position, marked=["9d", "2♣"], faded="JD, 10C"))
    cards = dict(zip(position.cards, rects, strict=True))
    assert {card for card in cards if cards[card].get("stroke-width")} == {"9D", "2C"}
    assert {card for card in cards if cards[card].get("stroke-dasharray")} == {"JD", "TC"}


@pytest.mark.parametrize("arrows", [[("9D", "2C")], ["9D-2C"], "9D-2C"])
def test_arrow_runs_from_its_first_card_to_its_second(arrows):
    position = deal(100001)
    svg = parse_svg(position, arrows=arrows)
    rects = dict(zip(position.cards, list_card_rects(svg), strict=True))
    shaft, head = (re.findall("[0-9.]+", path.get("d")) for path in svg.find("*[@class='arrow']"))
    for card, (x, y) in ("9D", shaft[:2]), ("2C", head[2:4]):
        assert 0 < float(x) - float(rects[card].get("x")) < 48
        assert 0 < float(y) - float(rects[card].get("y")) < 21


@pytest.mark.parametrize("caption", ['</text><script>alert("x")</script>', "A & B <3 é"])
def test_caption_with_markup_stays_text(caption):
    svg = parse_svg(deal(1), caption=caption)
    assert svg.find("{*}text").text == caption
    assert svg.find(".//{*}script") is None


def test_caption_with_control_characters_gives_valid_xml():
    assert parse_svg(deal(1), caption="a\x00\ud800\nb").find("{*}text").text == r"a\x00\ud800 b"


def test_long_caption_wraps_and_moves_the_cards_down():
    short, long = (parse_svg(deal(1), caption="word " * count) for count in (1, 60))
    assert long.get("width") == short.get("width")
    assert float(long.get("height")) > float(short.get("height"))


def test_white_background_fills_the_picture_with_white():
    assert parse_svg(deal(1), background="white").find("{*}rect").get("fill") == "#ffffff"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"marked": ["9X"]}, '"9X" is not a card'),
        ({"faded": ["9D"]}, '"9D" is not a card on the table'),
        ({"arrows": [("AH", "AH")]}, "two different cards"),
        ({"arrows": ["AH"]}, "two different cards"),
        ({"background": "blue"}, "got 'blue'"),
    ],
)
def test_invalid_option_raises_with_its_value(options, message):
    with pytest.raises(ValueError, match=message):
        render_svg(deal(100001).play("9D", "2C"), **options)
