import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.helpers import CASES, generate_games

from gaygordons import (
    PARLETT,
    AmbiguousTextError,
    GameTextError,
    Rules,
    deal,
    read_game,
    write_game,
)

CLEAN = (CASES / "layouts/same-clean.txt").read_text("utf-8")
RANKS_ONLY = (CASES / "layouts/same-ranks-only.txt").read_text("utf-8")
ROWS = (CASES / "layouts/same-rows.txt").read_text("utf-8")


EQUIVALENT_LAYOUTS = [
    *("clean", "lower-case", "rows", "spreadsheet", "symbols"),
    *("card-characters", "chat", "phone-keyboard", "powershell", "suit-first"),
]


def read_layout_file(name):
    return (CASES / f"layouts/{name}.txt").read_bytes()


@pytest.mark.parametrize("name", EQUIVALENT_LAYOUTS)
def test_equivalent_layout_files_give_same_deal(name):
    game = read_game(read_layout_file(f"same-{name}"), rows=name == "rows")
    assert game.start == deal(100001)
    assert game.note is None


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("\n", "  # a comment\n\n"),
        CLEAN.replace("H", "♥\ufe0f").replace("S", "♤").replace("D", "♢"),
        "\n".join('"' + '","'.join(line.split()) + '"' for line in CLEAN.splitlines()),
        "\n".join(f"{n}.{line[1:]}" if n else line for n, line in enumerate(CLEAN.splitlines())),
        *(f"{title}\n{CLEAN}" for title in ("Deal of the day", "A game", "25.12.2026", "Game 5")),
        f"DEAL #100,001 # from PySolFC\n{CLEAN}",
        f"Deal: 100001\n{RANKS_ONLY}",
        "Deal;100001;;;",
        f"```text\n{CLEAN}```",
        f"Why does the 9D lose?\n{CLEAN}",
        CLEAN.replace("Q", "\uff31").replace("\n", "\u200e\n"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        f"Partie de No\u00ebl\n{CLEAN}".encode("cp1252"),
        f"\u30bd\u30ea\u30c6\u30a3\u30a2\n{CLEAN}".encode("shift-jis"),
        CLEAN.replace("\n", "\nThe piles;;;\n", 1),
    ],
)
def test_formatting_variants_give_same_deal(text):
    assert read_game(text).start == deal(100001)


def test_bare_ranks_get_unused_suits_and_a_note():
    game = read_game(f"{RANKS_ONLY}Moves: 9D-2C 8-3")
    assert [card[0] for card in game.start.cards] == [card[0] for card in deal(100001).cards]
    assert "suits" in game.note
    assert len(game.moves) == 2


def test_pile_labels_set_index_and_omitted_piles_are_empty():
    piles = read_game("Pile 3: 9D\n:\n2C").start.piles
    assert piles == ((), (), ("9D",), (), ("2C",), (), (), (), (), ())


def test_number_sign_in_label_does_not_start_comment():
    assert read_game("Pile #2: 4H 7D # 1st\n4S\n7H").start.piles[:3] == ((), ("4H", "7D"), ("4S",))
    assert read_game("Deal: 100001\nMoves: #1. 9D-2C").moves == (("9D", "2C"),)
    assert read_game("Deal: 100001\nMoves: # 0 so far").moves == ()
    for text in "Deal: 100001\nMove #1: 9D-2C", "Reserve #1: 4H 7D\n4S\n7H":
        with pytest.raises(GameTextError, match=r"seems to hold a move|the piles lack"):
            read_game(text)


def test_numbered_and_wrapped_moves_are_parsed():
    game = read_game("Deal: 100001\nMoves: 1. 9d - 2c,\n2. ah\u201310c")
    assert game.moves == (("9D", "2C"), ("AH", "TC"))


def test_rules_argument_overrides_rules_key():
    text = "Rules: parlett\nDeal: 1"
    assert read_game(text).start.rules == PARLETT
    assert read_game(text, "couples=any").start.rules == Rules.parse("parlett couples=any")
    assert read_game(text, Rules()).start.rules == Rules()
    assert len(read_game(ROWS, "piles=5").start.piles) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (read_layout_file("bad-card-twice"), 'line 4: "8H".*twice.*line 2'),
        (read_layout_file("bad-covered-card-moved"), 'line 2: .*"9D-2S".*2 of spades is covered'),
        (read_layout_file("bad-cut-short"), "line 10: .*missing.*4S.*5D.*TC or TS"),
        (read_layout_file("bad-no-cards"), "line 1: .*no cards"),
        (read_layout_file("bad-rows-or-five-piles"), "line 2: .*--piles 5.*--rows"),
        (read_layout_file("bad-same-suit-couple"), 'line 7: .*"KS-QS".*own Queen'),
        (read_layout_file("bad-unknown-card"), 'line 5: "4X" is not a card'),
        ("", "no cards"),
        ("9X 2X\nJC\nJD", 'line 1: "9X" is not a card'),
        (read_layout_file("bad-cards-in-title"), 'line 1: "FC: - 4H 7D -" names the 4 of hearts'),
        ("Karo neun\n2C", 'line 1, "Karo neun", was taken as a remark'),
        (CLEAN + ":\n", "line 12: .*too many piles"),
        ("9C 9D 9H 9S 2C 2D", "line 1: .*too high"),
        ("Reserve: JC JD JH JS", "line 1: .*at most 2"),
        ("9\n9\n9\n9\n9", "line 5: .*more than four"),
        ("1: JC\n1: JD", "line 2: .*second pile 1"),
        ("Rules: parlett\nK\nQ", "line 2: .*needs its suit"),
        ("Rules: fancy\nDeal: 1", 'line 1: "fancy" is not a rule'),
        ("Deal: 1\nDeal: 2", "line 2: .2. does not agree with line 1"),
        (f"Deal: 2\n{CLEAN}", "line 3: .*do not agree with deal 2"),
        (f"Deal: 100001\n{read_layout_file('bad-cut-short').decode()}", "line 1: .*pile 10"),
        ("Deal: 100001\nMoves: 9D", "line 2: .*only one card"),
        ("Deal: 100001\nMoves: 7-4", "line 2: .*no 7 is uncovered"),
        ("Deal: 100001\nMoves: A-T", "line 2: .*add the suit"),
        ("Deal: 100001\n9D-2C", 'line 2: "9D-2C" seems to hold a move'),
        (CLEAN.encode("utf-16-le"), "line 1: .*save the file as UTF-8"),
        (b"JC\n\xe9\n", "line 2: .*save the file as UTF-8"),
        ("x\n" * 20_001, "over 20,000 words"),
        (b"#" * (2**20 + 1), "over 1 MiB"),
        ("JC\n: \x1b[2J", r'line 2: "\\x1b\[2J" is not a card'),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_invalid_text_error_has_line_and_cause(text, message):
    with pytest.raises(GameTextError, match=message):
        read_game(text)


@pytest.mark.parametrize(
    "line",
    [
        *("FC: - 4H 7D -", "[4H] [7D]", "4H7D", "4h|7d", "H4 D7", "h4 d7", "sk dq", "sa st"),
        *(
            "FC: - 4 7 -",
            "4 H 7 D",
            "4-H 7-D",
            "4 of hearts, 7 of diamonds",
            "Free cells: 4♥ 7♦ - -",
        ),
        *("Left: \U0001f0b4 \U0001f0c7 and no more", "Stock (2 cards): 4 ♥ and 7 ♦", "(As) (Ts)"),
    ],
)
def test_line_with_unknown_cards_is_rejected(line):
    with pytest.raises(GameTextError) as exc_info:
        read_game(f"Rules: standard\n{line}\n: 4S 7H")
    assert exc_info.value.line == 2


@pytest.mark.parametrize(
    "title", ["Hi Jo", "As played on the 3rd", "Ha, game 5, try 6", "Is the 4S lost?"]
)
def test_free_text_with_partial_pack_adds_note(title):
    game = read_game(f"{title}\n: 4S 7H")
    assert game.start.cards == ("4S", "7H")
    assert game.note == f'line 1, "{title}", was taken as a remark'


@pytest.mark.parametrize(
    ("removed_text", "line"),
    [(" 7D", 7), (" QS", 3), (" TC", 13), (": AD 4S 5D TS TC\n", 12), ("Reserve: QS AS\n", 12)],
)
def test_missing_card_error_reports_short_line(removed_text, line):
    text = f"Hi Jo\n\n{CLEAN.replace(removed_text, '')}Moves: 9D-2C\nThanks!"
    with pytest.raises(GameTextError, match="cannot pair off: missing") as exc_info:
        read_game(text)
    assert exc_info.value.line == line


def test_error_line_is_set_only_for_line_errors():
    for text, line in (read_layout_file("bad-unknown-card"), 5), ("#" * 2**21, None):
        with pytest.raises(GameTextError) as exc_info:
            read_game(text)
        assert exc_info.value.line == line


def test_mebibyte_of_combining_marks_is_parsed():
    """Unicode normalization of the whole text would sort these and exceed the test timeout."""
    accents = "\u0301" * 260_000 + "\u0316" * 260_000
    assert read_game(f"Caf{accents}\n{CLEAN}").start == deal(100001)


def test_five_lines_of_ten_are_ambiguous():
    with pytest.raises(AmbiguousTextError):
        read_game(ROWS)


@pytest.mark.parametrize("text", [CLEAN, ROWS.rsplit("\n", 2)[0], ROWS + ROWS[15:], ROWS[:-4]])
def test_rows_option_rejects_incomplete_deal(text):
    with pytest.raises(GameTextError, match="--rows takes a full deal"):
        read_game(text, rows=True)


@given(generate_games())
def test_game_text_round_trips(game):
    assert read_game(write_game(game)) == game
    if game.position.cards:
        assert read_game(write_game(game.position)).start == game.position


FRAGMENTS = [
    "Deal",
    "Rules",
    "Reserve",
    "Moves",
    "Pile",
    "piles=5",
    "9D",
    "2c",
    "J",
    "10",
    "1",
    "♠",
]


@settings(max_examples=400)
@given(
    st.binary()
    | st.lists(st.sampled_from([*FRAGMENTS, *":-#. \n\n;"]) | st.text(max_size=2)).map("".join)
    | st.builds(
        lambda a, b, c: CLEAN[:a] + c + CLEAN[a + b :],
        st.integers(0, 190),
        st.integers(0, 9),
        st.text(max_size=3),
    ),
    st.booleans(),
)
def test_arbitrary_input_gives_game_or_printable_error(text, rows):
    try:
        outcome = write_game(read_game(text, rows=rows)).splitlines()[0]
    except GameTextError as error:
        outcome = str(error)
    assert outcome.startswith(("Rules: ", "line "))
    assert outcome.isprintable()


@pytest.mark.parametrize(
    ("text", "absent"), [(CLEAN, "3C, 7S, 8S, JH and JS"), (RANKS_ONLY, "3, 7, 8, J and J")]
)
def test_omitted_pile_error_lists_every_absent_card(text, absent):
    lines = text.splitlines()
    del lines[-5]
    with pytest.raises(GameTextError, match=rf"5 cards are absent \({absent}\)"):
        read_game("\n".join(lines))
