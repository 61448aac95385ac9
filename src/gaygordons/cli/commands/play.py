import os
import sys
from functools import partial
from pathlib import Path

import click

from ...terminal.text import can_show_symbols
from .. import common
from ..exit_status import EXIT_INTERNAL_ERROR, install_sigterm_handler
lazy from ...play.game.urls import launch_game
lazy from ...play.session import Session
lazy from ...storage.store import Store
lazy from ...terminal.app import GameApp, run_app
lazy from ...terminal.plain import Prompt

# Seconds that the full-screen app waits for a locked database.
FULL_SCREEN_LOCK_TIMEOUT = 2


@click.command(epilog="Example: gaygordons play --deal 100001")
@click.argument("file", type=common.FILE_OR_DASH, required=False)
@common.deal_option
@click.option("--plain", is_flag=True, help="A line at a time, for screen readers and scripts.")
@click.option("--brief", is_flag=True, help="As --plain, but say only what changed.")
@click.option(
    "--ascii", "ascii_only", is_flag=True, help="Letters, where suit symbols do not show."
)
@common.rows_option
@common.add_rule_options
def play(
    file: Path | None,
    number: str | None,
    plain: bool,
    brief: bool,
    ascii_only: bool,
    rows: bool,
    rules_spec: str,
) -> None:
    """Play in the terminal.

    FILE holds game text. With no deal named, your current game resumes.
    """
    resolved = common.resolve_game_arguments(file, number, rules_spec, rows)
    is_full_screen = _can_use_full_screen() and not (plain or brief)
    use_symbols = can_show_symbols() and not ascii_only
    store = Store(timeout=FULL_SCREEN_LOCK_TIMEOUT) if is_full_screen else Store()
    session = Session(store, is_prompt=not is_full_screen)
    launch = partial(
        launch_game, resolved=resolved, rules_spec=rules_spec, from_start=not is_full_screen
    )
    view = session.execute_global_command(launch, blocking=True)
    try:
        if is_full_screen:
            if not run_app(GameApp(session, view, use_symbols)):
                sys.exit(EXIT_INTERNAL_ERROR)
        else:
            install_sigterm_handler()
            Prompt(session, view, brief=brief, use_symbols=use_symbols).run_loop()
    finally:
        session.close()
        common.flush_store(store)


def _can_use_full_screen() -> bool:
    """Textual draws on stderr, so all three standard streams must be terminals."""
    streams = sys.stdin, sys.stdout, sys.stderr
    return all(stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
