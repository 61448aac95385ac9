"""The view's pencil marks, and its text and buttons while the player is planning."""

from dataclasses import replace

from ...core.cards import describe_card, format_text
from ..context import Context
from ..training.curriculum import LESSON_GOAL
from ..view.text import build_message
from ..view.types import ActionButton, View
from .pencil import can_undo_marks, get_pair_letter


def add_planning_fields(context: Context, view: View) -> View:
    """Add the fields that override the mode's. None of them affects the table's geometry."""
    state = context.state
    marks = {
        card: get_pair_letter(number)
        for card, number in sorted(context.pencil_marks.items(), key=lambda mark: mark[1])
        if card in view.table.partners
    }
    view = replace(view, pencil_marks=marks, toolbar=_build_toolbar(context, view))
    erase_button = ActionButton("rub-out", "Rub out all", enabled=bool(marks))
    # A review has no Undo in its toolbar.
    if view.mode == "review" and not marks and can_undo_marks(context):
        erase_button = ActionButton("undo", "Bring back")
    if state.is_planning:
        view = _add_crossing_off_fields(view, erase_button)
    elif erase_button.enabled and not view.buttons:
        # Beside another button, this one would leave the message too little room.
        view = replace(view, buttons=(erase_button,))
    if not state.is_pencilling:
        return view
    prompt = "Choose two cards to pencil as a pair."
    if card := state.inspected_card:
        prompt = format_text(t"Pencil the {describe_card(card)} with which partner?")
    buttons = (ActionButton("put-down", "Cancel"),)
    return replace(
        view, card_action="pencil", message=build_message(prompt), primer="", buttons=buttons
    )


def _add_crossing_off_fields(view: View, erase_button: ActionButton) -> View:
    # A pile's key selects its last unmarked card, so repeated presses go down the pile.
    keys = {
        key: tuple(card for card in cards if card not in view.pencil_marks) or cards
        for key, cards in view.table.keys.items()
    }
    headline, instruction = "", "Choose cards to cross off."
    if view.mode == "lesson":
        headline, instruction = view.headline, view.message.text.removesuffix(f" {LESSON_GOAL}")
    return replace(
        view,
        headline=headline,
        message=build_message(instruction, "To play, turn Plan off."),
        card_action="cross-off",
        table=replace(view.table, keys=keys),
        buttons=(ActionButton("pencil", "Pair two"), erase_button),
        tone="plain",
        primer="",
        judged_pairs=(),
    )


def _build_toolbar(context: Context, view: View) -> tuple[ActionButton, ...]:
    """Insert Plan before the mode's last button, and enable Undo for the marks."""
    is_planning, can_undo = context.state.is_planning, can_undo_marks(context)
    *buttons, last_button = (
        replace(button, enabled=can_undo)
        if button.action == "undo" and (is_planning or can_undo)
        else button
        for button in view.toolbar
    )
    is_enabled = bool(view.table.exposed)
    return *buttons, ActionButton("plan", "Plan", is_planning, is_enabled), last_button
