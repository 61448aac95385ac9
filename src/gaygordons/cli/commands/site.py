from pathlib import Path

import click

from ..exit_status import print_message
lazy from ...web.site.build import write_site


@click.command(epilog="Example: gaygordons site public")
@click.argument("output_directory", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--address",
    "base_url",
    default="",
    metavar="URL",
    help="Where the site will be published. A link to it then shows a picture in chats.",
)
def site(output_directory: Path, base_url: str) -> None:
    """Write the game as a static site, for any file host.

    DIR must be new, empty, or written by this command before. Needs Node.js, with npm.
    """
    write_site(output_directory, base_url)
    instructions = "Publish that folder, or try it with `python -m http.server`."
    print_message(f"The site is in {output_directory}. {instructions}")
