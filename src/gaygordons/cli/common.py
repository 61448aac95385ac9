"""Options and helpers that several commands share."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..core.cards import format_count
from ..core.deals import deal, parse_deal_number, try_parse_deal_number
from ..core.errors import InputError
from ..core.game import Game
from ..core.rules import OPTIONS, PRESETS, Rules
from ..core.text.headings import format_titled_table
from ..core.text.lines import MAX_BYTES
from ..core.text.urls import find_url_parameters
from ..solver.catalog.resolver import ResolvedGame, resolve_text
from .exit_status import print_message
lazy from ..storage.store import Store

type _Callback = Callable[..., None]

FILE_OR_DASH = click.Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rows_option = click.option("--rows", is_flag=True, help="Read the lines as rows across the table.")
deal_option = click.option("--deal", "number", metavar="N", help="A deal's number.")


def _create_choice_option(name: str, help_text: str) -> Callable[[_Callback], _Callback]:
    return click.option(f"--{name}", type=click.Choice(OPTIONS[name]), help=help_text)


def add_rule_options(command: _Callback) -> _Callback:
    """Add the rule options to `command`, which receives their values as one `rules_spec`."""

    @click.option(
        "--rules", type=click.Choice(PRESETS), help="A preset, which the next four override."
    )
    @_create_choice_option("piles", "Ten piles of five, or five of ten.")
    @_create_choice_option("reserve", "Both cards uncovered, or the upper one first.")
    @_create_choice_option("couples", "Which Queen a King may take.")
    @click.option(
        "--jack-swap/--no-jack-swap", default=None, help="Break up three Jacks in a pile."
    )
    @wraps(command)
    def invoke_command(rules: str | None, jack_swap: bool | None, **kwargs: Any) -> None:
        overrides = {option: kwargs.pop(option) for option in ("piles", "reserve", "couples")}
        if jack_swap is not None:
            overrides["jack-swap"] = "on" if jack_swap else "off"
        tokens = [rules] if rules else []
        tokens += [f"{option}={value}" for option, value in overrides.items() if value]
        command(rules_spec=" ".join(tokens), **kwargs)

    return invoke_command


def flush_store(store: Store) -> None:
    store.flush()
    print_message(store.event_notice)


def read_game_argument(path: Path, rules_spec: str, rows: bool) -> ResolvedGame:
    """Read the game that a FILE argument specifies.

    `-` is standard input. If no such file exists, `path` may be a deal number or a URL.
    """
    name = "standard input" if str(path) == "-" else str(path)
    if is_file_argument(path):
        with click.open_file(path, "rb") as file:
            text: str | bytes = file.read(MAX_BYTES + 1)
    elif try_parse_deal_number(name):
        return ResolvedGame(create_numbered_game(name, rules_spec), {})
    else:
        name, text = "the address", name
    try:
        resolved = resolve_text(text, rules_spec, rows=rows)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if resolved.game.note:
        print_message(f"note: {name}: {resolved.game.note}")
    return resolved


def is_file_argument(path: Path) -> bool:
    """Return whether `path` denotes a file, existing or not, rather than a deal number or URL."""
    name = str(path)
    # Path.exists raises OSError for a URL longer than the file name limit.
    return os.path.lexists(name) or not (try_parse_deal_number(name) or find_url_parameters(name))


def create_numbered_game(number: str, rules_spec: str) -> Game:
    return Game(deal(number, Rules.parse(rules_spec)), (), parse_deal_number(number))


def resolve_game_arguments(
    path: Path | None, number: str | None, rules_spec: str, rows: bool
) -> ResolvedGame | None:
    """Return the game that FILE or --deal specifies, or None if both are omitted."""
    if path and number is not None:
        raise InputError("give a file or --deal, not both")
    if path:
        return read_game_argument(path, rules_spec, rows)
    return None if number is None else ResolvedGame(create_numbered_game(number, rules_spec), {})


def require_game(path: Path | None, number: str | None, rules_spec: str, rows: bool) -> Game:
    if not (resolved := resolve_game_arguments(path, number, rules_spec, rows)):
        raise InputError("give either a file, or - for standard input, or --deal N")
    return resolved.game


def format_game_table(game: Game, path: Path | None, move_count: int | None = None) -> str:
    """Format the position after `move_count` moves (default: all), titled by file or deal."""
    if path and is_file_argument(path) and str(path) != "-":
        title = str(path)
    else:
        title = "Your layout" if game.deal is None else f"Deal {game.deal}"
    move_count = len(game.moves) if move_count is None else move_count
    details = [f"after {format_count(move_count, 'move')}"] if move_count else []
    return format_titled_table(title, game.positions[move_count], *details)
