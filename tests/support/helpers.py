"""Shared test helpers, and an independent reference implementation of the rules."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

from hypothesis import strategies as st

from gaygordons import Game, Rules, deal, solve
from gaygordons.core.rules import ALL_RULES

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "gaygordons"]

WINNING_LINE = solve(deal(100001)).solution
# Deal 26: the first move is a losing move, and no legal pair remains after the third.
LOSING_LINE = (("KH", "QC"), ("6H", "5S"), ("7C", "4S"))


def load_cases(name):
    return json.loads((CASES / f"{name}.json").read_text("utf-8"))


def get_case_rules(case):
    rules = case["rules"]
    return Rules.parse(rules) if isinstance(rules, str) else Rules(**rules)


def run_cli(*arguments, stdin="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=120,
    )


# The key of each server that `run_server` is running, by port.
_SERVER_KEYS = {}


@contextmanager
def run_server(*arguments, command=COMMAND, **options):
    """Start a server subprocess. Yield the process and its URL without the key."""
    command_line = [*command, "web", "--no-browser", *map(str, arguments or ("--port", 0))]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command_line, **pipes, **options) as process:
        port = None
        try:
            url_match = re.search(r"(http://\S+)#(\w+)", process.stdout.readline())
            assert url_match, process.stderr.read()
            port = urlsplit(url_match[1]).port
            _SERVER_KEYS[port] = url_match[2]
            yield process, url_match[1]
        finally:
            _SERVER_KEYS.pop(port, None)
            process.kill()


def get_server_key(url):
    return _SERVER_KEYS[urlsplit(url).port]


def add_server_key(url):
    """Append the server's key as the fragment. A URL of the static site is unchanged."""
    return f"{url}#{get_server_key(url)}" if urlsplit(url).port in _SERVER_KEYS else url


def make_key_header(url):
    return {"Authorization": f"Bearer {get_server_key(url)}"}


@cache
def is_pair(first_card, second_card, rules):
    first_rank, second_rank = map(" A23456789TJQK".index, (first_card[0], second_card[0]))
    if first_rank + second_rank == 25:
        return rules.couples == "any" or first_card[1] != second_card[1]
    return first_rank + second_rank == 11 or first_rank == second_rank == 11


def get_stacks(position):
    is_reserve_free = position.rules.reserve == "free"
    reserve = [(card,) for card in position.reserve] if is_reserve_free else [position.reserve]
    return (*position.piles, *reserve)


def list_exposed_pairs(stacks, rules):
    exposed_cards = [stack[-1] for stack in stacks if stack]
    return [pair for pair in combinations(exposed_cards, 2) if is_pair(*pair, rules)]


def is_winnable_exhaustively(position):
    return can_clear(get_stacks(position), position.rules)


def can_clear(start, rules):
    """Return whether any move sequence clears the stacks `start`, by exhaustive search."""

    @cache
    def can_clear_stacks(stacks):
        return not any(stacks) or any(
            can_clear_stacks(
                tuple(stack[:-1] if stack and stack[-1] in pair else stack for stack in stacks)
            )
            for pair in list_exposed_pairs(stacks, rules)
        )

    return can_clear_stacks(start)


@st.composite
def generate_games(draw):
    rules, number = draw(st.sampled_from(ALL_RULES)), draw(st.integers(1, 10**20))
    start = position = deal(number, rules)
    moves = []
    for _ in range(draw(st.integers(0, 26))):
        if pairs := position.legal_pairs():
            moves.append(draw(st.sampled_from(pairs)))
            position = position.play(*moves[-1])
    return Game(start, tuple(moves), number)
