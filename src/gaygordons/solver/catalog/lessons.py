"""The lessons. Each has an idea, and positions in which ignoring it loses."""

from typing import NamedTuple

from ...core.cards import Card, Pair
from ...core.deals import deal
from ...core.position import Position
from ..explain.habits import HABIT_NAMES, Habit
from ..explain.proofs import TRAP_NAMES, Trap

_TITLES = TRAP_NAMES | HABIT_NAMES


class BasicsPart(NamedTuple):
    instruction: str
    position: Position


class WorkedExample(NamedTuple):
    """Pencil marks that a position opens with: a losing pair, and the cards then crossed off."""

    part_index: int
    pair: Pair
    crossed_off: tuple[Card, ...]


class Lesson(NamedTuple):
    """URLs refer to `positions` by index, so released positions must keep their indexes."""

    subject: Trap | Habit
    idea: str
    positions: tuple[Position, ...]
    # Instructions that replace `idea` for the last positions, one each.
    refinements: tuple[str, ...] = ()
    example: WorkedExample | None = None

    def get_instruction(self, part_index: int) -> str:
        refinement_index = part_index - (len(self.positions) - len(self.refinements))
        return self.refinements[refinement_index] if refinement_index >= 0 else self.idea

    @property
    def title(self) -> str:
        return _TITLES[self.subject]


def get_lesson_number(subject: Trap | Habit) -> int:
    return 1 + [lesson.subject for lesson in LESSONS].index(subject)


def _parse_positions(*layouts: str) -> tuple[Position, ...]:
    """Parse `layouts`, in which "/" separates piles and each pile lists its bottom card first."""
    return tuple(
        Position(tuple(tuple(pile.split()) for pile in layout.split("/"))) for layout in layouts
    )


# Lesson 0: three small positions that introduce the rules.
BASICS = (
    BasicsPart(
        "Pair two cards that make 11 (Ace is 1), King and Queen, or two Jacks.",
        Position((("JD", "9C"), ("QS", "2D"), ("JC", "KH"))),
    ),
    BasicsPart(
        "Don't strand a 4 and a 7 in one pile: they could never pair.",
        Position((("4H", "7C"), ("7D",), ("4S",))),
    ),
    BasicsPart(
        "An Ace is 1. Given a choice, take from the tallest piles first.",
        Position((("8S", "TH", "KD", "3H"), ("AC", "QC", "8D"), ("3C",))),
    ),
)
LESSONS = (
    Lesson(
        "one-pile",
        "Cards in one pile never pair. Don't leave a card and its last partner in the same pile.",
        _parse_positions(
            "2C 9C / 9D / 2D",
            "JH AS / JS JD / AC TH / JC TS",
            "6D / KH QD / JH KC / 4D 6S 5C JC / 5S / 7S QH",
        ),
    ),
    Lesson(
        "crowded",
        "Matching cards in one pile each need a partner from another pile. Save those partners.",
        _parse_positions(
            "8C 3C 8D / 3D / 8H / 3H",
            "2S 9D / 3H 2H / 9C 2D 8D 9S",
            "TC 6D / 5C AC 6S / TS 6C 6H 5H 5D / AH 5S",
        ),
    ),
    Lesson(
        "two-piles",
        "If two piles each bury the partner that the other needs, neither can move."
        " Open one of them with a partner from outside.",
        _parse_positions(
            "9D 5C / 6H 2S / 6D / 5D",
            "KH KD / QD AH / TH / TC JC / JD AC QS",
            "3H / 6S 8C KD KS / QC / 5H 3D / 8H / QH 8D 3C",
        ),
    ),
    Lesson(
        "buried-ends",
        "Your last pair must be two cards with nothing under them. Find two, and save them.",
        _parse_positions(
            "5H 6H JD / 5C / JS 6S / 6C / 5S",
            "9S / 7C / 9H 4S 4H KS / 7S QD 2S / 2H",
            "3D / 3S 2H 8S JH 2C / 8D / 9D 8C 3H JD / 9S",
        ),
    ),
    Lesson(
        "tall-piles",
        "When you see no trap, take from the tallest piles. They have the most to uncover.",
        _parse_positions(
            "9C JH 6S 5H 2C / 2S 9S / JC 6D / 5S",
            "9D 2C / TC 2H 2D 9H 9C / TS 2S / 9S / AC AH",
            "AS KH KC AD QH / AH KS / TH TD / QD / AC TC / TS QS",
        ),
    ),
    Lesson(
        "pairs-coming",
        "Look under a pair before you take it. Prefer to uncover cards whose partners are showing.",
        _parse_positions(
            "9C 2H / JH 2D / JD 4S / 7C 9H",
            "AC TD 3D / 8D AS 3S / AD TH / TC 8S",
            "8H 3C 2D / 8C TH 9D / 2S 7C 9H / 3D AC 4S",
        ),
    ),
    Lesson(
        "tangle",
        "Imagine a pair gone. Cross off any uncovered card with a partner uncovered or crossed off,"
        " and repeat. If cards are left, that pair loses.",
        (
            *_parse_positions(
                "QC / 5C 7S KD / 4S QD / KC 6D",
                "7D / 6D KS 7C / 4C / 4S TD / 5D / AC QC",
                "5H 7S AS / AC 6D 9S / 2H / TD / 9H 4C TS / 2D",
                "5C / 3C QD QC 4H 2H / 6S 2D / 2S JD 6H KS / 7H 9S 9D / 8C JH / AH KD 5H / TC 9H",
                "JS QS 7D / 4H 9H KC 8H 2D / 4C AS / 7C 5H 4S / TS / TC JC 4D / 7S 3D 2C 6C QC"
                " / 8S KD AH / 7H 3S 6D 9C 5D",
            ),
            deal(35315),
            *_parse_positions(
                "9D AC / 7S 3D TS / TH 4H / 2H 9H KH / QC AH / 8S 2D",
                "2H TC 7H / 4D 6S / 4S 6D 5D TH / 5C 7C QH / 9C KH AD / AS",
            ),
        ),
        (
            "As you cross off, remember that matching cards in one pile need a partner each.",
            "A card with only one partner claims it. As you cross off, let no other card use it.",
            "Try it all on a whole deal. With Plan on, you can cross off on the table.",
            "From the buried ends, cross off a deepest card if a partner is deepest or crossed off."
            " With the lettered pair gone, only two can go, so it loses.",
            "Turn Plan on. Cross off a pair, and then go on from the buried ends."
            " If cards are left, that pair loses.",
        ),
        WorkedExample(6, ("AC", "TS"), ("9D", "2H")),
    ),
)
