from pathlib import Path

import click

from ..exit_status import print_message
lazy from ...storage.backups import write_backup
lazy from ...storage.store import Store


@click.command(epilog="Example: gaygordons backup games.sqlite3")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def backup(file: Path) -> None:
    """Copy your games, record and settings to FILE.

    It is safe while a game is open. An earlier backup at FILE is replaced only if your saved games
    descend from it. No other file is ever replaced.
    """
    store = Store()
    try:
        write_backup(store, file)
    finally:
        print_message(store.notice)
    print_message(f"Your games are copied to {file}.")
