"""Prepares the page's files for sending, from the server or the static site."""

import re
from importlib.resources.abc import Traversable

# Only what begins a line is matched, so a string that contains "//" is safe.
_INDENT_AND_COMMENT = re.compile(rb"^ *(?://[^\n]*|/\*.*?\*/)?", re.MULTILINE | re.DOTALL)


def read_asset(file: Traversable) -> bytes:
    """Return the file's bytes, without a script's or a style sheet's comments and indentation.

    Those are a quarter of the page. Newlines stay, so line numbers match the source.
    """
    content = file.read_bytes()
    if not file.name.endswith((".js", ".css")):
        return content
    return _INDENT_AND_COMMENT.sub(lambda match: b"\n" * match[0].count(b"\n"), content)
