"""Generates messages.d.ts from `messages.py`. Run `python -m gaygordons.web.typescript`."""

import json
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ..play.view import types
from ..solver.explain import proofs
from ..solver.search import grades
from . import messages

PATH = Path(__file__).with_name("static") / "messages.d.ts"

_PRIMITIVE_TYPES = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}
# An alias has no name at run time, so the exported ones are listed here.
_ALIASES: dict[str, Any] = {
    "Request": messages.Request,
    "Action": types.Action,
    "Dialog": types.Dialog,
    "ModeKind": types.ModeKind,
    "Tone": types.Tone,
    "CardMark": types.CardMark,
    "Event": types.Event,
    "DealKind": types.DealKind,
    "Grade": grades.Grade,
    "Trap": proofs.Trap,
}


def generate_declarations() -> str:
    # Formatting a class appends the classes that it references to this list.
    classes: list[type] = [messages.Envelope, messages.ApiResponse]
    declarations = [
        "// Generated from messages.py by `python -m gaygordons.web.typescript`. Do not edit.",
        "export type Card = string;\nexport type Pair = [Card, Card];",
    ]
    for name, alias in _ALIASES.items():
        declarations.append(f"export type {name} = {_expand_type(alias, classes)};")
    for message_class in classes:
        optional_keys = getattr(message_class, "__optional_keys__", ())
        members = [
            f"  {name}{'?' if name in optional_keys else ''}: {_format_type(hint, classes)};\n"
            for name, hint in get_type_hints(message_class).items()
        ]
        declarations.append(f"export interface {message_class.__name__} {{\n{''.join(members)}}}")
    return "\n\n".join(declarations) + "\n"


def _format_type(hint: Any, classes: list[type]) -> str:
    for name, alias in _ALIASES.items():
        if hint == alias:
            return name
    return _expand_type(hint, classes)


def _expand_type(hint: Any, classes: list[type]) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _PRIMITIVE_TYPES:
        return _PRIMITIVE_TYPES[hint]
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return f"Array<{_format_type(arguments[0], classes)}>"
    if origin is None and (is_dataclass(hint) or issubclass(hint, dict)):
        if hint not in classes:
            classes.append(hint)
        return str(hint.__name__)
    argument_types = [_format_type(argument, classes) for argument in arguments]
    if origin in (Union, UnionType):
        return " | ".join(argument_types)
    if origin is tuple:
        return f"[{', '.join(argument_types)}]"
    if origin is dict:
        return f"{{ [key in {argument_types[0]}]: {argument_types[1]} }}"
    raise TypeError(f"no TypeScript equivalent for the type hint {hint}")


if __name__ == "__main__":
    PATH.write_text(generate_declarations(), "utf-8", newline="\n")
