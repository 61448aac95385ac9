from contextlib import closing
from pathlib import Path

import click

from ..exit_status import print_message
lazy from ...storage.backups import load_backup
lazy from ...storage.store import Store


@click.command(epilog="Example: gaygordons restore games.sqlite3")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def restore(file: Path, yes: bool) -> None:
    """Replace your games with the backup in FILE.

    The backup is checked first, and a copy is kept of the games that it replaces.
    """
    store = Store()
    with closing(load_backup(file, str(file))) as backup:
        if not yes and not click.confirm("Replace your games with this backup?", err=True):
            print_message("Nothing was changed.")
            return
        copy_path = store.replace_with(backup)
    print_message(store.notice)
    copy_note = f" Those that they replaced are kept as {copy_path}." if copy_path else ""
    print_message(f"Your games are restored.{copy_note}")
