"""The command-line interface. Commands import slow modules lazily, to keep startup fast."""

import sys

from .exit_status import run_with_error_handling
lazy from .app import run_command


def main(arguments: list[str] | None = None) -> None:
    # The lambda defers the lazy import until Ctrl-C and import errors are handled.
    sys.exit(run_with_error_handling(lambda: run_command(arguments)))
