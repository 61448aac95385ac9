import re
from xml.etree import ElementTree

import pytest

from gaygordons import deal, get_puzzle, render_svg
from gaygordons.core.cards import describe_pair, format_with_symbols


def test_picture_flags_give_the_same_svg_as_the_api(cli):
    flags = "--mark", "9D 2C", "--arrow", "9D-2C", "--fade", "AH", "--fade", "TC", "--white"
    result = cli("picture", "--deal", 100001, *flags, "--caption", "9♦ <first>")
    options = {"marked": "9D 2C", "arrows": "9D-2C", "faded": "AH TC", "background": "white"}
    expected = render_svg(deal(100001), caption="9♦ <first>", **options)
    assert result.out.isascii()
    assert ElementTree.canonicalize(result.out) == ElementTree.canonicalize(expected)


def test_picture_of_a_played_game_shows_the_last_position(cli):
    result = cli("picture", "-", stdin="Deal: 100001\nMoves: 9D-2C")
    expected = render_svg(deal(100001).play("9D", "2C"))
    assert ElementTree.canonicalize(result.out) == ElementTree.canonicalize(expected)


def test_sheet_has_each_question_and_then_a_reason_for_each_losing_pair(cli, tmp_path):
    cli("puzzle", 100, "--sheet", tmp_path / "sheet.html", "--count", 3, "--theme", "crowded")
    questions, answers = (tmp_path / "sheet.html").read_text("utf-8").split('id="answers"')
    puzzles = [get_puzzle(int(number)) for number in re.findall(r"Puzzle (\d+)", questions)]
    assert [puzzle.theme for puzzle in puzzles] == ["crowded"] * 3
    assert puzzles[0].number >= 100
    assert "loses" not in questions
    for puzzle, answer in zip(puzzles, answers.split("<section>")[1:], strict=True):
        assert render_svg(puzzle.position, background="white") in questions
        for pair in puzzle.position.legal_pairs():
            name = format_with_symbols(describe_pair(pair))
            assert name in answer
            assert (f"Taking {name} loses. After it" in answer) == (pair not in puzzle.winning)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("picture", "give either a file"),
        ("picture 1 --mark 1X", '"1X" is not a card'),
        ("puzzle --count 2", "--count needs --sheet"),
        ("puzzle --sheet - --json", "does not take --json"),
        ("puzzle 719 --sheet - --count 3", "only 2 such puzzles"),
    ],
)
def test_invalid_arguments_exit_2_with_the_cause(cli, arguments, message):
    result = cli(*arguments.split())
    assert result.status == 2
    assert message in result.err
    assert result.out == ""
