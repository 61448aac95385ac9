"""The public API of each release. A later release may extend it, but remove nothing."""

import inspect
import json
from datetime import date

import pytest
from support.helpers import WINNING_LINE, run_cli

import gaygordons as gg
from gaygordons import STANDARD
from gaygordons.cli.app import app

# The lambdas are here for their parameters.
SIGNATURES = {
    "Analysis": lambda winnable, grade, chance, lines, moves: ...,
    "Game": lambda start, moves=(), deal=None, note=None: ...,
    "Position": lambda piles, reserve=(), rules=STANDARD: ...,
    "Review": lambda result, deal_winnable, marks, losing_move, better, cause=None: ...,
    "Rules": lambda piles=10, reserve="free", couples="any", jack_swap=False: ...,
    "Survey": lambda first, deals, winnable, grades=None, hardest=None: ...,
    "SurveyInterrupted": lambda finished: ...,
    "Verdict": lambda winnable, solution=None, reason=None, cards=(): ...,
    "analyse": lambda position: ...,
    "daily_deal": lambda day, rules=STANDARD: ...,
    "deal": lambda number, rules=STANDARD: ...,
    "find_deal": lambda first, rules=STANDARD, grade=None, *, fair=False, progress=None: ...,
    "get_puzzle": lambda number: ...,
    "is_fair": lambda position: ...,
    "render_svg": lambda position, *, marked=(), arrows=(), faded=(), caption="", background="green": (  # noqa: E501
        ...
    ),
    "grade": lambda position: ...,
    "read_game": lambda text, rules="", *, rows=False: ...,
    "review": lambda game: ...,
    "solve": lambda position: ...,
    "survey": lambda count, *, first=1, rules=STANDARD, jobs=None, grades=False, fair=False, csv=None, progress=None: (  # noqa: E501
        ...
    ),
    "trap": lambda position: ...,
    "win_chance": lambda position: ...,
    "write_game": lambda game: ...,
}
OTHER_NAMES = ["PARLETT", "STANDARD", "AmbiguousTextError", "GameTextError", "IllegalMoveError"]

RULE_FLAGS = "--rules --piles --reserve --couples --jack-swap --no-jack-swap"
FLAGS = {
    "analyse": f"--deal --rows --json {RULE_FLAGS}",
    "backup": "",
    "picture": f"--deal --mark --arrow --fade --caption --white --rows {RULE_FLAGS}",
    "puzzle": "--json --sheet --count --theme",
    "restore": "--yes",
    "site": "--address",
    "deal": f"--winnable --fair --grade --daily --json {RULE_FLAGS}",
    "play": f"--deal --plain --brief --ascii --rows {RULE_FLAGS}",
    "review": f"--rows --json {RULE_FLAGS}",
    "solve": f"--deal --rows --json {RULE_FLAGS}",
    "stats": "--game --reset --json",
    "survey": f"--count --first --jobs --grades --fair --csv --json {RULE_FLAGS}",
    "web": f"--deal --port --no-browser --phone --phone-host --rows {RULE_FLAGS}",
}

# What the prompt took, a line each. The single characters are short for some of the others.
PROMPT_COMMANDS = """\
table, brief, pairs, pile 3, reserve, partners 9D, partners 9, help, choose, record, games, games 9
learn, share, 9d-2c, undo, redo, finish, hint, why, rewind, live, score, clock, pause, put down
review, step, step 1, next, previous, attempt, back, play on, done, escape, restart, review 1
lesson, lesson 1, puzzle, puzzle 1, mistake, practise, practice, new, new easy, new any, harder
daily, daily 2026-12-25, carry on 1, deal 21, plan, cross off 9D, plan, why 9D, show, show me"""
PROMPT_SHORTCUTS = "uyrndfhbe.slvwogatpic?,"

LOST_GAME = "Deal: 26\nMoves: KH-QC 6H-5S"
TALLY = {"played": int, "won": int, "won_unaided": int, "won_clean": int}
TALLY |= {"streak": int, "best_streak": int}
TIMES = {"best_time": int | float, "median_time": int | float}
ODDS = {"winnable": bool, "grade": str, "chance": float, "lines": str}
JSON_KEYS = {
    "deal 1": {"deal": str, "rules": str, "piles": list, "reserve": list},
    "solve --deal 1": {
        "winnable": bool,
        "solution": list,
        "reason": None,
        "file": None,
        "cards": list,
        "deal": str,
    },
    "analyse 34298": {**ODDS, "deal": str, "moves": [{**ODDS, "pair": list, "cause": None}]},
    "puzzle 1": {
        "puzzle": int,
        "theme": str,
        "rules": str,
        "piles": list,
        "reserve": list,
        "winning": list,
    },
    "survey --count 9 --grades": {
        "grades": {"easy": int, "medium": int, "hard": int, "expert": int},
        "hardest": {"deal": str, "chance": float},
    },
    "solve -": {"winnable": bool, "solution": None, "reason": str, "file": str},
    "review -": {
        "result": str,
        "deal_winnable": bool,
        "marks": list,
        "losing_move": int,
        "better": list,
        "cause": {"needed": {"KH": list, "QC": list}, "text": str},
    },
    "survey --count 9": {
        "first": str,
        "rules": str,
        "deals": int,
        "winnable": int,
        "interval": list,
    },
}


def test_released_names_are_still_exported():
    assert {*SIGNATURES, *OTHER_NAMES} <= set(gg.__all__) <= set(vars(gg))
    assert issubclass(gg.AmbiguousTextError, gg.GameTextError)
    assert issubclass(gg.GameTextError, ValueError)
    assert issubclass(gg.IllegalMoveError, ValueError)
    assert issubclass(gg.SurveyInterrupted, KeyboardInterrupt)


@pytest.mark.parametrize("name", SIGNATURES)
def test_released_signature_is_still_accepted(name):
    current = inspect.signature(getattr(gg, name)).parameters
    released = inspect.signature(SIGNATURES[name]).parameters
    for index, old in enumerate(released.values()):
        assert current[old.name].kind == old.kind
        assert current[old.name].default == old.default
        assert old.kind is old.KEYWORD_ONLY or list(current)[index] == old.name
    assert [
        new for new in current if new not in released and current[new].default is current[new].empty
    ] == []


def test_a_released_program_gets_the_same_values():
    game = gg.read_game(LOST_GAME, gg.Rules.parse(text="standard"))
    start, result = game.start, gg.review(game)
    assert game.deal == 26
    assert game.note is None
    assert game.moves[0] == ("KH", "QC")
    assert game.positions[1] == start.play(one="KH", other="QC")
    assert game.position.score == 4
    assert game.position.result == "playing"
    assert len(start.cards) == 52
    assert len(start.exposed) == 12
    assert len(start.piles) == 10
    assert ("KH", "QC") in start.legal_pairs()
    assert result.marks == ("losing", "lost")
    assert result.losing_move == 1
    assert result.result == "playing"
    assert result.deal_winnable is True
    assert result.better[0] == ("KH", "QH")
    assert gg.Rules(10, "stacked", "different-suits", True) == gg.PARLETT
    assert gg.write_game(game).startswith("Rules: standard\nDeal: 26\nReserve: ")
    assert gg.find_deal(6) == 7
    assert gg.daily_deal(date(2026, 12, 25)) == 20261225000000
    assert [round(end, 2) for end in gg.Survey(1, 2000, 1694).interval] == [0.83, 0.86]


def test_a_program_for_1_1_0_gets_the_same_values():
    result, hardest = gg.analyse(gg.deal(34298)), gg.survey(10, grades=True).hardest
    best, cause = result.moves[0], gg.review(gg.read_game(LOST_GAME)).cause
    assert result.grade == "hard"
    assert round(result.chance, 3) == 0.025
    assert result.lines == 1628686017
    assert best.pair == ("4D", "7S")
    assert best.winnable is True
    assert best.grade == "medium"
    assert best.cause is None
    assert round(best.chance, 3) == 0.041
    assert best.lines == 1333018570
    assert list(cause.needed) == ["KH", "QC"]
    assert isinstance(cause.text, str)
    assert hardest.deal == 4
    assert hardest.chance == pytest.approx(gg.win_chance(gg.deal(4)))
    assert "<svg" in gg.deal(1)._repr_svg_()


@pytest.mark.parametrize("command", FLAGS)
def test_released_flags_still_exist(command):
    options = app.get_command(None, command).params
    flag_names = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    assert set(FLAGS[command].split()) <= flag_names


@pytest.mark.slow
def test_released_prompt_commands_are_still_recognised():
    lines = [
        *PROMPT_COMMANDS.replace("\n", ", ").split(", "),
        *PROMPT_SHORTCUTS,
        "nonsense",
        "q",
        "nonsense",
    ]
    process = run_cli("play", "--deal", 100001, stdin="\n".join(lines))
    unknown = [line for line in process.stdout.splitlines() if "nor a command" in line]
    assert process.returncode == 0
    assert [line.split()[0] for line in unknown] == ['"nonsense"']


def matches_type(value, kind):
    """A dict stands for an object with those keys, and a list for a list of its one item."""
    if isinstance(kind, dict):
        return list_mistyped_keys(value, kind) == []
    if isinstance(kind, list):
        return bool(value) and all(matches_type(item, *kind) for item in value)
    return isinstance(value, kind or type(None))


def list_mistyped_keys(output, keys):
    """The keys whose value is not of its released type."""
    return [key for key, kind in keys.items() if not matches_type(output[key], kind)]


@pytest.mark.parametrize("command", JSON_KEYS)
def test_released_json_keys_keep_their_types(command):
    output = json.loads(run_cli(*command.split(), "--json", stdin=LOST_GAME).stdout)
    assert list_mistyped_keys(output, JSON_KEYS[command]) == []


def test_released_stats_keys_keep_their_types():
    run_cli("play", "--deal", 100001, stdin="\n".join(map(" ".join, WINNING_LINE)))
    output = json.loads(run_cli("stats", "--json").stdout)
    assert list_mistyped_keys(output, {**TALLY, **TIMES, "unwinnable": int, "groups": list}) == []
    assert [(group["rules"], group["grade"]) for group in output["groups"]] == [
        ("standard", None),
        ("standard", "hard"),
    ]
    assert list_mistyped_keys(output["groups"][0], {**TALLY, **TIMES}) == []
