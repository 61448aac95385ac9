"""Parsing stage 1: decode the input into numbered, normalized lines."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, starmap
from typing import NamedTuple

from ..cards import CARD_CHARACTERS
from ..errors import GameTextError, InputError

MAX_BYTES = 1 << 20
# Later stages process each word, so this limit bounds their running time.
MAX_WORDS = 20_000

# Word separators, as the body of a regex class. Spreadsheets add quotes; Markdown adds ` and *.
SEPARATORS = '\\s,;"`*'
_WORD = re.compile(f"[^{SEPARATORS}]+")
# URLs and move lists contain no separators, so their components count as words too.
_COUNTED_WORD = re.compile(f"[^{SEPARATORS}:&?-]+|[:&?-]+")
# In "Deal #7" and "Pile #3: 9D", "#" does not start a comment.
_NUMBER_SIGN = re.compile(r'(deal[ \t,;":]*+)#|(pile|row|reserve|moves?:?) ?#(?=\d+[:.)])', re.I)
_QUOTING_OR_BULLET = re.compile(r"\n(?:[ \t>]|[-\u2022] (?=\w))++")


class Line(NamedTuple):
    number: int
    text: str


def make_line_error(
    line_number: int, cause: object, error_type: type[GameTextError] = GameTextError
) -> GameTextError:
    error = error_type(f"line {line_number}: {cause}")
    error.line, error.reason = line_number, str(cause)
    return error


@contextmanager
def attach_line_number(line_number: int) -> Iterator[None]:
    """Re-raise any InputError from the block as a GameTextError at `line_number`."""
    try:
        yield
    except InputError as error:
        error_type = type(error) if isinstance(error, GameTextError) else GameTextError
        raise make_line_error(line_number, error, error_type) from None


def read_lines(source: str | bytes) -> list[Line]:
    """Return the non-blank lines of `source` without comments, bullets or ">" quoting."""
    text = "\n".join(_decode_source(source).splitlines())
    if "\0" in text:
        line_number = text.count("\n", 0, text.index("\0")) + 1
        raise make_line_error(line_number, "this is not plain text (save the file as UTF-8)")
    # Normalize per character. Normalizing the whole text would sort each run of combining marks, in
    # quadratic time.
    text = text.translate(
        {ord(character): _normalize_character(character) for character in set(text)}
    )
    if "#" in text:
        text = re.sub("#.*", "", _NUMBER_SIGN.sub(r"\1\2 ", text))
    text = _QUOTING_OR_BULLET.sub("\n", f"\n{text}")
    if any(islice(_COUNTED_WORD.finditer(text), MAX_WORDS, None)):
        raise GameTextError(f"the text is over {MAX_WORDS:,} words; a whole game takes under 200")
    lines = starmap(Line, enumerate(text.split("\n")))
    return [line for line in lines if _WORD.search(line.text)]


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def _decode_source(source: str | bytes) -> str:
    if len(source.encode(errors="replace") if isinstance(source, str) else source) > MAX_BYTES:
        raise GameTextError("the text is over 1 MiB; a whole game takes under 1 KB")
    if isinstance(source, str):
        return source
    # Imported here because the static site passes only str and does not ship this package.
    import webencodings

    text: str = webencodings.decode(source, "utf-8")[0]
    return text


def _normalize_character(character: str) -> str:
    if character in CARD_CHARACTERS:
        return f" {CARD_CHARACTERS[character]} "
    if character in "\ufeff\u200b":
        return " "
    # Drop invisible characters: variation selectors, bidirectional marks and soft hyphens.
    if character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf":
        return ""
    # The ASCII form of a superscript or a symbol would extend the number or URL adjacent to it.
    if unicodedata.category(character) in ("No", "So"):
        return character
    # NFKC maps full-width letters and no-break spaces to ASCII.
    normalized = unicodedata.normalize("NFKC", character)
    return normalized if normalized.isascii() else character
