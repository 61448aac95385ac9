import io
import json
import re
import sys
import threading

import pytest
from support.driver import MOVES_BEFORE_LOSS, MOVES_THROUGH_LOSS, SessionDriver
from support.helpers import LOSING_LINE, WINNING_LINE, run_cli

from gaygordons import PARLETT, deal, read_game, solve
from gaygordons.cli import main
from gaygordons.play.view.help import KEY_BINDINGS
from gaygordons.solver.catalog.lessons import BASICS, LESSONS
from gaygordons.solver.catalog.puzzles import get_puzzle
from gaygordons.terminal import plain, report


@pytest.fixture
def play(capsys, monkeypatch):
    """Return a function that enters lines at the prompt and returns the output."""

    def run_prompt(*lines, flags=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        with pytest.raises(SystemExit, match="0"):
            main(["play", *flags.split()])
        return capsys.readouterr().out

    return run_prompt


def format_pairs(pairs):
    return [f"{first.lower()}-{second}" for first, second in pairs]


@pytest.mark.parametrize(
    ("tick_gaps", "expected_seconds"),
    [([2] * 60, 120), ([2] * 200, 300), ([2, 8 * 3600, 2], 4)],
    ids=["thinking", "idle", "sleep"],
)
def test_time_between_lines_excludes_sleep_and_stops_at_the_idle_timeout(
    monkeypatch, tick_gaps, expected_seconds
):
    driver, gaps = SessionDriver(), []
    finished, tick_clock = threading.Event(), driver.session.tick_clock

    def advance_and_tick():
        if gaps:
            driver.now += gaps.pop(0)
            tick_clock()
            if not gaps:
                finished.set()

    def generate_lines():
        yield "9d 2c"
        gaps.extend(tick_gaps)
        assert finished.wait(20)
        yield "table"

    monkeypatch.setattr(plain, "HEARTBEAT_SECONDS", 0.001)
    monkeypatch.setattr(plain, "_read_lines", generate_lines)
    monkeypatch.setattr(driver.session, "tick_clock", advance_and_tick)
    prompt = plain.Prompt(driver.session, driver.deal_game(100001), brief=True, use_symbols=False)
    prompt.run_loop()
    assert prompt.view.time.seconds == expected_seconds


def load_current_game():
    driver = SessionDriver()
    driver.refresh_view()
    return driver.game


def parse_last_table(output):
    return read_game(output.split("\n\n")[-1]).start


def test_win_across_two_runs_is_recorded_with_three_stars(play):
    play(*format_pairs(WINNING_LINE[:9]), flags="--plain --deal 100001")
    output = play(*format_pairs(WINNING_LINE[9:]), "quit", "new")
    assert "You won! 3 stars, in " in output.splitlines()[-1]
    assert 'new for "Next deal"' in output.splitlines()[-1]
    assert "\x1b" not in output
    statistics = json.loads(run_cli("stats", "--json").stdout)
    assert (
        statistics["won_unaided"]
        == statistics["won_clean"]
        == statistics["groups"][0]["won_clean"]
        == 1
    )


def test_invalid_line_prints_its_reason_and_the_game_continues(play):
    reasons = {
        "9d 2s": "2 of spades is covered",
        "9D 3C": "make 12",
        "9D 2X": '"2x" is not a card',
        "\x1b[2J": r'"\x1b[2j" is neither',
        "x" * 5000: 'xx..." is neither',
        "9d 2c ah": '"9d 2c ah" is neither',
        "pile 11": "piles run from 1 to 10",
        "pile ²": "is not a number",
        "review " + "9" * 30: "is not a number",
        "partners zz": '"zz" is not a card',
        "carry on 77": "not one of your games",
        "review": "no moves to review",
        "lesson 99": "lessons run from 1",
        "puzzle 1 2": '"1 2" is not a number',
        "deal 1 5": '"1 5" is not a deal number',
        "pencil 9x": '"9x" is not a card',
        "daily 2026-02-30": "2026-02-30",
    }
    output = play(*reasons, "9♦, 2♣", flags="--deal 100001")
    assert [reason for reason in reasons.values() if reason not in output] == []
    assert output.count("is neither") == 3
    assert load_current_game().moves == (("9D", "2C"),)


def test_a_typing_error_does_not_print_the_table_again(play):
    output = play("9d 2x", "9d 3c", "nonsense", "redo", flags="--deal 100001")
    assert output.count("Reserve:") == 1
    assert play("9d 2c 9c 2x", flags="--deal 100001").count("Reserve:") == 2


def test_partners_of_a_rank_are_listed_once(play):
    output = play("partners 9", flags="--deal 100001").splitlines()[-1]
    assert output.count("The 9 of") == 4
    assert output.count("Partners:") == 1
    assert output.count("the 2 of") == 4


def test_help_lists_only_the_keys_available_in_the_current_mode(play):
    def get_shortcuts_after(*lines):
        return play(*lines, "help", flags="--deal 100001").rpartition("For short:")[2]

    in_game, in_review = get_shortcuts_after(), get_shortcuts_after("9D 2C", "step")
    assert "s show" in in_game
    assert "o play on" not in in_game
    assert "s show" not in in_review
    assert "o play on" in in_review


def test_previously_released_commands_are_still_accepted(play):
    commands = "hint why review rewind live score pause help record show undo redo restart"
    output = play(
        *format_pairs(LOSING_LINE),
        *commands.split(),
        "new easy",
        "daily",
        "deal 5",
        flags="--deal 26",
    )
    for expected in (
        "No more pairs",
        "the losing move",
        "Back before move 1",
        "(KH QC)",
        "Still winnable",
        "Paused. Any move starts the clock. Still winnable.\n",
        "a Jack with a Jack",
        "All games",
        "Won, though not by you",
        "Restarted",
        ", easy (standard)",
        "Daily deal of",
        "Deal 5 is on the table",
    ):
        assert expected in output
    assert output.count("The game is no longer winnable") == 2
    assert output.count("Showing you:") == 26


def test_deal_flag_starts_a_new_game_and_undo_restores_the_previous_one(play):
    play("9d 2c", flags="--deal 100001")
    assert parse_last_table(play(flags="--deal 100001")) == deal(100001)
    play("undo")
    assert load_current_game().moves == (("9D", "2C"),)
    assert "    1  " in play("deal 26", "games", "carry on 1")
    assert load_current_game().moves == (("9D", "2C"),)


def test_resumed_game_prints_a_table_that_parses_to_its_position(play):
    play("9d 2c", flags="--deal 100001")
    assert parse_last_table(play()) == load_current_game().position


def test_first_run_prints_instructions_and_suggests_the_basics(play):
    first = play().splitlines()[-1]
    assert all(part in first for part in ("Gay Gordons", "Take ", "uncovered", "type teach"))
    assert parse_last_table(play("teach")) == parse_last_table(play("lesson 0")) == BASICS[0][1]
    assert "\nThe basics (0 of 3)\nLesson 1" in play("learn")


def test_record_and_game_list_show_star_counts(play):
    play(
        *format_pairs(WINNING_LINE[:1]),
        "undo",
        *format_pairs(WINNING_LINE[:1]),
        "undo",
        flags="--deal 100001",
    )
    play("hint", *format_pairs(WINNING_LINE))
    play(*format_pairs(solve(deal(5)).solution), flags="--deal 5")
    output = play("record", "games", flags="--ascii")
    assert output.isascii()
    normalised_output = " ".join(output.split())
    assert "won 3 stars 2 stars 1 star best median All games 2 2 1 0 1 " in normalised_output
    assert re.search(r"3 stars \S+ Deal 5.* 1 star \S+ Deal 100001", normalised_output)
    session = SessionDriver().session
    assert "★★★ ★★ ★ " in " ".join(
        report.format_record(session.get_record(), use_symbols=True).split()
    )
    assert " ★★★ " in report.format_past_game(session.get_record().past.games[0], use_symbols=True)


def test_rule_flags_start_a_new_game_only_if_the_rules_differ(play):
    play(flags="--deal 7")
    play(flags="--rules standard")
    assert load_current_game().deal == 7
    play(flags="--rules parlett")
    assert load_current_game().position.rules == PARLETT


def test_brief_mode_describes_cards_without_reprinting_the_table(play):
    output = play(
        "pairs", "pile 1", "reserve", "partners 9d", "9d 2c", flags="--deal 100001 --brief"
    )
    assert "9D-2C: the 9 of diamonds in pile 1 with the 2 of clubs in pile 8." in output
    assert "Pile 1 has the 9 of diamonds uncovered. Under it, in order: the 9 of clubs, " in output
    assert "reserve has the Ace of spades, uncovered, and the Queen of spades, uncovered." in output
    assert "The 9 of diamonds is in pile 1, uncovered. Partners: the 2 of clubs in pile 8" in output
    assert output.splitlines()[-1].startswith(
        "Removed the 9 of diamonds with the 2 of clubs. That un"
    )
    assert output.count("Reserve:") == 1
    assert play("u", "", "brief", "y", flags="--brief").count("Reserve:") == 3


def test_crossed_off_cards_are_listed_below_a_parseable_table(play):
    output = play("cross off 8h jd", "plan", "jd", "kd", "9d 2c", flags="--deal 100001")
    assert "\nCrossed off: the 8 of hearts, the King of diamonds.\nPencilled: the 9 of" in output
    assert parse_last_table(output) == deal(100001)


def test_pencil_pairs_are_listed_below_a_parseable_table(play):
    output = play("pencil 9d-2s", "pencil kd", "pencil qs", flags="--deal 100001")
    assert output.count("with which partner?") == output.count("Type pencil and that card.") == 1
    pencil_pairs = (
        "the 9 of diamonds with the 2 of spades; the King of diamonds with the Queen of spades"
    )
    assert f"\nPencilled: {pencil_pairs}.\n" in output
    assert parse_last_table(output) == deal(100001)
    assert "make 12" in play("pencil 9d 3c")
    assert "9 of diamonds with" not in play("pencil 2s").split("\n\n")[-1]
    assert "Pencilled:" not in play("rub out").split("\n\n")[-1]


def test_several_pairs_on_a_line_stop_at_the_first_rejection(play):
    output = play(
        " ".join([*format_pairs(MOVES_BEFORE_LOSS), "2c 2d", "8h 3d"]), flags="--deal 34298"
    )
    assert output.count("Removed") == 5
    assert output.count("Reserve:") == 2
    assert "The rest of the line was not played" in output
    assert load_current_game().moves == MOVES_BEFORE_LOSS


def test_every_key_binding_is_accepted_as_a_command(play):
    output = play(
        *(binding.key for binding in KEY_BINDINGS), "q", "nonsense", flags="--deal 100001 --ascii"
    )
    assert "is neither" not in output
    assert output.isascii()


def test_why_prints_each_step_below_its_position(play):
    output = play(*format_pairs(MOVES_THROUGH_LOSS), "why", flags="--deal 34298 --brief")
    explanation = output.partition("The game is no longer winnable.\n")[2].splitlines()
    assert explanation[0] == "    The table before move 6 (standard)"
    assert read_game("\n".join(explanation[:12])).start == load_current_game().positions[5]
    assert explanation[12].startswith("Move 6 lost the game")
    assert read_game("\n".join(explanation[13:25])).start == load_current_game().position
    assert any(line.startswith("Cross off the cards") for line in explanation)
    assert "To win, take" in output
    assert explanation[-1].endswith("type rewind.")
    output = play("why", flags="--deal 21")
    assert all(part in output for part in ("unwinnable from the start", "three Jacks", "is lost"))
    assert output.count("Reserve:") == 2


def test_why_with_a_card_checks_it_against_the_printed_proof(play):
    moves = "JS-JC AC-TH KH-QD 6D-5H AH-TC 2D-9H 8S-3D"
    output = play(moves, "why 2s", "why", "why 2s", flags="--deal 32286 --brief")
    before, _, after = output.partition("type rewind.")
    assert "That is for just after why has given a proof." in before
    assert "The 2 of spades in pile 8 needs another 9 from pile 4. But it lies under" in after


def test_review_prints_text_and_step_enters_review_mode(play):
    play(*format_pairs(MOVES_BEFORE_LOSS), "review", "8h 3d", flags="--deal 34298")
    assert load_current_game().moves == MOVES_THROUGH_LOSS
    output = play("step", "previous")
    assert "\n8H-3D  loses\n" in output or "\n3D-8H  loses\n" in output
    assert parse_last_table(output) == load_current_game().positions[4]
    winning_pair = solve(load_current_game().positions[5]).solution[0]
    assert "You are trying other moves. Still winnable." in play(
        "step 6", *format_pairs([winning_pair])
    )
    assert load_current_game().moves == MOVES_THROUGH_LOSS
    play("step 3", "play on")
    assert load_current_game().moves == MOVES_THROUGH_LOSS[:2]


def test_exercises_record_progress_and_preserve_the_current_game(play):
    play(*format_pairs(MOVES_THROUGH_LOSS), "rewind", flags="--deal 34298")
    lesson, position = LESSONS[0].positions[0], get_puzzle(1).position
    assert parse_last_table(play("lesson")) == lesson
    assert "Solved" in play("lesson", *format_pairs(solve(lesson).solution))
    is_winning = {pair: solve(position.play(*pair)).winnable for pair in position.legal_pairs()}
    output = play("puzzle 1", *format_pairs([min(is_winning, key=is_winning.get)]), "table")
    assert "That pair loses" in output
    assert "The game is lost.\nTo check a card" in output
    assert "\nThat pair is back on the table. Try again.\n" in output
    assert parse_last_table(output) == position
    assert "Solved! That pair still wins" in play(
        "puzzle 1", *format_pairs([max(is_winning, key=is_winning.get)])
    )
    assert parse_last_table(play("mistake")) == load_current_game().position
    output = play("learn")
    assert all(part in output for part in ("(1 of 3)", "Puzzles: 1 of", "mistakes: 1 to"))
    assert load_current_game().moves == MOVES_BEFORE_LOSS


def test_daily_table_is_parseable_and_its_result_can_be_shared(play):
    position = parse_last_table(play("daily 2026-03-01", flags="--rules parlett"))
    assert position == load_current_game().position
    output = play(*format_pairs(solve(position).solution), "share", flags="--ascii")
    assert "Gay Gordons, 1 March 2026" in output
    assert "ooooo" in output
