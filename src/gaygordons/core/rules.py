"""The four rule options and the pairing rule."""

import itertools
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from .cards import PACK, RANK_NAMES, RANKS, Card, format_list
from .errors import InputError, quote_input, require_type

PARTNER_RANK = dict(zip(RANKS, "T98765432AJKQ", strict=True))
SUIT_RULE = "a King may not take his own Queen"

# Option name in game text -> value in game text -> value of the Rules field.
OPTIONS: dict[str, dict[str, object]] = {
    "piles": {"10": 10, "5": 5},
    "reserve": {"free": "free", "stacked": "stacked"},
    "couples": {"any": "any", "different-suits": "different-suits"},
    "jack-swap": {"off": False, "on": True},
}


@dataclass(frozen=True)
class Rules:
    """One of the 16 rule sets. The defaults are the standard game."""

    piles: Literal[10, 5] = 10
    reserve: Literal["free", "stacked"] = "free"
    couples: Literal["any", "different-suits"] = "any"
    jack_swap: bool = False

    def __post_init__(self) -> None:
        for option, values in OPTIONS.items():
            value = getattr(self, _get_field_name(option))
            if not any(_matches_option_value(value, allowed) for allowed in values.values()):
                allowed = format_list(map(repr, values.values()), "or")
                raise InputError(f"{_get_field_name(option)} must be {allowed}, not {value!r}")

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Parse presets and options, as in "parlett couples=any". Later words take precedence."""
        require_type(text, str, 'rules must be a Rules, or words such as "parlett couples=any"')
        rules = cls()
        text = "=".join(piece.strip() for piece in text.lower().split("="))
        for word in re.findall(r"[^\s,;]+", text):
            option, _, value = word.removeprefix("--").replace("_", "-").partition("=")
            if word in PRESETS:
                rules = PRESETS[word]
            elif option not in OPTIONS:
                known = format_list([*PRESETS, *(f"{name}=" for name in OPTIONS)], "or")
                raise InputError(f"{quote_input(word)} is not a rule (use {known})")
            elif value not in OPTIONS[option]:
                allowed = format_list(OPTIONS[option], "or")
                raise InputError(f"{quote_input(word)}: {option} is {allowed}")
            else:
                change: dict[str, Any] = {_get_field_name(option): OPTIONS[option][value]}
                rules = replace(rules, **change)
        return rules

    def __str__(self) -> str:
        """Return the nearest preset and the options that differ, in the format of `parse`."""
        descriptions = [_describe_from_preset(self, name) for name in PRESETS]
        return " ".join(min(descriptions, key=lambda words: len(words)))


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.parse(rules)


def _describe_from_preset(rules: Rules, preset_name: str) -> list[str]:
    options, defaults = get_rule_options(rules).items(), get_rule_options(PRESETS[preset_name])
    changes = [f"{option}={value}" for option, value in options if value != defaults[option]]
    return [preset_name, *changes]


def _matches_option_value(value: object, allowed: object) -> bool:
    """Test equality, but reject a float such as 10.0. 1 and 0 match True and False."""
    return value == allowed and (isinstance(allowed, bool | str) or hasattr(value, "__index__"))


def _get_field_name(option: str) -> str:
    return option.replace("-", "_")


STANDARD = Rules()
PARLETT = Rules(reserve="stacked", couples="different-suits", jack_swap=True)
PRESETS = {"standard": STANDARD, "parlett": PARLETT}
_OPTION_TOKENS = [[f"{option}={value}" for value in values] for option, values in OPTIONS.items()]
ALL_RULES = tuple(Rules.parse(" ".join(words)) for words in itertools.product(*_OPTION_TOKENS))


def get_rule_options(rules: Rules) -> dict[str, str]:
    """Return each option's value in its game text form."""
    return {
        option: word
        for option, values in OPTIONS.items()
        for word, value in values.items()
        if value == getattr(rules, _get_field_name(option))
    }


def get_pile_height(rules: Rules) -> int:
    return 50 // rules.piles


def are_partners(one: Card, other: Card, rules: Rules) -> bool:
    """Return whether two cards form a pair. This is the only implementation of the rule."""
    if one == other or PARTNER_RANK[one[0]] != other[0]:
        return False
    return one[1] != other[1] or not has_suit_constraint(one, rules)


def has_suit_constraint(card: Card, rules: Rules) -> bool:
    """Return whether `rules` forbid `card` a partner of its own suit."""
    return card[0] in "KQ" and rules.couples == "different-suits"


def list_pack_partners(card: Card, rules: Rules) -> list[Card]:
    return [other for other in PACK if are_partners(card, other, rules)]


def explain_mismatch(one: Card, other: Card) -> str:
    """Return the reason why two cards do not form a pair."""
    ranks = {one[0], other[0]}
    if one == other:
        return "a card cannot pair with itself"
    if ranks == {"K", "Q"}:
        return SUIT_RULE
    for court, partner in (("J", "another Jack"), ("K", "a Queen"), ("Q", "a King")):
        if court in ranks:
            return f"a {RANK_NAMES[court]} pairs only with {partner}"
    total = RANKS.index(one[0]) + RANKS.index(other[0]) + 2
    return f"{RANK_NAMES[one[0]]} and {RANK_NAMES[other[0]]} make {total}, not 11"
