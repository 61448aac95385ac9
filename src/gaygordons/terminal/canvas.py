"""A character grid that stores a style and a click target for each cell."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len

from ..core.cards import Card, Pair
from .keys import KeyAction

_ASCII_TRANSLATION = str.maketrans("♣♦♥♠←→┌┐└┘─│┏┓┗┛━┃╔╗╚╝═║", "CDHS<>..''-|++++=|######")


@dataclass(frozen=True)
class Button:
    name: KeyAction


# A click target. An int is the index of a review step.
Target = Card | Pair | Button | int


class Span(NamedTuple):
    """Styled text that is not split when a row is wrapped."""

    text: str
    style: str = ""
    target: Target | None = None


Row = list[Span]


def measure_row(row: Row) -> int:
    return cell_len(" ".join(span.text for span in row))


def wrap_rows(paragraphs: Iterable[Row], width: int) -> list[Row]:
    rows: list[Row] = []
    for paragraph in filter(None, paragraphs):
        rows.append([])
        for span in paragraph:
            # Split a span that exceeds `width`, such as a file name.
            for start in range(0, len(span.text), width):
                chunk = span._replace(text=span.text[start : start + width])
                if rows[-1] and measure_row([*rows[-1], chunk]) > width:
                    rows.append([])
                rows[-1].append(chunk)
    return rows


class Canvas:
    def __init__(self, width: int, height: int, use_symbols: bool) -> None:
        self.width, self.height, self.use_symbols = width, height, use_symbols
        # A cell has the fields of Span, but is a plain tuple, which is faster to construct.
        blank: tuple[str, str, Target | None] = " ", "", None
        self.rows = [[blank] * width for _ in range(height)]

    def draw_text(
        self, x: int, y: int, text: str, style: str = "", target: Target | None = None
    ) -> None:
        text = text if self.use_symbols else text.translate(_ASCII_TRANSLATION)
        for column, char in enumerate(text, x):
            if 0 <= column < self.width and 0 <= y < self.height:
                self.rows[y][column] = char, style, target

    def get_target(self, x: int, y: int) -> Target | None:
        return self.rows[y][x][2] if 0 <= x < self.width and 0 <= y < self.height else None

    def draw_row(self, x: int, y: int, row: Row) -> None:
        for span in row:
            self.draw_text(x, y, *span)
            x += len(span.text) + 1
