"""In every input form, text that may hold cards, rules or moves is either used or rejected."""

import json
import re
from itertools import chain

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.helpers import generate_games

from gaygordons import PARLETT, Game, GameTextError, Rules, deal, read_game, write_game
from gaygordons.core.rules import get_rule_options
from gaygordons.core.text.headings import format_titled_table
from gaygordons.core.text.writer import write_url_query

PLAYED = Game(deal(34298), [("7S", "4C")], 34298)
TABLE = format_titled_table("Deal 34298", PLAYED.start)


def as_json(game, **extra):
    start = game.start
    return json.dumps(
        {"rules": str(start.rules), "piles": start.piles, "reserve": start.reserve, **extra}
    )


def as_url(game):
    return f"http://example.org/?{write_url_query(game)}"


FORMS = {
    "text": write_game,
    "number": lambda game: f"Rules: {game.start.rules}\nDeal: {game.deal}",
    "table": lambda game: format_titled_table(f"Deal {game.deal}", game.start),
    "heading": lambda game: f"Deal {game.deal} ({game.start.rules})",
    "printed position": lambda game: str(game.start),
    "url": as_url,
    "layout url": lambda game: as_url(Game(game.start)),
    "json": as_json,
}
LABELS = ["", "Moves:", "moves", "Move:", "Mvoes:", "Played:", "My moves:", "I then played", "1."]
SUFFIXES = ["", ".", " and got stuck", " (twice)"]
MESSAGE_TEMPLATES = [
    "{form}\n{extra}",
    "{extra}\n{form}",
    "{form} {extra}",
    "{form}\nMy game\n\n> {extra}\nBye",
]


def assert_not_dropped(text, expected):
    try:
        game = read_game(text)
    except GameTextError as error:
        line = error.line
    else:
        # After a heading with no table, bare lines of cards parse as piles.
        parsed_as_piles = set(game.start.cards) == set(chain(*expected.moves))
        assert parsed_as_piles or (game.start, game.moves) == (expected.start, expected.moves), text
        return
    assert 1 <= line <= len(text.splitlines())


def strip_moves(game):
    return Game(game.start, (), game.deal)


def generate_typos(word):
    """Return a strategy for `word` in any case, or with a letter omitted, doubled or transposed."""
    splits = [(word[:index], word[index:]) for index in range(len(word) - 1)]
    typed = [
        [head + tail[1:], head + tail[0] + tail, head + tail[1] + tail[0] + tail[2:]]
        for head, tail in splits
    ]
    return st.sampled_from([word, word.title(), word.upper(), *chain(*typed)])


@settings(max_examples=25)
@given(generate_games(), st.data())
def test_adjacent_moves_are_used_or_rejected(game, data):
    assume(game.moves)
    separator = data.draw(st.sampled_from(["-", " ", "", " - ", "\u2013", "/", " with "]))
    moves = data.draw(st.sampled_from([" ", ", ", "\n"])).join(map(separator.join, game.moves))
    substitutions = data.draw(
        st.sampled_from([{}, {"T": "10"}, dict(zip("CDHS", "♣♦♥♠", strict=True))])
    )
    moves = data.draw(st.sampled_from([str, str.lower]))(
        moves.translate(str.maketrans(substitutions))
    )
    extra = f"{data.draw(st.sampled_from(LABELS))} {moves}{data.draw(st.sampled_from(SUFFIXES))}"
    for form in FORMS.values():
        for template in MESSAGE_TEMPLATES:
            assert_not_dropped(
                template.format(form=form(strip_moves(game)).strip(), extra=extra), game
            )


@settings(max_examples=25)
@given(generate_games(), st.data())
def test_adjacent_rules_are_used_or_rejected(game, data):
    rules = game.start.rules
    option = data.draw(st.sampled_from(["reserve", "couples"]))
    values = {
        "free": "stacked",
        "stacked": "free",
        "any": "different-suits",
        "different-suits": "any",
    }
    value = values[get_rule_options(rules)[option]]
    preset = "parlett" if str(rules).startswith("standard") else "standard"
    correct_rules, typed = data.draw(
        st.tuples(st.just(preset), st.sampled_from([preset, preset.title()]))
        | st.tuples(
            st.just(f"{option}={value}"), generate_typos(option).map(lambda key: f"{key}={value}")
        )
    )
    extra = data.draw(st.sampled_from(["{}", "Rules {}", "Ann: Rules: {}", "Variant: {}", "({})"]))
    expected = Game(deal(game.deal, Rules.parse(f"{rules} {correct_rules}")))
    for form in FORMS.values():
        for template in MESSAGE_TEMPLATES:
            text = template.format(form=form(strip_moves(game)).strip(), extra=extra.format(typed))
            assert_not_dropped(text, expected)


@settings(max_examples=25)
@given(generate_games(), st.data())
def test_misspelled_key_or_rule_is_used_or_rejected(game, data):
    words = r"\b(?:rules|deal|moves|layout|piles|reserve|couples|jack-swap|parlett)\b"
    full_texts = [write_game(game), as_url(game), as_json(game, moves=game.moves)]
    forms = [(text, game) for text in full_texts]
    forms += [(form(strip_moves(game)), strip_moves(game)) for form in FORMS.values()]
    for text, expected in forms:
        for word in re.finditer(words, text, re.IGNORECASE):
            typo = data.draw(generate_typos(word[0].lower()))
            assert_not_dropped(text[: word.start()] + typo + text[word.end() :], expected)


@settings(max_examples=10)
@given(
    generate_games(),
    st.sampled_from(["", ".", " and tell me", "\nGood luck"]),
    st.sampled_from(["\n", "\n> ", " "]),
)
def test_wrapped_url_is_used_or_rejected(game, suffix, line_break):
    for shared in game, Game(game.positions[-2:][0]):
        url = as_url(shared)
        for index in range(1, len(url)):
            assert_not_dropped(f"Try {url[:index]}{line_break}{url[index:]}{suffix}", shared)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Try http://example.org/?deal=342\n98&rules=parlett.", "line 1: the address seems to run"),
        (f"{TABLE}\nPlayed: 7S-4C", 'line 13: "Played: 7S-4C" seems to hold a move.*Moves:'),
        (f"{TABLE}\nMy moves: 7-4 K-Q", "line 13: .*seems to hold a move"),
        (f"{TABLE}\nPlayed: 7S-4X", "line 13: .*seems to hold a move"),
        (f"{TABLE}\nMoves: 7S-4C\nKS QX", 'line 14: "QX" is not a card'),
        (f"{TABLE}\nhttp://example.org/?deal=5", "do not agree with deal 5"),
        (TABLE.replace(")", "), after 7S-4C"), "line 1: .*seems to hold a move"),
        (TABLE.replace("standard", "parlet"), 'line 1: "parlet" is not a rule'),
        ("?layout=JC-JD&rules=standard\n7S 4C", "line 2: .*second position"),
        ("Deal 8 (parlet)", 'line 1: "parlet" is not a rule'),
        ("?puzzle=12 then 7S-4C", "line 1: .*seems to hold a move"),
        (as_json(PLAYED, played=PLAYED.moves), "seems to hold a move"),
        (as_json(PLAYED, jack_swap=True), 'has "jack_swap", where it may mean'),
        (as_json(PLAYED, Rules="parlett").replace("Rules", "rules"), "does not agree"),
    ],
    ids=lambda text: text[-24:],
)
def test_conflicting_text_error_states_cause(text, message):
    with pytest.raises(GameTextError, match=message):
        read_game(text)


def test_json_keys_are_case_insensitive():
    game = Game(deal(34298, PARLETT), PLAYED.moves)
    text = re.sub(r'"\w+":', lambda key: key[0].title(), as_json(game, moves=game.moves, id="x"))
    assert read_game(text) == game


@pytest.mark.parametrize(
    "free_text",
    [
        "Is the 9D stuck? As I see it, it is. Ah well, haha",
        "David Parlett's patience, on 2-9-2026, under the standard rules",
        "It took 10-15 minutes, see https://example.org/watch?v=1",
        "# Played: 7S-4C",
    ],
)
def test_harmless_free_text_is_ignored(free_text):
    for form in TABLE, "http://parlett.example.org/?deal=34298&utm_source=a":
        for text in f"{form}\n{free_text}", f"{free_text}\n{form}":
            game = read_game(text)
            assert game == strip_moves(PLAYED)
            assert game.note is None


@pytest.mark.parametrize("rows", [False, True])
@pytest.mark.parametrize("index", [0, 3, 10])
def test_unlabelled_reserve_error_suggests_label(index, rows):
    start = PLAYED.start
    lines = list(map(" ".join, zip(*start.piles, strict=True) if rows else start.piles))
    lines.insert(index, " ".join(start.reserve))
    with pytest.raises(GameTextError, match='the reserve starts with "Reserve:"'):
        read_game("\n".join(lines), rows=rows)
