"""Planning: pencil marks on cards that the player imagines removed. They do not count as help.

A mark is the number of a pair, or CROSSED_OFF for a single card. Marks on removed cards are
retained, so that undoing the move restores them.
"""

from collections.abc import Mapping, Sequence
from itertools import count

from ...core.cards import RANKS, Card, Pair, describe_card, describe_pair, parse_card
from ...core.errors import quote_input
from ...core.rules import are_partners, explain_mismatch
from ...model.errors import CommandRejectedError, reject_invalid_input
from ..context import Context
from ..view.feedback import Feedback
from ..view.text import describe_pencil_marks

CROSSED_OFF = 0
# The letters that resemble a rank or a digit come last.
_PAIR_LETTERS = "abcdefghmnprstuvwxyziljkoq"


def get_pair_letter(number: int) -> str:
    """Return the letter of pair `number`, or "" for CROSSED_OFF."""
    return _PAIR_LETTERS[(number - 1) % len(_PAIR_LETTERS)] if number else ""


def toggle_planning(context: Context) -> Feedback:
    if not context.cursor.position.cards:
        raise CommandRejectedError("no card is left to plan with")
    context.clear_selection()
    context.state.is_planning = not context.state.is_planning
    context.announcement = f"Planning is {'on' if context.state.is_planning else 'off'}."
    return Feedback()


def toggle_crossed_off(context: Context, input_cards: Sequence[str]) -> Feedback:
    """Cross off each card of `input_cards`, or erase its mark if it has one."""
    marks, sentences = context.pencil_marks, []
    for card in _parse_table_cards(context, input_cards):
        is_marked = card in marks
        marks = _erase_mark(marks, card) if is_marked else {**marks, card: CROSSED_OFF}
        verb = "Brought back" if is_marked else "Crossed off"
        sentences.append(f"{verb} the {describe_card(card)}.")
    return _store_marks(context, marks, " ".join(sentences))


def toggle_pencil_mark(context: Context, card: Card) -> Feedback | None:
    """Continue the incomplete pair with `card`. With none, erase its mark or begin a pair."""
    if not context.is_playable:
        return None
    context.require_card_on_table(card)
    state = context.state
    if not state.is_pencilling and card in context.pencil_marks:
        return toggle_crossed_off(context, [card])
    first = state.inspected_card if state.is_pencilling else None
    if first and first != card:
        return mark_pencil_pair(context, (first, card))
    context.clear_selection()
    if not first:
        state.inspected_card, state.is_pencilling = card, True
    return Feedback()


def mark_pencil_pair(context: Context, input_pair: Pair) -> Feedback:
    first, second = _parse_table_cards(context, input_pair)
    position = context.cursor.position
    if not are_partners(first, second, position.rules):
        raise CommandRejectedError(explain_mismatch(first, second))
    if second not in position.partners(first):
        raise CommandRejectedError("two cards in one pile can never pair")
    marks = _erase_mark(_erase_mark(context.pencil_marks, first), second)
    number = next(number for number in count(1) if number not in marks.values())
    text = f"Pencilled {describe_pair((first, second))}, as pair {get_pair_letter(number)}."
    return _store_marks(context, {**marks, first: number, second: number}, text)


def mark_selected_card(context: Context) -> Feedback | None:
    """Pencil the selected card. With none, begin a pair if planning, or else list the marks."""
    if selected := context.state.selected_card:
        return toggle_pencil_mark(context, selected)
    if context.state.is_planning:
        context.clear_selection()
        context.state.is_pencilling = True
        return Feedback()
    if not (text := describe_pencil_marks(context.cursor.position, context.pencil_marks)):
        raise CommandRejectedError("nothing is pencilled yet: choose a card first")
    return Feedback(text)


def clear_pencil_marks(context: Context) -> Feedback:
    if not context.pencil_marks:
        raise CommandRejectedError("nothing is pencilled")
    _store_marks(context, {}, announcement="")
    return Feedback("Rubbed out. Undo brings it all back.")


def can_undo_marks(context: Context) -> bool:
    """Whether Undo reverts a change of marks. Unless planning, it reverts only their erasure."""
    history = context.state.pencil_history
    is_current = bool(history) and history[-1][0] == context.cursor.game
    return is_current and (context.state.is_planning or not context.pencil_marks)


def undo_marks(context: Context) -> Feedback:
    if not can_undo_marks(context):
        raise CommandRejectedError("there is no mark to undo. To take back a move, stop planning")
    state = context.state
    context.pencil_marks = state.pencil_history[-1][1]
    state.pencil_history = state.pencil_history[:-1]
    context.clear_selection()
    context.announcement = "Your marks are back as they were."
    return Feedback()


def _parse_table_cards(context: Context, input_cards: Sequence[str]) -> list[Card]:
    with reject_invalid_input():
        cards = [parse_card(text) for text in input_cards]
    for card in cards:
        if card in RANKS:
            raise CommandRejectedError(f"{quote_input(card)} could be several cards: add the suit")
        context.require_card_on_table(card)
    return cards


def _store_marks(context: Context, marks: Mapping[Card, int], announcement: str) -> Feedback:
    context.state.pencil_history += ((context.cursor.game, context.pencil_marks),)
    context.pencil_marks, context.announcement = marks, announcement
    context.clear_selection()
    return Feedback()


def _erase_mark(marks: Mapping[Card, int], card: Card) -> dict[Card, int]:
    """Return `marks` without `card` and its pencilled partner."""
    pair_number = marks.get(card) or None
    return {key: number for key, number in marks.items() if key != card and number != pair_number}
