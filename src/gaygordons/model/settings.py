"""The player's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args, get_type_hints

from ..core.errors import quote_input
from .errors import CommandRejectedError

DealKind = Literal["winnable", "easy", "medium", "hard", "expert", "any"]


@dataclass(frozen=True)
class Settings:
    # This is None until the player has chosen a kind of deal.
    deals: DealKind | None = None
    live_status: bool = False
    show_score: bool = True
    show_clock: bool = True
    four_colours: bool = False
    theme: Literal["system", "light", "dark"] = "system"
    sound: bool = False
    letter_keys: bool = True
    # Whether the player has been shown which cards pair, and has taken a few.
    taught: bool = False
    # The number of dead ends reached, capped at 2. The first one prompts to enable warnings.
    dead_ends: int = 0


SETTING_TYPES = get_type_hints(Settings)


def is_valid_setting(name: str, value: object) -> bool:
    return name in SETTING_TYPES and _is_instance(value, SETTING_TYPES[name])


def _is_instance(value: object, hint: object) -> bool:
    """Check `value` against a type, union or Literal. Types are compared too, as 1 == True."""
    if members := get_args(hint):
        return any(_is_instance(value, member) for member in members)
    # JavaScript writes 1.0 as 1.
    is_whole_float = hint is float and type(value) is int
    return type(value) is hint or is_whole_float or (type(value), value) == (type(hint), hint)


def apply_setting_changes(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    for name, value in changes.items():
        if not is_valid_setting(name, value):
            raise CommandRejectedError(f"there is no setting {quote_input(f'{name}={value}')}")
    return replace(settings, **changes)
