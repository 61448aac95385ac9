from pathlib import Path

import click

from ...core.svg import render_svg
from .. import common


@click.command(epilog='Example: gaygordons picture --deal 100001 --mark "9D 2C" > deal.svg')
@click.argument("file", type=common.FILE_OR_DASH, required=False)
@common.deal_option
@click.option("--mark", multiple=True, metavar="CARDS", help='Cards to mark, such as "9D 2C".')
@click.option("--arrow", multiple=True, metavar="CARD-CARD", help="An arrow; may be repeated.")
@click.option("--fade", multiple=True, metavar="CARDS", help="Cards to fade.")
@click.option("--caption", default="", metavar="TEXT", help="Text above the cards.")
@click.option("--white", is_flag=True, help="A white background, for print.")
@common.rows_option
@common.add_rule_options
def picture(
    file: Path | None,
    number: str | None,
    mark: tuple[str, ...],
    arrow: tuple[str, ...],
    fade: tuple[str, ...],
    caption: str,
    white: bool,
    rows: bool,
    rules_spec: str,
) -> None:
    """Write a position as SVG to standard output.

    FILE holds game text, and - is standard input.
    """
    svg = render_svg(
        common.require_game(file, number, rules_spec, rows),
        marked=" ".join(mark),
        arrows=arrow,
        faded=" ".join(fade),
        caption=caption,
        background="white" if white else "green",
    )
    # Character references survive whatever encoding the shell redirects in.
    print(svg.encode("ascii", "xmlcharrefreplace").decode())
