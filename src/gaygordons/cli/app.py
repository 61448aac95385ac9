"""The root command group and its global options."""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager

import click
lazy from click.shell_completion import shell_complete

from .. import __version__
from ..core.errors import InputError
from . import commands
from .exit_status import EXIT_BROKEN_PIPE, EXIT_ERROR, EXIT_INTERRUPTED, EXIT_SUCCESS, print_message

_GLOBAL_OPTIONS = ("-h", "--help", "--version", "--show-completion")


def run_command(arguments: list[str] | None) -> int:
    """Run a command. Click's errors are handled here: its exit status 1 would mean unwinnable."""
    try:
        return app.main(arguments, prog_name="gaygordons", standalone_mode=False) or EXIT_SUCCESS
    except click.UsageError as error:
        # `error.show()` would write an argument's control characters to the terminal.
        print_message(f"gaygordons: {error.format_message()}")
        command_path = error.ctx.command_path if error.ctx else "gaygordons"
        print_message(f"Try '{command_path} --help' for help.")
        return EXIT_ERROR
    except click.Abort as abort:
        if isinstance(abort.__context__, EOFError):
            raise InputError("the input ended before the question was answered") from None
        return EXIT_INTERRUPTED


@contextmanager
def _handle_broken_pipe() -> Iterator[None]:
    """Exit with EXIT_BROKEN_PIPE on a broken pipe, where Click would exit with 1."""
    try:
        yield
    except BrokenPipeError:
        raise click.exceptions.Exit(EXIT_BROKEN_PIPE) from None


class _LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    @_handle_broken_pipe()
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first_word = args[0].partition("=")[0] if args else "-"
        is_command_omitted = first_word.startswith("-") and first_word not in _GLOBAL_OPTIONS
        # Default to `web`, except during shell completion, when a command name may still follow.
        if is_command_omitted and not ctx.resilient_parsing:
            args = ["web", *args]
        return super().parse_args(ctx, args)

    @_handle_broken_pipe()
    def invoke(self, ctx: click.Context) -> object:
        return super().invoke(ctx)


def _print_completion_script(
    context: click.Context, _option: click.Parameter, shell: str | None
) -> None:
    if shell and not context.resilient_parsing:
        status = shell_complete(app, {}, "gaygordons", "_GAYGORDONS_COMPLETE", f"{shell}_source")
        context.exit(status)


@click.group(
    cls=_LazyCommandGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: gaygordons solve --deal 100001",
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.option(
    "--show-completion",
    type=click.Choice(["bash", "zsh", "fish"]),
    callback=_print_completion_script,
    is_eager=True,
    expose_value=False,
    help="Print a script that makes this shell complete the command.",
)
def app() -> None:
    """Play, study and solve Gay Gordons (Exit). With no command, play in the browser."""
