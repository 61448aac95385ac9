"""Every position that a command prints parses back to the same position."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.helpers import generate_games

from gaygordons import Game, read_game, write_game
from gaygordons.core.text.headings import format_titled_table
from gaygordons.solver.catalog.puzzles import count_puzzles, get_puzzle


@settings(max_examples=30)
@given(game=generate_games())
def test_solve_output_parses_to_the_same_position(cli, game):
    assume(game.position.cards)
    first = cli("solve", "-", stdin=write_game(game))
    assert read_game(first.out).start == game.position
    second = cli("solve", "-", stdin=first.out)
    assert second.status == first.status
    assert second.err == ""


@settings(max_examples=20)
@given(game=generate_games())
def test_deal_output_parses_to_the_same_game(cli, game):
    preset, *options = str(game.start.rules).split()
    jack_swap_flags = {"jack-swap=on": "--jack-swap", "jack-swap=off": "--no-jack-swap"}
    flags = ["--rules", preset, *(jack_swap_flags.get(option, f"--{option}") for option in options)]
    for format_flags in [], ["--json"]:
        output = cli("deal", game.deal, *flags, *format_flags).out
        assert read_game(output) == Game(game.start, (), game.deal)


@settings(max_examples=20)
@given(number=st.integers(1, count_puzzles()))
def test_puzzle_output_parses_to_the_same_position(cli, number):
    for format_flags in [], ["--json"]:
        assert read_game(cli("puzzle", number, *format_flags).out) == Game(
            get_puzzle(number).position
        )


@settings(max_examples=8)
@given(game=generate_games())
def test_prompt_output_parses_to_the_same_position(cli, game, tmp_path):
    assume(game.position.cards)
    (tmp_path / "game.txt").write_text(write_game(game))
    assert read_game(cli("play", tmp_path / "game.txt").out).start == game.position


@pytest.mark.slow
@settings(max_examples=40)
@given(game=generate_games())
def test_printed_messages_are_not_parsed_as_cards_or_moves(cli, game, tmp_path):
    assume(game.position.cards and len(game.moves) > 3)
    path = tmp_path / "game.txt"
    path.write_text(write_game(game), "utf-8")
    commands = "pairs\nhint\nwhy\npartners 9\npile 1\nreview\nstep\npairs\nlearn\nhelp\n9x 2c"
    commands += "\ndone\nrewind\nhint\npencil 9d\npencil 2c\npencil"
    outputs = [cli(command, path).out for command in ("analyse", "review")]
    outputs.append(cli("play", path, "--brief", stdin=commands).out)
    table = format_titled_table("Your layout", game.position)
    # Check each line separately, except the rows of other tables.
    for line in "\n".join(outputs).splitlines():
        if not re.match(r" *(Reserve|Pile \d+):", line):
            assert read_game(f"{table}\n{line}") == Game(game.position)


def test_review_output_parses_to_the_position_before_the_losing_move(cli):
    text = "Rules: parlett couples=any\nDeal: 2\nMoves: TS-AH QS-KC 5D-6D"
    assert read_game(cli("review", "-", stdin=text).out).start == read_game(text).positions[2]


@pytest.mark.posix("a ? and a : in a file's name")
def test_file_name_in_the_title_does_not_change_the_parsed_game(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "Deal 5", "#4H 7D (standard)", "Rules: standard", "x?deal=1":
        (tmp_path / name).write_text("Rules: parlett\nKS\nQS")
        assert read_game(cli("solve", name).out) == read_game("Rules: parlett\nKS\nQS")
