from datetime import date
from importlib.machinery import EXTENSION_SUFFIXES
from types import SimpleNamespace

import pytest
from support.helpers import CASES, WINNING_LINE

import gaygordons
from gaygordons import Game, Rules, deal, grade, is_fair, read_game, solve
from gaygordons.cli.app import app

LAYOUTS = CASES / "layouts"
# A layout with two legal pairs, of which 9D-2C loses.
TWO_PAIR_LAYOUT = "9D\n2C\n2H 9S"


def test_deal_prints_game_text_or_json(cli):
    layout_text = (LAYOUTS / "same-clean.txt").read_text("utf-8")
    assert cli("deal", "#100,001").out == f"Rules: standard\nDeal: 100001\n{layout_text}"
    (payload,) = cli("deal", 10**20, "--json").json
    assert payload["deal"] == str(10**20)
    assert tuple(payload["piles"][0]) == deal(10**20).piles[0]
    assert tuple(payload["reserve"]) == deal(10**20).reserve


def test_rule_flags_override_the_preset_and_the_file(cli):
    flags = "--couples", "any", "--rules", "parlett", "--no-jack-swap", "--piles", "5"
    assert read_game(cli("deal", 1, *flags).out).start.rules == Rules(5, "stacked")
    text = "Rules: parlett\nKS\nQS"
    assert cli("solve", "-", stdin=text).status == 1
    assert cli("solve", "-", "--couples", "any", stdin=text).status == 0


def test_deal_filters_by_winnability_grade_or_date(cli):
    assert cli("deal", 6, "--winnable", "--json").json[0]["deal"] == "7"
    assert grade(read_game(cli("deal", "--grade", "expert").out).start) == "expert"
    assert solve(read_game(cli("deal", "--winnable", "--piles", 5).out).start).winnable
    assert cli("deal", "--daily", "2026-12-25", "--json").json[0]["deal"] == "20261225000000"


def test_daily_flag_without_a_date_uses_today(cli, monkeypatch):
    clock = SimpleNamespace(today=lambda: date(2026, 12, 25))
    monkeypatch.setattr("gaygordons.cli.commands.deal.date", clock)
    assert cli("deal", "--daily", "--json").json[0]["deal"] == "20261225000000"
    assert read_game(cli("deal", "--daily").out).deal == 20261225000000


def test_long_deal_search_prints_progress(cli):
    result = cli("deal", 1, "--winnable", "--piles", 5, "--json")
    assert result.json[0]["deal"] == "7666"
    assert "5,000 deals tried" in result.err


def test_fair_flag_gives_a_fair_deal(cli):
    assert cli("deal", 32060, "--fair", "--json").json[0]["deal"] == "32065"
    assert is_fair(read_game(cli("deal", "--fair", "--grade", "hard").out))
    assert "cannot be combined with --fair" in cli("deal", "--fair", "--daily").err


def test_survey_with_fair_flag_counts_fair_deals(cli):
    arguments = "survey", "--first", 32060, "--count", 10
    assert cli(*arguments, "--fair", "--json").json[0]["fair"] == 1
    assert cli(*arguments, "--fair").out.endswith("Fair deals: 1.\n")
    assert "fair" not in cli(*arguments, "--json").json[0]


def test_solve_prints_a_solution_or_the_reason_for_none(cli):
    winnable, unwinnable = (cli("solve", "--deal", number, "--json") for number in (1, 21))
    assert winnable.status == 0
    assert winnable.json[0]["winnable"] is True
    assert winnable.json[0]["reason"] is None
    assert Game(deal(1), winnable.json[0]["solution"]).position.result == "won"
    assert unwinnable.status == 1
    assert unwinnable.json[0]["winnable"] is False
    assert unwinnable.json[0]["solution"] is None
    assert "three Jacks" in unwinnable.json[0]["reason"]
    assert "26. JH-JD  pile 6 and pile 1" in cli("solve", "--deal", 100001).out


def test_solve_json_includes_the_deal_number_and_blocked_cards(cli):
    winnable, unwinnable = cli("solve", 1, 21, "--json").json
    assert winnable["deal"] == "1"
    assert winnable["cards"] == []
    assert winnable["file"] is None
    assert unwinnable["deal"] == "21"
    assert unwinnable["cards"] == list(solve(deal(21)).cards)
    assert cli("solve", LAYOUTS / "same-clean.txt", "--json").json[0]["deal"] is None


def test_existing_file_takes_precedence_over_a_deal_number(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("solve", 34298).out == cli("solve", "--deal", 34298).out
    (tmp_path / "34298").write_text("JC JD")
    assert cli("solve", 34298).status == 1


def test_solve_accepts_a_url_longer_than_a_file_name(cli):
    url = f"https://example.org/{'x' * 300}?deal=8&rules=parlett"
    assert cli("solve", url).out == cli("solve", "--deal", 8, "--rules", "parlett").out


@pytest.mark.parametrize(
    "patch_target", ["solver.judge.solve.solve", "core.text.reader.parse_card"]
)
@pytest.mark.parametrize(
    "failing_code", ["1 / 0", "int('x')", "from json import x", "import no_such"]
)
def test_internal_error_exits_70_with_a_traceback(cli, monkeypatch, patch_target, failing_code):
    monkeypatch.setattr(f"gaygordons.{patch_target}", lambda *_, **__: exec(failing_code))
    result = cli("solve", "-", stdin="JC\nJD")
    assert result.status == 70
    assert "Traceback" in result.err


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        RuntimeError("can't start new thread"),
        ImportError("cannot map", path=f"_sqlite3{EXTENSION_SUFFIXES[0]}"),
    ],
)
def test_out_of_memory_exits_2_with_a_one_line_message(cli, monkeypatch, error):
    def raise_error(position):
        raise error

    monkeypatch.setattr("gaygordons.solver.judge.solve.solve", raise_error)
    result = cli("solve", 1)
    assert result.status == 2
    assert result.err.count("\n") == 1


def test_control_characters_in_the_data_directory_are_escaped(cli, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GAYGORDONS_HOME", str(tmp_path / "file" / "\x1b[2J"))
    result = cli("stats")
    assert "\x1b" not in result.out + result.err
    assert "\\x1b[2J" in result.err


def test_solve_continues_after_an_invalid_file(cli):
    names = "same-clean", "bad-unknown-card", "missing", "same-ranks-only"
    result = cli("solve", *(LAYOUTS / f"{name}.txt" for name in names), "--json")
    assert result.status == 2
    assert [payload["winnable"] for payload in result.json] == [True, True]
    for message in "bad-unknown-card.txt: line 5", "missing.txt: No such file", "unused suits":
        assert message in result.err
    assert cli("solve", LAYOUTS / "same-rows.txt", "--rows").status == 0


def test_review_reports_the_losing_move_and_winning_alternatives(cli):
    text = "Deal: 2\nMoves: TS-AH QS-KC 5D-6D 9H-2D 2H-9C"
    (payload,) = cli("review", "-", "--json", stdin=text).json
    assert payload["result"] == "stuck"
    assert payload["losing_move"] == 3
    before = read_game(text).positions[2]
    assert all(solve(before.play(*pair)).winnable for pair in payload["better"])
    assert "Move 3 lost the game" in cli("review", "-", stdin=text).out


def test_review_includes_the_cause_only_after_a_losing_move(cli):
    text = "Deal: 34298\nMoves: 7S-4C KS-QS 8D-3C JC-JD AH-TD"
    assert cli("review", "-", "--json", stdin=text).json[0]["cause"] is None
    cause = cli("review", "-", "--json", stdin=f"{text} 8H-3D").json[0]["cause"]
    assert cause["needed"] == {"8H": ["3S", "3H"], "3D": ["8S"]}
    assert cause["text"] in cli("review", "-", stdin=f"{text} 8H-3D").out


def test_review_includes_the_explanation_only_after_a_losing_move(cli):
    text = "Deal: 32447\nMoves: 9H-2D KH-QD"
    assert cli("review", "-", "--json", stdin=text).json[0]["why"] is None
    why = cli("review", "-", "--json", stdin=f"{text} 8C-3S").json[0]["why"]
    steps = why.pop("steps")
    assert why == {"kind": "runs-out", "trap": None, "cards": [], "lines": [[]]}
    assert "\n".join(steps) in cli("review", "-", stdin=f"{text} 8C-3S").out


def test_analyse_reports_grade_chance_and_line_counts(cli):
    (payload,) = cli("analyse", "--deal", 34298, "--json").json
    assert payload["winnable"] is True
    assert payload["grade"] == "hard"
    assert payload["lines"] == "1628686017"
    assert payload["deal"] == "34298"
    assert round(payload["chance"], 3) == 0.025
    assert sum(int(move["lines"]) for move in payload["moves"]) == 1628686017
    assert {tuple(move["pair"]) for move in payload["moves"]} == {*deal(34298).legal_pairs()}


def test_analyse_prints_the_cause_of_each_losing_pair(cli):
    moves = cli("analyse", "-", "--json", stdin=TWO_PAIR_LAYOUT).json[0]["moves"]
    assert [(move["winnable"], bool(move["cause"])) for move in moves] == [
        (True, False),
        (False, True),
    ]
    output = cli("analyse", "-", stdin=TWO_PAIR_LAYOUT).out
    assert "Winnable, easy: 1 winning line. Random play wins 50%." in output
    assert f"9D-2C  loses   {moves[1]['cause']['text']}" in output
    assert read_game(output) == read_game(TWO_PAIR_LAYOUT)


def test_analyse_succeeds_for_an_unwinnable_or_won_game(cli):
    unwinnable = cli("analyse", 21)
    assert unwinnable.status == 0
    assert "Unwinnable: " in unwinnable.out
    assert "Won: no cards" in cli("analyse", "-", stdin="JC\nJD\nMoves: JC-JD").out


def test_puzzle_prints_a_position_and_its_winning_pairs(cli):
    result = cli("puzzle", 12, "--json")
    (payload,), position = result.json, read_game(result.out).start
    winning = [pair for pair in position.legal_pairs() if solve(position.play(*pair)).winnable]
    assert payload["puzzle"] == 12
    assert payload["winning"] == list(map(list, winning))
    assert cli("puzzle").out.startswith("# Puzzle ")


def test_survey_reports_the_winnable_count_and_writes_csv(cli, tmp_path):
    (payload,) = cli("survey", "--count", 2000, "--json", "--csv", tmp_path / "rows.csv").json
    assert payload["deals"] == 2000
    assert payload["winnable"] == 1694
    assert [round(end, 2) for end in payload["interval"]] == [0.83, 0.86]
    assert (tmp_path / "rows.csv").read_text("utf-8").count(",1\n") == 1694
    assert (
        cli("survey", "--first", 6, "--count", 2, "--csv", "-").out == "deal,winnable\n6,0\n7,1\n"
    )


def test_stats_reports_a_win_and_resets_only_when_confirmed(cli):
    assert cli("stats", "--json").json[0]["played"] == 0
    cli("play", "--deal", 100001, stdin="\n".join(map(" ".join, WINNING_LINE)))
    assert (
        cli("stats", "--json").json[0].items() >= {"played": 1, "won": 1, "won_unaided": 1}.items()
    )
    assert "Deal 100001, hard" in cli("stats").out
    assert read_game(cli("stats", "--game", 1).out).moves == WINNING_LINE
    assert cli("stats", "--reset", "--json", stdin="n\n").json[0]["played"] == 1
    assert cli("stats", "--reset", "--json", stdin="y\n").json[0]["played"] == 0


@pytest.mark.parametrize(
    "command_line",
    [
        "deal 0",
        "deal 1 --piles 7",
        "deal --daily 2026-02-30",
        "deal 5 --daily 2026-02-03",
        "solve",
        "solve .",
        "solve x --deal 1",
        "review -",
        "analyse",
        "puzzle 0",
        "puzzle 99999",
        "analyse 1 --deal 1",
        "survey --count 0",
        "survey --count 1 --csv no/such/folder.csv",
        "play x --deal 1",
        "web --deal nine",
        "stats --game 99",
        "solve \x1b[2J",
        "deal 1 \x1b[2J",
        "deal --\x1b[2J",
        "solve ?deal=1&deal=2",
        "stats --reset",
    ],
    ids=ascii,
)
def test_invalid_arguments_exit_2_with_an_escaped_message(cli, command_line):
    result = cli(*command_line.split())
    assert result.status == 2
    assert result.out == ""
    assert result.err
    assert "\x1b" not in result.err


@pytest.mark.parametrize("command", app.list_commands(None))
def test_command_help_includes_an_example(cli, command):
    assert f"Example: gaygordons {command} " in cli(command, "--help").out


def test_version_flag_prints_the_package_version(cli):
    assert cli("--version").out == f"gaygordons {gaygordons.__version__}\n"


def test_printing_the_current_game_does_not_count_as_assistance(cli):
    cli("play", "--deal", 100001, stdin=" ".join(WINNING_LINE[0]))
    assert cli("stats", "--game", 1).status == 0
    assert "3 stars" in cli("play", stdin="\n".join(map(" ".join, WINNING_LINE[1:]))).out
