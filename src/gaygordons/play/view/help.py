"""Help text, key bindings and display names, which every front end shares."""

from dataclasses import dataclass

from ...core.rules import PARLETT, STANDARD, Rules, get_rule_options
from ...model.settings import DealKind
from .types import Action, CardMark, Dialog, HowToPlay

AIM = "Clear the table, two uncovered cards at a time:"

PILE_KEYS = "1234567890"
RESERVE_KEYS = "zx"

# Every click on one of these buttons counts. On any other, a double click is one press.
REPEATABLE_ACTIONS: list[Action] = ["undo", "redo", "next", "previous", "earlier", "later"]


@dataclass(frozen=True)
class KeyBinding:
    key: str
    action: Action | Dialog
    name: str


KEY_BINDINGS = [
    KeyBinding("u", "undo", "Undo"),
    KeyBinding("y", "redo", "Redo"),
    KeyBinding("r", "restart", "Restart"),
    KeyBinding("n", "new", "New deal or puzzle"),
    KeyBinding("d", "choose", "Choose a deal"),
    KeyBinding("f", "finish", "Finish the last moves"),
    KeyBinding("=", "pairs", "List the pairs"),
    KeyBinding("*", "plan", "Plan, or stop"),
    KeyBinding("/", "pencil", "Pencil a pair"),
    KeyBinding("backspace", "rub-out", "Rub out all"),
    KeyBinding("h", "hint", "Hint"),
    KeyBinding("b", "rewind", "Back to my mistake"),
    KeyBinding("e", "why", "Why is it lost?"),
    KeyBinding(".", "next", "Next step"),
    KeyBinding(",", "previous", "Previous step"),
    KeyBinding("]", "later", "Next risky move"),
    KeyBinding("[", "earlier", "Previous risky move"),
    KeyBinding("s", "show", "Show me, or stop"),
    KeyBinding("l", "live", "Warn me when I go wrong"),
    KeyBinding("v", "review", "Review"),
    KeyBinding("w", "other-attempt", "Another attempt"),
    KeyBinding("o", "play-on", "Play on from here"),
    KeyBinding("g", "back", "Back to the game"),
    KeyBinding("a", "learn", "Learn"),
    KeyBinding("t", "record", "My games"),
    KeyBinding("p", "pause", "Pause"),
    KeyBinding("i", "score", "Score on or off"),
    KeyBinding("c", "clock", "Clock on or off"),
    KeyBinding("?", "help", "Help"),
]

CARD_MARK_NAMES: dict[CardMark, str] = {
    "hint": "winning",
    "losing": "losing",
    "move": "played next",
    "reason": "part of the reason",
}

# The meaning of each marker that appears when a card is selected.
MARKER_LEGEND = {
    "partner": "A partner that you can take",
    "buried partner": "A partner, still covered",
    "rival": "A rival, which wants the same partners",
}

# The kinds to choose from. "winnable", of any grade, can still be typed at the prompt.
DEAL_KINDS: dict[DealKind, str] = {
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
    "expert": "Expert",
    "any": "Any shuffle",
}
GRADE_NOTE = "From easy to expert, every deal can be won by reasoning, with no guessing."


@dataclass(frozen=True)
class RuleChoice:
    option: str
    name: str
    # (serialized value, display name) pairs. JavaScript would sort a dict's key "5" first.
    values: list[tuple[str, str]]


RULE_CHOICES = [
    RuleChoice("piles", "Piles", [("10", "Ten of five"), ("5", "Five of ten")]),
    RuleChoice("reserve", "Reserve", [("free", "Both free"), ("stacked", "Stacked")]),
    RuleChoice(
        "couples", "King and Queen", [("any", "Any suits"), ("different-suits", "Different suits")]
    ),
    RuleChoice("jack-swap", "Jack swap", [("off", "Off"), ("on", "On")]),
]

_OPTION_NAMES = {
    "5": "five piles",
    "stacked": "stacked reserve",
    "different-suits": "couples of different suits",
    "on": "Jack swap",
}


def format_rules_name(rules: Rules) -> str:
    if rules == STANDARD:
        return "standard rules"
    if rules == PARLETT:
        return "Parlett's rules"
    values = get_rule_options(rules).values()
    return ", ".join(_OPTION_NAMES[value] for value in values if value in _OPTION_NAMES)


def format_rules_label(rules: Rules) -> str:
    """The rules' name for a title, which omits the standard rules."""
    return "" if rules == STANDARD else format_rules_name(rules)


def list_pair_kinds(rules: Rules) -> list[str]:
    other_suit = " of another suit" if rules.couples == "different-suits" else ""
    return [
        "two numbers that make 11 (Ace is 1)",
        f"a King with a Queen{other_suit}",
        "a Jack with a Jack",
    ]


def build_help(rules: Rules, unavailable_actions: list[Action]) -> HowToPlay:
    reserve = "either can be taken" if rules.reserve == "free" else "the upper one must go first"
    paragraphs = [
        "Only the last card of a pile is uncovered, but you can see them all, so plan ahead."
        f" The reserve is two spare cards: {reserve}.",
        "A win earns three stars. It earns two if you took moves back, and one if you had help.",
    ]
    if rules.jack_swap:
        paragraphs.append(
            "The Jack swap is done for you in dealing: a pile with exactly three Jacks trades its"
            " middle one for a card of the reserve."
        )
    return HowToPlay(AIM, list_pair_kinds(rules), paragraphs, unavailable_actions)


def format_duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    minutes, remainder = divmod(int(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{remainder:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{remainder:02}"
